"""Reads what a player's files show of a season."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from tactics.application.logs.receipt_files import read_receipts
from tactics.application.verification.audit import receipts_in
from tactics.application.verification.replay import is_named_as_a_log, is_web_page, log_files
from tactics.domain.canonical_json import Json
from tactics.domain.errors import BadInput
from tactics.projections.audit.receipts import Receipt
from tactics.projections.replay_report import BadLog
from tactics.projections.seasons.completeness import Claim


def receipt_files(given: Path) -> list[Path]:
    """The file itself, or the evidence in a folder. A mistyped path must not pass for a bad receipt."""
    if given.is_file():
        return [given]
    if not given.is_dir():
        raise BadInput(f"There is no file {given}.")
    files = [Path(each) for each in log_files(str(given)) if is_named_as_a_log(each) or is_receipt(each)]
    if not files:
        raise BadInput(f"There is no receipt in {given}.")
    return files


def is_receipt(file: str) -> bool:
    """Whether it begins with a seat log, terms or refusals, and not with a full log."""
    with suppress(BadLog):
        parts = None if is_web_page(file) else next(read_receipts(Path(file)), None)
        return bool(parts and ("as" in parts.first or parts.terms or parts.refusals))
    return False


def read_claims(file: Path, trusted: Collection[str]) -> tuple[list[Claim], list[str]]:
    """What a trusted key signed, and why any other part of the file counts for nothing."""
    receipts = receipts_in(file, trusted)
    doubts = [each.evidence[0].text.removeprefix("Set aside. ") for each in receipts if not each.counts]
    return [_claim(str(file), each) for each in receipts if each.counts], doubts


def _claim(file: str, receipt: Receipt) -> Claim:
    first = receipt.terms or receipt.lines[0]
    names: dict[str, object] = {}
    for line in receipt.lines:
        match line:
            case {"type": "joined", "seat": str(seat), "name_digest": digest} | {
                "facts": [{"fact": "joined", "seat": str(seat), "name_digest": digest}, *_]
            }:
                names[seat] = digest
    claim = Claim(file, str(first.get("match")), season_place(first), receipt.commitment, names)
    for line in receipt.lines[-2:]:
        match line:
            case {"facts": [*_, {"fact": "ended", **result}]}:
                claim = claim._replace(result=result, last_hash=line["hash"] if receipt.is_full_log else None)
            case {"type": "sealed", "result": result, "log": last_hash}:
                claim = claim._replace(result=result, last_hash=last_hash)
    return claim


def season_place(first: Json) -> object:
    """From a match's terms, or the first line of one of its logs."""
    match first:
        case (
            {"options": {"season": place}}
            | {"view": {"options": {"season": place}}}
            | {"hosting": {"season": place}}
        ):
            return place
    return None
