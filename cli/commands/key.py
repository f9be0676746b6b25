from typing import Annotated

from typer import Context, Option, Typer

from tactics.cli.output import AsJson, echo, echo_json

key = Typer(name="key", epilog="Example: tactics key > referee.pub")


@key.callback(invoke_without_command=True)
def print_key(
    context: Context,
    every: Annotated[bool, Option("--all", help="The retired keys too, for older logs.")] = False,
    as_json: AsJson = False,
) -> None:
    """Print this referee's public key, for others to pass to `replay --key` and `audit --key`."""
    from tactics.application.installation.keys import Key, retired_keys

    if context.invoked_subcommand:
        return
    if as_json:
        echo_json({"key": Key.local().public} | ({"retired": retired_keys()} if every else {}))
    else:
        for each in [*(retired_keys() if every else []), Key.local().public]:
            echo(each)


@key.command(epilog="Example: tactics key rotate")
def rotate(as_json: AsJson = False) -> None:
    """Make a new key. The old public keys stay trusted, so their logs stay authentic."""
    from tactics.application.installation import keys

    public = keys.rotate().public
    if as_json:
        echo_json({"key": public, "retired": keys.retired_keys()})
    else:
        echo(public)
        echo("Restart each server with the new key, and publish `tactics key --all`.", error=True)
        echo("The operator's token changes too, unless TACTICS_OPERATOR_TOKEN sets it.", error=True)
