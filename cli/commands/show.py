from collections import deque
from contextlib import suppress
from typing import Annotated, Any

from typer import Option

import tactics
from tactics.cli.arguments import Log, command, log_source
from tactics.cli.errors import export_hint
from tactics.cli.output import AsJson, echo, echo_json
from tactics.domain.errors import BadInput


@command("show match.jsonl --at 40 --as a")
def show(
    log: Log,
    at: Annotated[int | None, Option(min=0, metavar="N", help="Stop after the line with this n.")] = None,
    seat: Annotated[
        str | None, Option("--as", metavar="SEAT", help="Whose view to show. By default the watcher's.")
    ] = None,
    last: Annotated[int | None, Option(min=0, metavar="N", help="Tell only the last N events.")] = None,
    as_json: AsJson = False,
) -> None:
    """Tell a log's story and draw its board. For a bad log, show the good part."""
    from tactics.application.verification.replay import open_replay
    from tactics.cli.print_view import echo_view, story
    from tactics.projections.replay import FullLog
    from tactics.projections.story import frames

    cover: dict[str, Any] = {}
    replay = open_replay(log_source(log), cover)
    told: deque[tuple[int, list[str]]] = deque(maxlen=last)
    frame = None
    for frame in frames(replay, seat):
        if not as_json and (sentences := story(frame.facts, frame.view, frame.players, frame.before)):
            told.append((frame.n, sentences))
        if frame.n == at:
            break
    warning = None
    if frame is None or frame.n != at:  # what follows `at` is not read
        report = replay.report()
        if not report.ok:
            warning = f"{log} is {report.verdict}. {report.reason}{export_hint(log)}"
        if frame is None or (at is not None and at > frame.n + report.ok):
            if warning:
                raise tactics.BadLog(report.verdict, warning)
            raise BadInput(f"The last event of {log} has n={report.events - 1}.")
    if as_json:
        echo_json(frame.view)
    else:
        for n, sentences in told:
            echo((f"{n:>4}  ", "dim"), " ".join(sentences))
        echo()
        echo_view(frame.view, replay.log.match.game if isinstance(replay.log, FullLog) else None)
    if "report" in cover and not as_json:
        _echo_cover(cover)
    if warning:
        echo((f"Shown up to n={frame.n}. {warning}", "yellow"), error=True)


def _echo_cover(cover: dict[str, Any]) -> None:
    """Prints a bug report's first line."""
    echo()
    echo(
        (f"Reported by {cover.get('as')}", "bold"),
        f", from release {cover.get('release')} on {cover.get('platform')}.",
    )
    with suppress(LookupError, TypeError, AttributeError):  # it isn't hashed, so it may hold anything
        for attempt in cover.get("attempts", []):
            sent = attempt.get("action") or attempt.get("question")
            echo((f"{attempt['at']!s:>4}  ", "dim"), f"{sent} gave {attempt['answer'][:300]}")
