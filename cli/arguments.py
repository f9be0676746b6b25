"""Arguments and options that several commands share."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any, BinaryIO

from typer import Argument, Option

from tactics.domain.errors import BadInput, quoted

AsJson = Annotated[bool, Option("--json", help="Print JSON instead of text.")]
Database = Annotated[
    str | None,
    Option(
        "--db",
        envvar="TACTICS_DB",
        metavar="DB",
        help="A SQLite file or a postgresql:// URL. By default a file in TACTICS_HOME.",
    ),
]
Game = Annotated[str, Argument(metavar="GAME", help="sigil, versus or climb.")]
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
    list[str] | None, Option("--key", metavar="FILE", help="A referee's public key to trust. Repeatable.")
]
Names = Annotated[list[str] | None, Option("--name", metavar="SEAT=NAME", help="A player's name.")]
Bots = Annotated[
    list[str] | None, Option("--bot", metavar="SEAT=BOT", help="Give a seat to greedy or random.")
]
Scenario = Annotated[Path | None, Option(metavar="FILE", help="A scenario file, or a practice fight's name.")]
Data = Annotated[Path | None, Option(metavar="DIR", help="A folder of edited game data.")]


def example(*commands: str) -> str:
    return "\n\n".join(f"Example: tactics {command}" for command in commands)


def pairs(entries: list[str] | None, form: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for entry in entries or []:
        key, equals, value = (part.strip() for part in entry.partition("="))
        if not equals:
            raise BadInput(f"Expected {form}, found {quoted(entry)}.")
        if found.setdefault(key.lower(), value) != value:
            raise BadInput(f"{quoted(key)} is given twice, with different values.")
    return found


def settings(entries: list[str] | None, form: str = "KEY=VALUE") -> dict[str, Any]:
    """A value is JSON where it can be, and otherwise text."""
    return {key: _value(text) for key, text in pairs(entries, form).items()}


def source(log: str) -> Path | BinaryIO:
    return sys.stdin.buffer if log == "-" else Path(log)


def _value(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text
