from pathlib import Path
from typing import Annotated

from typer import Option

from tactics.cli.arguments import command
from tactics.cli.output import AsJson, echo_result


@command("checker --out checker.html")
def checker(
    out: Annotated[Path, Option(metavar="FILE", help="The HTML file to write.")], as_json: AsJson = False
) -> None:
    """Write a web page that checks logs, receipts and seasons offline, without Python."""
    from tactics.application.verification.checker import write_checker

    write_checker(out)
    echo_result(as_json, {"out": str(out)}, "Wrote ", (str(out), "bold"), ". Open it in a browser.")
