"""A season's standings and pairings, as anybody may see them."""

from tactics.domain.canonical_json import Json
from tactics.domain.seasons.events import Paired
from tactics.domain.seasons.scores import Score, SeasonMatch
from tactics.domain.seasons.season import Season

TIE_BREAKS = {"swiss": "Buchholz", "round-robin": "Sonneborn-Berger"}
COLUMNS = (
    "rank",
    "player",
    "points",
    "wins",
    "draws",
    "losses",
    "forfeits",
    "byes",
    "tie_break",
    "withdrawn",
)


def standings(season: Season) -> list[Json]:
    """Best first: by points, then the tie-break, then wins. Players who are level on all share a rank."""
    scores = season.scores()
    merits = {
        player: (score.half_points, _tie_break(season, score, scores), score.wins)
        for player, score in scores.items()
    }
    return [
        {
            "rank": 1 + sum(other > merits[player] for other in merits.values()),
            "player": name_of(season, player),
            "points": _fraction(scores[player].half_points, 2),
            **{key: getattr(scores[player], key) for key in ("wins", "draws", "losses", "forfeits", "byes")},
            "tie_break": _fraction(merits[player][1], 4),
            "withdrawn": player in season.withdrawn,
            "entry": entry_number(season, player),
            "ruled_matches": _ruled_matches(season, player),
        }
        for player in sorted(scores, key=merits.__getitem__, reverse=True)
    ]


def heading(season: Season) -> Json:
    opened = season.opened
    return {
        "name": opened.name,
        "season": opened.season,
        "game": opened.game,
        "format": opened.system,
        "players": len(season.players),
        "round": len(season.rounds),
        "rounds": opened.rounds,
        "complete": season.is_complete,
        "tie_break": TIE_BREAKS[opened.system],
    }


def summary(season: Season) -> Json:
    pairings = [round_summary(season, paired) for paired in season.rounds]
    return heading(season) | {"standings": standings(season), "pairings": pairings}


def round_summary(season: Season, paired: Paired) -> Json:
    return {
        "round": paired.round,
        "deadline": paired.deadline,
        "matches": [match_summary(season, season.matches[each.match]) for each in paired.matches],
        "byes": [name_of(season, paired.bye)] if paired.bye else [],
        "walkovers": [
            {"winner": name_of(season, each.winner), "loser": name_of(season, each.loser)}
            for each in paired.walkovers
        ],
    }


def match_summary(season: Season, match: SeasonMatch) -> Json:
    outcome = match.outcome
    return {
        "match": match.paired.match,
        "round": match.round,
        "names": {seat: name_of(season, match.paired.names[seat]) for seat in season.opened.seats},
        "result": match.finished and match.finished.result.model_dump(exclude_unset=True),
        "withdrawn": match.withdrawn,
        "rulings": [
            each.model_dump(include={"date", "ruling", "winner"})
            | {"reason": each.private and each.private.reason}
            for each in match.rulings
        ],
        "counts_as": outcome and outcome._asdict(),
    }


def name_of(season: Season, player: str) -> str | None:
    """None if it was erased."""
    named = season.players[player]
    return named.name if named else None


def entry_number(season: Season, player: str) -> int:
    return list(season.players).index(player) + 1


def _ruled_matches(season: Season, player: str) -> list[Json]:
    ruled = (each for each in season.matches.values() if each.rulings)
    return [match_summary(season, each) for each in ruled if player in each.paired.names.values()]


def _tie_break(season: Season, score: Score, scores: dict[str, Score]) -> int:
    """In quarter points: the opponents' points, which a round robin weighs by the result against each."""
    is_swiss = season.opened.system == "swiss"
    return sum(scores[opponent].half_points * (2 if is_swiss else won) for opponent, won in score.earned)


def _fraction(count: int, parts: int) -> float:
    return count / parts if count % parts else count // parts
