"""A new match's first event: its rules, data, options, clocks and secret."""

import io
import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any, NamedTuple

from tactics.application.content.registry import CLOCK_OPTIONS, GAMES
from tactics.application.content.saves import Save
from tactics.application.content.scenarios import Record, Scenario
from tactics.application.content.tables import GameCatalog, build_game, keep_released, released, tables
from tactics.application.logs.reading import read_log
from tactics.domain.canonical_json import Json, chained, plain
from tactics.domain.dice import ALGORITHM, derive
from tactics.domain.errors import BadInput, quoted
from tactics.domain.events import LONGEST_CLOCK, VIEW_FORMAT, Hosting, Opened, read_event
from tactics.domain.match import Match
from tactics.domain.rules_revisions import Revision
from tactics.projections.replay_report import BadLog

SETUP_CLOCK = 180
"""Seconds a seat, by default, in an online match between people that has a clock."""


class Start(NamedTuple):
    """All that decides how a match begins, but its secret."""

    game: str
    revision: int
    edits: list[Json]
    setup: Json
    seats: Sequence[str]
    save: Save | None = None


def start_of(
    game: str,
    edits: list[Json],
    options: Mapping[str, Any],
    scenario: Scenario | None = None,
    *,
    bots: int = 0,
    is_hosted: bool = False,
) -> Start:
    """`bots` counts the seats that bots play. `is_hosted` is for players who meet on a server."""
    rules, numbers, revision = GAMES[game], tables(game, edits), _revision(game, scenario)
    drawn: Json = {}
    staging: Json = {}
    if isinstance(scenario, Record):
        staging = {"world": scenario.world, "position": _position(scenario.position)}
        if staging["position"] and (part := rules.missing_secrets(staging["position"])):
            raise BadInput(
                f"position: this is a view, which lacks {part}. Use `tactics extract` on a full log."
            )
    elif scenario:
        drawn, staging["position"] = rules.from_scenario(numbers, scenario)
    if scenario and scenario.rolls is not None:
        staging["rolls"] = scenario.rolls
    try:
        chosen = plain(drawn | (scenario.options if scenario else {}) | dict(options))
    except TypeError:
        raise BadInput("Options hold only JSON values, with whole numbers below 2^53.") from None
    clocks = {key: chosen.pop(key) for key in CLOCK_OPTIONS if key in chosen}
    if rules.defines("pin_options") and not isinstance(scenario, Record):  # a record has its log's options
        chosen = rules.pin_options(numbers, tables(game, []), chosen)
    built = build_game(game, numbers, chosen, revision)
    if bots == len(built.seats) and not rules.bot_match_options.keys() <= options.keys():
        return start_of(game, edits, rules.bot_match_options | dict(options), scenario)
    clock = _seconds("clock", clocks.get("clock", built.default_clock()))
    needs_deadline = clock and is_hosted and len(built.seats) - bots > 1 and rules.defines("in_setup")
    default = SETUP_CLOCK if needs_deadline else None
    if setup_clock := _seconds("setup_clock", clocks.get("setup_clock", default)):
        staging["setup_clock"] = setup_clock
    if (given := clocks.get("increment")) != 0 and (increment := _seconds("increment", given)):
        if not clock:
            raise BadInput("Options: increment: this adds time to a clock, so set a clock too.")
        staging["increment"] = increment
    setup = {"options": built.options_json, "clock": clock, **staging}
    return Start(game, revision.number, edits, setup, built.seats)


def start_of_save(save: Save, options: Mapping[str, Any]) -> Start:
    """The first event holds the whole save, so the new match's log verifies alone."""
    tables(save.game, [])  # a fault in the released data is not the save's
    with _blaming(save):
        tables(save.game, save.edits)
    start = start_of(save.game, save.edits, save.options | dict(options))
    return start._replace(setup=start.setup | {"position": save.position}, save=save)


def open_unjoined(
    start: Start,
    *,
    match_id: str | None = None,
    seed: int | None = None,
    hosting: Hosting | None = None,
    secret: str | None = None,
) -> Match:
    """A stored match gets a date, and a random id even under a seed. One in memory is given its id.

    A season draws a match's `secret` beforehand, to commit to it in its own log.
    """
    match, package = match_id or secrets.token_hex(16), GAMES.package(start.game)
    keep_released(start.game)
    line = {
        "n": 0,
        "type": "opened",
        # The oldest format that supports this match, so that older checkers can read it.
        "format": 2 if hosting or package or start.setup.keys() & {"setup_clock", "increment"} else 1,
        "game": start.game,
        **({"package": package.model_dump()} if package else {}),
        "match": match,
        **({} if match_id and not hosting else {"date": today()}),
        **(
            {"hosting": hosting.model_dump(exclude=None if hosting.season else {"season"})} if hosting else {}
        ),
        "revision": start.revision,
        "view_format": VIEW_FORMAT,
        "tables": released(start.game).digest,
        **({"edits": start.edits} if start.edits else {}),
        "setup": start.setup,
        "dice": ALGORITHM,
        "secret": secret or draw(seed, "secret"),
        "seeded": seed is not None,
    }
    with _blaming(start.save):
        opened = read_event(match, chained("", line))
        assert isinstance(opened, Opened)
        unjoined = Match.open(opened, GameCatalog().game_of(opened))
    unjoined.pending_events.append(opened)
    return unjoined


def today() -> str:
    return datetime.now(UTC).date().isoformat()


def draw(seed: int | None, *purpose: object) -> str:
    """32 random bytes in hex, or with a seed the same ones for the same purpose."""
    return secrets.token_hex(32) if seed is None else derive(b"tactics/1/seed", [str(seed), *purpose]).hex()


@contextmanager
def _blaming(save: Save | None) -> Iterator[None]:
    try:
        yield
    except BadInput as fault:
        if not save:
            raise
        raise BadInput(f"{save.name} is damaged: {fault}") from None


def _revision(game: str, scenario: Scenario | None) -> Revision:
    """The latest, unless a scenario names another."""
    latest = Revision.latest(mends := GAMES[game].mends)
    if not scenario or scenario.revision is None:
        return latest
    if scenario.revision > latest.number:
        raise BadInput(f"revision: expected at most {latest.number} for {game}, found {scenario.revision}.")
    return Revision(mends, scenario.revision)


def _position(text: str | None) -> Json | None:
    try:
        return None if text is None else next(read_log(io.BytesIO(text.encode())))
    except (BadLog, StopIteration):
        raise BadInput("position: expected a JSON object, with no floats.") from None


def _seconds(option: str, seconds: object) -> int | None:
    if seconds is None or str(seconds).lower() == "off":
        return None
    if type(seconds) is int and 1 <= seconds <= LONGEST_CLOCK:
        return seconds
    expected = f"expected off, or 1 to {LONGEST_CLOCK:,} seconds"
    raise BadInput(f"Options: {option}: {expected}, found {quoted(seconds)}.")
