"""`tactics audit`: the ruling on a dispute."""

import shutil
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option, Typer

from tactics.cli.arguments import AsJson, Html, Keys, Log, example, source, spare_inputs, twice
from tactics.cli.output import harmless, say, say_json

if TYPE_CHECKING:
    from tactics.projections.audit.findings import Evidence, Ruling

app = Typer()

_STYLES = {"holds": "bold green", "upheld": "bold green", "fails": "bold red", "failed": "bold red"}
_MARGIN = 13


@app.command(epilog=example("audit match.jsonl blue.jsonl red.jsonl --key referee.pub"))
def audit(
    log: Log,
    receipts: Annotated[
        list[Path] | None,
        Argument(
            metavar="[SEAT_LOG...]", help="Receipts, signed terms, and any other full log of the match."
        ),
    ] = None,
    keys: Keys = None,
    at: Annotated[int | None, Option(min=0, metavar="N", help="Say what each seat could see here.")] = None,
    seat: Annotated[str | None, Option("--as", metavar="SEAT", help="With --at, only this seat.")] = None,
    html: Html = None,
    as_json: AsJson = False,
) -> None:
    """Rule on a disputed match, from its full log and the players' receipts."""
    from tactics.application.verification import audit

    reopen = twice(log) if html else lambda: source(log)
    ruling = audit.audit(reopen(), receipts or [], keys=keys or [], at=at, seat=seat)
    if html:
        from tactics.application.debugging.viewer import write_viewer
        from tactics.application.installation.keys import trusted_keys
        from tactics.application.verification.replay import open_replay

        spare_inputs(html, log, *receipts or [])
        write_viewer(html, open_replay(reopen()), trusted_keys(keys or []), ruling.json())
    if as_json:
        say_json(ruling.json())
    else:
        _say_ruling(ruling)
    raise Exit(int(ruling.verdict != "upheld"))


def _say_ruling(ruling: "Ruling") -> None:
    from tactics.application.content.registry import narrator_of

    log = ruling.log
    if log["game"]:
        outcome = narrator_of(log["game"]).ending(log["result"]) if log["result"] else ""
        say(f"{log['game'].capitalize()} match {log['match']}, {log['events']} events. {outcome}".strip())
        say("Lines are counted from 0, as their n is.")
        say()
    for each in ruling.findings:
        say((each.finding.ljust(_MARGIN), _STYLES.get(each.finding, "bold yellow")), (each.question, "bold"))
        _say_wrapped(each.summary)
        for evidence in each.evidence:
            _say_wrapped(_place(evidence) + evidence.text, "- ")
    say()
    say((f"Verdict: {ruling.verdict}. ", _STYLES.get(ruling.verdict, "bold yellow")), ruling.summary)


def _place(evidence: "Evidence") -> str:
    places = [] if evidence.n is None else [f"Log line {evidence.n}"]
    if evidence.receipt:
        places.append(
            evidence.receipt + ("" if evidence.receipt_n is None else f" line {evidence.receipt_n}")
        )
    return f"{', '.join(places)}: " if places else ""


def _say_wrapped(text: str, bullet: str = "") -> None:
    width = max(40, shutil.get_terminal_size((120, 24)).columns - _MARGIN)
    wrapper = textwrap.TextWrapper(
        width, bullet, " " * len(bullet), break_long_words=False, break_on_hyphens=False
    )
    for line in wrapper.wrap(harmless(text)):
        say(" " * _MARGIN, line)
