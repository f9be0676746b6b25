"""Finding a line of a log, and the match as it stood before it."""

from collections.abc import Iterable
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO, NamedTuple

from tactics.application.content.tables import GameCatalog
from tactics.application.logs.reading import read_log
from tactics.domain.canonical_json import Json, canonical
from tactics.domain.errors import BadInput, one_of
from tactics.domain.game import WATCHER
from tactics.domain.match import Match
from tactics.projections.logs import SeatLogWriter
from tactics.projections.replay import FullLog, Replay, SeatLog
from tactics.projections.verdicts import BadLog

NEEDS_THE_FULL_LOG = "A seat log has no rolls and no hidden units. Add the match's full log with --full."


class LogPosition(NamedTuple):
    match: Match
    """Folded up to the line, and not with it."""
    earlier: list[Json]
    line: Json
    rolls: list[int]
    """All of the match's so far."""


def position_before(lines: Iterable[Json], n: int) -> LogPosition:
    """The line itself may be a bad one. Those before it may not."""
    unread, earlier, rolls = iter(lines), [], []
    replay = Replay(unread, GameCatalog())
    for line in replay:
        if not isinstance(replay.log, FullLog):
            raise BadInput(NEEDS_THE_FULL_LOG)
        if n == 0:
            raise BadInput("Line 0 only opens the match. Name a later one.")
        if line["type"] == "sealed":
            raise BadInput(f"The last event of the log has n={line['n'] - 1}.")
        earlier.append(line)
        rolls += [output for _, output in replay.log.match.context.dice.rolled]
        if line["n"] == n - 1:
            if (wanted := next(unread, None)) is None or wanted.get("type") == "sealed":
                raise BadInput(f"The last event of the log has n={n - 1}.")
            return LogPosition(replay.log.match, earlier, wanted, rolls)
    raise _bad(replay)


def position_after(lines: Iterable[Json], n: int) -> LogPosition:
    """For an action that no log holds."""
    return position_before(chain(islice(lines, n + 1), [{}]), n + 1)


def first_bad(replay: Replay) -> int | None:
    """The line of a full log that this release plays differently, if there is one."""
    report = replay.report()
    if isinstance(replay.log, SeatLog):
        raise BadInput(NEEDS_THE_FULL_LOG)
    if report.ok:
        return None
    if report.verdict != "diverged":
        mend = " Name a line to extract it all the same." * bool(replay.log)
        raise BadLog(report.verdict, f"The log is {report.verdict}. {report.reason}{mend}")
    return replay.failed_at


def before_attempt(lines: list[Json], match: str, seat: str, at: int) -> LogPosition:
    """A server notes an attempt by the seat's own line, and local play by the full log's."""
    if lines[0]["match"] != match:
        raise BadInput(f"--full: expected the full log of match {match}.")
    return position_after(lines, told_at(lines, match, seat, at)[0] if "hosting" in lines[0] else at)


def is_seat_log(log: Path | BinaryIO) -> bool:
    try:
        return "as" in next(read_log(log), {})
    except BadLog:
        return False  # whatever reads it next will say why


def seat_line(lines: Iterable[Json], n: int) -> tuple[SeatLog, Json]:
    """A seat log as far as a line, and that line."""
    replay = Replay(lines, GameCatalog())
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
    found, facts = told_at(full_lines, told.opened.match, told.opened.seat, n)
    if facts is not None and canonical(facts) != canonical(line.get("facts", [])):
        raise BadInput(f"The two logs disagree at the seat's n={n}. `tactics audit` says how.")
    return found


def told_at(full_lines: Iterable[Json], match: str, seat: str, n: int) -> tuple[int, list[Json] | None]:
    """The line of a full log that gave a seat its line `n`, and the facts told, unless it is a bad one."""
    replay, writer = Replay(full_lines, GameCatalog()), None
    for each in replay:
        if not isinstance(log := replay.log, FullLog) or log.match.id != match:
            raise BadInput(f"--full: expected the full log of match {match}.")
        if not writer:
            writer = SeatLogWriter(one_of("seat", seat, [*log.match.game.seats, WATCHER]))
            log.match.watch([writer.seat])
        if each["type"] != "sealed" and (news := writer.tell(log.match, log.event)) and news[0]["n"] == n:
            return each["n"], news[0].get("facts", [])
    report = replay.report()
    if replay.divergence and writer and writer.last["n"] == n - 1:
        return replay.failed_at, None  # the seat's next line, if it saw any of this one
    if report.ok:
        raise BadInput(f"The full log stops before the seat's n={n}. Export it again.")
    raise _bad(replay)


def _bad(replay: Replay) -> BadLog:
    report = replay.report()
    return BadLog(report.verdict, f"The log is {report.verdict}. {report.reason}")
