"""Receipt files: a seat log, after a cover line with the terms, the referee's key and the refusals."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from tactics.application.logs.archives import Source
from tactics.application.logs.reading import read_logs
from tactics.domain.canonical_json import Json
from tactics.projections.refusal_notes import is_note
from tactics.projections.replay_report import BadLog


class ReceiptParts(NamedTuple):
    """A log with what came with it, or a file that has no log. Nothing in it has been checked."""

    member: str | None
    """Its file's name in an archive."""
    number: int
    """Counts that file's logs from 1. It is 0 for a file with no log."""
    key: str | None
    """Only a claim of what the referee's key is."""
    terms: Json | None
    refusals: list[Json]
    first: Json
    """The first of `lines`, or empty."""
    lines: Iterator[Json]
    """Raises `BadLog` at the first line that can't be read. Use it before asking for the next parts."""


def receipt_file(terms: Json, refusals: list[Json], lines: Iterable[Json]) -> Iterator[Json]:
    key = terms["signature"]["key"]
    yield {"receipt": "tactics", "format": 1, "key": key, "terms": terms, "refusals": refusals}
    yield from lines


def read_receipts(source: Source) -> Iterator[ReceiptParts]:
    """Reads receipt files, bare logs, terms files and files of refusals, in any form that a log may take.

    Raises `BadLog` if the rest of the file can't be read.
    """
    cover: Json = {}
    for member, number, lines in read_logs(source, cover):
        start: list[Json] = []
        try:
            start.extend(islice(lines, 1) if number else lines)
        except BadLog as fault:
            lines = _failing(fault)
        key, terms, notes = cover.get("key"), cover.get("terms"), cover.get("refusals")
        if not number:
            terms, notes = next((each for each in start if "commitment" in each), None), start
        notes = notes if isinstance(notes, list) else []
        yield ReceiptParts(
            member,
            number,
            key if isinstance(key, str) else None,
            terms if isinstance(terms, dict) else None,
            [each for each in notes if isinstance(each, dict) and (number or is_note(each))],
            start[0] if start else {},
            chain(start, lines),
        )
        cover.clear()


def _failing(fault: BadLog) -> Iterator[Json]:
    yield from ()
    raise fault
