from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tactics.cli.arguments import Data, example, group
from tactics.cli.output import AsJson, echo, echo_json, echo_result
from tactics.domain.errors import BadInput, quoted

data = group("data", "Export the game data to edit it, and check the edits.", "data export my-data")


@data.command(epilog=example("data check my-data"))
def check(
    folder: Annotated[
        Path | None, Argument(metavar="[DIR]", help="By default, the data as released.")
    ] = None,
    given: Data = None,
    as_json: AsJson = False,
) -> None:
    """Check game data, and list how it differs from the released data."""
    from tactics.application.content.data_approval import check_data

    found = check_data(folder or given)
    if as_json:
        echo_json(found)
        return
    for name, each in found.items():
        edits = each["edits"]
        echo((name, "bold"), f": sound, {f'with {len(edits)} edit(s)' if edits else 'as released'}.")
        for edit in edits:
            echo(f"  {edit['op']} {edit['path']} {quoted(edit['value']) if 'value' in edit else ''}")


@data.command(epilog=example("data approve 'Give the Knight more HP'"))
def approve(
    about: Annotated[str, Argument(metavar="ABOUT", help="What changed, and why.")], as_json: AsJson = False
) -> None:
    """Write the ledger's entry for your edits to the project's own data/, so that older logs still verify."""
    from tactics.application.content.data_approval import approve_data

    found = approve_data(about)
    if as_json:
        echo_json(found)
        return
    for name, changes in found.items():
        echo((name, "bold"), f": {len(changes)} change(s) recorded." if changes else ": nothing to record.")
        for change in changes:
            echo(f"  {change['path']}: {quoted(change.get('before'))} to {quoted(change.get('after'))}")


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
    text = f"Wrote {len(files)} files to {folder}. Edit them, then run: tactics data check {folder}"
    echo_result(as_json, {"files": files}, text)
