"""`copy_state` gives a state that plays on as the original would, and leaves the original alone."""

from tactics.application.conformance.report import Check, Fault, Step
from tactics.application.conformance.sampling import by_kind, chance_at
from tactics.application.conformance.trial import Trial
from tactics.domain.canonical_json import Json, first_difference, plain
from tactics.domain.errors import quoted

_STEPS = 12
_ADVICE = (
    "Have `copy_state` copy all that play changes, and give the copy the `context` that it is passed. "
    "The default is `deepcopy`, which can't copy a closure or a generator."
)


def examine(trial: Trial) -> bool:
    if trial.match.result:
        return False
    steps, expected = _play_on(trial.fork())
    original = trial.fork()
    try:
        twin = original.copied()
        # The copy goes first, so whatever it shares has changed by the time that the original is played.
        for who, each in ("the copy", twin), ("the original, once its copy has been played", original):
            if difference := _first_difference(each, steps, expected):
                raise trial.fault(Check.COPIES, f"in {who}, {difference}", _ADVICE)
    except Fault as fault:
        raise trial.fault(Check.COPIES, f"With a copy of this match: {fault}", _ADVICE) from None
    return True


def _play_on(trial: Trial) -> tuple[list[Step], list[Json]]:
    """Some random steps, and what is seen before the first and after each."""
    chance, steps, seen = chance_at(trial), list[Step](), [_seen(trial, [])]
    while len(steps) < _STEPS and not trial.match.result:
        seat = chance.choice(trial.to_act)
        steps.append(Step(seat, chance.choice(chance.choice(by_kind(trial.listed(seat))))))
        trial.play(steps[-1])
        seen.append(_seen(trial, trial.match.context.facts))
    return steps, seen


def _first_difference(trial: Trial, steps: list[Step], expected: list[Json]) -> str | None:
    found = _seen(trial, [])
    for done, wanted in enumerate(expected):
        if done:
            trial.play(steps[done - 1])
            found = _seen(trial, trial.match.context.facts)
        if found != wanted:
            path, was, now = first_difference("", wanted, found)
            actions = quoted([step.action for step in steps[:done]], 400)
            when = f"after the actions {actions}" if done else "before any action"
            return f"{path[1:]} is {quoted(now, 200)} {when}, and would have been {quoted(was, 200)}."
    return None


def _seen(trial: Trial, facts: list[Json]) -> Json:
    return {"facts": plain(facts), "views": {seat: trial.view(seat) for seat in trial.viewers}}
