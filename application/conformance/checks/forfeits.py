"""Whenever a seat concedes or runs out of time, the match ends or can be played on, and it doesn't win."""

from itertools import islice
from random import Random

from tactics.application.conformance.checks import views
from tactics.application.conformance.random_play import cost_of, random_choice, time_outs
from tactics.application.conformance.report import CONCEDE, Check, Fault, Step
from tactics.application.conformance.sampling import chance_at, shuffled
from tactics.application.conformance.trial import Trial
from tactics.domain.errors import quoted

_MOST_SEATS = 3
_BUDGET = 12_000
"""For play after a forfeit. Random play has matches that go on from one to their end."""
_STEPS_TO_A_TURN = 200
_ANOTHER_FORFEIT = 0.05


def examine(trial: Trial) -> bool:
    if trial.match.result:
        _check_winner(trial)
        return False
    chance = chance_at(trial)
    most = _MOST_SEATS if trial.game.defines("on_forfeit") else 1  # the core's rule treats all seats alike
    for seat in shuffled(_playing(trial), chance)[:most]:
        _play_on(trial.fork(), Step(seat, CONCEDE), chance)
    if trial.game.defines("on_forfeit") and len(_playing(trial)) > 2:
        _leave_one(trial.fork(), chance)
    fork = Trial(trial.case if trial.match.clocks else trial.case.with_clock(), trial.watchdog)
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
    _check_winner(trial)


def _leave_one(trial: Trial, chance: Random) -> None:
    """The quickest way to a result in which a seat that was ahead has left."""
    for seat in shuffled(_playing(trial), chance)[1:]:
        if not trial.match.result:
            _forfeit(trial, Step(seat, CONCEDE))
    _check_winner(trial)


def _check_winner(trial: Trial) -> None:
    if not ((result := trial.match.result) and (stayed := _playing(trial))):
        return
    ranks = result.ranks or {}
    first = (
        [result.winner] if result.winner else [seat for seat in ranks if ranks[seat] == min(ranks.values())]
    )
    if len(first) == 1 and first[0] not in stayed and _was_in_play(trial, first[0]):
        how = "ran out of time" if trial.match.forfeited[first[0]] == "time" else "conceded"
        raise trial.fault(
            Check.FORFEITS,
            f"Seat {first[0]} {how} and still won, though {stayed[0]} never left: "
            f"{quoted(result.json(), 200)}.",
            "Have `on_forfeit` note in the state who has left, and `result` rank those seats last. "
            "With `Result.from_scores`, give them a score below any other.",
        )


def _was_in_play(trial: Trial, seat: str) -> bool:
    """Whether it would have had to act again. A seat that has finished may leave, and keep its place."""
    if trial.match.forfeited[seat] == "time":
        return True
    fork = Trial(trial.case.first(trial.steps.index(Step(seat, CONCEDE))), trial.watchdog)
    chance = chance_at(fork)
    for _ in range(_STEPS_TO_A_TURN):
        if not (acting := fork.to_act) or seat in acting:
            break
        actor = chance.choice(acting)
        fork.play(Step(actor, random_choice(fork.listed(actor), chance)))
    return seat in fork.to_act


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
