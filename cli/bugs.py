"""Bug work: `tactics report`, `explain` and `extract`."""

import json
import shlex
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, BinaryIO

from typer import Argument, Option, Typer

import tactics
from tactics.cli.arguments import (
    AsJson,
    Database,
    FullLog,
    Log,
    MatchId,
    Seat,
    example,
    json_object,
    spare_inputs,
    twice,
)
from tactics.cli.output import print_as_utf8, say, say_json
from tactics.domain.errors import BadInput

if TYPE_CHECKING:
    from tactics.application.debugging.extract import Extract
    from tactics.application.debugging.locate import LogPosition

app = Typer()

Reopen = Callable[[], Path | BinaryIO]


@app.command(epilog=example("report 3f2a --as blue --no-names"))
def report(
    match_id: MatchId,
    seat: Seat,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="By default a gzipped file in this folder.")
    ] = None,
    names: Annotated[bool, Option(help="Keep the players' names.")] = True,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Write one attachment for a bug report, with the log that is safe to share now."""
    from tactics.application.logs.writing import write_log

    with tactics.Referee(db) as referee:
        cover, *log = lines = referee.match(match_id).report(seat, names=names)
    out = out or Path(f"report-{cover['match'][:8]}-{cover['as']}.jsonl.gz")
    if str(out) == "-":
        for line in lines:
            say_json(line)
        return
    write_log(out, lines)
    kind = "seat" if "as" in log[0] else "full"
    if as_json:
        say_json(
            {"report": str(out), "match": cover["match"], "log": kind, "attempts": len(cover["attempts"])}
        )
    else:
        say(f"Wrote {out}, with the {kind} log. Attach it to your report.")


@app.command(epilog=example("explain match.jsonl 40", "explain report.jsonl.gz 31 --full match.jsonl"))
def explain(
    log: Log,
    n: Annotated[int, Argument(min=0, metavar="N", help="The event's line.")],
    full: FullLog = None,
    as_json: AsJson = False,
) -> None:
    """Show why an event went as it did: its rolls, its factors and the monsters' reasons."""
    from tactics.application.debugging import explain
    from tactics.application.debugging.locate import NEEDS_THE_FULL_LOG, is_seat_log, seat_line
    from tactics.application.logs.reading import read_log

    reopen = twice(log)
    if not full and is_seat_log(reopen()):
        found = explain.explain_told(*seat_line(read_log(reopen()), n))
        say(NEEDS_THE_FULL_LOG, error=True)
    else:
        found = explain.explain(_spot(reopen, n, full))
    if as_json:
        say_json(found)
    else:
        _say_explanation(found, f" (n={n} of the seat log)" if full else "")


@app.command(
    epilog=example(
        "extract match.jsonl 40 --out tests/scenarios/backstab.toml",
        "extract match.jsonl 40 --shrink --fact 'hit unit=9' --out bug.toml",
        "extract report.jsonl.gz --shrink --out bug.toml",
    )
)
def extract(
    log: Annotated[str, Argument(metavar="LOG", help="A log, a report or an incident file.")],
    out: Annotated[Path, Option(metavar="FILE", help="The scenario to write, or - for stdout.")],
    n: Annotated[
        int | None,
        Argument(min=0, metavar="[N]", help="By default the first bad line, or a report's last refusal."),
    ] = None,
    shrink: Annotated[
        bool, Option("--shrink", help="Take away all that the crash, divergence or fact doesn't need.")
    ] = False,
    fact: Annotated[
        str | None,
        Option("--fact", metavar="FACT", help="With --shrink: JSON, or a name and KEY=VALUE pairs."),
    ] = None,
    full: FullLog = None,
    as_json: AsJson = False,
) -> None:
    """Write the position before an action as a scenario, which runs as a test in tests/scenarios/."""
    from tactics.application.debugging.scenario_toml import scenario_text
    from tactics.application.installation.files import atomic_write

    if fact is not None and not shrink:
        raise BadInput("--fact says what --shrink must keep. Add --shrink.")
    spare_inputs(out, log, full)
    made = _extracted(twice(log), n, full, shrink, None if fact is None else _fact(fact))
    text = scenario_text(made.scenario, made.about)
    if str(out) == "-":
        print_as_utf8()
        print(text, end="")
        return
    with atomic_write(out) as file:
        file.write(text.encode())
    units = len(made.scenario["units"]) if "units" in made.scenario else None
    if as_json:
        say_json({"scenario": str(out), "units": units, "fails": made.fails, "about": made.about})
    else:
        say(made.about)
        size = "" if units is None else f", with {units} unit{'s' * (units != 1)}"
        say(f"Wrote {out}{size}. As a test it {'fails' if made.fails else 'passes'} today.")


def _extracted(log: Reopen, n: int | None, full: Path | None, shrunk: bool, fact: Any) -> "Extract":
    from tactics.application.debugging import extract
    from tactics.application.debugging.locate import before_attempt, first_bad, position_before
    from tactics.application.logs.bug_reports import last_refused
    from tactics.application.logs.incidents import read_incident
    from tactics.application.logs.reading import read_log
    from tactics.application.verification.replay import open_replay

    if incident := read_incident(log()):
        if n is not None or full or fact:
            raise BadInput("An incident file names its own action, so it takes no N, --full or --fact.")
        return extract.extract_incident(incident, shrunk=shrunk)
    if n is not None:
        return extract.extract(_spot(log, n, full), shrunk=shrunk, fact=fact)
    if (bad := first_bad(open_replay(full or log()))) is not None:
        return extract.extract(position_before(read_log(full or log()), bad), shrunk=shrunk, fact=fact)
    cover: dict[str, Any] = {}
    next(read_log(log(), cover), None)
    if fact or not (refused := last_refused(cover)):
        raise BadInput("Name the line to extract, N. `tactics show` numbers them.")
    (at, action), seat = refused, str(cover.get("as"))
    before = before_attempt(list(read_log(full or log())), str(cover.get("match")), seat, at)
    return extract.extract_refusal(before, seat, action, shrunk=shrunk)


def _spot(log: Reopen, n: int, full: Path | None) -> "LogPosition":
    from tactics.application.debugging.locate import full_n, position_before
    from tactics.application.logs.reading import read_log

    return position_before(read_log(full or log()), full_n(read_log(log()), n, read_log(full)) if full else n)


def _fact(text: str) -> Any:
    try:
        words = shlex.split(text) if text[:1].isalpha() else [text]
    except ValueError:
        words = [text]
    if not isinstance(fact := json_object(words, "fact", "hit unit=9"), dict) or not fact:
        raise BadInput("--fact: expected a fact's name, as in `hit unit=9`, or a JSON object.")
    return fact


def _say_explanation(found: dict[str, Any], aside: str) -> None:
    from tactics.domain.revisions import Mend
    from tactics.projections.explanation import forecast_words, note_words, roll_words
    from tactics.projections.verdicts import older_rules_notes

    deed = f"{found['seat']} plays {json.dumps(found['action'])}" if found["action"] else found["type"]
    say((f"n={found['n']}{aside}: ", "bold"), deed)
    forecast = forecast_words(found["forecast"]) if found["forecast"] else []
    sections = {
        "Forecast, if every hit lands": _indented(forecast),
        "What happened": found["story"],
        "Why": _indented(map(note_words, found["notes"])),
        "Rolls": [*map(roll_words, found["rolls"])],
        "Older rules": older_rules_notes(found["revision"], [Mend(**mend) for mend in found["mended_since"]]),
    }
    for heading, lines in sections.items():
        if lines:
            say()
            say((heading, "bold"))
            for line in lines:
                say("  ", line)
    if found["diverged"]:
        say()
        say(("The log differs: ", "bold red"), found["diverged"])


def _indented(groups: Iterable[list[str]]) -> list[str]:
    return [line for heading, *rest in groups for line in (heading, *(f"  {each}" for each in rest))]
