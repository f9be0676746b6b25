"""The command's entry point. Each command imports what it needs only when it runs."""

import io
import sys
from typing import Annotated

from typer import Exit, Option, Typer

import tactics
from tactics.cli import (
    audit,
    balance,
    browser,
    bugs,
    campaign,
    data,
    matches,
    operator,
    play,
    replay,
    serve,
    transfer,
)
from tactics.cli.arguments import example
from tactics.cli.output import say
from tactics.domain.errors import Refusal, TacticsError

app = Typer(
    name="tactics",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog=example("simulate sigil --seed 7 --out match.jsonl", "replay match.jsonl"),
)
for commands in (replay, audit, bugs, balance, browser, serve, play, matches, transfer, data):
    app.add_typer(commands.app)
app.add_typer(operator.key, name="key")
app.add_typer(operator.app, name="operator", no_args_is_help=True)
app.add_typer(campaign.app, name="campaign", no_args_is_help=True)


def _print_version(asked: bool) -> None:
    if asked:
        from tactics.home import release

        say(f"tactics {release()}")
        raise Exit


@app.callback()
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
    try:
        app(arguments, prog_name="tactics")
    except TacticsError as error:
        heading = f"Refused ({error.code}): " if isinstance(error, Refusal) else "Error: "
        say((heading, "bold red"), str(error), error=True)
        sys.exit(_exit_status(error))


def _exit_status(error: TacticsError) -> int:
    """1 for what was judged and failed, 2 for what couldn't be used."""
    if isinstance(error, tactics.BadLog):
        return replay.EXIT_STATUS[error.verdict]
    return 1 if isinstance(error, Refusal | tactics.ScenarioFailed | tactics.Incident) else 2
