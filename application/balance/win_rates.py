"""Plays bots' matches, and computes win rates with confidence intervals."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from math import fsum, sqrt
from pathlib import Path
from typing import NamedTuple

from tactics.application.bots.batches import map_on_cores, real_bot, seeded_match
from tactics.application.bots.registry import BUILT_IN
from tactics.application.bots.specs import BotPath
from tactics.application.content.game import Bot
from tactics.application.content.registry import GAMES
from tactics.application.content.tables import read_edits, tables
from tactics.application.referee.new_match import MatchRequest, local_match
from tactics.domain.canonical_json import Json
from tactics.domain.dice import Pcg32
from tactics.domain.events import Acted, Event
from tactics.domain.game import WATCHER, AnyGame
from tactics.domain.match import Match
from tactics.domain.result import Result
from tactics.projections.story import winners

_Z = 1.959964
"""The z-score of a 95% confidence interval."""

Row = tuple[str, str]
"""A kind, such as `class`, and a name."""
Scores = dict[Row, float]
"""One match's scores: 1 for a win, which the seats or teams in first place share."""


class Plan(NamedTuple):
    game: str
    bots: Mapping[str, str | BotPath]
    """By seat."""
    options: Json
    data: Path | None = None


class Played(NamedTuple):
    match: Match
    events: list[Event]


def play_all(plans: list[Plan], seeds: range, jobs: int | None = None) -> Iterator[list[Scores]]:
    """For each seed in order, its scores under each plan."""
    return map_on_cores(partial(_play_each, plans, _added(plans)), seeds, jobs)


def playing_bot(game: str, asked: str) -> str | BotPath:
    """The bot that really plays. A game's `balance_bot` plays as `greedy`, even if it has no other."""
    bot = real_bot(game, asked)
    is_fallback = bot == "random" and asked.strip().casefold() != "random"
    return "greedy" if is_fallback and GAMES[game].debug_tools().balance_bot else bot


def win_rates(played: Iterable[list[Scores]]) -> list[Json]:
    """With two plans, the rates are the second's, and `change` is from the first's."""
    by_row: dict[Row, list[list[float | None]]] = defaultdict(list)
    for plans in played:
        for key in {key for scores in plans for key in scores}:
            by_row[key].append([scores.get(key) for scores in plans])
    rows = []
    for (kind, name), seeds in sorted(by_row.items()):
        *shipped, scores = (
            [each for each in column if each is not None] for column in zip(*seeds, strict=True)
        )
        row = {
            "kind": kind,
            "name": name,
            "matches": len(scores),
            **wilson_interval(fsum(scores), len(scores)),
        }
        if shipped:
            earlier = wilson_interval(fsum(shipped[0]), len(shipped[0]))
            row["shipped_rate"] = earlier["rate"]
            row |= paired_change([(before, after) for before, after in seeds])
            row |= {"shipped_low": earlier["low"], "shipped_high": earlier["high"]}
        rows.append(row)
    return rows


def even_rate(rows: list[Json]) -> float | None:
    """The rate that each seat or team would have in an even game. None if there is only one."""
    kinds = Counter(row["kind"] for row in rows)
    sides = kinds["team"] or kinds["seat"]
    return round(1 / sides, 4) if sides > 1 else None


def wilson_interval(wins: float, matches: int) -> Json:
    if not matches:
        return dict.fromkeys(("rate", "low", "high"))
    rate, weight = wins / matches, _Z**2 / matches
    middle = (rate + weight / 2) / (1 + weight)
    half = sqrt(weight * rate * (1 - rate) + weight**2 / 4) / (1 + weight)
    return _rounded(rate=rate, low=max(0, middle - half), high=min(1, middle + half))


def paired_change(pairs: list[tuple[float | None, float | None]]) -> Json:
    """A pair is one seed's score before and after, or None where the row had no part in that match.

    The variance is of each seed's influence on the difference, so luck that a pair shares cancels out.
    """
    before, after = ([each for each in column if each is not None] for column in zip(*pairs, strict=True))
    if min(len(before), len(after)) < 2:
        return dict.fromkeys(("change", "change_low", "change_high"))
    influence_before, influence_after = _influence(before), _influence(after)
    squares = fsum((influence_after(new) - influence_before(old)) ** 2 for old, new in pairs)
    half = _Z * sqrt(squares * len(pairs) / (len(pairs) - 1))
    change = fsum(after) / len(after) - fsum(before) / len(before)
    return _rounded(change=change, change_low=max(-1, change - half), change_high=min(1, change + half))


def _influence(scores: list[float]) -> Callable[[float | None], float]:
    mean = fsum(scores) / len(scores)
    return lambda score: 0 if score is None else (score - mean) / len(scores)


def _rounded(**figures: float) -> Json:
    return {name: round(figure, 4) for name, figure in figures.items()}


def _play_each(plans: list[Plan], added: set[Row], seed: int) -> list[Scores]:
    """Content that edited data adds would change the teams, so it is rated in a separate match."""
    if not added:
        return [_scores(_play(plan, seed, _bot(plan))) for plan in plans]
    shipped, edited = plans
    before, bot = _play(shipped, seed, _bot(shipped)), _bot(edited)
    paired = edited._replace(options=GAMES[edited.game].debug_tools().with_released_roster(edited.options))
    after = _scores(_play(paired, seed, _with_teams_of(before, bot)))
    own = {row: score for row, score in _scores(_play(edited, seed, bot)).items() if row in added}
    return [_scores(before), after | own]


def _added(plans: list[Plan]) -> set[Row]:
    """What the last plan's data lets a seat field, and the shipped data doesn't.

    Empty if the data also takes something away, since the shipped teams can't then be fielded.
    """
    game, data = plans[-1].game, plans[-1].data
    edits, choices = read_edits(game, data) if data else [], GAMES[game].debug_tools().lineup_choices
    shipped, edited = choices(tables(game, [])), choices(tables(game, edits))
    return edited - shipped if edited >= shipped else set()


def _bot(plan: Plan) -> Bot:
    """Plays for each seat that has one of our own bots."""
    tools = GAMES[plan.game].debug_tools()
    varied = {"greedy": tools.balance_bot, "search": tools.balance_search_bot}
    ours = BUILT_IN | {name: bot for name, bot in varied.items() if bot}
    return lambda game, view, dice: ours[str(plan.bots[view["as"]])](game, view, dice)


def _with_teams_of(played: Played, bot: Bot) -> Bot:
    """Wraps `bot` so that it chooses the teams that were chosen in another match."""
    team_size = GAMES[played.match.opened.game].debug_tools().team_size
    chosen = {
        (event.seat, size): event.action
        for event in played.events
        if isinstance(event, Acted) and (size := team_size(event.action))
    }

    def play(game: AnyGame, view: Json, dice: Pcg32) -> Json:
        action = bot(game, view, dice)
        return chosen.get((view["as"], team_size(action) or 0), action)

    return play


def _play(plan: Plan, seed: int, bot: Bot) -> Played:
    request = MatchRequest(seed=seed, options=plan.options, data=plan.data, bots=plan.bots)
    with seeded_match(seed):
        opening = local_match(plan.game, request, stored=False, stand_in=bot)
        return Played(opening.match, opening.create_in_memory().runtime.store.history(opening.match.id))


def _scores(played: Played) -> Scores:
    match = played.match
    seats, tools = match.game.seats, GAMES[match.opened.game].debug_tools()
    facts = [fact for event in played.events for fact in getattr(event, "facts", ())]
    lineups = tools.lineups(match.game.position(match.state, WATCHER, True), facts)
    result = match.result or Result(None, "unfinished")
    sides = result.teams or {seat: [seat] for seat in seats}
    won = set(winners(result.json())) or set(seats if len(sides) > 1 else ())  # in a draw, all share it
    first = [name for name, members in sides.items() if not won.isdisjoint(members)]
    scores: Scores = {}
    for name, members in sides.items():
        rows = [("team", name)] * bool(result.teams)
        rows += [row for seat in members for row in [("seat", seat), *lineups.get(seat, [])]]
        # Skip what rivals field too: it counts as a win and a loss, which pulls rates towards the average.
        shared = {row for other in seats if other not in members for row in lineups.get(other, [])}
        scores |= {row: 1 / len(first) if name in first else 0 for row in rows if row not in shared}
    return scores
