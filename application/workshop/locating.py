"""Finding a line of a log, and the match as it stood before it."""

from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO, NamedTuple

from tactics.domain.canonical import Json, canonical
from tactics.domain.errors import BadInput, one_of
from tactics.domain.game import WATCHER
from tactics.domain.match import Match
from tactics.logs.reading import read_log
from tactics.projections.logs import Herald
from tactics.projections.replay import FullLog, Replay, SeatLog
from tactics.projections.verdicts import BadLog
from tactics.tables import Library

NEEDS_THE_FULL_LOG = "A seat log has no rolls and no hidden units. Add the match's full log with --full."


class Spot(NamedTuple):
    match: Match
    """Folded up to the line, and not with it."""
    earlier: list[Json]
    line: Json
    rolls: list[int]
    """All of the match's so far."""


def spot(lines: Iterable[Json], n: int) -> Spot:
    """The line itself may be a bad one. Those before it may not."""
    unread, earlier, rolls = iter(lines), [], []
    replay = Replay(unread, Library())
    for line in replay:
        if not isinstance(replay.log, FullLog):
            raise BadInput(NEEDS_THE_FULL_LOG)
        if line["type"] == "sealed" or n == 0:
            raise BadInput(
                f"Expected the n of an event after the opening, from 1 to the last, and found {n}."
            )
        earlier.append(line)
        rolls += [output for _, output in replay.log.match.scene.dice.rolled]
        if line["n"] == n - 1:
            if (wanted := next(unread, None)) is None or wanted.get("type") == "sealed":
                raise BadInput(f"The last event of the log has n={n - 1}.")
            return Spot(replay.log.match, earlier, wanted, rolls)
    raise _bad(replay)


def is_seat_log(log: Path | BinaryIO) -> bool:
    try:
        return "as" in next(read_log(log), {})
    except BadLog:
        return False  # whatever reads it next will say why


def seat_line(lines: Iterable[Json], n: int) -> tuple[SeatLog, Json]:
    """A seat log as far as a line, and that line."""
    replay = Replay(lines, Library())
    for line in replay:
        if not isinstance(replay.log, SeatLog):
            raise BadInput("With --full, the first file must be a seat log or a report that holds one.")
        if line["n"] == n and line["type"] != "sealed":
            return replay.log, line
    if (report := replay.report()).ok:
        raise BadInput(f"The last event of the seat log has n={report.events - 1}.")
    raise _bad(replay)


def full_n(seat_lines: Iterable[Json], n: int, full_lines: Iterable[Json]) -> int:
    """The line of the full log that a seat log's line stands for."""
    told, line = seat_line(seat_lines, n)
    replay, herald = Replay(full_lines, Library()), None
    for each in replay:
        if not isinstance(log := replay.log, FullLog) or log.match.id != told.opened.match:
            raise BadInput(f"--full: expected the full log of match {told.opened.match}.")
        if not herald:
            herald = Herald(one_of("seat", told.opened.seat, [*log.match.game.seats, WATCHER]))
            log.match.watch([herald.seat])
        if each["type"] != "sealed" and (news := herald.tell(log.match, log.event)) and news[0]["n"] == n:
            if canonical(news[0].get("facts")) != canonical(line.get("facts")):
                raise BadInput(f"The two logs disagree at the seat's n={n}. `tactics audit` says how.")
            return int(each["n"])
    report = replay.report()
    if replay.divergence and herald and herald.last["n"] == n - 1:
        return replay.failed_at  # the seat's next line, if it saw any of this one
    if report.ok:
        raise BadInput(f"The full log stops before the seat's n={n}. Export it again.")
    raise _bad(replay)


def _bad(replay: Replay) -> BadLog:
    report = replay.report()
    return BadLog(report.verdict, f"The log is {report.verdict}. {report.reason}")
