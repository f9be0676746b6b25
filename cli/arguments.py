"""Declares commands, and the arguments and options that several of them share."""

import io
import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, BinaryIO

from typer import Argument, Option, Typer

from tactics.application.installation.home import entry_points
from tactics.domain.errors import BadInput, quoted

Html = Annotated[
    Path | None, Option(metavar="OUT", help="Also write a viewer, as one file that opens offline.")
]
Jobs = Annotated[
    int | None, Option(min=1, max=60, metavar="N", help="How many cores to use. By default all.")
]
FullLog = Annotated[
    Path | None, Option("--full", metavar="LOG", help="The match's full log, when N is a seat log's line.")
]
Database = Annotated[
    str | None,
    Option(
        "--db",
        envvar="TACTICS_DB",
        metavar="DB",
        help="A SQLite file or a postgresql:// URL. By default a file in TACTICS_HOME.",
    ),
]
_GAMES = ", ".join(point.name for point in entry_points("tactics.games"))
Game = Annotated[str, Argument(metavar="GAME", help=f"One of: {_GAMES}.")]
MatchId = Annotated[str, Argument(metavar="MATCH", help="A match's id, or any unique prefix of it.")]
Log = Annotated[str, Argument(metavar="LOG", help="A log file, or - for standard input.")]
Seat = Annotated[str, Option("--as", metavar="SEAT", help="The seat.")]
Seed = Annotated[
    int | None, Option(metavar="N", help="Derive the dice from this number, for repeatable play.")
]
Settings = Annotated[
    list[str] | None,
    Option("--set", metavar="KEY=VALUE", help="A match option, such as clock=300. Repeatable."),
]
Keys = Annotated[
    list[str] | None, Option("--key", metavar="FILE", help="The only public key to trust. Repeatable.")
]
Names = Annotated[list[str] | None, Option("--name", metavar="SEAT=NAME", help="A player's name.")]
Bots = Annotated[
    list[str] | None, Option("--bot", metavar="SEAT=BOT", help="Give a seat to greedy or random.")
]
Scenario = Annotated[
    Path | None, Option(metavar="FILE", help="A scenario file, or a bundled scenario's name.")
]
Data = Annotated[Path | None, Option(metavar="DIR", help="A folder of edited game data.")]


def example(*lines: str) -> str:
    return "\n\n".join(f"Example: tactics {line}" for line in lines)


def command(*examples: str) -> Callable[[Callable[..., None]], Typer]:
    """Turns a function into an app with that one command, which `main` adds as it would a group."""

    def declare(function: Callable[..., None]) -> Typer:
        app = Typer()
        app.command(function.__name__.removesuffix("_"), epilog=example(*examples))(function)
        return app

    return declare


def group(name: str, about: str, *examples: str) -> Typer:
    return Typer(name=name, help=about, epilog=example(*examples), no_args_is_help=True)


def parse_pairs(entries: list[str] | None, form: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for entry in entries or []:
        key, equals, value = (part.strip() for part in entry.partition("="))
        if not equals:
            raise BadInput(f"Expected {form}, found {quoted(entry)}.")
        if found.setdefault(key.lower(), value) != value:
            raise BadInput(f"{quoted(key)} is given twice, with different values.")
    return found


def parse_settings(entries: list[str] | None, form: str = "KEY=VALUE") -> dict[str, Any]:
    """Parses each value as JSON if it is valid JSON, and otherwise keeps it as text."""
    return {key: _value(text) for key, text in parse_pairs(entries, form).items()}


def reopenable(log: str) -> Callable[[], Path | BinaryIO]:
    """Returns a function that gives the log from its start. Piped input is kept in memory for that."""
    if log != "-":
        return lambda: Path(log)
    from tactics.application.logs.archives import read_whole

    piped = read_whole(sys.stdin.buffer, "What was piped")
    return lambda: io.BytesIO(piped)


def parse_object(words: list[str], key: str, like: str) -> Any:
    """Parses an action, a question or a fact: either JSON, or its name and KEY=VALUE pairs."""
    if words[0][:1].isalpha():
        name, *details = words
        return {key: name} | parse_settings(details, f"KEY=VALUE after the name, as in `{like}`")
    try:
        return json.loads(" ".join(words))
    except (ValueError, RecursionError) as error:
        raise BadInput(f"That is not valid JSON ({error}). Quote it, or write: {like}") from None


def check_not_an_input(out: Path, *inputs: str | Path | None) -> None:
    if out.exists() and any(each and Path(each).exists() and out.samefile(each) for each in inputs):
        raise BadInput(f"That would replace {out}, which is being read. Choose another file to write.")


def log_source(log: str) -> Path | BinaryIO:
    return sys.stdin.buffer if log == "-" else Path(log)


def _value(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text
