from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

import tactics
from tactics.cli.arguments import Database, command, log_source
from tactics.cli.output import AsJson, echo_result, output_log
from tactics.domain.errors import BadInput

if TYPE_CHECKING:
    from tactics.application.logs.spool import Spool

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
    from tactics.application.logs.spool import Spool
    from tactics.projections.logs import without_names

    if seat is not None and full:
        raise BadInput("Choose one of --as and --full.")
    if origin.isalnum() and not Path(origin).is_file():
        with tactics.Referee(db) as referee:
            match = referee.match(origin)
            if not (full or seat is not None or len(match.seats) == 1 or match.over):
                raise BadInput(_STILL_RUNNING)
            lines = Spool(match.iter_log(seat))  # so that stdout gets all of it or none
    else:
        if seat and out.exists() and Path(origin).exists() and out.samefile(origin):
            raise BadInput("That would replace the log with one seat's part of it. Choose another --out.")
        lines = _from_file(origin, seat, full)
    output_log(out, lines if names else without_names(lines))
    if str(out) != "-":
        summary = {"log": str(out), "match": lines.first["match"], "lines": len(lines)}
        echo_result(as_json, summary, f"Wrote {len(lines)} lines to {out}.")


def _from_file(origin: str, seat: str | None, full: bool) -> "Spool[dict[str, Any]]":
    from tactics.application.logs.spool import Spool
    from tactics.application.verification.replay import derived_seat_log, open_replay, verified_lines
    from tactics.projections.replay import FullLog

    replay = open_replay(log_source(origin))
    lines = verified_lines(replay)
    if seat is not None:
        return Spool(derived_seat_log(lines, seat))
    if (
        not full
        and isinstance(log := replay.log, FullLog)
        and not log.result
        and len(log.match.game.seats) > 1
    ):
        raise BadInput(_STILL_RUNNING)
    return lines
