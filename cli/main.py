"""The entry point of the `tactics` command."""

import atexit
import gc
import io
import sys
from copy import copy
from importlib import import_module
from keyword import iskeyword
from typing import Annotated, Any

from typer import Context, Exit, Option, Typer
from typer.main import get_command

from tactics.application.installation.home import release
from tactics.cli.errors import exit_status, plugin_fault
from tactics.cli.output import echo
from tactics.cli.plugin_commands import all_commands, find_command
from tactics.domain.errors import BadInput, Refusal, TacticsError

_COMMANDS = (
    *(
        "replay",
        "show",
        "audit",
        "report",
        "explain",
        "extract",
        "balance",
        "arena",
        "play",
        "serve",
        "simulate",
        "bot",
    ),
    *("new", "view", "actions", "act", "ask", "matches", "export", "import", "save", "load"),
    *(
        "schema",
        "data",
        "game",
        "season",
        "operator",
        "backup",
        "restore",
        "recover",
        "forget",
        "checker",
        "key",
    ),
)
_HELP = ["-h", "--help"]


def build_app(command: str | None = None) -> Typer:
    """Sets up only the named command, which is much faster. Without a known name, sets up all of them."""
    app = Typer(
        name="tactics",
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": _HELP},
        epilog="Example: tactics simulate sigil --seed 7 --out match.jsonl\n\n"
        "Example: tactics replay match.jsonl",
    )
    app.callback()(_top)
    if command in _COMMANDS:
        app.add_typer(_load(command))
    elif plugin := find_command(command):
        app.add_typer(plugin)
    else:
        for each in [*map(_load, _COMMANDS), *all_commands(_COMMANDS)]:
            app.add_typer(each)
    return app


def _load(command: str) -> Any:
    name = f"{command}_" if iskeyword(command) else command
    return getattr(import_module(f"tactics.cli.commands.{name}"), name)


def _print_version(asked: bool) -> None:
    if asked:
        echo(f"tactics {release()}")
        raise Exit


def _top(
    version: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Print the release.")
    ] = False,
) -> None:
    """Referee turn-based tactics games, and verify their logs."""


def main(arguments: list[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a code page may lack the board's lines
    _reduce_garbage_collection()
    try:
        words = sys.argv[1:] if arguments is None else arguments
        top = get_command(build_app(next(iter(words), None)))
        context, rest = _find_subcommand(top, words)
        _hide_types_of_flags(context)
        _refuse_repeats(context, rest)
        top(arguments, prog_name="tactics")
    except TacticsError as error:
        heading = f"Refused ({error.code}): " if isinstance(error, Refusal) else "Error: "
        echo((heading, "bold red"), str(error), error=True)
        if not isinstance(error, BadInput) and (fault := plugin_fault(error.__cause__)):
            echo(str(fault), error=True)
        sys.exit(exit_status(error))
    except Exception as error:
        if not (fault := plugin_fault(error)):
            raise
        echo(("Error: ", "bold red"), str(fault), error=True)
        sys.exit(exit_status(fault))


def _find_subcommand(command: Any, words: list[str]) -> tuple[Context, list[str]]:
    """Returns the innermost command that `words` name, and its arguments."""
    while words and words[0] in getattr(command, "commands", {}):
        command, words = command.commands[words[0]], words[1:]
    return Context(command, resilient_parsing=True, help_option_names=_HELP), words


def _hide_types_of_flags(context: Any) -> None:
    """Otherwise the help shows a flag as if it took a `<bool>`."""
    for each in context.command.get_params(context):
        if getattr(each, "is_flag", False):
            each.metavar = ""


def _refuse_repeats(context: Any, words: list[str]) -> None:
    """If an option is given twice, the parser would silently keep the last value."""
    command = context.command
    parser = command.make_parser(context)
    single = [copy(each) for each in command.params if each.param_type_name == "option" and not each.multiple]
    for option in single:
        option.multiple = True
        option.add_to_parser(parser, context)
    given, _, _ = parser.parse_args(list(words))
    for option in single:
        if len(set(given.get(option.name) or ())) > 1:
            raise BadInput(f"{option.opts[0]} is given twice, with different values. It takes only one.")


def _reduce_garbage_collection() -> None:
    """A command makes few reference cycles, and collecting them would take a sixth of its time."""
    gc.set_threshold(50_000, 20, 20)
    atexit.unregister(gc.freeze)
    atexit.register(gc.freeze)  # skips the collection at exit
