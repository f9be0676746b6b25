from pathlib import Path
from typing import Annotated

from typer import Option

from tactics.cli.arguments import Database, command
from tactics.cli.output import AsJson, echo_result


@command("backup --out monday.backup")
def backup(
    out: Annotated[Path, Option(metavar="FILE", help="The file to write.")],
    force: Annotated[bool, Option("--force", help="Replace the file if it exists.")] = False,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Copy the database and the keys into one private file. Servers can go on running."""
    from tactics.application.backup.taking import back_up

    made = back_up(db, out, force=force)
    warning = "Keep it private: it holds the referee's key and the secrets of running matches."
    echo_result(as_json, made, f"Wrote {out} ({made['bytes']:,} bytes). {warning}")
