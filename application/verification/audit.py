"""Audits a match from whichever of its files there are: its full log, and the players' receipts."""

import io
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from os import PathLike
from pathlib import Path
from typing import BinaryIO, NamedTuple

from tactics.application.content.registry import GAMES, narrator_of
from tactics.application.content.tables import GameCatalog
from tactics.application.installation.files import StrPath
from tactics.application.installation.keys import trusted_keys
from tactics.application.logs.archives import Source, read_whole
from tactics.application.logs.reading import read_log, read_logs
from tactics.application.logs.receipt_files import ReceiptParts, read_receipts
from tactics.application.verification.replay import is_named_as_a_log, is_web_page, log_files
from tactics.domain.canonical_json import Json, digest
from tactics.domain.errors import BadInput, quoted
from tactics.projections.audit.findings import Evidence, Ruling
from tactics.projections.audit.receipts import Receipt
from tactics.projections.audit.refusals import Note
from tactics.projections.audit.scan import BlindAim, LogScan
from tactics.projections.audit.verdict import rule
from tactics.projections.audit.without_log import rule_without_log
from tactics.projections.replay import Replay
from tactics.projections.replay_report import BadLog
from tactics.projections.signatures import with_rotated_keys


def audit(
    log: StrPath | BinaryIO,
    receipts: Iterable[StrPath] = (),
    *,
    keys: Iterable[StrPath] = (),
    at: int | None = None,
    seat: str | None = None,
) -> Ruling:
    """`at` asks what each seat, or only `seat`, could see after that line of the log."""
    return CaseFiles([log, *receipts], keys).rule(at, seat)


def receipts_in(file: Path, trusted: Collection[str]) -> list[Receipt]:
    """One for each log in the file or folder, and for each set of terms."""
    return [receipt for each in _documents_of(file) for receipt in each.receipts(trusted)]


class _Document(NamedTuple):
    """One log with its cover, or a file that has no log."""

    name: str
    read: Callable[[], Iterator[Json]]
    parts: ReceiptParts | None
    """None if the file can't be read."""

    @property
    def first(self) -> Json:
        return self.parts.first if self.parts else {}

    @property
    def match(self) -> str:
        return str(self.first.get("match"))

    @property
    def is_full_log(self) -> bool:
        return self.first.get("type") == "opened" and "match" in self.first and "as" not in self.first

    @property
    def is_seat_log(self) -> bool:
        return self.first.get("type") == "opened" and "as" in self.first

    @property
    def is_evidence(self) -> bool:
        return bool(self.parts and (self.parts.number or self.parts.terms or self.parts.refusals))

    def handovers(self) -> list[Json]:
        """Those in the seal of a season's log. Each bears its own signature."""
        if "season" not in self.first:
            return []
        replay = Replay(self.read(), GameCatalog(), seasons=True)
        return replay.season_log.handovers if replay.report().ok and replay.season_log else []

    def receipts(self, trusted: Collection[str]) -> list[Receipt]:
        parts = self.parts
        if parts and parts.refusals and not (parts.number or parts.terms):
            return []
        receipts = [Receipt(self.name, self.read(), trusted)]
        if parts and parts.number and parts.terms:
            receipts.append(Receipt(f"{self.name} (terms)", [parts.terms], trusted))
        return receipts


class CaseFiles:
    """The files of a dispute, in any order. Each may be a folder or an archive, or hold several logs."""

    def __init__(self, sources: Iterable[StrPath | BinaryIO], keys: Iterable[StrPath]) -> None:
        trusted = trusted_keys(keys)
        by_source = [_documents_of(source) for source in sources]
        self._documents = [each for documents in by_source for each in documents]
        handovers = (handover for each in self._documents for handover in each.handovers())
        self.trusted = with_rotated_keys(trusted, handovers)
        if not self._documents:
            raise BadInput("There is no log or receipt among these files.")
        self._main = _main_document(by_source)

    def replay(self) -> Replay:
        """Of the full log or, without one, of the first receipt."""
        return Replay(self._main.read(), GameCatalog())

    def rule(self, at: int | None = None, seat: str | None = None) -> Ruling:
        if seat and at is None:
            raise BadInput("--as says whose sight to show at a line, so it needs --at N.")
        main, trusted = self._main, self.trusted
        others = [each for each in self._documents if each is not main or main.is_seat_log]
        receipts = [receipt for each in others for receipt in each.receipts(trusted)]
        if main.is_seat_log:
            if at is not None:
                raise BadInput("--at needs the match's full log, and these files hold only receipts.")
            if (report := self.replay().report(trusted)).verdict == "unsupported":
                raise report.error()
            return rule_without_log(report, receipts, self._notes(), self._claimed_keys())
        hooks = _blind_aim_finder, narrator_of, lambda game: GAMES[game].simultaneous_actions
        scan = LogScan(main.read(), GameCatalog(), receipts, trusted, *hooks, at, seat, self._notes())
        report = scan.report
        if report.verdict == "unsupported" or (report.verdict == "unreadable" and not report.at):
            raise report.error()
        if at is not None and at >= report.events:
            raise BadInput(f"The last event of the log has n={report.events - 1}.")
        describe = GAMES[report.game].describe_sight if scan.match and report.game else None
        return rule(scan, describe, self._claimed_keys())

    def _notes(self) -> list[Note]:
        """A note that is in several files counts once."""
        found: dict[str, Note] = {}
        for each in self._documents:
            for note in each.parts.refusals if each.parts else []:
                found.setdefault(digest(note), Note(each.name, note, self.trusted))
        return list(found.values())

    def _claimed_keys(self) -> list[Evidence]:
        return [
            Evidence(_key_in_words(key, self.trusted), None, each.name)
            for each in self._documents
            if each.parts and (key := each.parts.key)
        ]


def _main_document(by_source: list[list[_Document]]) -> _Document:
    """The full log to audit: the first of the receipts' match. Without one, the first receipt."""
    documents = [each for source in by_source for each in source]
    first = documents[0]
    seat_logs = [each for each in documents if each.is_seat_log]
    logged = {each.match for each in documents if each.is_full_log}
    wanted = logged & {each.match for each in seat_logs} or logged
    for source in by_source:
        if full_logs := [each for each in source if each.is_full_log and each.match in wanted]:
            if other := next((each for each in full_logs if each.match != full_logs[0].match), None):
                raise BadInput(
                    f"There are several logs of different matches, such as {full_logs[0].name} and "
                    f"{other.name}. Give one match's log, or add that match's receipts and no others."
                )
            return full_logs[0]
    is_receipt = first.is_seat_log or bool(first.parts and (first.parts.terms or first.parts.refusals))
    if is_receipt and not seat_logs:
        raise BadInput("These files hold no log. Add a player's receipt, or the match's full log.")
    return seat_logs[0] if is_receipt else first  # whose fault is then reported


def _documents_of(source: StrPath | BinaryIO) -> list[_Document]:
    if not isinstance(source, str | PathLike):
        return _documents("-", partial(io.BytesIO, read_whole(source, "What was piped")))
    if not (path := Path(source)).exists():  # a mistyped path must not count as a bad receipt
        raise BadInput(f"There is no file {path}.")
    if not path.is_dir():
        return _documents(str(path), lambda: path)
    return [
        each
        for file in log_files(str(path))
        for each in _documents(file, partial(Path, file))
        if _is_wanted(each, file)
    ]


def _documents(name: str, open_file: Callable[[], Source]) -> list[_Document]:
    found: list[ReceiptParts | None] = []
    try:
        found.extend(read_receipts(open_file()))
    except BadLog:
        found.append(None)
    if len(found) == 1 and not (found[0] and found[0].member):
        return [_Document(name, lambda: read_log(open_file()), found[0])]
    logs_in = Counter(each.member for each in found if each)
    documents = []
    for index, parts in enumerate(found):
        member = parts.member if parts else None
        place = f"{name}/{member}" if member else name
        place += f" (log {parts.number})" if parts and logs_in[member] > 1 else ""
        document = _Document(place, partial(_nth_log, open_file, index), parts)
        documents += [document] if not member or _is_wanted(document, member) else []
    return documents


def _is_wanted(document: _Document, file: str) -> bool:
    """In a folder or an archive, other things may lie beside the evidence."""
    return is_named_as_a_log(file) or (document.is_evidence and not is_web_page(file))


def _nth_log(open_file: Callable[[], Source], index: int) -> Iterator[Json]:
    for count, found in enumerate(read_logs(open_file())):
        if count == index:
            yield from found.lines
            return


def _key_in_words(key: str, trusted: Collection[str]) -> str:
    claim = f"It says that the referee's key is {quoted(key, 80)}"
    if key in trusted:
        return f"{claim}, which is one that you trust."
    return f"{claim}, which is not one that you trust. Compare it with the key that the operator published."


def _blind_aim_finder(game: str) -> BlindAim | None:
    return GAMES[game].find_blind_aim if GAMES[game].defines("find_blind_aim") else None
