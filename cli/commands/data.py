from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option

from tactics.cli.arguments import Data, example, group
from tactics.cli.output import AsJson, echo, echo_json, echo_result
from tactics.domain.errors import BadInput, quoted

data = group("data", "Export the game data to edit it, and check the edits.", "data export my-data")

OneGame = Annotated[str | None, Option("--game", metavar="GAME", help="Only this game's data.")]


@data.command(epilog=example("data check my-data"))
def check(
    folder: Annotated[
        Path | None, Argument(metavar="[DIR]", help="By default, the data as released.")
    ] = None,
    given: Data = None,
    game: OneGame = None,
    as_json: AsJson = False,
) -> None:
    """List every fault in game data, or how it differs from the released data."""
    from tactics.application.content.data_approval import check_data

    found = check_data(folder or given, game)
    if as_json:
        echo_json(found)
    else:
        _echo_edits({name: each for name, each in found.items() if "error" not in each})
    for warning in (warning for each in found.values() for warning in each.get("warnings", ())):
        echo(("Warning: ", "bold yellow"), warning, error=True)
    if faults := [fault for each in found.values() for fault in each.get("errors", ())]:
        for fault in faults:
            echo(("Error: ", "bold red"), fault, error=True)
        raise Exit(2)


def _echo_edits(found: dict[str, Any]) -> None:
    for name, each in found.items():
        edits = each["edits"]
        echo((name, "bold"), f": sound, {f'with {len(edits)} edit(s)' if edits else 'as released'}.")
        for edit in edits:
            echo(f"  {edit['op']} {edit['path']} {quoted(edit['value']) if 'value' in edit else ''}")


@data.command(epilog=example("data approve 'Give the Knight more HP'"))
def approve(
    about: Annotated[str, Argument(metavar="ABOUT", help="What changed, and why.")],
    game: OneGame = None,
    as_json: AsJson = False,
) -> None:
    """Record your edits to a game's own data files in its ledger, so that older logs still verify."""
    from tactics.application.content.data_approval import approve_data, chosen_folders
    from tactics.application.content.registry import GAMES
    from tactics.application.content.tables import ledger

    found = approve_data(about, game)
    if as_json:
        echo_json(found)
        return
    games = chosen_folders(game)
    for name, changes in found.items():
        outcome = f"{len(changes)} change(s) recorded." if changes else "nothing to record."
        if not (book := ledger(games[name])).exists:
            outcome += f" It has no ledger. If the game is yours, start one with --game {games[name]}."
        elif (game or changes) and GAMES.package(games[name]):
            outcome += f" Ship its ledger, {book.path.parent}, with the package."
        echo((name, "bold"), f": {outcome}")
        for change in changes:
            echo(f"  {change['path']}: {quoted(change.get('before'))} to {quoted(change.get('after'))}")


@data.command(epilog=example("data export my-data"))
def export(
    folder: Annotated[Path | None, Argument(metavar="DIR", help="Where to write the files.")] = None,
    out: Annotated[Path | None, Option(metavar="DIR", help="The same as DIR.")] = None,
    game: OneGame = None,
    as_json: AsJson = False,
) -> None:
    """Write the released data as TOML files, to edit and pass to --data."""
    from tactics.application.content.data_approval import export_all

    if not (folder := folder or out):
        raise BadInput("Name a folder to write to, as in: tactics data export my-data")
    files = [str(path) for path in export_all(folder, game)]
    text = f"Wrote {len(files)} files to {folder}. Edit them, then run: tactics data check {folder}"
    echo_result(as_json, {"files": files}, text)
