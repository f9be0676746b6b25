"""For designers and client authors: game data and schemas."""

import json
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

from tactics.cli.arguments import AsJson, Data, example
from tactics.cli.output import say, say_json
from tactics.domain.errors import BadInput, one_of, quoted

app = Typer()
data = Typer(
    help="Export the game data to edit it, and check the edits.", epilog=example("data export my-data")
)
app.add_typer(data, name="data", no_args_is_help=True)


@data.command(epilog=example("data check my-data"))
def check(
    folder: Annotated[
        Path | None, Argument(metavar="[DIR]", help="By default, the data as released.")
    ] = None,
    given: Data = None,
    as_json: AsJson = False,
) -> None:
    """Check game data, and list how it differs from the released data."""
    from tactics.application.content.tables import data_folders, ledger, read_edits, released, tables

    folder = folder or given
    found: dict[str, dict[str, Any]] = {}
    for name, game in data_folders(folder).items():
        edits = read_edits(game, folder) if folder else []
        tables(game, edits)
        if not folder and (changes := ledger(game).unapproved(released(game).raw)):
            raise BadInput(
                f"The {name} data has {len(changes)} change(s) that its ledger lacks, the first at "
                f"{changes[0]['path']}. Record them with: tactics data approve 'what changed, and why'"
            )
        found[name] = {"tables": released(game).digest, "edits": edits}
    if as_json:
        say_json(found)
        return
    for name, each in found.items():
        edits = each["edits"]
        say((name, "bold"), f": sound, {f'with {len(edits)} edit(s)' if edits else 'as released'}.")
        for edit in edits:
            say(f"  {edit['op']} {edit['path']} {quoted(edit['value']) if 'value' in edit else ''}")


@data.command(epilog=example("data approve 'Give the Knight more HP'"))
def approve(
    about: Annotated[str, Argument(metavar="ABOUT", help="What changed, and why.")], as_json: AsJson = False
) -> None:
    """Write the ledger's entry for your edits to the project's own data/, so that older logs still verify."""
    from tactics.application.content.tables import data_folders, ledger, released, tables

    if not about.strip():
        raise BadInput("Say what changed, as in: tactics data approve 'Give the Knight more HP'")
    games = data_folders()
    for game in games.values():
        tables(game, [])
    found = {name: ledger(game).approve(released(game).raw, about) for name, game in games.items()}
    if as_json:
        say_json(found)
        return
    for name, changes in found.items():
        say((name, "bold"), f": {len(changes)} change(s) recorded." if changes else ": nothing to record.")
        for change in changes:
            say(f"  {change['path']}: {quoted(change.get('before'))} to {quoted(change.get('after'))}")


@data.command(epilog=example("data export my-data"))
def export(
    folder: Annotated[Path | None, Argument(metavar="DIR", help="Where to write the files.")] = None,
    out: Annotated[Path | None, Option(metavar="DIR", help="The same as DIR.")] = None,
    as_json: AsJson = False,
) -> None:
    """Write the released data as TOML files, to edit and pass to --data."""
    from tactics.application.content.tables import data_folders, export_data

    if not (folder := folder or out):
        raise BadInput("Name a folder to write to, as in: tactics data export my-data")
    files = [str(path) for game in data_folders().values() for path in export_data(game, folder)]
    if as_json:
        say_json({"files": files})
    else:
        say(f"Wrote {len(files)} files to {folder}. Edit them, then run: tactics data check {folder}")


@app.command(epilog=example("schema sigil action"))
def schema(
    game: Annotated[str | None, Argument(metavar="[GAME]", help="By default, every game.")] = None,
    of: Annotated[
        str | None, Argument(metavar="[OF]", help="action, question, view, log, seat-log or scenario.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Print JSON Schemas: one, or all of a game's by name, or all by game."""
    from tactics.application.content import json_schemas
    from tactics.application.content.registry import GAMES

    def of_game(name: str) -> dict[str, object]:
        return {each: json_schemas.schema(name, each) for each in json_schemas.SCHEMAS}

    found: object
    if game and of:
        found = json_schemas.schema(one_of("game", game, GAMES), one_of("schema", of, json_schemas.SCHEMAS))
    else:
        found = of_game(one_of("game", game, GAMES)) if game else {name: of_game(name) for name in GAMES}
    print(json.dumps(found, indent=None if as_json else 2))
