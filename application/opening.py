"""Opening a match: its secret, its setup and its seats."""

import secrets
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypedDict, cast

from tactics.bots.players import BOTS
from tactics.bots.turns import play_bots
from tactics.domain.canonical import Json, chained, plain
from tactics.domain.dice import ALGORITHM, derive
from tactics.domain.errors import BadInput, one_of, quoted
from tactics.domain.events import FORMAT, LONGEST_CLOCK, VIEW_FORMAT, Event, Player, read_event
from tactics.domain.match import Match
from tactics.domain.models import parse
from tactics.files import StrPath
from tactics.games import GAMES
from tactics.incidents import report_incident
from tactics.projections.logs import seal
from tactics.saves import read_save
from tactics.scenarios import Scenario, read_scenario
from tactics.tables import read_edits, released, tables


class Wishes(TypedDict, total=False):
    """The keyword arguments of `tactics.new` and `Referee.new`."""

    seed: int | None
    """Makes the dice repeatable, and so guessable: for local play only."""
    options: Mapping[str, Any] | None
    """The game's options, and `clock`: seconds a seat, or "off"."""
    scenario: StrPath | Json | None
    """A scenario file, a practice fight's name, or the table that one would hold."""
    data: StrPath | None
    """A folder of edited game data."""
    names: Mapping[str, str] | None
    """Players' names by seat."""
    bots: Mapping[str, str] | None
    """Seats that `greedy` or `random` plays. A bot answers within the action that gives it the go."""


def open_match(game: str, wishes: Wishes, *, stored: bool) -> tuple[Match, Scenario | None]:
    """A match with its joins and its bots' first actions pending, and the scenario that it began from."""
    for stranger in wishes.keys() - Wishes.__annotations__.keys():
        raise TypeError(f"new() got an unexpected keyword argument {stranger!r}")
    game = one_of("game", game, GAMES)
    data, source = wishes.get("data"), wishes.get("scenario")
    edits = read_edits(game, Path(data)) if data is not None else []
    scenario = (
        None if source is None else read_scenario(game, source if isinstance(source, dict) else Path(source))
    )
    kit, options = GAMES[game](), dict(wishes.get("options") or {})
    if len(wishes.get("bots") or {}) == len(kit.rules.seats):
        options = kit.for_bots | options
    setup = _setup(game, edits, options, scenario)
    return _open(game, edits, setup, wishes, stored), scenario


def open_save(path: Path, wishes: Wishes, *, stored: bool) -> Match:
    """The first event holds the whole save, so the new match's log verifies alone."""
    save = read_save(path)
    tables(save.game, [])  # a fault in the released data is not the save's
    try:
        setup = _setup(save.game, save.edits, dict(wishes.get("options") or {}), None)
        return _open(save.game, save.edits, setup | {"position": save.position}, wishes, stored)
    except BadInput as fault:
        if str(fault).startswith("Options"):
            raise
        raise BadInput(f"{path} is damaged: {fault}") from None


def _open(game: str, edits: list[Json], setup: Json, wishes: Wishes, stored: bool) -> Match:
    rules, seed = GAMES[game]().rules, wishes.get("seed")
    played = rules(tables(game, edits), setup["options"], rules.latest_revision)
    setup["options"] = played.options
    names = {one_of("seat", seat, rules.seats): name for seat, name in (wishes.get("names") or {}).items()}
    bots = {
        one_of("seat", seat, rules.seats): one_of("bot", bot, BOTS)
        for seat, bot in (wishes.get("bots") or {}).items()
    }

    def draw(*purpose: object) -> str:
        return (
            secrets.token_hex(32) if seed is None else derive(b"tactics/1/seed", [str(seed), *purpose]).hex()
        )

    match_id = (secrets.token_hex() if stored else draw("match", game, setup, edits, bots))[:32]
    line = {
        "n": 0,
        "type": "opened",
        "format": FORMAT,
        "game": game,
        "match": match_id,
        **({"date": datetime.now(UTC).date().isoformat()} if stored else {}),
        "revision": rules.latest_revision,
        "view_format": VIEW_FORMAT,
        "tables": released(game).digest,
        **({"edits": edits} if edits else {}),
        "setup": setup,
        "dice": ALGORITHM,
        "secret": draw("secret"),
        "seeded": seed is not None,
    }
    opened = read_event(match_id, chained("", line))
    match = Match.open(opened, played)
    match.pending_events.append(opened)
    try:
        for seat in rules.seats:
            name = names.get(seat, bots.get(seat, seat))
            player = parse(Player, {"name": name, "salt": draw("salt", seat)[:32]}, f"Seat {seat}")
            match.join(seat, player, draw("nonce", seat)[:32], bots.get(seat))
        for _ in play_bots(match):
            pass
    except BadInput:
        raise
    except Exception as error:
        lines = [event.line() for event in cast("list[Event]", match.pending_events)]
        raise report_incident(match_id, [*lines, seal(lines[-1], None)], {}, error) from error
    return match


def _setup(game: str, edits: list[Json], options: Json, scenario: Scenario | None) -> Json:
    rules = GAMES[game]().rules
    staging: Json = {}
    if scenario:
        drawn, position = rules.stage(tables(game, edits), scenario)
        options = drawn | scenario.options | options
        staging = {"position": position} | ({} if scenario.rolls is None else {"rolls": scenario.rolls})
    try:
        options = plain(options)
    except TypeError:
        raise BadInput("Options hold only JSON values, with whole numbers below 2^53.") from None
    return {
        "options": options,
        "clock": _clock(options.pop("clock", rules.default_clock(tables(game, edits)))),
        **staging,
    }


def _clock(seconds: object) -> int | None:
    if seconds is None or str(seconds).lower() == "off":
        return None
    if type(seconds) is int and 1 <= seconds <= LONGEST_CLOCK:
        return seconds
    raise BadInput(
        f"Options: clock: expected off, or 1 to {LONGEST_CLOCK:,} seconds, found {quoted(seconds)}."
    )
