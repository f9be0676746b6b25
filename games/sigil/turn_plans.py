"""A beam search through one side's turn. Nothing is rolled or drawn within a turn, so its plans are exact."""

from collections.abc import Hashable, Iterator
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from tactics.domain.result import Result
from tactics.domain.sigil.actions import Action, EndTurn, Undo
from tactics.domain.sigil.combat import LastEnemyDied
from tactics.domain.sigil.legal_actions import legal_actions
from tactics.domain.sigil.state import State
from tactics.games.sigil.evaluation import Evaluation


class Budget(NamedTuple):
    steps: int
    """The most actions that are tried."""
    before_action: int
    """How many plans of each length are taken further while their action is unspent..."""
    after_action: int
    """...and once it is spent. They compete apart, since a move pays only with the blow that follows it."""


class Plan(NamedTuple):
    lead: int
    actions: tuple[Action, ...]
    """The turn would end after these."""
    state: State


def best_plans(start: State, evaluation: Evaluation, budget: Budget) -> list[Plan]:
    """The best plan for each first action, best first. Of equal plans the shorter is better."""
    plans = []
    if start.turn and not start.turn.stepper:
        plans.append(Plan(evaluation.lead(start, start.go), (EndTurn(do="end_turn"),), start))
    beam, steps = [Plan(0, (), start)], budget.steps
    while longer := list(islice(_one_longer(beam, evaluation), steps)):
        longer.sort(key=attrgetter("lead"), reverse=True)
        plans += longer
        beam, steps = _worth_continuing(longer, budget), steps - len(longer)
    best: dict[int, Plan] = {}
    for plan in sorted(plans, key=attrgetter("lead"), reverse=True):
        best.setdefault(id(plan.actions[0]), plan)  # a model is slow to hash
    return list(best.values())


def _one_longer(plans: list[Plan], evaluation: Evaluation) -> Iterator[Plan]:
    for plan in plans:
        side, context = plan.state.go, plan.state.context
        for action in legal_actions(plan.state):
            if type(action) in (EndTurn, Undo):
                continue
            state = plan.state.copy(context)
            context.facts.clear()
            try:
                action.apply(state)
            except LastEnemyDied:
                state.turn, state.result = None, Result(side, "last_standing")
            yield Plan(evaluation.lead(state, side), (*plan.actions, action), state)


def _worth_continuing(best_first: list[Plan], budget: Budget) -> list[Plan]:
    room = {False: budget.before_action, True: budget.after_action}
    kept: dict[Hashable, Plan] = {}
    for plan in best_first:
        turn = plan.state.turn
        if turn and not turn.is_spent and room[turn.action_spent]:
            board = [(unit.tile, unit.hp) for unit in plan.state.units.values()]
            outcome = plan.lead, turn.unit.id, turn.move_spent, turn.action_spent, turn.steps, *board
            if outcome not in kept:  # the same actions in another order
                kept[outcome] = plan
                room[turn.action_spent] -= 1
    return list(kept.values())
