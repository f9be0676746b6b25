"""Verifies log files by replaying them, and derives seat logs from full logs."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path, PurePath
from typing import BinaryIO, NamedTuple

from tactics.application.content.tables import GameCatalog
from tactics.application.installation.files import StrPath
from tactics.application.installation.home import cpu_count
from tactics.application.installation.keys import trusted_keys
from tactics.application.logs.reading import read_log, read_logs
from tactics.application.logs.spool import Spool
from tactics.domain.canonical_json import Json
from tactics.domain.errors import BadInput, one_of
from tactics.domain.events import Event
from tactics.domain.game import WATCHER
from tactics.domain.match import Match
from tactics.projections.logs import seat_log
from tactics.projections.replay import FullLog, Replay
from tactics.projections.replay_report import BadLog, Report
from tactics.projections.story import check_own_seat

_MANY = 40
"""For fewer logs than this, starting worker processes takes longer than it saves."""
_CHUNK = 8
_LOG_SUFFIXES = (".jsonl", ".ndjson", ".gz", ".tgz", ".zip", ".tar", ".bz2", ".xz", ".zst", ".7z", ".rar")
"""A file with one of these is never skipped: it may be a damaged log, or logs that we can't unpack."""

Follower = Callable[[Replay], Json | None]
"""Reads a log while it is being checked, and returns its own findings."""


class TrustPolicy(NamedTuple):
    keys: set[str]
    required: bool
    """Whether a log fails unless one of them signed it."""

    @classmethod
    def of(cls, given: Iterable[StrPath]) -> "TrustPolicy":
        given = list(given)
        return cls(trusted_keys(given), bool(given))

    def report(self, replay: Replay) -> Report:
        report = replay.report(self.keys)
        if self.required and report.ok and not report.trusted:
            return replace(report, reason="None of the given keys signed it.")
        return report


class CheckedLog(NamedTuple):
    report: Report
    is_log: bool
    """False for a file that holds no log and isn't named like one, such as a screenshot."""
    followed: Json | None = None


def replay(log: StrPath | BinaryIO, *, keys: Iterable[StrPath] = ()) -> Report:
    """Verifies a log or a seat log, given as a path or an open binary file.

    With `keys`, each a file or 64 hex digits, a log is `ok` only if one of them signed it.
    A bad log gives a report, never an error. Of several logs, the first bad one is reported.
    """
    return min(replay_all(log, keys=keys), key=lambda report: (report.ok, report.ok and report.trusted))


def replay_all(log: StrPath | BinaryIO, *, keys: Iterable[StrPath] = ()) -> list[Report]:
    """As `replay`, with a report for each log in the file, in order. There is always one at least."""
    checked = check_file(log, TrustPolicy.of(keys))
    return [each.report for each in checked if each.is_log] or [checked[0].report]


def check_file(
    log: StrPath | BinaryIO, trust: TrustPolicy, follow: Follower | None = None
) -> list[CheckedLog]:
    checked = []
    try:
        for member, number, lines in read_logs(log):
            replay = Replay(lines, GameCatalog(), trust.keys, seasons=True)
            followed = follow(replay) if follow else None
            report = replace(trust.report(replay), member=member, number=number or 1)
            name = member or str(log)
            is_log = (report.ok if is_web_page(name) else bool(number)) or is_named_as_a_log(name)
            checked.append(CheckedLog(report, is_log, followed))
    except BadLog as fault:
        checked.append(CheckedLog(Report(verdict=fault.verdict, events=0, at=0, reason=fault.reason), True))
    return checked


def is_web_page(name: str) -> bool:
    """A viewer quotes parts of a log, which must not be taken for a damaged one."""
    return name.lower().endswith(".html")


def is_named_as_a_log(name: str) -> bool:
    path = PurePath(name.lower())
    return path.suffix in _LOG_SUFFIXES and not path.name.startswith(".")


def log_files(log: str) -> list[str]:
    """Expands a folder to every file under it, except hidden files and READMEs."""
    folder = Path(log)
    if log == "-" or not folder.is_dir():
        return [log]
    return [
        str(path)
        for path in sorted(folder.rglob("*"))
        if path.is_file()
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
        and (path.stem.upper() != "README" or is_named_as_a_log(path.name))
    ]


def check_files(
    logs: Sequence[Path | BinaryIO],
    trust: TrustPolicy,
    jobs: int | None = None,
    follow: Follower | None = None,
) -> Iterator[list[CheckedLog]]:
    """Yields each file's results in order. Many files are checked in parallel."""
    check = partial(check_file, trust=trust, follow=follow)
    workers = min(jobs or cpu_count(), len(logs) // _CHUNK)
    if len(logs) < _MANY or workers == 1 or not all(isinstance(log, Path) for log in logs):
        yield from map(check, logs)
        return
    from concurrent.futures import ProcessPoolExecutor

    yield check(logs[0])  # first, so that forked workers start with the game loaded
    pool = ProcessPoolExecutor(workers)
    try:
        yield from pool.map(check, logs[1:], chunksize=_CHUNK)
    finally:
        pool.shutdown(cancel_futures=True)


def open_replay(log: StrPath | BinaryIO, cover: Json | None = None) -> Replay:
    return Replay(read_log(log, cover), GameCatalog())


def verified_lines(replay: Replay) -> Spool[Json]:
    """Returns all of a log's lines, or raises `BadLog` if it doesn't verify."""
    lines = Spool(replay)
    if not (report := replay.report()).ok:
        raise report.error()
    return lines


def full_log_of(replay: Replay) -> FullLog:
    if not isinstance(replay.log, FullLog):
        raise BadInput("A seat log holds only that seat's view. This needs the match's full log.")
    return replay.log


def replay_events(lines: Iterable[Json]) -> Iterator[tuple[Match, Event]]:
    """Yields each event of a verified full log, with the match just after it."""
    replay = Replay(lines, GameCatalog())
    for line in replay:
        log = full_log_of(replay)
        if line["type"] != "sealed":
            yield log.match, log.event


def derived_seat_log(lines: Iterable[Json], seat: str) -> Iterator[Json]:
    """The result is unsigned, because a referee signs only the matches that it refereed."""
    rest = iter(lines)
    first = next(rest)
    if "as" in first:
        check_own_seat(seat, first["as"])
        return chain([first], rest)
    folds = replay_events(chain([first], rest))
    match, opened = next(folds)
    return seat_log(chain([(match, opened)], folds), one_of("seat", seat, [*match.game.seats, WATCHER]))
