import json
from typing import Annotated

from typer import Argument

from tactics.cli.arguments import FullLog, Log, command, reopenable
from tactics.cli.output import AsJson, echo, echo_json


@command("explain match.jsonl 40", "explain report.jsonl.gz 31 --full match.jsonl")
def explain(
    log: Log,
    n: Annotated[int, Argument(min=0, metavar="N", help="The event's line.")],
    full: FullLog = None,
    as_json: AsJson = False,
) -> None:
    """Explain an event: its facts and rolls, and the calculations and reasons that the game notes."""
    from tactics.application.debugging.explain import explain_file
    from tactics.application.debugging.log_position import NEEDS_THE_FULL_LOG
    from tactics.projections.explanation import sections

    found, narrator = explain_file(reopenable(log), n, full)
    if found["revision"] is None:  # as only in a seat log
        echo(NEEDS_THE_FULL_LOG, error=True)
    if as_json:
        echo_json(found)
        return
    event = f"{found['seat']} plays {json.dumps(found['action'])}" if found["action"] else found["type"]
    aside = f" (n={n} of the seat log)" if full else ""
    echo((f"n={found['n']}{aside}: ", "bold"), event)
    for heading, lines in sections(found, narrator).items():
        echo()
        echo((heading, "bold"))
        for line in lines:
            echo("  ", line)
    if found["diverged"]:
        echo()
        echo(("The log differs: ", "bold red"), found["diverged"])
