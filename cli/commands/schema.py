import json
from typing import Annotated

from typer import Argument

from tactics.cli.arguments import command
from tactics.cli.output import AsJson


@command("schema sigil action")
def schema(
    game: Annotated[str | None, Argument(metavar="[GAME]", help="By default, every game.")] = None,
    of: Annotated[
        str | None,
        Argument(
            metavar="[OF]",
            help="action, question, answer, fact, options, view, message, client-message, "
            "server-message, log, seat-log, save or scenario.",
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Print JSON Schemas: one, or all of a game's by name, or all by game."""
    from tactics.application.content.json_schemas import schemas

    print(json.dumps(schemas(game, of), indent=None if as_json else 2))
