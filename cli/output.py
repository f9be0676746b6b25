"""What the commands print. Nothing here reads text as markup or passes a control character on."""

import io
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

from tactics.domain.errors import Refusal

if TYPE_CHECKING:
    from rich.text import Text

T = TypeVar("T")

Part = str | tuple[str, str]
"""Text, or text and its style."""


def harmless(text: str) -> str:
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def say(*parts: Part, error: bool = False) -> None:
    stream = sys.stderr if error else sys.stdout
    if stream.isatty():
        from rich.console import Console

        Console(stderr=error).print(_text(parts), soft_wrap=True)
    else:
        print("".join(harmless(part if isinstance(part, str) else part[0]) for part in parts), file=stream)


def say_json(value: Any) -> None:
    from tactics.application.logs.writing import ascii_json

    print(ascii_json(value).decode(), flush=True)


@contextmanager
def refusals(as_json: bool) -> Iterator[None]:
    """Under --json a refusal is the command's report, beside its sentence on stderr."""
    try:
        yield
    except Refusal as refusal:
        if as_json:
            say_json({"code": refusal.code, "message": refusal.message})
        raise


def say_table(headings: Sequence[str], rows: Iterable[Sequence[Part]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    columns = (Column(heading, overflow="fold") for heading in headings)
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in rows:
        table.add_row(*(_text([cell]) for cell in row))
    Console(width=None if sys.stdout.isatty() else 200).print(table)


def print_as_utf8() -> None:
    """For output that is a file's content, which must not lose the letters that a code page lacks."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")


def say_csv(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    import csv

    print_as_utf8()
    table = csv.writer(sys.stdout, lineterminator="\n")
    table.writerow(headings)
    table.writerows([_cell(each) for each in row] for row in rows)


def _cell(value: object) -> object:
    """An apostrophe keeps a spreadsheet from reading text as a formula."""
    if not isinstance(value, str):
        return value
    text = harmless(value)
    return f"'{text}" if text.lstrip()[:1] in tuple("=+-@") else text


def progress(items: Iterable[T], doing: str, count: int) -> Iterator[T]:
    """A bar on a terminal, when there is enough to wait for."""
    if count < 10 or not sys.stderr.isatty():
        yield from items
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        yield from bar.track(items, count, description=doing)


def _text(parts: Iterable[Part]) -> "Text":
    from rich.text import Text

    styled = ((part, "") if isinstance(part, str) else part for part in parts)
    return Text.assemble(*((harmless(text), style) for text, style in styled))
