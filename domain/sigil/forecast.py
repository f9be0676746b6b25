"""What each choice would do, and why the others are closed, found by trying them under the ordinary rules."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from tactics.domain.canonical_json import Json
from tactics.domain.errors import Refusal
from tactics.domain.sigil.actions import Action, Attack, Cast, Pick, roster
from tactics.domain.sigil.cards import KINDS, Aim
from tactics.domain.sigil.combat import LastEnemyDied
from tactics.domain.sigil.legal_actions import legal_actions
from tactics.domain.sigil.state import State, Unit

_NOTHING_TO_AIM_AT = {
    "out_of_range": "No enemy is in range.",
    "out_of_reach": "No free tile is in reach.",
    "no_landing": "No enemy in reach has a free tile beside it.",
    "no_adjacent_enemy": "No enemy is adjacent.",
    "bad_target": "No other ally is left.",
    "action_spent": "The action is spent.",
}
"""A refusal's message is about one aim. These say why a card has no legal aim, by refusal code."""


def forecast(fresh_state: Callable[[], State]) -> Json:
    """`fresh_state` gives a fresh copy of the position each time."""
    state = fresh_state()
    choices = [
        {
            "action": action.written(),
            "facts": _simulate(fresh_state(), action) if isinstance(action, Attack | Cast) else [],
        }
        for action in legal_actions(state)
    ]
    return {"choices": choices, "barred": {name: why for name, why in _reasons(state).items() if why}}


def _simulate(state: State, action: Action) -> list[Json]:
    with suppress(LastEnemyDied):
        action.apply(state)
    return state.context.facts


def _reasons(state: State) -> dict[str, str | None]:
    if not state.round:
        return {hero: _why_none(state, [Pick(do="pick", hero=hero)]) for hero in roster(state)}
    if not (turn := state.turn):
        return {}
    return {card: _why_none(state, _aims(state, turn.unit, card)) for card in state.sides[state.go].hand}


def _aims(state: State, caster: Unit, card: str) -> list[Cast]:
    """Whatever a player might aim the card at, in or out of reach."""
    match KINDS[state.tables.every_card[card].kind].aim:
        case Aim.ENEMY | Aim.DASH_ENEMY:
            return [Cast(do="cast", card=card, target=enemy.id) for enemy in state.enemies(caster)]
        case Aim.ALLY | Aim.OTHER_ALLY:
            return [Cast(do="cast", card=card, target=ally.id) for ally in state.allies(caster)]
        case Aim.TILE:
            return [Cast(do="cast", card=card, to=tile) for tile in state.adjacent if state.is_empty(tile)]
        case Aim.AROUND | Aim.NOTHING:
            return [Cast(do="cast", card=card)]


def _why_none(state: State, actions: Iterable[Action]) -> str | None:
    """None if one of them is legal."""
    reasons = {}
    for action in actions:
        try:
            action.check(state)
        except Refusal as refusal:
            reasons[refusal.code] = _NOTHING_TO_AIM_AT.get(refusal.code, str(refusal))
        else:
            return None
    return reasons.get("no_landing") or next(iter(reasons.values()), _NOTHING_TO_AIM_AT["out_of_reach"])
