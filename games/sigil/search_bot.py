"""Sigil's bot `search`. It plans its whole turn, and tries its best plans against imagined hands."""

from tactics.domain.dice import Dice
from tactics.domain.sigil.actions import Action
from tactics.domain.sigil.legal_actions import legal_actions
from tactics.domain.sigil.rounds import end_turn
from tactics.domain.sigil.state import OTHER, State
from tactics.game import Context, Json, Pcg32
from tactics.games.sigil.evaluation import Evaluation
from tactics.games.sigil.game import Sigil
from tactics.games.sigil.turn_plans import Budget, Plan, best_plans

OWN_TURN = Budget(steps=600, before_action=8, after_action=4)
NEXT_TURN = Budget(steps=150, before_action=5, after_action=1)
FINALISTS = 3
MARGIN = 300
"""A plan that trails the best by more than this is not tried against any hand."""
DEALS = 2
PICKS = 12
"""The most heroes that it weighs, since edited data may offer a hundred."""
DRAFTS = 6
"""For each hero. With so few, close picks go either way, so that its teams vary."""


def search(game: Sigil, view: Json, dice: Pcg32) -> Json:
    context = Context(Dice(dice.next().to_bytes(4) + dice.next().to_bytes(4)))
    state, evaluation = game.resample(view, context), Evaluation(game.tables, game.options)
    if not state.round:
        return _best_pick(state, evaluation, dice).written()
    best, *others = best_plans(state, evaluation, OWN_TURN)[:FINALISTS]
    if not best.state.result and (close := [plan for plan in others if plan.lead >= best.lead - MARGIN]):
        deals = [state, *(game.resample(view, context) for _ in range(DEALS - 1))]
        best = max([best, *close], key=lambda plan: _lead_over_deals(plan, deals, evaluation))
    return best.actions[0].written()


def _lead_over_deals(plan: Plan, deals: list[State], evaluation: Evaluation) -> int:
    return plan.lead + sum(_lead_later(plan, deal, evaluation) for deal in deals)


def _lead_later(plan: Plan, deal: State, evaluation: Evaluation) -> int:
    """After the plan and the best next turn, if the unseen cards lie as they do in `deal`."""
    state = plan.state.copy(deal.context)
    side = state.go
    state.sides[OTHER[side]].hand = deal.sides[OTHER[side]].hand[:]
    for each, camp in state.sides.items():
        camp.deck = deal.sides[each].deck[:]
    _finish_turn(state)
    if not state.result:
        state = best_plans(state, evaluation, NEXT_TURN)[0].state
        _finish_turn(state)
    return evaluation.lead(state, side)


def _finish_turn(state: State) -> None:
    if state.turn:  # a winning blow has ended it already
        end_turn(state, state.turn)


def _best_pick(start: State, evaluation: Evaluation, dice: Pcg32) -> Action:
    """The one that leaves the best team against the other's, when the rest are picked at random."""
    side, worth = start.go, {name: evaluation.hero_worth(name) for name in start.tables.heroes}

    def lead(pick: Action) -> int:
        state = start.copy(start.context)
        start.context.facts.clear()
        pick.apply(state)
        while not state.round:
            legal = legal_actions(state)
            legal[dice.whole(len(legal))].apply(state)
        own, other = (sum(worth[name] for name in state.sides[each].team) for each in (side, OTHER[side]))
        return own - other

    picks = sorted(legal_actions(start), key=lambda pick: worth[pick.written()["hero"]], reverse=True)
    return max(picks[:PICKS], key=lambda pick: sum(lead(pick) for _ in range(DRAFTS)))
