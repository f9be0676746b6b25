"""Reads a season's players from a list of names, or from a spreadsheet's CSV."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from tactics.application.installation.files import read_text
from tactics.application.online.names import check_name, comparable
from tactics.domain.errors import BadInput, Refusal, quoted
from tactics.domain.events import LONGEST_NAME
from tactics.domain.seasons.events import MOST_PLAYERS

_HEADING = re.compile(r"(player|name|player[ _]name|full[ _]name)s?:?", re.IGNORECASE)
_COLUMNS = re.compile(r"\S\s*\t\s*\S|;|,\S|,$|,.*@")
"""In a line of a plain list, where "Lovelace, Ada" is one name."""
_CODE_FENCE = re.compile(r"^[ \t]*(```|~~~)\w*[ \t]*$", re.MULTILINE)
_LIST_MARK = re.compile(r"([-*•]|\d+[.)])\s+")
_TOTAL = re.compile(r"(grand )?totals?(:.*)?", re.IGNORECASE)
_NEEDS_HEADING = "Head the column of names with Name or Player, in the first row."

Row = tuple[int, list[str]]
"""A line's number, and its cells."""


class _BadLine(Exception):
    def __init__(self, number: int, fault: str) -> None:
        super().__init__(f"line {number}: {fault}")


def read_players(path: Path) -> list[str]:
    text = read_text(path)
    if text.startswith("PK\x03\x04"):
        raise BadInput(f"{path} is a workbook or an archive. Save the list as CSV in UTF-8.")
    try:
        names = _checked(_numbered_names(_CODE_FENCE.sub("", text).split("\n")))
    except _BadLine as fault:
        raise BadInput(f"{path}, {fault}") from None
    if not 2 <= len(names) <= MOST_PLAYERS:
        raise BadInput(f"A season has 2 to {MOST_PLAYERS} players, and {path} lists {len(names)}.")
    return names


def _numbered_names(lines: list[str]) -> Iterator[tuple[int, str]]:
    """It is a table if a row of several columns has the heading. Rows above that one are a title."""
    for delimiter, (number, line) in product(",;\t", enumerate(lines, 1)):
        for _, cells in _rows([line], delimiter, number, strict=False):
            if len(cells) > 1 and any(map(_HEADING.fullmatch, cells)):
                return _from_table(number, cells, _rows(lines[number:], delimiter, number + 1))
    return _without_list_marks([*_from_list(lines)])


def _from_table(number: int, headings: list[str], rows: Iterator[Row]) -> Iterator[tuple[int, str]]:
    column, *others = (index for index, cell in enumerate(headings) if _HEADING.fullmatch(cell))
    if others:
        both = f"{quoted(headings[column])} and {quoted(headings[others[0]])}"
        raise _BadLine(number, f"{both} could each be the column of names. Rename one.")
    for at, cells in rows:
        if any(cells[len(headings) :]):
            raise _BadLine(
                at, "it has more cells than headings. Put quotation marks around a name with a comma."
            )
        if cells != headings:
            yield at, cells[column] if column < len(cells) else ""


def _from_list(lines: list[str]) -> Iterator[tuple[int, str]]:
    filled = [(number, line.strip()) for number, line in enumerate(lines, 1) if line.strip(",; \t")]
    has_heading = False
    for index, (number, line) in enumerate(filled):
        is_quoted = re.fullmatch(r'"([^"]|"")*"', line)
        name = next(csv.reader([line]))[0] if is_quoted else line
        if _HEADING.fullmatch(name.strip()):
            if index:
                raise _BadLine(number, f"{quoted(name)} looks like a heading. Remove the lines above it.")
            has_heading = True
        elif not (is_quoted or has_heading) and _COLUMNS.search(line):
            raise _BadLine(number, f"{quoted(line)} looks like several columns. {_NEEDS_HEADING}")
        elif name.strip():
            yield number, name


def _without_list_marks(names: list[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """A bullet or a number is no part of a name if every name has one."""
    is_marked = all(_LIST_MARK.match(name) for _, name in names)
    return ((number, _LIST_MARK.sub("", name, count=1) if is_marked else name) for number, name in names)


def _rows(lines: list[str], delimiter: str, first: int, *, strict: bool = True) -> Iterator[Row]:
    """Leaves out blank rows. `first` is the number of the first line."""
    file = io.StringIO("\n".join(line.rstrip(" ") for line in lines))
    reader, number = csv.reader(file, delimiter=delimiter, skipinitialspace=True, strict=strict), first
    try:
        for cells in reader:
            if any(stripped := [cell.strip() for cell in cells]):
                yield number, stripped
            number = first + reader.line_num
    except csv.Error as error:
        raise _BadLine(number, f"it is not valid CSV ({error}). Check its quotation marks.") from None


def _checked(found: Iterator[tuple[int, str]]) -> list[str]:
    seen: dict[str, tuple[int, str]] = {}
    for number, text in found:
        name = " ".join(text.split())
        if "\N{REPLACEMENT CHARACTER}" in name:
            raise _BadLine(number, f"{quoted(name)} is not in UTF-8. Save the file as UTF-8.")
        if not 1 <= len(name) <= LONGEST_NAME:
            raise _BadLine(
                number, f"expected a name of 1 to {LONGEST_NAME} characters, found {quoted(name)}."
            )
        if _TOTAL.fullmatch(name):
            raise _BadLine(number, f"{quoted(name)} looks like a sum, and not a player. Remove the line.")
        try:
            check_name(name)
        except Refusal as refusal:
            raise _BadLine(number, refusal.message) from None
        earlier, twin = seen.setdefault(comparable(name), (number, name))
        if earlier != number:
            raise _BadLine(number, f"{quoted(name)} can't be told from {quoted(twin)} on line {earlier}.")
    return [name for _, name in seen.values()]
