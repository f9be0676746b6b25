import shlex
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from tactics.cli.arguments import FullLog, check_not_an_input, command, parse_object, reopenable
from tactics.cli.output import AsJson, echo, echo_json, use_utf8
from tactics.domain.errors import BadInput


@command(
    "extract match.jsonl 40 --out tests/scenarios/backstab.toml",
    "extract match.jsonl 40 --shrink --fact 'hit unit=9' --out bug.toml",
    "extract report.jsonl.gz --shrink --out bug.toml",
)
def extract(
    log: Annotated[str, Argument(metavar="LOG", help="A log, a report or an incident file.")],
    out: Annotated[Path, Option(metavar="FILE", help="The scenario to write, or - for stdout.")],
    n: Annotated[
        int | None,
        Argument(min=0, metavar="[N]", help="By default the first bad line, or a report's last refusal."),
    ] = None,
    shrink: Annotated[
        bool, Option("--shrink", help="Remove all that the crash, divergence or fact doesn't need.")
    ] = False,
    fact: Annotated[
        str | None,
        Option("--fact", metavar="FACT", help="With --shrink: JSON, or a name and KEY=VALUE pairs."),
    ] = None,
    full: FullLog = None,
    as_json: AsJson = False,
) -> None:
    """Write the position before an action as a scenario, which runs as a test in tests/scenarios/."""
    from tactics.application.debugging.extract import extract_file
    from tactics.application.debugging.scenario_toml import scenario_text
    from tactics.application.installation.files import atomic_write

    if fact is not None and not shrink:
        raise BadInput("--fact says what --shrink must keep. Add --shrink.")
    check_not_an_input(out, log, full)
    made = extract_file(reopenable(log), n, full, shrunk=shrink, fact=None if fact is None else _fact(fact))
    text = scenario_text(made.scenario, made.about)
    if str(out) == "-":
        use_utf8()
        print(text, end="")
        return
    with atomic_write(out) as file:
        file.write(text.encode())
    units = made.units
    if as_json:
        echo_json({"scenario": str(out), "units": units, "fails": made.fails, "about": made.about})
    else:
        echo(made.about)
        size = "" if units is None else f", with {units} unit{'s' * (units != 1)}"
        echo(f"Wrote {out}{size}. As a test it {'fails' if made.fails else 'passes'} today.")


def _fact(text: str) -> Any:
    try:
        words = shlex.split(text) if text[:1].isalpha() else [text]
    except ValueError:
        words = [text]
    if not isinstance(fact := parse_object(words, "fact", {}), dict) or not fact:
        raise BadInput("--fact: expected a fact's name and any KEY=VALUE pairs, or a JSON object.")
    return fact
