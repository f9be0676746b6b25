"""`tactics matches`: finding stored matches."""

import datetime
import unicodedata
from collections.abc import Callable
from typing import Annotated, Any

from typer import Option, Typer

import tactics
from tactics.cli.arguments import AsCsv, AsJson, Database, example
from tactics.cli.output import say, say_csv, say_json, say_table
from tactics.domain.errors import BadInput, one_of, quoted

app = Typer()

Summary = dict[str, Any]

_HEADINGS = ("Match", "Game", "Opened", "Players", "Events", "Status", "Label")
_STATUSES = ("waiting", "running", "over", "void")


@app.command(epilog=example("matches --json", "matches --player Ada --label 'Spring league' --status over"))
def matches(
    player: Annotated[str | None, Option(metavar="NAME", help="Only this player's.")] = None,
    label: Annotated[str | None, Option(metavar="TEXT", help="Only those with this label.")] = None,
    date: Annotated[
        str | None,
        Option(metavar="DAY[..DAY]", help="Opened on this UTC day, or between two. Either may be left out."),
    ] = None,
    status: Annotated[str | None, Option(metavar="WORD", help="waiting, running, over or void.")] = None,
    db: Database = None,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """List the stored matches, oldest first. Names and labels match in any letter case."""
    tests: list[Callable[[Summary], bool]] = []
    if player is not None:
        tests.append(lambda match: _folded(player) in map(_folded, match["players"].values()))
    if label is not None:
        tests.append(lambda match: _folded(label) == _folded(match["label"]))
    if date is not None:
        first, last = _days(date)
        tests.append(lambda match: bool(match["date"]) and first <= match["date"] <= last)
    if status is not None:
        wanted = one_of("status", status, _STATUSES)
        tests.append(lambda match: match["status"] == wanted)
    with tactics.Referee(db) as referee:
        found = [match for match in referee.matches() if all(test(match) for test in tests)]
    if as_json:
        say_json(found)
    elif as_csv:
        say_csv(_HEADINGS, ([match["match"], *_row(match)[1:]] for match in found))
    elif found:
        say_table(_HEADINGS, map(_row, found))
    else:
        say("No match is like that." if tests else "No matches yet. `tactics new` opens one.")


def _folded(text: str | None) -> str | None:
    return text and unicodedata.normalize("NFC", text).strip().casefold()


def _days(span: str) -> tuple[str, str]:
    first, dots, last = (part.strip() for part in span.partition(".."))
    try:
        days = [
            part and datetime.date.fromisoformat(part).isoformat()
            for part in (first, last if dots else first)
        ]
    except ValueError:
        raise BadInput(
            f"--date: expected YYYY-MM-DD, or two with .. between, found {quoted(span)}."
        ) from None
    if days[1] and days[0] > days[1]:
        raise BadInput(f"--date: {days[0]} is after {days[1]}. Give the earlier day first.")
    return days[0], days[1] or "9999"


def _row(match: Summary) -> list[str]:
    players = " v ".join(name or seat for seat, name in match["players"].items())
    status = match["status"]
    if status == "over":
        winner, reason = match["result"]["winner"], match["result"]["reason"]
        status = (
            f"{winner} won"
            if winner
            else "aborted"
            if reason == "aborted"
            else "drawn"
            if len(match["players"]) > 1
            else "lost"
        )
    status += " (imported)" * match["imported"]
    cells = [match["game"], match["date"], players, str(match["events"]), status, match["label"]]
    return [match["match"][:12], *(cell or "" for cell in cells)]
