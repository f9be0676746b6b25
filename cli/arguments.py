"""Declares commands, and the arguments and options that several of them share."""

import io
import json
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, BinaryIO

from typer import Argument, Option, Typer

from tactics.application.installation.home import entry_points
from tactics.domain.errors import BadInput, one_of, quoted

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
_GAMES = ", ".join(dict.fromkeys(point.name for point in entry_points("tactics.games")))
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
OnlineBots = Annotated[
    list[str] | None,
    Option("--bot", metavar="SEAT=BOT", help="Give a seat to greedy, random, search or an installed bot."),
]
Bots = Annotated[
    list[str] | None,
    Option(
        "--bot",
        metavar="SEAT=BOT",
        help="Give a seat to greedy, random, search, an installed bot or module:name.",
    ),
]
SeatBots = Annotated[
    list[str] | None,
    Option(
        "--bot",
        metavar="[SEAT=]BOT",
        help="A bot's name, greedy by default, or module:name. For all seats, or one each.",
    ),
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


def parse_pairs(
    entries: list[str] | None, form: str, spell: Callable[[str], str] = str.lower
) -> dict[str, str]:
    """`spell` gives a key its proper letter case."""
    found: dict[str, str] = {}
    for entry in entries or []:
        key, equals, value = (part.strip() for part in entry.partition("="))
        if not equals:
            raise BadInput(f"Expected {form}, found {quoted(entry)}.")
        if found.setdefault(spell(key), value) != value:
            raise BadInput(f"{quoted(key)} is given twice, with different values.")
    return found


def parse_seated_bots(entries: list[str], seats: Sequence[str]) -> dict[str, str]:
    """Bots given without a seat fill the seats that no SEAT=BOT has taken."""
    pairs = [entry for entry in entries if "=" in entry]
    named = parse_pairs(pairs, "SEAT=BOT", lambda seat: one_of("seat", seat, seats))
    bare = [entry for entry in entries if "=" not in entry]
    free = [seat for seat in seats if seat not in named]
    if len(bare) < 2 and (free or not bare):
        return dict.fromkeys(free, bare[0] if bare else "greedy") | named
    if len(bare) != len(free):
        raise BadInput(
            f"--bot is given {len(entries)} times. Give it once, or once for each of: {', '.join(seats)}."
        )
    return dict(zip(free, bare, strict=True)) | named


def parse_settings(entries: list[str] | None, form: str = "KEY=VALUE") -> dict[str, Any]:
    """Parses each value as JSON if it is valid JSON, and otherwise keeps it as text."""
    return {key: _value(text) for key, text in parse_pairs(entries, form).items()}


def parse_options(entries: list[str] | None, game: str) -> dict[str, Any]:
    from tactics.application.content.registry import CORE_OPTIONS, GAMES

    game = one_of("game", game, GAMES)
    if not GAMES.package(game):  # ours have only lower-case keys, and some read them without a model
        return parse_settings(entries)
    clocks = dict.fromkeys(CORE_OPTIONS, Any)
    return _parse_fields(entries, "KEY=VALUE", GAMES[game].options_model, clocks)


def reopenable(log: str) -> Callable[[], Path | BinaryIO]:
    """Returns a function that gives the log from its start. Piped input is kept in memory for that."""
    if log != "-":
        return lambda: Path(log)
    from tactics.application.logs.archives import read_whole

    piped = read_whole(sys.stdin.buffer, "What was piped")
    return lambda: io.BytesIO(piped)


def parse_object(words: list[str], key: str, models: Mapping[str, Any]) -> Any:
    """Parses an action, a question or a fact: either JSON, or its name and KEY=VALUE pairs."""
    from tactics.application.content.case_correction import field_types, spelled_as

    name = spelled_as(words[0], models)
    if name[:1].isalpha() or name in models:
        model, bare = models.get(name), next((word for word in words[1:] if "=" not in word), "")
        field = next((each for each in (field_types(model) if model else ()) if each != key), "KEY")
        form = f"KEY=VALUE after the name, as in `{name[:40]} {field}={bare[:40]}`"
        return {key: name} | _parse_fields(words[1:], form, model, {})
    try:
        return json.loads(" ".join(words))
    except (ValueError, RecursionError) as error:
        raise BadInput(f"That is not valid JSON ({error}). Quote it, or write: NAME KEY=VALUE") from None


def check_not_an_input(out: Path, *inputs: str | Path | None) -> None:
    if out.exists() and any(each and Path(each).exists() and out.samefile(each) for each in inputs):
        raise BadInput(f"That would replace {out}, which is being read. Choose another file to write.")


def log_source(log: str) -> Path | BinaryIO:
    return sys.stdin.buffer if log == "-" else Path(log)


def _parse_fields(entries: list[str] | None, form: str, model: Any, more: dict[str, Any]) -> dict[str, Any]:
    """As `parse_settings`, but keys take the model's letter case, and a field for text gets text."""
    from tactics.application.content.case_correction import field_types, is_meant_as_text, spelled_as

    types = (field_types(model) if model else {}) | more
    found = {}
    for key, text in parse_pairs(entries, form, lambda key: spelled_as(key, types)).items():
        value = _value(text)
        is_text = not isinstance(value, str) and key in types and is_meant_as_text(text, types[key])
        found[key] = text if is_text else value
    return found


def _value(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text
