"""`tactics replay` and `tactics show`: judging and reading log files."""

import re
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option, Typer

from tactics.cli.arguments import AsJson, Html, Jobs, Keys, Log, example, source, spare_inputs
from tactics.cli.output import progress, say, say_json
from tactics.domain.errors import BadInput

if TYPE_CHECKING:
    from tactics.application.verification.replay import CheckedLog, TrustPolicy
    from tactics.domain.canonical_json import Json
    from tactics.projections.verdicts import Report

app = Typer()

EXIT_STATUS = {
    "verified": 0,
    "intact": 0,
    "incomplete": 1,
    "diverged": 1,
    "tampered": 1,
    "unsupported": 2,
    "unreadable": 2,
}


@app.command(
    epilog=example("replay season.zip --key referee.pub --quiet", "replay match.jsonl --html match.html")
)
def replay(
    logs: Annotated[
        list[str], Argument(metavar="LOG...", help="Files, archives, folders, or - for standard input.")
    ],
    keys: Keys = None,
    html: Html = None,
    what_if: Annotated[
        Path | None, Option(metavar="DIR", help="Play it again under edited data, and say where it parts.")
    ] = None,
    latest_rules: Annotated[
        bool, Option("--latest-rules", help="Play it again under today's rules, and say where it parts.")
    ] = False,
    quiet: Annotated[bool, Option("--quiet", "-q", help="Print only the logs that fail.")] = False,
    jobs: Jobs = None,
    as_json: AsJson = False,
) -> None:
    """Verify logs: check each one's hash chain and signature, and play it again under the rules."""
    from tactics.application.verification.replay import TrustPolicy, check_files

    trust = TrustPolicy.of(keys or [])
    files = [(log, file) for log in logs for file in _files(log)]
    follow = None
    if what_if or latest_rules:
        from tactics.cli.what_if import refolded

        follow = partial(refolded, folder=what_if, latest_rules=latest_rules)
    if html and (follow or len(files) > 1):
        raise BadInput("--html takes one log, and no --what-if or --latest-rules.")
    judged: Iterable[list[CheckedLog]] = (
        [[_viewed(files[0][1], html, trust)]]
        if html
        else check_files([source(file) for _, file in files], trust, jobs, follow)
    )
    statuses, without_logs = [], dict.fromkeys(logs)
    for (log, file), parts in zip(files, progress(judged, "Replaying", len(files)), strict=True):
        if file == log and not any(part.is_log for part in parts):  # it was named, so it needs a verdict
            parts = [parts[0]._replace(is_log=True)]
        for report, is_log, otherwise in parts:
            if is_log:
                without_logs.pop(log, None)
                statuses.append(0 if report.ok else EXIT_STATUS[report.verdict] or 1)
            if quiet and (report.ok or not is_log):
                continue
            if not is_log:
                say(("skipped     ", "dim"), f"{_place(file, report)}: it holds no log.", error=as_json)
            elif as_json:
                named = {"log": file.encode(errors="backslashreplace").decode()}
                asked = "what_if" if what_if else "latest_rules"
                say_json(named | report.json() | ({asked: otherwise} if otherwise else {}))
            else:
                _say_report(file, report, otherwise["summary"] if otherwise else [])
    if html and not (as_json or quiet):
        say(f"Wrote {html}. Open it in a browser.")
    if len(statuses) > 1 and not (as_json or quiet):
        say((f"{statuses.count(0)} of {len(statuses)} logs are sound.", "bold"))
    for folder in without_logs:
        say(("Error: ", "bold red"), f"The folder {folder} holds no logs.", error=True)
        statuses.append(2)
    raise Exit(1 if 1 in statuses else max(statuses))


@app.command(epilog=example("show match.jsonl --at 40 --as a"))
def show(
    log: Log,
    at: Annotated[int | None, Option(min=0, metavar="N", help="Stop after the line with this n.")] = None,
    seat: Annotated[
        str | None, Option("--as", metavar="SEAT", help="Whose eyes. By default the watcher's.")
    ] = None,
    last: Annotated[int | None, Option(min=0, metavar="N", help="Tell only the last N events.")] = None,
    as_json: AsJson = False,
) -> None:
    """Tell a log's story and draw its board. Of a bad log, shows the good part."""
    from collections import deque

    from tactics.application.verification.replay import open_replay
    from tactics.cli.display import say_cover, say_view, story
    from tactics.projections.replay import FullLog
    from tactics.projections.story import frames
    from tactics.projections.verdicts import BadLog

    cover: Json = {}
    reading = open_replay(source(log), cover)
    told: deque[tuple[int, list[str]]] = deque(maxlen=last)
    frame = None
    for frame in frames(reading, seat):
        if not as_json and (sentences := story(frame.facts, frame.view)):
            told.append((frame.n, sentences))
        if frame.n == at:
            break
    warning = None
    if frame is None or frame.n != at:  # what follows `at` is not read
        report = reading.report()
        if not report.ok:
            warning = f"{log} is {report.verdict}. {report.reason}{_if_a_match(log)}"
        if frame is None or (at is not None and at > frame.n + report.ok):
            if warning:
                raise BadLog(report.verdict, warning)
            raise BadInput(f"The last event of {log} has n={report.events - 1}.")
    if as_json:
        say_json(frame.view)
    else:
        for n, sentences in told:
            say((f"{n:>4}  ", "dim"), " ".join(sentences))
        say()
        say_view(frame.view, reading.log.match.game if isinstance(reading.log, FullLog) else None)
    if cover and not as_json:
        say_cover(cover)
    if warning:
        say((f"Shown up to n={frame.n}. {warning}", "yellow"), error=True)


def _viewed(log: str, out: Path, trust: "TrustPolicy") -> "CheckedLog":
    from tactics.application.debugging.viewer import write_viewer
    from tactics.application.verification.replay import CheckedLog, open_replay

    spare_inputs(out, log)
    write_viewer(out, reading := open_replay(source(log)), trust.keys)
    return CheckedLog(trust.report(reading), is_log=True)


def _files(log: str) -> list[str]:
    """A folder stands for every file under it, whatever its name, but hidden ones and READMEs."""
    folder = Path(log)
    if log == "-" or not folder.is_dir():
        return [log]
    return [
        str(path)
        for path in sorted(folder.rglob("*"))
        if path.is_file()
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
        and path.stem.upper() != "README"
    ]


def _if_a_match(log: str) -> str:
    """The mend for a match's id given in place of a file."""
    if re.fullmatch("[0-9a-f]{4,32}", log) and not Path(log).exists():
        return f" If it is a stored match, write its log first: tactics export {log} --out FILE"
    return ""


def _place(file: str, report: "Report") -> str:
    place = f"{file} > {report.member}" if report.member else file
    return f"{place}, log {report.number}" if report.number > 1 else place


def _say_report(file: str, report: "Report", more: list[str]) -> None:
    from tactics.application.content.registry import narrator_of
    from tactics.projections.verdicts import older_rules_notes

    is_sound = not EXIT_STATUS[report.verdict]
    heading = "untrusted" if is_sound and not report.ok else report.verdict
    say((f"{heading:<11} ", "bold green" if report.ok else "bold red"), _place(file, report))
    notes = [f"{report.reason}{_if_a_match(file)}"]
    if report.ok:
        whose = f", the log of seat {report.seat}" if report.seat else ""
        outcome = (
            narrator_of(report.game).ending(report.result) if report.result else "The match is still running."
        )
        notes = [f"{report.game}{whose}, {report.events} events. {outcome}"]
    if report.edited_data:
        notes.append("It was played with edited data.")
    if report.staged:
        notes.append("It began from a scenario or a save.")
    if report.signer:
        trust = "a trusted key" if report.trusted else "a key that you have not trusted with --key"
        notes.append(f"Signed by {trust}: {report.signer[:16]}.")
    elif is_sound:
        notes.append("Not signed, so anybody could have written it.")
    for note in notes + older_rules_notes(report.revision, report.mended_since) + more:
        say(" " * 12, note)
