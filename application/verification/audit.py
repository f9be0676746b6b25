"""Audits a match from its log file and the players' receipt files."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from tactics.application.content.registry import GAMES, narrator_of
from tactics.application.content.tables import GameCatalog
from tactics.application.installation.files import StrPath
from tactics.application.installation.keys import trusted_keys
from tactics.application.logs.reading import read_log, read_logs
from tactics.domain.errors import BadInput
from tactics.projections.audit.findings import Ruling
from tactics.projections.audit.receipts import Receipt
from tactics.projections.audit.scan import BlindAim, LogScan
from tactics.projections.audit.verdict import rule
from tactics.projections.replay_report import BadLog


def audit(
    log: StrPath | BinaryIO,
    receipts: Iterable[StrPath] = (),
    *,
    keys: Iterable[StrPath] = (),
    at: int | None = None,
    seat: str | None = None,
) -> Ruling:
    """`at` asks what each seat, or only `seat`, could see after that line of the log."""
    if seat and at is None:
        raise BadInput("--as says whose sight to show at a line, so it needs --at N.")
    trusted, files = trusted_keys(keys), [Path(file) for file in receipts]
    for file in files:
        if not file.exists() or file.is_dir():  # a mistyped path must not count as a bad receipt
            raise BadInput(f"There is no file {file}.")
    read = [receipt for file in files for receipt in receipts_in(file, trusted)]
    hooks = _blind_aim_finder, narrator_of, lambda game: GAMES[game].simultaneous_actions
    scan = LogScan(read_log(log), GameCatalog(), read, trusted, *hooks, at, seat)
    report = scan.report
    if report.verdict == "unsupported" or (report.verdict == "unreadable" and not report.at):
        raise report.error()
    if at is not None and at >= report.events:
        raise BadInput(f"The last event of the log has n={report.events - 1}.")
    return rule(scan, GAMES[report.game].describe_sight if scan.match and report.game else None)


def receipts_in(file: Path, trusted: Collection[str]) -> list[Receipt]:
    """Returns one for each log, in a file that holds several."""
    several: list[Receipt] = []
    with suppress(BadLog):
        for found in (each for each in read_logs(file) if each.number):
            several.append(Receipt(f"{file} (log {len(several) + 1})", found.lines, trusted))
    return several if len(several) > 1 else [Receipt(str(file), read_log(file), trusted)]


def _blind_aim_finder(game: str) -> BlindAim | None:
    return GAMES[game].find_blind_aim if GAMES[game].defines("find_blind_aim") else None
