"""The same seed gives the same bytes in every process, at any time, after any other match."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice
from typing import NamedTuple

import orjson

from tactics.application.conformance.checks import replay
from tactics.application.conformance.processes import Environment, run_in_process
from tactics.application.conformance.report import Case, Check, Outcome, counted
from tactics.application.conformance.shrinking import shorter
from tactics.application.conformance.transcript import FAILURE, Script, Transcript, transcribe
from tactics.application.conformance.watchdog import Watchdog
from tactics.application.installation.home import cpu_count
from tactics.domain.canonical_json import canonical, first_difference
from tactics.domain.errors import quoted

PROCESSES = 8
"""A set of two has the same order in all of them once in 128 times."""
_TIME_SHIFT = ((400 * 24 + 7) * 60 + 11) * 60 + 13.137
"""Changes every part of the date and the time, and whether each is even."""
_SHRINKING_ROUNDS = 4
_CANDIDATES = 40

_CHANCE = "Roll only with `context.dice`. Don't use `random`, `secrets`, `uuid`, `id` or a timer."
_CLOCK = "Don't read the time or the date. If the rules need one, make it an option."
_SETS = "The order of a set differs between processes, as does `hash`. Use `sorted`, a list or a dict."


class Run(NamedTuple):
    environment: Environment = Environment()
    is_reversed: bool = False
    """Whether the matches are played from last to first."""


class _Difference(NamedTuple):
    case: Case
    words: str


class _WorkerFailed(Exception):
    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome


def compare_processes(scripts: list[Script]) -> list[Outcome]:
    base = Run()
    others = [
        Run(Environment(base.environment.hash_seed + n, base.environment.now + n * _TIME_SHIFT), n % 2 == 1)
        for n in range(1, PROCESSES)
    ]
    try:
        expected, *found = _transcripts(scripts, [base, *others])
        for run, transcripts in zip(others, found, strict=True):
            if difference := _shortest_difference(scripts, expected, transcripts):
                return [_diagnose(scripts, expected, run, difference)]
    except _WorkerFailed as failed:
        return [failed.outcome]
    for transcript in expected:
        if check := orjson.loads(transcript[-1]).get(FAILURE):
            return [Outcome(Check.DETERMINISM, "skipped", f"It can't be judged until {check} passes.")]
    matches = counted(len(scripts), "match", "matches")
    message = f"{matches} gave the same bytes in {PROCESSES} processes, with other hash seeds and dates."
    return [Outcome(Check.DETERMINISM, "passed", message)]


def _diagnose(scripts: list[Script], expected: list[Transcript], run: Run, first: _Difference) -> Outcome:
    """Changes one thing at a time, beginning with nothing at all."""
    base = Run()
    later = Run(base.environment._replace(now=run.environment.now))
    rehashed = Run(base.environment._replace(hash_seed=run.environment.hash_seed))
    causes = [
        (base, Check.DETERMINISM, "on a second run", _CHANCE),
        (later, Check.DETERMINISM, "at another time", _CLOCK),
        (rehashed, Check.DETERMINISM, "under another PYTHONHASHSEED", _SETS),
        (Run(is_reversed=True), Check.REPLAY, "after other matches", replay.ADVICE),
    ]
    found = _transcripts(scripts, [each for each, *_ in causes])
    for (other, check, when, advice), transcripts in zip(causes, found, strict=True):
        if difference := _shortest_difference(scripts, expected, transcripts):
            case, words = difference if other.is_reversed else _shrink(difference, other)
            return Outcome(
                check, "failed", f"The same seed gives another match {when}: {words}", advice, case
            )
    message = f"The same seed gives another match in another process: {first.words}"
    return Outcome(Check.DETERMINISM, "failed", message, _CHANCE, first.case)


def _shrink(difference: _Difference, other: Run) -> _Difference:
    """Processes are slow to start, so each pair of them tries many shorter cases."""
    for _ in range(_SHRINKING_ROUNDS):
        if len(difference.case.steps) < 2:
            break
        cases = islice(shorter(difference.case), _CANDIDATES)
        scripts = [Script(case, [len(case.steps)]) for case in cases]
        if not (found := _shortest_difference(scripts, *_transcripts(scripts, [Run(), other]))):
            break
        difference = found
    return difference


def _transcripts(scripts: list[Script], runs: list[Run]) -> list[list[Transcript]]:
    def transcripts_of(run: Run) -> list[Transcript]:
        order = -1 if run.is_reversed else 1
        messages, failure = run_in_process(partial(_transcribe_all, scripts[::order]), run.environment)
        if failure:
            raise _WorkerFailed(failure)
        return messages[::order]

    with ThreadPoolExecutor(cpu_count()) as pool:
        return list(pool.map(transcripts_of, runs))


def _transcribe_all(scripts: list[Script], watchdog: Watchdog) -> Iterator[Transcript]:
    return (transcribe(script, watchdog) for script in scripts)


def _shortest_difference(
    scripts: list[Script], expected: list[Transcript], found: list[Transcript]
) -> _Difference | None:
    differences = [
        (n, script.case, one, other)
        for script, *transcripts in zip(scripts, expected, found, strict=True)
        for n, (one, other) in enumerate(zip(*transcripts, strict=False))
        if one != other
    ]
    if not differences:
        return None
    n, case, one, other = min(differences, key=lambda difference: difference[0])
    return _Difference(case.first(n), _in_words(one, other))


def _in_words(one: bytes, other: bytes) -> str:
    first, second = orjson.loads(one), orjson.loads(other)
    if first.keys() != second.keys() and (failure := (first | second).get(FAILURE)):
        return f"only one of the two fails the check {failure}."
    what = next(key for key in first if orjson.dumps(first[key]) != orjson.dumps(second.get(key)))
    if canonical(first[what]) == canonical(second.get(what)):
        return f"the keys of {what} come in another order."
    path, was, now = first_difference("", first[what], second.get(what))
    return f"in {what}, {f'{path} is' if path else 'it is'} {quoted(was, 200)}, and then {quoted(now, 200)}."
