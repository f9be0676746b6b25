import shutil
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from tactics.application.logs.safe_text import printable
from tactics.cli.arguments import Html, Keys, check_not_an_input, command, log_source
from tactics.cli.output import AsJson, echo, echo_json

if TYPE_CHECKING:
    from tactics.projections.audit.findings import Evidence, Ruling


_STYLES = {"holds": "bold green", "upheld": "bold green", "fails": "bold red", "failed": "bold red"}
_MARGIN = 13


@command("audit match.jsonl blue.jsonl red.jsonl --key referee.pub")
def audit(
    log: Annotated[
        str, Argument(metavar="FILE", help="A log, a receipt, an archive, a folder, or - for standard input.")
    ],
    receipts: Annotated[
        list[Path] | None,
        Argument(metavar="[FILE...]", help="More of the match's files, in any order."),
    ] = None,
    keys: Keys = None,
    at: Annotated[int | None, Option(min=0, metavar="N", help="Say what each seat could see here.")] = None,
    seat: Annotated[str | None, Option("--as", metavar="SEAT", help="With --at, only this seat.")] = None,
    html: Html = None,
    as_json: AsJson = False,
) -> None:
    """Rule on a disputed match, from the players' receipts and its full log."""
    from tactics.application.verification.audit import CaseFiles

    case = CaseFiles([log_source(log), *(receipts or [])], keys or [])
    ruling = case.rule(at, seat)
    if html:
        from tactics.application.debugging.viewer import write_viewer

        check_not_an_input(html, log, *receipts or [])
        write_viewer(html, case.replay(), case.trusted, ruling.json())
    if as_json:
        echo_json(ruling.json())
    else:
        _echo_ruling(ruling)
    raise Exit(int(ruling.verdict != "upheld"))


def _echo_ruling(ruling: "Ruling") -> None:
    from tactics.application.content.registry import narrator_of

    log = ruling.log
    if log["game"]:
        outcome = narrator_of(log["game"]).ending(log["result"]) if log["result"] else ""
        title = f"{log['game'].capitalize()} match {log['match']}"
        if package := log.get("package"):
            title = f"Match {log['match']} of {log['game']} ({package['name']} {package['version']})"
        echo(f"{title}, {log['events']} events. {outcome}".strip())
        echo("Lines are counted from 0, as their n is.")
        echo()
    for each in ruling.findings:
        echo((each.finding.ljust(_MARGIN), _STYLES.get(each.finding, "bold yellow")), (each.question, "bold"))
        _echo_wrapped(each.summary)
        for evidence in each.evidence:
            _echo_wrapped(_place(evidence) + evidence.text, "- ")
    echo()
    echo((f"Verdict: {ruling.verdict}. ", _STYLES.get(ruling.verdict, "bold yellow")), ruling.summary)


def _place(evidence: "Evidence") -> str:
    places = [] if evidence.n is None else [f"Log line {evidence.n}"]
    if evidence.receipt:
        places.append(
            evidence.receipt + ("" if evidence.receipt_n is None else f" line {evidence.receipt_n}")
        )
    return f"{', '.join(places)}: " if places else ""


def _echo_wrapped(text: str, bullet: str = "") -> None:
    width = max(40, shutil.get_terminal_size((120, 24)).columns - _MARGIN)
    wrapper = textwrap.TextWrapper(
        width, bullet, " " * len(bullet), break_long_words=False, break_on_hyphens=False
    )
    for line in wrapper.wrap(printable(text)):
        echo(" " * _MARGIN, line)
