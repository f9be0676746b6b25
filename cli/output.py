"""Prints text, JSON, tables and CSV. Text is never read as markup, and control characters are escaped."""

import io
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from typer import Option

from tactics.application.logs.safe_text import printable, write_csv

if TYPE_CHECKING:
    from rich.text import Text

    from tactics import Match

T = TypeVar("T")

Part = str | tuple[str, str]
"""Text, or text and its style."""
AsJson = Annotated[bool, Option("--json", help="Print JSON instead of text.")]
AsCsv = Annotated[bool, Option("--csv", help="Print CSV, for a spreadsheet.")]


def echo(*parts: Part, error: bool = False) -> None:
    stream = sys.stderr if error else sys.stdout
    if stream.isatty():
        from rich.console import Console

        Console(stderr=error).print(_text(parts), soft_wrap=True)
    else:
        print("".join(printable(part if isinstance(part, str) else part[0]) for part in parts), file=stream)


def echo_json(value: Any) -> None:
    from tactics.application.logs.writing import ascii_json

    print(ascii_json(value).decode(), flush=True)


def echo_result(as_json: bool, value: Any, *text: Part) -> None:
    if as_json:
        echo_json(value)
    else:
        echo(*text)


def echo_opened(match: "Match", as_json: bool) -> None:
    if as_json:
        echo_json({"match": match.id, "game": match.game, "seats": match.seats, "to_act": match.to_act})
        return
    echo(f"Opened {match.game} match ", (match.id, "bold"))
    seat = (match.to_act or match.seats)[0]
    echo((f"Next: tactics view {match.id[:8]} --as {seat}", "dim"))


def output_log(out: Path, lines: Iterable[dict[str, Any]]) -> None:
    """Writes log lines to a file, or to stdout if `out` is `-`."""
    from tactics.application.logs.writing import write_log

    if str(out) == "-":
        for line in lines:
            echo_json(line)
    else:
        write_log(out, lines)


def echo_table(headings: Sequence[str], rows: Iterable[Sequence[Part]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    columns = (Column(heading, overflow="fold") for heading in headings)
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in rows:
        table.add_row(*(_text([cell]) for cell in row))
    Console(width=None if sys.stdout.isatty() else 200).print(table)


def use_utf8() -> None:
    """Call it before printing a file's content, which must not lose letters that a code page lacks."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")


def echo_csv(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    use_utf8()
    write_csv(sys.stdout, headings, rows)


def progress(items: Iterable[T], doing: str, count: int) -> Iterator[T]:
    """Shows a progress bar on a terminal, if there are enough items."""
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
    return Text.assemble(*((printable(text), style) for text, style in styled))
