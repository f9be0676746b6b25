"""Cuts a failing case down to a few steps."""

from collections.abc import Callable, Iterator
from itertools import islice

from tactics.application.conformance.report import Case, Fault, Outcome
from tactics.application.conformance.trial import Trial
from tactics.application.conformance.watchdog import Watchdog

Examine = Callable[[Trial], bool]

_MOST_TRIES = 200
_MOST_STEPS = 10_000


def shrink(failure: Outcome, examine: Examine | None, watchdog: Watchdog) -> Outcome:
    """Keeps a shorter case only if it fails the same check."""
    tries = steps = 0
    while failure.case:
        length = len(failure.case.steps)
        for case in shorter(failure.case):
            tries, steps = tries + 1, steps + len(case.steps)
            if tries > _MOST_TRIES or steps > _MOST_STEPS:
                return failure
            found = _failure(case, examine, watchdog)
            if found and found.check == failure.check and found.case and len(found.case.steps) < length:
                failure = found
                break
        else:
            break
    return failure


def shorter(case: Case) -> Iterator[Case]:
    """The first few steps, the last few, and then all but one run of steps, for ever shorter runs."""
    steps = case.steps
    for count in islice(range(len(steps)), 4):
        yield case.first(count)
        if count:
            yield case._replace(steps=steps[-count:])
    size = len(steps) // 2
    while size:
        for start in range(0, len(steps), size):
            yield case._replace(steps=steps[:start] + steps[start + size :])
        size //= 2


def _failure(case: Case, examine: Examine | None, watchdog: Watchdog) -> Outcome | None:
    """A case may end at the position that fails, or with the action that does, so both are examined."""
    try:
        trial = Trial(case._replace(steps=case.steps[:-1]), watchdog)
        for step in [*case.steps[-1:], None]:
            if examine:
                examine(trial)
            if step:
                trial.resume(step)
    except Fault as fault:
        return fault.outcome
    return None
