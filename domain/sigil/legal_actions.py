"""Listing legal actions. Candidates go through the ordinary checks, so the list can't disagree with them."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from tactics.domain.errors import Refusal
from tactics.domain.sigil.actions import (
    Action,
    Activate,
    Attack,
    Cast,
    EndTurn,
    Move,
    Pick,
    Step,
    Stop,
    Undo,
    roster,
)
from tactics.domain.sigil.cards import KINDS, Aim
from tactics.domain.sigil.state import State, Unit

A = TypeVar("A", bound=Action)


def legal_actions(state: State) -> list[Action]:
    return _allowed(state, _candidates(state))


def legal_casts(state: State, caster: Unit, card: str) -> list[Cast]:
    """Every way to play a card: units in slot order, tiles row by row."""
    return _allowed(state, aims(state, caster, card))


def _allowed(state: State, candidates: Iterable[A]) -> list[A]:
    allowed = []
    for action in candidates:
        try:
            action.check(state)
        except Refusal:
            continue
        allowed.append(action)
    return allowed


def _candidates(state: State) -> Iterator[Action]:
    turn = state.turn
    if not state.round:
        yield from (Pick(do="pick", hero=hero) for hero in roster(state))
    elif not turn:
        yield from (Activate(do="activate", unit=unit.id) for unit in state.waiting(state.go))
    elif turn.stepper:
        yield from (Step(do="step", to=tile) for tile in state.empty_beside(turn.stepper.tile))
        yield Stop(do="stop")
    else:
        yield from (Attack(do="attack", target=enemy.id) for enemy in state.enemies(turn.unit))
        for card in dict.fromkeys(state.sides[state.go].hand):
            yield from aims(state, turn.unit, card)
        yield from (Move(do="move", to=tile) for tile in state.walks(turn.unit))
        yield EndTurn(do="end_turn")
        yield Undo(do="undo")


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
