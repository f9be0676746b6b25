from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from tactics.cli.arguments import Html, Jobs, Keys, check_not_an_input, command, log_source
from tactics.cli.errors import EXIT_STATUS, export_hint
from tactics.cli.output import AsJson, echo, echo_json, progress
from tactics.domain.errors import BadInput

if TYPE_CHECKING:
    from tactics.application.verification.replay import CheckedLog, TrustPolicy
    from tactics.projections.replay_report import Report


@command("replay season.zip --key referee.pub --quiet", "replay match.jsonl --html match.html")
def replay(
    logs: Annotated[
        list[str], Argument(metavar="LOG...", help="Files, archives, folders, or - for standard input.")
    ],
    keys: Keys = None,
    html: Html = None,
    what_if: Annotated[
        Path | None, Option(metavar="DIR", help="Replay under edited data, and show the first difference.")
    ] = None,
    latest_rules: Annotated[
        bool, Option("--latest-rules", help="Replay under today's rules, and show the first difference.")
    ] = False,
    quiet: Annotated[bool, Option("--quiet", "-q", help="Print only the logs that fail.")] = False,
    jobs: Jobs = None,
    as_json: AsJson = False,
) -> None:
    """Verify logs: check each one's hash chain and signature, and play it again under the rules."""
    from tactics.application.verification.replay import TrustPolicy, check_files, log_files

    trust = TrustPolicy.of(keys or [])
    files = [(log, file) for log in logs for file in log_files(log)]
    follow = None
    if what_if or latest_rules:
        from tactics.application.debugging.what_if import compare_replay

        follow = partial(compare_replay, folder=what_if, latest_rules=latest_rules)
    if html and (follow or len(files) > 1):
        raise BadInput("--html takes one log, and no --what-if or --latest-rules.")
    checked: Iterable[list[CheckedLog]] = (
        [[_check_with_viewer(files[0][1], html, trust)]]
        if html
        else check_files([log_source(file) for _, file in files], trust, jobs, follow)
    )
    statuses, without_logs = [], dict.fromkeys(logs)
    for (log, file), parts in zip(files, progress(checked, "Replaying", len(files)), strict=True):
        if file == log and not any(part.is_log for part in parts):  # it was named, so it needs a verdict
            parts = [parts[0]._replace(is_log=True)]
        for report, is_log, comparison in parts:
            if is_log:
                without_logs.pop(log, None)
                statuses.append(0 if report.ok else EXIT_STATUS[report.verdict] or 1)
            if quiet and (report.ok or not is_log):
                continue
            if not is_log:
                echo(("skipped     ", "dim"), f"{_place(file, report)}: it holds no log.", error=as_json)
            elif as_json:
                named = {"log": file.encode(errors="backslashreplace").decode()}
                asked = "what_if" if what_if else "latest_rules"
                echo_json(named | report.json() | ({asked: comparison} if comparison else {}))
            else:
                _echo_report(file, report, comparison["summary"] if comparison else [])
    if html and not (as_json or quiet):
        echo(f"Wrote {html}. Open it in a browser.")
    if len(statuses) > 1 and not (as_json or quiet):
        echo((f"{statuses.count(0)} of {len(statuses)} logs are sound.", "bold"))
    for folder in without_logs:
        echo(("Error: ", "bold red"), f"The folder {folder} holds no logs.", error=True)
        statuses.append(2)
    raise Exit(1 if 1 in statuses else max(statuses))


def _check_with_viewer(log: str, out: Path, trust: "TrustPolicy") -> "CheckedLog":
    from tactics.application.debugging.viewer import write_viewer
    from tactics.application.verification.replay import CheckedLog, open_replay

    check_not_an_input(out, log)
    write_viewer(out, replay := open_replay(log_source(log)), trust.keys)
    return CheckedLog(trust.report(replay), is_log=True)


def _place(file: str, report: "Report") -> str:
    place = f"{file} > {report.member}" if report.member else file
    return f"{place}, log {report.number}" if report.number > 1 else place


def _echo_report(file: str, report: "Report", more: list[str]) -> None:
    from tactics.application.content.registry import narrator_of
    from tactics.projections.replay_report import older_rules_notes

    is_valid = not EXIT_STATUS[report.verdict]
    heading = "untrusted" if is_valid and not report.ok else report.verdict
    echo((f"{heading:<11} ", "bold green" if report.ok else "bold red"), _place(file, report))
    notes = [f"{report.reason}{export_hint(file)}"]
    if report.ok and report.season:
        notes = [
            f"The season {report.label}, {report.events} events. `tactics season verify` checks its matches."
        ]
    elif report.ok:
        whose = f", the log of seat {report.seat}" if report.seat else ""
        ending = report.result and narrator_of(report.game).ending(report.result)
        notes = [f"{report.game}{whose}, {report.events} events. {ending or 'The match is still running.'}"]
    if report.package and report.verdict != "unsupported":  # whose reason names it
        notes.append(f"The game is from the package {report.package['name']} {report.package['version']}.")
    if report.chain == "intact":
        notes.append(f"Its hash chain of {report.events} events is intact, but no rule was checked.")
    elif report.chain:
        notes.append(f"Its hash chain is intact for {report.events} events, but it stops before its seal.")
    if report.edited_data:
        notes.append("It was played with edited data.")
    if report.staged:
        notes.append("It began from a scenario or a save.")
    if report.erased:
        notes.append(
            f"Words were erased from a reason or the label, at n={', '.join(map(str, report.erased))}."
        )
    if report.signer:
        trust = "a trusted key" if report.trusted else "a key that you have not trusted with --key"
        notes.append(f"Signed by {trust}: {report.signer[:16]}.")
    elif is_valid or report.chain:
        notes.append("Not signed, so anybody could have written it.")
    for note in notes + older_rules_notes(report.revision, report.mended_since) + more:
        echo(" " * 12, note)
