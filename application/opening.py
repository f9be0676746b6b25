"""Opening a match: its secret, its setup and its seats."""

import io
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypedDict, cast

from tactics.bots.players import BOTS, Bot
from tactics.bots.turns import play_bots
from tactics.domain.canonical import Json, chained, plain
from tactics.domain.dice import ALGORITHM, derive
from tactics.domain.errors import BadInput, one_of, quoted
from tactics.domain.events import (
    LONGEST_CLOCK,
    VIEW_FORMAT,
    Event,
    Hosting,
    Opened,
    Player,
    read_event,
)
from tactics.domain.match import Match
from tactics.domain.models import parse
from tactics.domain.revisions import Revision
from tactics.files import StrPath
from tactics.games import GAMES
from tactics.incidents import report_incident
from tactics.logs.reading import read_log
from tactics.projections.logs import seal
from tactics.projections.verdicts import BadLog
from tactics.saves import Save
from tactics.scenarios import Record, Scenario, read_practice_fight, read_scenario
from tactics.tables import Library, read_edits, released, tables

SETUP_CLOCK = 180
"""Seconds a seat, by default, in an online match between people that has a clock."""


class Wishes(TypedDict, total=False):
    """The keyword arguments of `tactics.new` and `Referee.new`."""

    seed: int | None
    """Makes the dice repeatable, and so guessable: for local play only."""
    options: Mapping[str, Any] | None
    """The game's options, `clock` and `setup_clock`: seconds a seat, or "off"."""
    scenario: StrPath | Json | None
    """A scenario file, a practice fight's name, or the table that one would hold."""
    data: StrPath | None
    """A folder of edited game data."""
    names: Mapping[str, str] | None
    """Players' names by seat."""
    bots: Mapping[str, str] | None
    """Seats that `greedy` or `random` plays. A bot answers within the action that gives it the go."""


def open_match(
    game: str, wishes: Wishes, *, stored: bool, stand_in: Bot | None = None
) -> tuple[Match, Scenario | None]:
    """A match with its joins and its bots' first actions pending, and the scenario that it began from."""
    for stranger in wishes.keys() - Wishes.__annotations__.keys():
        raise TypeError(f"new() got an unexpected keyword argument {stranger!r}")
    game = one_of("game", game, GAMES)
    data, source = wishes.get("data"), wishes.get("scenario")
    edits = read_edits(game, Path(data)) if data is not None else []
    scenario = (
        None if source is None else read_scenario(game, source if isinstance(source, dict) else Path(source))
    )
    edits += scenario.edits if scenario else []
    kit, options = GAMES[game](), dict(wishes.get("options") or {})
    if len(wishes.get("bots") or {}) == len(kit.rules.seats):
        options = kit.for_bots | options
    setup = _setup(game, edits, options, scenario)
    return _open(game, _revision(game, scenario), edits, setup, wishes, stored, stand_in), scenario


def open_save(save: Save, wishes: Wishes, *, stored: bool) -> Match:
    """The first event holds the whole save, so the new match's log verifies alone."""
    with _blaming(save):
        setup = _resumed(save, wishes.get("options"))
        return _open(save.game, _revision(save.game), save.edits, setup, wishes, stored)


def open_hosted(
    game: str, edits: list[Json], options: Json, fight: str | None, hosting: Hosting, people: int
) -> Match:
    """A match for a server, which nobody has joined. `fight` names a practice fight, and never a file."""
    scenario = None if fight is None else read_practice_fight(game, fight)
    setup = _setup(game, edits, dict(options), scenario, between_people=people > 1 and not hosting.local)
    return _unjoined(game, _revision(game, scenario), edits, setup, _stamp(hosting))


def open_hosted_save(save: Save, hosting: Hosting) -> Match:
    with _blaming(save):
        return _unjoined(save.game, _revision(save.game), save.edits, _resumed(save, None), _stamp(hosting))


def named_bots(game: str, bots: Mapping[str, str] | None) -> dict[str, str]:
    seats = GAMES[game]().rules.seats
    return {one_of("seat", seat, seats): one_of("bot", bot, BOTS) for seat, bot in (bots or {}).items()}


def _resumed(save: Save, options: Mapping[str, Any] | None) -> Json:
    return _setup(save.game, save.edits, dict(options or {}), None) | {"position": save.position}


@contextmanager
def _blaming(save: Save) -> Iterator[None]:
    tables(save.game, [])  # a fault in the released data is not the save's
    try:
        yield
    except BadInput as fault:
        if str(fault).startswith("Options"):
            raise
        raise BadInput(f"{save.name} is damaged: {fault}") from None


def _stamp(hosting: Hosting | None = None) -> Json:
    """What only a stored match has: a fresh id, even under a seed, and a date."""
    stamp = {"match": secrets.token_hex(16), "date": datetime.now(UTC).date().isoformat()}
    return stamp | ({"hosting": hosting.model_dump()} if hosting else {})


def _draw(seed: int | None, *purpose: object) -> str:
    return secrets.token_hex(32) if seed is None else derive(b"tactics/1/seed", [str(seed), *purpose]).hex()


def _revision(game: str, scenario: Scenario | None = None) -> Revision:
    """The latest, unless a scenario names another."""
    mends = GAMES[game]().rules.mends
    latest = Revision.latest(mends)
    if not scenario or scenario.revision is None:
        return latest
    if scenario.revision > latest.number:
        raise BadInput(f"revision: expected at most {latest.number} for {game}, found {scenario.revision}.")
    return Revision(mends, scenario.revision)


def _unjoined(
    game: str, revision: Revision, edits: list[Json], setup: Json, stamp: Json, seed: int | None = None
) -> Match:
    line = {
        "n": 0,
        "type": "opened",
        # The lowest that can hold it, so that more checkers can read it.
        "format": 2 if "hosting" in stamp or "setup_clock" in setup else 1,
        "game": game,
        **stamp,
        "revision": revision.number,
        "view_format": VIEW_FORMAT,
        "tables": released(game).digest,
        **({"edits": edits} if edits else {}),
        "setup": setup,
        "dice": ALGORITHM,
        "secret": _draw(seed, "secret"),
        "seeded": seed is not None,
    }
    opened = read_event(stamp["match"], chained("", line))
    assert isinstance(opened, Opened)
    match = Match.open(opened, Library().game_of(opened))
    match.pending_events.append(opened)
    return match


def _open(
    game: str,
    revision: Revision,
    edits: list[Json],
    setup: Json,
    wishes: Wishes,
    stored: bool,
    stand_in: Bot | None = None,
) -> Match:
    seats, seed = GAMES[game]().rules.seats, wishes.get("seed")
    names = {one_of("seat", seat, seats): name for seat, name in (wishes.get("names") or {}).items()}
    bots = named_bots(game, wishes.get("bots"))
    stamp = _stamp() if stored else {"match": _draw(seed, "match", game, setup, edits, bots)[:32]}
    match = _unjoined(game, revision, edits, setup, stamp, seed)
    try:
        for seat in seats:
            name = names.get(seat, bots.get(seat, seat))
            player = parse(Player, {"name": name, "salt": _draw(seed, "salt", seat)[:32]}, f"Seat {seat}")
            match.join(seat, player, _draw(seed, "nonce", seat)[:32], bots.get(seat))
        for _ in play_bots(match, stand_in):
            pass
    except BadInput:
        raise
    except Exception as error:
        lines = [event.line() for event in cast("list[Event]", match.pending_events)]
        raise report_incident(match.id, [*lines, seal(lines[-1], None)], {}, error) from error
    return match


def _setup(
    game: str, edits: list[Json], options: Json, scenario: Scenario | None, *, between_people: bool = False
) -> Json:
    kit = GAMES[game]()
    rules = kit.rules
    drawn: Json = {}
    staging: Json = {}
    if isinstance(scenario, Record):
        staging = {"world": scenario.world, "position": _position(scenario.position)}
        if kit.hidden_part and staging["position"] and (part := kit.hidden_part(staging["position"])):
            raise BadInput(
                f"position: this is a view, which lacks {part}. Use `tactics extract` on a full log."
            )
    elif scenario:
        drawn, position = rules.stage(tables(game, edits), scenario)
        staging = {"position": position}
    if scenario:
        options = drawn | scenario.options | options
        staging |= {} if scenario.rolls is None else {"rolls": scenario.rolls}
    try:
        options = plain(options)
    except TypeError:
        raise BadInput("Options hold only JSON values, with whole numbers below 2^53.") from None
    clock = _seconds("clock", options.pop("clock", rules.default_clock(tables(game, edits))))
    default = SETUP_CLOCK if clock and between_people else None
    if setup_clock := _seconds("setup_clock", options.pop("setup_clock", default)):
        staging["setup_clock"] = setup_clock
    if kit.pin_options and not isinstance(scenario, Record):  # a record has the options of its log
        options = kit.pin_options(tables(game, edits), tables(game, []), options)
    with_defaults = rules(tables(game, edits), options, _revision(game, scenario)).options
    return {"options": with_defaults, "clock": clock, **staging}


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
    raise BadInput(
        f"Options: {option}: expected off, or 1 to {LONGEST_CLOCK:,} seconds, found {quoted(seconds)}."
    )
