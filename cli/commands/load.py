from pathlib import Path
from typing import Annotated

from typer import Argument

import tactics
from tactics.cli.arguments import Database, Seed, Settings, command, parse_options
from tactics.cli.output import AsJson, echo_opened


@command("load tower.save")
def load(
    file: Annotated[Path, Argument(metavar="FILE", help="A save.")],
    seed: Seed = None,
    options: Settings = None,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Open a new stored match from a save: the same world, and fresh dice."""
    from tactics.application.content.saves import read_save

    chosen = parse_options(options, read_save(file).game) if options else {}
    with tactics.Referee(db) as referee:
        echo_opened(referee.load(file, seed=seed, options=chosen), as_json)
