"""Writes text that a terminal or a spreadsheet can't take for a command."""

from collections.abc import Iterable, Sequence
from typing import TextIO


def printable(text: str) -> str:
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def write_csv(file: TextIO, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    import csv

    table = csv.writer(file, lineterminator="\n")
    table.writerow(headings)
    table.writerows([_cell(each) for each in row] for row in rows)


def _cell(value: object) -> object:
    """An apostrophe keeps a spreadsheet from reading text as a formula."""
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if text.lstrip()[:1] in tuple("=+-@") else text
