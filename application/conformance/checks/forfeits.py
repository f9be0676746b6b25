"""Whenever a seat concedes or runs out of time, the match ends or can be played on."""

from itertools import islice
from random import Random

from tactics.application.conformance.checks import views
from tactics.application.conformance.random_play import cost_of, random_choice, time_outs
from tactics.application.conformance.report import CONCEDE, Check, Fault, Step
from tactics.application.conformance.sampling import chance_at, shuffled
from tactics.application.conformance.trial import Trial

_MOST_SEATS = 3
_BUDGET = 40_000
"""For play after a forfeit."""
_ANOTHER_FORFEIT = 0.05


def examine(trial: Trial) -> bool:
    if trial.match.result:
        return False
    chance = chance_at(trial)
    for seat in shuffled(_playing(trial), chance)[:_MOST_SEATS]:
        _play_on(trial.fork(), Step(seat, CONCEDE), chance)
    timed = (
        trial.case if trial.match.clocks else trial.case._replace(options=trial.case.options | {"clock": 60})
    )
    fork = Trial(timed, trial.watchdog)
    for step in islice(time_outs(fork), 1):
        _play_on(fork, step, chance)
    return True


def _play_on(trial: Trial, forfeit: Step, chance: Random) -> None:
    _forfeit(trial, forfeit)
    cost = 0
    while not trial.match.result and cost < _BUDGET:
        seat = chance.choice(trial.to_act)
        listed = trial.listed(seat)
        cost += cost_of(trial, seat, listed)
        if chance.random() < _ANOTHER_FORFEIT:
            _forfeit(trial, Step(chance.choice(_playing(trial)), CONCEDE))
        else:
            trial.play(Step(seat, random_choice(listed, chance)))


def _forfeit(trial: Trial, step: Step) -> None:
    before = trial.case
    trial.play(step)
    views.examine(trial)
    if not (trial.match.result and trial.game.defines("on_forfeit")):
        return
    # The core ends a match that would otherwise wait for ever, which hides the fault.
    fork = Trial(before, trial.watchdog)
    game, match = fork.game, fork.match
    if match.setup_clocks and step.late_at is not None:
        return
    with fork.calling("`on_forfeit`", Check.FORFEITS):
        reason = "conceded" if step.late_at is None else "time"
        if game.on_forfeit(match.state, step.seat, reason, match.context) or game.result(match.state):
            return
        acting = game.to_act(match.state)
    gone = [seat for seat in acting if seat == step.seat or seat in match.forfeited]
    if gone or not acting:
        waiting = f"seat {gone[0]}, which has left," if gone else "nobody"
        raise Fault(
            Check.FORFEITS,
            f"After `on_forfeit` for {step.seat} there is no result, and {waiting} is to act. "
            "So the match was ended for everybody, by the default rule.",
            "Have `on_forfeit` take the seat out of the state and pass the turn on, or return a Result.",
            trial.case,
        )


def _playing(trial: Trial) -> list[str]:
    return [seat for seat in trial.game.seats if seat not in trial.match.forfeited]
