"""The command's entry point. Each command imports what it needs only when it runs."""

import atexit
import gc
import io
import sys
from importlib import import_module
from typing import Annotated

from typer import Exit, Option, Typer

import tactics
from tactics.cli import replay
from tactics.cli.arguments import example
from tactics.cli.output import say
from tactics.domain.errors import Refusal, TacticsError

_MODULES = ("replay", "audit", "bugs", "balance", "browser", "serve", "play", "matches", "transfer", "data")


def build_app(*, replay_only: bool = False) -> Typer:
    """Scripts run `replay` by the thousand, and setting up the other commands takes longer than it does."""
    app = Typer(
        name="tactics",
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
        epilog=example("simulate sigil --seed 7 --out match.jsonl", "replay match.jsonl"),
    )
    app.callback()(_top)
    for module in _MODULES[:1] if replay_only else _MODULES:
        app.add_typer(import_module(f"tactics.cli.{module}").app)
    if not replay_only:
        from tactics.cli import campaign, operator

        app.add_typer(operator.key, name="key")
        app.add_typer(operator.app, name="operator", no_args_is_help=True)
        app.add_typer(campaign.app, name="campaign", no_args_is_help=True)
    return app


def _print_version(asked: bool) -> None:
    if asked:
        from tactics.home import release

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
        build_app(replay_only=words[:1] == ["replay"])(arguments, prog_name="tactics")
    except TacticsError as error:
        heading = f"Refused ({error.code}): " if isinstance(error, Refusal) else "Error: "
        say((heading, "bold red"), str(error), error=True)
        sys.exit(_exit_status(error))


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
