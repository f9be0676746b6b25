"""Listing legal actions."""

from collections.abc import Iterator

from tactics.domain.game import accepted
from tactics.domain.sigil import actions
from tactics.domain.sigil.actions import Action, Cast, roster
from tactics.domain.sigil.cards import KINDS, Aim
from tactics.domain.sigil.state import State, Unit


def legal_actions(state: State) -> list[Action]:
    return list(accepted(_candidates(state), lambda action: action.check(state)))


def legal_casts(state: State, caster: Unit, card: str) -> list[Cast]:
    """Every way to play a card: units in slot order, tiles row by row."""
    return list(accepted(aims(state, caster, card), lambda action: action.check(state)))


def _candidates(state: State) -> Iterator[Action]:
    turn = state.turn
    if not state.round:
        yield from (actions.Pick(do="pick", hero=hero) for hero in roster(state))
    elif not turn:
        yield from (actions.Activate(do="activate", unit=unit.id) for unit in state.waiting(state.go))
    elif turn.stepper:
        yield from (actions.Step(do="step", to=tile) for tile in state.empty_beside(turn.stepper.tile))
        yield actions.Stop(do="stop")
    else:
        yield from (actions.Attack(do="attack", target=enemy.id) for enemy in state.enemies(turn.unit))
        for card in dict.fromkeys(state.sides[state.go].hand):
            yield from aims(state, turn.unit, card)
        yield from (actions.Move(do="move", to=tile) for tile in state.walks(turn.unit))
        yield actions.EndTurn(do="end_turn")
        yield actions.Undo(do="undo")


def aims(state: State, caster: Unit, card: str) -> list[Cast]:
    match KINDS[state.tables.every_card[card].kind].aim:
        case Aim.ENEMY | Aim.DASH_ENEMY:
            return [Cast(do="cast", card=card, target=enemy.id) for enemy in state.enemies(caster)]
        case Aim.ALLY | Aim.OTHER_ALLY:
            return [Cast(do="cast", card=card, target=ally.id) for ally in state.allies(caster)]
        case Aim.TILE:
            return [Cast(do="cast", card=card, to=tile) for tile in state.adjacent if state.is_empty(tile)]
        case Aim.AROUND | Aim.NOTHING:
            return [Cast(do="cast", card=card)]
