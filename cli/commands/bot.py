from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tactics.cli.arguments import Data, Keys, command
from tactics.cli.output import AsJson, echo, echo_json


@command("bot http://127.0.0.1:8000 MATCH INVITE --bot search", "bot URL MATCH INVITE --bot my_bots:cautious")
def bot(
    url: Annotated[str, Argument(metavar="URL", help="The server.")],
    match: Annotated[str, Argument(metavar="MATCH", help="The match's whole id.")],
    invite: Annotated[str, Argument(metavar="INVITE", help="The invite to a seat.")],
    bot: Annotated[
        str, Option(metavar="NAME", help="greedy, random, search, an installed bot or module:name.")
    ] = "greedy",
    name: Annotated[str | None, Option("--name", metavar="NAME", help="The name to play under.")] = None,
    receipt: Annotated[
        Path | None, Option(metavar="FILE", help="Where to keep the receipt. By default, a new file here.")
    ] = None,
    keys: Keys = None,
    data: Data = None,
    as_json: AsJson = False,
) -> None:
    """Have a bot take a seat of an online match, and play it to the end. Run it again to resume."""
    from tactics.application.bots.processes import prints_to_stderr
    from tactics.application.bots.specs import read_bot
    from tactics.application.client.bot_player import play_online
    from tactics.application.content.registry import narrator_of

    with prints_to_stderr():
        played = play_online(
            url, match, invite, read_bot(bot), name=name, receipt=receipt, keys=keys or (), data=data
        )
    if as_json:
        echo_json(played)
    else:
        echo(f"Played seat {played['seat']}. {narrator_of(played['game']).ending(played['result'])}")
        echo(f"The receipt is {played['receipt']}.")
