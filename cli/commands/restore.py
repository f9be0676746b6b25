from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tactics.cli.arguments import Database, command
from tactics.cli.output import AsJson, echo, echo_json


@command("restore monday.backup")
def restore(
    file: Annotated[Path, Argument(metavar="FILE", help="What `tactics backup` wrote.")],
    force: Annotated[
        bool, Option("--force", help="Replace the data or the key that is here. A copy is kept.")
    ] = False,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Put a backup back. Its unfinished matches and its seasons are held until you recover them."""
    from tactics.application.backup import restoring

    report = restoring.restore(file, db, force=force)
    if as_json:
        echo_json(report)
        return
    echo(f"Restored {report['database']} as it was at {report['taken']}.")
    for path in report["kept"]:
        echo(f"What it replaced is in {path}. Delete that when you no longer need it.")
    if report["has_newer_key"]:
        echo("The key here is newer than the backup's, and stays in use.")
    if report["erased_again"]:
        echo(f"Names that were erased since the backup, and now again: {report['erased_again']}.")
    echo("If you erased a name after the backup, run `tactics forget` for it again to be sure.")
    if report["held"]:
        echo(f"Matches on hold: {len(report['held'])}. `tactics matches --status held` lists them.")
    if report["held_seasons"]:
        echo(f"Seasons on hold: {', '.join(report['held_seasons'])}.")
    if report["held"] or report["held_seasons"]:
        echo("Start the server, ask the players for their receipts, and give those to `tactics recover`.")
