"""A seat to act has a legal action, and each one that is listed is accepted."""

from tactics.application.conformance.report import Step
from tactics.application.conformance.sampling import chance_at, some_actions
from tactics.application.conformance.trial import Trial

_MOST_CHECKED = 24
_STEPS_FOR_FORKS = 40
"""To apply an action, the match must be played again. So that is done only early in a match."""


def examine(trial: Trial) -> bool:
    acting, chance = trial.to_act, chance_at(trial)
    for seat in acting:
        actions = some_actions(trial.listed(seat), _MOST_CHECKED // len(acting), chance)
        steps = [Step(seat, action) for action in actions if action["do"] != "concede"]
        for step in steps:
            if refusal := trial.refusal(seat, step.action):
                raise trial.refused(step, refusal)
        for step in steps[: _STEPS_FOR_FORKS // (len(acting) * (len(trial.steps) + 3))]:
            trial.fork().play(step)
    return bool(acting)
