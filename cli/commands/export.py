from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import tactics
from tactics.cli.arguments import Database, command, log_source
from tactics.cli.output import AsJson, echo_result, output_log
from tactics.domain.errors import BadInput

_STILL_RUNNING = (
    "The match is still running, and its full log holds every secret. "
    "Add --as SEAT for only what that player knows, or --full."
)


@command("export 3f2a --out match.jsonl", "export match.jsonl --as b --out b.jsonl")
def export(
    origin: Annotated[str, Argument(metavar="MATCH|LOG", help="A stored match, or a log file.")],
    out: Annotated[
        Path, Option(metavar="FILE", help="The log to write: gzipped if it ends in .gz, - for stdout.")
    ],
    seat: Annotated[str | None, Option("--as", metavar="SEAT", help="Only what this seat was told.")] = None,
    full: Annotated[
        bool, Option("--full", help="The full log even of a running match, secrets and all.")
    ] = False,
    names: Annotated[bool, Option(help="Keep the players' names. Signatures hold either way.")] = True,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Write a match's log, or one seat's."""
    from tactics.application.verification.replay import derived_seat_log, holds_live_secrets, read_verified
    from tactics.projections.logs import without_names

    if seat is not None and full:
        raise BadInput("Choose one of --as and --full.")
    if origin.isalnum() and not Path(origin).is_file():
        with tactics.Referee(db) as referee:
            match = referee.match(origin)
            if not (full or seat is not None or match.over or len(match.seats) == 1):
                raise BadInput(_STILL_RUNNING)
            lines = match.log(seat)
    else:
        if seat and out.exists() and Path(origin).exists() and out.samefile(origin):
            raise BadInput("That would replace the log with one seat's part of it. Choose another --out.")
        lines, _ = read_verified(log_source(origin))
        lines = lines if seat is None else derived_seat_log(lines, seat)
        if not full and holds_live_secrets(lines):
            raise BadInput(_STILL_RUNNING)
    output_log(out, lines if names else without_names(lines))
    if str(out) != "-":
        summary = {"log": str(out), "match": lines[0]["match"], "lines": len(lines)}
        echo_result(as_json, summary, f"Wrote {len(lines)} lines to {out}.")
