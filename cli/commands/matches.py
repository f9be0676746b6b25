import datetime
from typing import Annotated, Any

from typer import Option

import tactics
from tactics.cli.arguments import Database, command
from tactics.cli.output import AsCsv, AsJson, echo, echo_csv, echo_json, echo_table
from tactics.domain.errors import BadInput, one_of, quoted

_HEADINGS = ("Match", "Game", "Opened", "Players", "Events", "Status", "Label")
_STATUSES = ("waiting", "running", "over", "void", "held")


@command("matches --json", "matches --player Ada --label 'Spring league' --status over")
def matches(
    player: Annotated[str | None, Option(metavar="NAME", help="Only this player's.")] = None,
    label: Annotated[str | None, Option(metavar="TEXT", help="Only those with this label.")] = None,
    date: Annotated[
        str | None,
        Option(metavar="DAY[..DAY]", help="Opened on this UTC day, or between two. Either may be left out."),
    ] = None,
    status: Annotated[
        str | None, Option(metavar="WORD", help="waiting, running, over, void or held.")
    ] = None,
    db: Database = None,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """List the stored matches, oldest first. Names and labels match in any letter case."""
    from tactics.application.matches.search import MatchFilter

    days = None if date is None else _days(date)
    wanted = MatchFilter(player, label, days, None if status is None else one_of("status", status, _STATUSES))
    with tactics.Referee(db) as referee:
        found = list(filter(wanted.accepts, referee.matches()))
    if as_json:
        echo_json(found)
    elif as_csv:
        echo_csv(_HEADINGS, ([match["match"], *_row(match)[1:]] for match in found))
    elif found:
        echo_table(_HEADINGS, map(_row, found))
    else:
        echo(
            "No match is like that."
            if wanted != MatchFilter()
            else "No matches yet. `tactics new` opens one."
        )


def _days(span: str) -> tuple[str, str]:
    start, dots, end = (part.strip() for part in span.partition(".."))
    try:
        first, last = (
            day and str(datetime.date.fromisoformat(day)) for day in (start, end if dots else start)
        )
    except ValueError:
        problem = f"expected YYYY-MM-DD, or two with .. between, found {quoted(span)}"
        raise BadInput(f"--date: {problem}.") from None
    if last and first > last:
        raise BadInput(f"--date: {first} is after {last}. Give the earlier day first.")
    return first, last or "9999"


def _row(match: dict[str, Any]) -> list[str]:
    players = " v ".join(name or seat for seat, name in match["players"].items())
    status = _status(match) + " (imported)" * match["imported"] + " (held)" * ("held" in match)
    cells = [match["game"], match["date"], players, str(match["events"]), status, match["label"]]
    return [match["match"][:12], *(cell or "" for cell in cells)]


def _status(match: dict[str, Any]) -> str:
    if match["status"] != "over":
        return str(match["status"])
    from tactics.projections.story import in_a_list, is_one_side, winners, winning_team

    result = match["result"]
    if not result["winner"] and (team := winning_team(result)):
        return f"team {team} won"
    if first := winners(result):
        return f"{in_a_list(first)} {'share first place' if first[1:] else 'won'}"
    if result["reason"] == "aborted":
        return "aborted"
    if result["reason"] == "no_show":
        return "both forfeited"
    return "lost" if len(match["players"]) == 1 or is_one_side(result) else "drawn"
