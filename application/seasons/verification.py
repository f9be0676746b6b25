"""Checks an exported season: its log, its matches, its published standings and players' receipts."""

import csv
import io
import json
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import filterfalse
from pathlib import Path

from tactics.application.content.tables import GameCatalog
from tactics.application.installation.files import StrPath, describe_os_error
from tactics.application.installation.keys import trusted_keys
from tactics.application.logs.reading import read_log, read_logs
from tactics.application.seasons.page import standings_in
from tactics.application.seasons.receipts import is_receipt, read_claims, receipt_files
from tactics.application.seasons.site import SEASON_LOG, standings_csv
from tactics.application.verification.audit import audit
from tactics.application.verification.replay import is_named_as_a_log, is_web_page, log_files
from tactics.domain.canonical_json import Json
from tactics.domain.errors import BadInput
from tactics.domain.events import Opened, read_event
from tactics.domain.seasons.season import Season
from tactics.projections.replay import Replay, unsigned
from tactics.projections.replay_report import BadLog, Report
from tactics.projections.seasons.completeness import (
    UNCHECKED,
    Claim,
    MatchLog,
    Problem,
    log_problems,
    receipt_problem,
)
from tactics.projections.seasons.standings import heading, standings
from tactics.projections.seasons.wording import standings_table
from tactics.projections.signatures import with_rotated_keys


@dataclass
class Verification:
    season: Season | None = None
    """None if its log doesn't verify."""
    signer: str | None = None
    problems: list[Problem] = field(default_factory=list)
    receipts: int = 0
    """How many agree with the season."""

    @property
    def verdict(self) -> str:
        kinds = {problem.kind for problem in self.problems}
        return "failed" if kinds - {UNCHECKED} else UNCHECKED if kinds else "verified"

    def json(self) -> Json:
        season = self.season
        return {
            "verdict": self.verdict,
            "season": heading(season) if season else None,
            "signer": self.signer,
            "matches": len(season.finished) if season else 0,
            "receipts": self.receipts,
            "unfinished": season.unfinished if season else [],
            "problems": [each._asdict() for each in self.problems],
        }


def verify_season(folder: Path, receipts: Sequence[Path], keys: Iterable[StrPath]) -> Verification:
    if not folder.is_dir():
        raise BadInput(
            f"{folder} is not a folder. Give the one that `tactics season export` wrote, unpacked."
        )
    given = [file for each in receipts for file in receipt_files(each)]
    checked, trusted = _check_season_log(folder / SEASON_LOG, trusted_keys(keys))
    if season := checked.season:
        files = [each for each in log_files(str(folder)) if Path(each) != folder / SEASON_LOG]
        saved_here = [each for each in files if is_receipt(each)]
        logs = [*_match_logs((each for each in files if each not in saved_here), trusted)]
        checked.problems += log_problems(season, logs)
        checked.problems += _standings_problems(folder, season)
        faulty = {problem.match for problem in checked.problems}
        sound = {log.match: Path(log.file) for log in logs if log.match not in faulty}
        for file in {each.resolve(): each for each in [*map(Path, saved_here), *given]}.values():
            claims, doubts = read_claims(file, trusted)
            problems = [
                Problem(UNCHECKED, f"{file} proves nothing. {why}", None, str(file)) for why in doubts
            ]
            problems += _receipt_problems(season, file, claims, sound, trusted)
            checked.problems += problems
            checked.receipts += bool(claims) and not problems
    return checked


def _check_season_log(file: Path, given: set[str]) -> tuple[Verification, set[str]]:
    """Also gives the referee's keys: those given, and those that they took over from or handed over to."""
    replay = Replay(read_log(file), GameCatalog(), given, seasons=True)
    report, log = replay.report(), replay.season_log
    if not (report.ok and log):
        match = named if isinstance(named := (replay.failed_line or {}).get("match"), str) else None
        fault = "a match's log" if report.ok else f"{report.verdict}. {report.reason}"
        message = f"{file} is {fault}" + f" That line is about match {match}." * bool(match)
        problem = Problem(
            UNCHECKED if report.verdict == "unsupported" else "season", message, match, str(file)
        )
        return Verification(problems=[problem]), given
    trusted = with_rotated_keys(given, log.handovers)
    if report.signer not in trusted:
        message = f"No key that you trust signed {file}. Give the referee's public key with --key."
        return Verification(None, report.signer, [Problem("season", message, None, str(file))]), given
    # The signed seal vouches for the keys that came before its own.
    earlier = {each["from"] for each in log.handovers}
    trusted |= {key for key in earlier if report.signer in with_rotated_keys([key], log.handovers)}
    return Verification(log.season, report.signer), trusted


def _match_logs(files: Iterable[str], trusted: Collection[str]) -> Iterator[MatchLog]:
    for file in filterfalse(is_web_page, files):
        try:
            for member, number, lines in read_logs(Path(file)):
                if (number or is_named_as_a_log(member or file)) and not is_web_page(member or file):
                    yield _match_log(file, lines, trusted)
        except BadLog as fault:
            report = Report(verdict=fault.verdict, events=0, reason=fault.reason)
            yield MatchLog(file, None, None, None, False, report)


def _match_log(file: str, lines: Iterable[Json], trusted: Collection[str]) -> MatchLog:
    first: Json = {}
    last_hash, has_bot = None, False

    def noting() -> Iterator[Json]:
        nonlocal first, last_hash, has_bot
        for line in lines:
            first, has_bot = first or line, has_bot or "bot" in line
            last_hash = last_hash if line.get("type") == "sealed" else line.get("hash")
            yield line

    report, opened = Replay(noting(), GameCatalog(), trusted).report(trusted), None
    match = named if isinstance(named := first.get("match"), str) else None
    with suppress(BadInput):
        opened = read_event(match or "", unsigned(first))
    return MatchLog(file, match, opened if isinstance(opened, Opened) else None, last_hash, has_bot, report)


def _standings_problems(folder: Path, season: Season) -> Iterator[Problem]:
    def cells(text: str) -> list[list[str]]:
        return list(csv.reader(io.StringIO(text)))

    rows = standings(season)
    published: dict[str, tuple[Callable[[str], object], object]] = {
        "standings.json": (json.loads, rows),
        "standings.csv": (cells, cells(standings_csv(rows))),
        "index.html": (standings_in, standings_table(rows)),
    }
    for name, (read, due) in published.items():
        if (file := folder / name).exists() and _read(file, read) != due:
            message = f"The standings in {file} are not those that the season's log gives."
            yield Problem("standings", message, None, str(file))


def _read(file: Path, read: Callable[[str], object]) -> object:
    try:
        return read(file.read_text("utf-8-sig"))
    except (ValueError, RecursionError, csv.Error):
        return None
    except OSError as error:
        raise BadInput(f"Can't read {file}: {describe_os_error(error)}.") from None


def _receipt_problems(
    season: Season, file: Path, claims: list[Claim], logs: dict[str | None, Path], trusted: Collection[str]
) -> Iterator[Problem]:
    """`logs` has the files of the matches that were found sound."""
    problems = dict.fromkeys(filter(None, (receipt_problem(season, claim) for claim in claims)))
    yield from problems
    for match in sorted({claim.match for claim in claims} & logs.keys() - {each.match for each in problems}):
        findings = audit(logs[match], [file], keys=trusted).findings
        if any(each.id == "receipts" and each.finding == "fails" for each in findings):
            message = f"Match {match}: {file} contradicts its log. `tactics audit` of the two shows where."
            yield Problem("receipt", message, match, str(file))
