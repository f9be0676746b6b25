"""Only `apply` and the like change the state, roll dice or state facts."""

from collections.abc import Callable, Iterator
from functools import partial

from tactics.application.conformance.report import Check
from tactics.application.conformance.sampling import actions_to_check
from tactics.application.conformance.state_values import first_change, state_values
from tactics.application.conformance.trial import Trial
from tactics.domain.errors import quoted

_ADVICE = (
    "Only `apply`, `start` and the `on_` methods may. Move that there, or work on a copy. "
    "If the state holds a cache, declare it with `field(compare=False)`."
)


def examine(trial: Trial) -> bool:
    match = trial.match
    context, before = match.context, state_values(match)
    rolls, facts = context.dice.rolls, len(context.facts)
    for what, calls in _reads(trial):
        with trial.calling(what):
            for call in calls:
                call()
        if context.dice.rolls != rolls:
            effect = "rolled dice"
        elif len(context.facts) != facts:
            effect = f"stated the fact {quoted(context.facts[-1], 200)}"
        elif (after := state_values(match)) != before:
            effect = f"changed {first_change(before, after)}"
        else:
            continue
        raise trial.fault(Check.PURITY, f"{what} {effect}.", _ADVICE)
    return True


def _reads(trial: Trial) -> Iterator[tuple[str, list[Callable[[], object]]]]:
    """Later ones call earlier ones, so the first to have an effect is the one at fault."""
    game, state = trial.game, trial.match.state
    yield "`result`", [partial(game.result, state)]
    if not trial.match.result:
        yield "`to_act`", [partial(game.to_act, state)]
    for seat in trial.viewers:  # one at a time, or a second change could undo the first
        yield f"`view` for {seat}", [partial(trial.view, seat)]
    yield "`saved_position`", [partial(game.saved_position, state)]
    yield "`checksum_values`", [partial(game.checksum_values, state)]
    for seat in trial.to_act:
        yield f"`legal_actions` for {seat}", [partial(trial.listed, seat)]
        first, *rest = (partial(trial.refusal, seat, action) for action in actions_to_check(trial, seat))
        yield f"`check` of {quoted(first.args[1], 200)} for {seat}", [first]
        yield f"`check` of other actions for {seat}, legal or not,", [*rest]
