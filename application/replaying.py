"""Replaying log files, and deriving one log from another."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import BinaryIO

from tactics.domain.canonical import Json
from tactics.domain.errors import BadInput, one_of
from tactics.domain.events import Event
from tactics.domain.game import WATCHER
from tactics.domain.match import Match
from tactics.files import StrPath
from tactics.home import cores
from tactics.keys import trusted_keys
from tactics.logs.reading import read_log
from tactics.projections.logs import seat_log
from tactics.projections.replay import FullLog, Replay
from tactics.projections.story import check_own_seat
from tactics.projections.verdicts import BadLog, Report
from tactics.tables import Library

_MANY = 40
"""Fewer logs than this are done before other processes would have started."""
_CHUNK = 8


def replay(log: StrPath | BinaryIO, *, keys: Iterable[StrPath] = ()) -> Report:
    """Judges a log or a seat log, given as a path or an open binary file.

    `keys` are public keys to trust beside the local referee's, each a file or 64 hex digits.
    A bad log gives a report, never an error.
    """
    return open_replay(log).report(trusted_keys(keys))


def judge_all(
    logs: Sequence[Path | BinaryIO], trusted: set[str], jobs: int | None = None
) -> Iterator[Report]:
    """In order. Many files are shared out among the cores."""
    judge = partial(_judge, trusted=trusted)
    if (
        len(logs) < _MANY
        or (workers := jobs or cores()) == 1
        or not all(isinstance(log, Path) for log in logs)
    ):
        yield from map(judge, logs)
        return
    from concurrent.futures import ProcessPoolExecutor

    yield judge(logs[0])  # first, so that where workers are forked they start with the game loaded
    pool = ProcessPoolExecutor(min(workers, len(logs) // _CHUNK))
    try:
        yield from pool.map(judge, logs[1:], chunksize=_CHUNK)
    finally:
        pool.shutdown(cancel_futures=True)


def _judge(log: Path | BinaryIO, trusted: set[str]) -> Report:
    return open_replay(log).report(trusted)


def open_replay(log: StrPath | BinaryIO, cover: Json | None = None) -> Replay:
    return Replay(read_log(log, cover), Library())


def verified(log: StrPath | BinaryIO) -> tuple[list[Json], Report]:
    """Every line of a log that verifies."""
    reading = open_replay(log)
    lines = list(reading)
    if not (report := reading.report()).ok:
        raise BadLog(report.verdict, f"The log is {report.verdict}. {report.reason}")
    return lines, report


def folds(lines: Iterable[Json]) -> Iterator[tuple[Match, Event]]:
    """Each event of a full log that verifies, with the match just after it."""
    reading = Replay(lines, Library())
    for line in reading:
        if not isinstance(reading.log, FullLog):
            raise BadInput("A seat log holds only that seat's view. This needs the match's full log.")
        if line["type"] != "sealed":
            yield reading.log.match, reading.log.event


def derived_seat_log(lines: list[Json], seat: str) -> list[Json]:
    """Unsigned: a referee signs only what it refereed."""
    if "as" in lines[0]:
        check_own_seat(seat, lines[0]["as"])
        return lines
    match, _ = next(folds(lines))
    return list(seat_log(folds(lines), one_of("seat", seat, [*match.game.seats, WATCHER])))
