from pathlib import Path
from typing import Annotated

from typer import Option

import tactics
from tactics.cli.arguments import Database, MatchId, command
from tactics.cli.output import AsJson, echo_result
from tactics.domain.errors import BadInput


@command("save 3f2a --out tower.save")
def save(
    match_id: MatchId,
    out: Annotated[Path, Option(metavar="FILE", help="The save to write: gzipped if it ends in .gz.")],
    seat: Annotated[
        str | None, Option("--as", metavar="SEAT", help="In a game with secrets, whose view.")
    ] = None,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Save a match's position, to play on from it later."""
    if str(out) == "-":
        raise BadInput(
            "A save goes to a file, so that it is written whole or not at all. Name one with --out."
        )
    with tactics.Referee(db) as referee:
        match = referee.match(match_id)
        match.save(out, seat)
    echo_result(as_json, {"save": str(out), "match": match.id}, f"Saved to {out}.")
