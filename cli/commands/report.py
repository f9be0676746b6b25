from pathlib import Path
from typing import Annotated

from typer import Option

import tactics
from tactics.cli.arguments import Database, MatchId, Seat, command
from tactics.cli.output import AsJson, echo_result, output_log


@command("report 3f2a --as blue --no-names")
def report(
    match_id: MatchId,
    seat: Seat,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="By default a gzipped file in this folder.")
    ] = None,
    names: Annotated[bool, Option(help="Keep the players' names.")] = True,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Write one attachment for a bug report, with the log that is safe to share now."""
    with tactics.Referee(db) as referee:
        cover, *log = lines = referee.match(match_id).report(seat, names=names)
    out = out or Path(f"report-{cover['match'][:8]}-{cover['as']}.jsonl.gz")
    output_log(out, lines)
    if str(out) == "-":
        return
    kind = "seat" if "as" in log[0] else "full"
    summary = {"report": str(out), "match": cover["match"], "log": kind, "attempts": len(cover["attempts"])}
    echo_result(as_json, summary, f"Wrote {out}, with the {kind} log. Attach it to your report.")
