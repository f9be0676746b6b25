from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from tactics.cli.arguments import Database, command
from tactics.cli.output import AsJson, echo, echo_json

if TYPE_CHECKING:
    from tactics.application.erasure.report import ErasureReport


@command("forget 'Ada Lovelace' --dry-run", "forget 'Ada Lovelace'")
def forget(
    name: Annotated[str, Argument(metavar="NAME", help="The whole name, in any letter case.")],
    dry_run: Annotated[bool, Option("--dry-run", help="Show what would change, and change nothing.")] = False,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Erase a person's name from the database and the incident files, for good. Logs still verify."""
    import tactics
    from tactics.application.erasure import forget as erasure

    with tactics.Referee(db) as referee:
        report = erasure.forget(referee.store, name, dry_run=dry_run)
        is_remote = referee.store.database.is_remote
    if as_json:
        echo_json({"dry_run": dry_run} | report.json())
        return
    if places := list(_places(report)):
        echo(("Would erase the name from:" if dry_run else "Erased the name from:", "bold"))
    else:
        echo("There is nothing to erase." if report.kept else "Finished an erasure that was cut short.")
    for place in places:
        echo("  ", place)
    for each in report.kept:
        echo(("It stays ", "bold yellow"), f"in {_owner(each)}, n={each['n']}. {each['why']}")
    if dry_run:
        echo("Nothing was changed.")
    elif places:
        copies = "PostgreSQL's write-ahead log and its archives, backups" if is_remote else "Backups"
        echo(f"{copies}, what a restore replaced, exported files and players' receipts are not changed.")


def _places(report: "ErasureReport") -> Iterator[str]:
    for kind, ids in ("season", report.seasons), ("match", report.matches):
        for each in ids:
            yield _owner({kind: each})
            for text in (text for text in report.texts if text.get(kind) == each):
                yield f"  n={text['n']}: " + (text["text"] or "a ruling's whole reason")
            if kind == "match" and each in report.unsigned:
                yield "  It was imported, so its log loses its referee's signature."
    for record in report.records:
        yield f"a {record['game']} {record['kind']}" + ", which is deleted with it" * record["deleted"]
    yield from report.incidents


def _owner(place: dict[str, Any]) -> str:
    return f"match {place['match'][:12]}" if "match" in place else f"season {place['season']}"
