"""Finds a line of a log, and the state of the match before it."""

from collections.abc import Callable, Iterable
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO, NamedTuple

from tactics.application.content.tables import GameCatalog
from tactics.application.logs.reading import read_log
from tactics.application.logs.spool import Spool
from tactics.domain.canonical_json import Json, canonical
from tactics.domain.errors import BadInput, one_of
from tactics.domain.game import WATCHER
from tactics.domain.match import Match
from tactics.projections.logs import SeatLogWriter
from tactics.projections.replay import FullLog, Replay, SeatLog
from tactics.projections.replay_report import BadLog

NEEDS_THE_FULL_LOG = "A seat log has no rolls and no others' secrets. Add the match's full log with --full."

Reopen = Callable[[], Path | BinaryIO]
"""Gives a log from its start, each time that it is called."""


class LogPosition(NamedTuple):
    match: Match
    """Folded up to the line, but not including it."""
    earlier: Spool[tuple[Json | None, list[int]]]
    """Each earlier event as a scenario's move, if it is one, and its rolls."""
    line: Json

    def note(self, move: Json | None) -> None:
        """Adds the event that the match has just played to `earlier`."""
        self.earlier.append((move, [output for _, output in self.match.context.dice.rolled]))


def line_of(log: Reopen, n: int, full: Path | None) -> LogPosition:
    """With `full`, `log` is a seat log and `n` counts its lines."""
    if full:
        n = _full_log_n(read_log(log()), n, read_log(full))
    return position_before(read_log(full or log()), n)


def position_before(lines: Iterable[Json], n: int) -> LogPosition:
    """Line `n` may be bad, but all earlier lines must verify."""
    unread, at = iter(lines), None
    replay = Replay(unread, GameCatalog())
    for line in replay:
        if not isinstance(replay.log, FullLog):
            raise BadInput(NEEDS_THE_FULL_LOG)
        if n == 0:
            raise BadInput("Line 0 only opens the match. Name a later one.")
        if line["type"] == "sealed":
            raise BadInput(f"The last event of the log has n={line['n'] - 1}.")
        at = at or LogPosition(replay.log.match, Spool(), {})
        at.note(_move(line))
        if line["n"] == n - 1:
            if (wanted := next(unread, None)) is None or wanted.get("type") == "sealed":
                raise BadInput(f"The last event of the log has n={n - 1}.")
            return at._replace(line=wanted)
    raise replay.report().error()


def _move(line: Json) -> Json | None:
    if line["type"] == "acted":
        return {"seat": line["seat"], "action": line["action"]}
    return {"seat": line["seat"], "times_out": True} if line["type"] == "timed_out" else None


def position_after(lines: Iterable[Json], n: int) -> LogPosition:
    """The position for an action that the log doesn't hold, such as a refused one."""
    return position_before(chain(islice(lines, n + 1), [{}]), n + 1)


def first_bad(replay: Replay) -> int | None:
    """The first line of a full log that this release plays differently, if any."""
    report = replay.report()
    if isinstance(replay.log, SeatLog):
        raise BadInput(NEEDS_THE_FULL_LOG)
    if report.ok:
        return None
    if report.verdict != "diverged":
        raise report.error(" Name a line to extract it all the same." * bool(replay.log))
    return replay.failed_at


def before_attempt(log: Reopen, match: str, seat: str, at: int) -> LogPosition:
    """`at` counts the seat log's lines in an online match, and the full log's in a local one."""
    if (first := next(read_log(log()), {})).get("match") != match:
        raise BadInput(f"--full: expected the full log of match {match}.")
    n = _source_of_seat_line(read_log(log()), match, seat, at)[0] if "hosting" in first else at
    return position_after(read_log(log()), n)


def is_seat_log(log: Path | BinaryIO) -> bool:
    try:
        return "as" in next(read_log(log), {})
    except BadLog:
        return False  # the next read will report the error


def seat_line(lines: Iterable[Json], n: int) -> tuple[SeatLog, Json]:
    """Returns a seat log folded up to and including line `n`, and that line."""
    replay = Replay(lines, GameCatalog())
    for line in replay:
        if not isinstance(replay.log, SeatLog):
            raise BadInput("With --full, the first file must be a seat log or a report that holds one.")
        if line["n"] == n and line["type"] != "sealed":
            return replay.log, line
    if (report := replay.report()).ok:
        raise BadInput(f"The last event of the seat log has n={report.events - 1}.")
    raise replay.report().error()


def _full_log_n(seat_lines: Iterable[Json], n: int, full_lines: Iterable[Json]) -> int:
    """Converts a seat log's line number to the full log's."""
    told, line = seat_line(seat_lines, n)
    found, facts = _source_of_seat_line(full_lines, told.opened.match, told.opened.seat, n)
    if facts is not None and canonical(facts) != canonical(line.get("facts", [])):
        raise BadInput(f"The two logs disagree at the seat's n={n}. `tactics audit` says how.")
    return found


def _source_of_seat_line(
    full_lines: Iterable[Json], match: str, seat: str, n: int
) -> tuple[int, list[Json] | None]:
    """Finds the full log's line that produced a seat's line `n`, and its facts (None if it diverged)."""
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
    raise replay.report().error()
