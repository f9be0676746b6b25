"""Writes down all that a match gives out, so that two processes can be compared."""

from collections.abc import Container, Iterator
from typing import NamedTuple

import orjson

from tactics.application.conformance.report import Case, Fault
from tactics.application.conformance.trial import Trial
from tactics.application.conformance.watchdog import Watchdog
from tactics.domain.canonical_json import Json


class Script(NamedTuple):
    case: Case
    detailed: Container[int]
    """The positions, by their number of steps, whose views and legal actions are written down too."""


FAILURE = "a failure"
"""The only key of an entry that ends a transcript early."""

Transcript = list[bytes]
"""A JSON object for the start, and one for each step. Keys keep their order, which clients see."""


def transcribe(script: Script, watchdog: Watchdog) -> Transcript:
    return [orjson.dumps(entry) for entry in _entries(script, watchdog)]


def _entries(script: Script, watchdog: Watchdog) -> Iterator[Json]:
    try:
        trial = Trial(script.case.first(0), watchdog)
        yield _entry(trial, 0 in script.detailed)
        for n, step in enumerate(script.case.steps, 1):
            trial.resume(step)
            yield _entry(trial, n in script.detailed)
    except Fault as fault:  # another check reports it, unless only some processes meet it
        yield {FAILURE: fault.outcome.check}


def _entry(trial: Trial, is_detailed: bool) -> Json:
    match = trial.match
    line = trial.events[-1].line()
    entry = {"the number of actions accepted": len(trial.steps), "the facts": line["facts"]}
    entry |= {f"the facts told to {seat}": facts for seat, facts in match.witnessed.items()}
    entry["the seats to act"] = acting = trial.to_act
    if is_detailed:
        entry |= {f"the view of {seat}": trial.view(seat) for seat in trial.viewers}
        entry |= {f"the legal actions of {seat}": trial.listed(seat) for seat in acting}
    return entry | {"the checksum of the state": line["check"]}
