"""The command's entry point. Each command imports what it needs only when it runs."""

import atexit
import gc
import io
import sys
from copy import copy
from importlib import import_module
from typing import Annotated, Any

from typer import Context, Exit, Option, Typer
from typer.main import get_command

import tactics
from tactics.cli import replay
from tactics.cli.arguments import example
from tactics.cli.output import say
from tactics.domain.errors import BadInput, Refusal, TacticsError

_COMMANDS = {
    "replay": ("replay", "show"),
    "audit": ("audit",),
    "bugs": ("report", "explain", "extract"),
    "balance": ("balance",),
    "browser": ("play",),
    "serve": ("serve",),
    "play": ("simulate", "new", "view", "actions", "act", "ask"),
    "matches": ("matches",),
    "transfer": ("export", "import", "save", "load"),
    "data": ("schema", "data"),
    "operator": ("operator", "key"),
}
"""By module. Setting them all up would take longer than most of them run."""
_HELP = ["-h", "--help"]


def build_app(command: str | None = None) -> Typer:
    """With that command's module alone, or with all if it is none of theirs."""
    app = Typer(
        name="tactics",
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": _HELP},
        epilog=example("simulate sigil --seed 7 --out match.jsonl", "replay match.jsonl"),
    )
    app.callback()(_top)
    for commands in _command_groups(command):
        app.add_typer(commands)
    return app


def _command_groups(command: str | None) -> list[Typer]:
    if own := [module for module, names in _COMMANDS.items() if command in names]:
        return [import_module(f"tactics.cli.{own[0]}").app]
    from importlib.metadata import entry_points

    of_games = {point.name: point.load() for point in entry_points(group="tactics.commands")}
    if command in of_games:
        return [of_games[command]]
    return [*(import_module(f"tactics.cli.{module}").app for module in _COMMANDS), *of_games.values()]


def _print_version(asked: bool) -> None:
    if asked:
        from tactics.application.installation.home import release

        say(f"tactics {release()}")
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
    _spare_the_collector()
    try:
        words = sys.argv[1:] if arguments is None else arguments
        top = get_command(build_app(next(iter(words), None)))
        context, rest = _chosen(top, words)
        _hide_types_of_flags(context)
        _refuse_repeats(context, rest)
        top(arguments, prog_name="tactics")
    except TacticsError as error:
        heading = f"Refused ({error.code}): " if isinstance(error, Refusal) else "Error: "
        say((heading, "bold red"), str(error), error=True)
        sys.exit(_exit_status(error))


def _chosen(command: Any, words: list[str]) -> tuple[Context, list[str]]:
    """The innermost command that `words` name, and the words that are left for it."""
    while words and words[0] in getattr(command, "commands", {}):
        command, words = command.commands[words[0]], words[1:]
    return Context(command, resilient_parsing=True, help_option_names=_HELP), words


def _hide_types_of_flags(context: Any) -> None:
    """The help would show a flag as if it took a `<bool>`."""
    for each in context.command.get_params(context):
        if getattr(each, "is_flag", False):
            each.metavar = ""


def _refuse_repeats(context: Any, words: list[str]) -> None:
    """Of an option that is given twice, the parser would keep the last value without a word."""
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


def _spare_the_collector() -> None:
    """Little here is garbage with cycles, and searching for it would cost a command a sixth of its time."""
    gc.set_threshold(50_000, 20, 20)
    atexit.unregister(gc.freeze)
    atexit.register(gc.freeze)  # the last search finds only what the system is about to take back


def _exit_status(error: TacticsError) -> int:
    """1 for what was judged and failed, 2 for what couldn't be used."""
    if isinstance(error, tactics.BadLog):
        return replay.EXIT_STATUS[error.verdict]
    return 1 if isinstance(error, Refusal | tactics.ScenarioFailed | tactics.Incident) else 2
