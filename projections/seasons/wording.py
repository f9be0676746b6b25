"""A season's summary in words, for the terminal and the page alike."""

from tactics.domain.canonical_json import Json
from tactics.domain.seasons.events import MatchResult
from tactics.domain.seasons.scores import Outcome
from tactics.projections.seasons.standings import COLUMNS

_NAMELESS = "(no name)"
_CAUSES = {"conceded": " by concession", "time": " on time", "awarded": " by the operator's award"}


def shown(name: str | None) -> str:
    return name or _NAMELESS


def progress(heading: Json) -> str:
    kind = "Swiss" if heading["format"] == "swiss" else "round-robin"
    state = f"Round {heading['round']} of {heading['rounds']}"
    if heading["complete"]:
        state = f"Complete after round {heading['round']}"
    elif not heading["round"]:
        state = f"Round 1 of {heading['rounds']} is yet to be paired"
    return f"A {kind} season of {heading['game']}, with {heading['players']} players. {state}."


def scoring(heading: Json) -> str:
    is_swiss = heading["format"] == "swiss"
    how = "all opponents' points" if is_swiss else "beaten opponents' points, and half of drawn ones'"
    return (
        f"A win{' or a bye' * is_swiss} is 1 point, and a draw half. Losses include forfeits. "
        f"Ties are broken by {heading['tie_break']} (the sum of {how}), and then by wins."
    )


def standings_table(standings: list[Json]) -> list[list[str]]:
    """Its first row has the headings."""
    columns = [key for key in COLUMNS if key != "withdrawn"]
    rows = (row | {"player": shown(row["player"]) + " (withdrawn)" * row["withdrawn"]} for row in standings)
    headings = [key.replace("_", "-").capitalize() for key in columns]
    return [headings, *([str(row[key]) for key in columns] for row in rows)]


def opponents(match: Json) -> str:
    return " v ".join(map(shown, match["names"].values()))


def own_result(match: Json) -> str:
    if not (result := match["result"]):
        return "Not finished"
    outcome = Outcome.of(MatchResult(**result))
    return _outcome(match, *outcome) + _CAUSES.get(result["reason"], "")


def corrections(match: Json) -> list[str]:
    """What makes the match count as something other than its own result, oldest first."""
    told = [f"{_seated(match, seat)} withdrew, and so forfeits."] if (seat := match["withdrawn"]) else []
    for count, each in enumerate(match["rulings"], 1):
        replaced = ", since replaced" * (count < len(match["rulings"]))
        verdict = _outcome(match, each["ruling"], each["winner"])
        told.append(f"Ruling of {each['date']}{replaced}: {verdict}. Reason: {each['reason'] or '(erased)'}")
    return told


def unplayed(pairing: Json) -> list[str]:
    """A round's bye and walkovers."""
    return [f"{shown(name)} has the bye." for name in pairing["byes"]] + [
        f"{shown(each['winner'])} wins by forfeit, as {shown(each['loser'])} has withdrawn."
        for each in pairing["walkovers"]
    ]


def deadline(pairing: Json) -> str:
    return f"Join by {pairing['deadline'].replace('T', ' ').removesuffix('Z')} UTC."


def _outcome(match: Json, kind: str, winner: str | None) -> str:
    if winner:
        return f"{_seated(match, winner)} wins{' by forfeit' * (kind == 'forfeit')}"
    return {"draw": "Drawn", "void": "Void", "forfeit": "Both forfeit"}[kind]


def _seated(match: Json, seat: str) -> str:
    return str(match["names"][seat] or f"Seat {seat}")
