from typing import Annotated, Any

from typer import Argument, Exit, Option

import tactics
from tactics.cli.arguments import Database, command
from tactics.cli.output import AsJson, echo, echo_json

_STATUSES = {"playing": "goes on", "finished": "is finished", "held": "is still held", "failed": "failed"}


@command("recover blue.jsonl red.jsonl", "recover receipts/ site/")
def recover(
    files: Annotated[
        list[str],
        Argument(metavar="FILE...", help="Receipts, full logs, seasons' logs, or folders of them."),
    ],
    keys: Annotated[
        list[str] | None,
        Option("--key", metavar="FILE", help="A public key of yours that is newer than the backup."),
    ] = None,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """After a restore, bring matches and seasons forward from what this referee signed."""
    from tactics.application.backup import recovery

    with tactics.Referee(db) as referee:
        report = recovery.recover(referee.store, files, keys or ())
    outcomes = [*report["matches"], *report["seasons"]]
    if as_json:
        echo_json(report)
    else:
        for each in report["ignored"]:
            echo(("Not used: ", "bold yellow"), f"{each['file']}. {each['why']}")
        for each in outcomes:
            _echo_outcome(each)
        if report["held"]:
            mend = "If no more can be had, use `tactics operator release` or `void`."
            echo(f"Matches on hold: {len(report['held'])}. {mend}")
    if report["ignored"] or not outcomes or any(each["status"] in ("held", "failed") for each in outcomes):
        raise Exit(1)


def _echo_outcome(outcome: dict[str, Any]) -> None:
    name = f"Match {outcome['match'][:12]}" if "match" in outcome else f"Season {outcome['season']}"
    echo((name, "bold"), f" {_STATUSES[outcome['status']]}. Events recovered: {outcome['added']}.")
    for part, need in outcome["needs"].items():
        echo(f"  Needed from {part}: {need}" if "match" in outcome else f"  Needed: {need}")
    for note in outcome["notes"]:
        echo(f"  {note}")
