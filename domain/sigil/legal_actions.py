"""Listing legal actions. For speed it doesn't ask each action's `check`, so a test keeps the two in step."""

from collections.abc import Collection
from functools import cache, lru_cache

from tactics.domain.game import accepted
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
from tactics.domain.sigil.board import Tile, within
from tactics.domain.sigil.cards import KINDS, Aim, casting, owner
from tactics.domain.sigil.movement import landing
from tactics.domain.sigil.state import State, Turn, Unit
from tactics.domain.sigil.tables import Card, HeroCard


def legal_actions(state: State) -> list[Action]:
    if not state.round:
        picks = (Pick(do="pick", hero=hero) for hero in roster(state))
        return list(accepted(picks, lambda pick: pick.check(state)))
    if not (turn := state.turn):
        return [_activate(unit.id) for unit in state.waiting(state.go)]
    if turn.stepper:
        return [*map(_step, state.empty_beside(turn.stepper.tile)), _STOP]
    unit = turn.unit
    listed: list[Action] = []
    if not turn.action_spent:
        listed += [_attack(enemy.id) for enemy in _enemies_within(state, unit, unit.hero.range)]
    for card in dict.fromkeys(state.sides[state.go].hand):
        listed += legal_casts(state, turn, card)
    if not turn.move_spent:
        listed += map(_move, state.walks(unit))
    listed.append(_END_TURN)
    if turn.before_move and turn.undos < state.tables.rules.undos:
        listed.append(_UNDO)
    return listed


def legal_casts(state: State, turn: Turn, name: str) -> list[Cast]:
    """Every way to play a card from the hand: units in slot order, tiles row by row."""
    caster, card = turn.unit, state.tables.every_card[name]
    if not _can_pay(state, turn, card):
        return []
    match KINDS[card.kind].aim:
        case Aim.ENEMY:
            targets = _enemies_within(state, caster, casting(state, caster, card).reach)
        case Aim.DASH_ENEMY:
            in_reach = _enemies_within(state, caster, casting(state, caster, card).reach)
            targets = [enemy for enemy in in_reach if landing(state, caster, enemy)]
        case Aim.ALLY:
            targets = state.allies(caster)
        case Aim.OTHER_ALLY:
            targets = [ally for ally in state.allies(caster) if ally is not caster]
        case Aim.TILE:
            tiles = _tiles_within(state, caster, casting(state, caster, card).reach)
            return [_cast(name, None, tile) for tile in tiles if tile not in state.occupant]
        case Aim.AROUND:
            return [_cast(name)] if state.enemies_beside(caster.tile, caster.side) else []
        case Aim.NOTHING:
            return [_cast(name)]
    return [_cast(name, target.id) for target in targets]


def _can_pay(state: State, turn: Turn, card: Card) -> bool:
    if type(card) is HeroCard:
        is_locked = state.options.dead_owner == "locked" and not owner(state, turn.unit, card)
        return not (turn.action_spent or is_locked)
    return state.options.sigil_cost == "free" or not (turn.move_spent or turn.action_spent)


def _tiles_within(state: State, unit: Unit, reach: int) -> Collection[Tile]:
    rules = state.tables.rules
    return within(rules.rows, rules.columns, unit.tile, reach)


def _enemies_within(state: State, unit: Unit, reach: int) -> list[Unit]:
    tiles = _tiles_within(state, unit, reach)
    return [enemy for enemy in state.enemies(unit) if enemy.tile in tiles]


# A model is slow to build and never changes, so each is built once.


@cache
def _activate(unit: str) -> Activate:
    return Activate(do="activate", unit=unit)


@cache
def _attack(target: str) -> Attack:
    return Attack(do="attack", target=target)


@cache
def _move(to: Tile) -> Move:
    return Move(do="move", to=to)


@cache
def _step(to: Tile) -> Step:
    return Step(do="step", to=to)


@lru_cache(maxsize=4096)
def _cast(card: str, target: str | None = None, to: Tile | None = None) -> Cast:
    return Cast(do="cast", card=card, target=target, to=to)


_STOP, _END_TURN = Stop.model_construct(do="stop"), EndTurn.model_construct(do="end_turn")
_UNDO = Undo.model_construct(do="undo")
