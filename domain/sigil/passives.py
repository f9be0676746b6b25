"""The heroes' passives. Each handler gets the living hero that has it, and a moment."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from tactics.domain.sigil.board import distance
from tactics.domain.sigil.cards import KINDS, Aim
from tactics.domain.sigil.combat import heal
from tactics.domain.sigil.moments import (
    Attacking,
    CardResolved,
    Casting,
    Dealt,
    Died,
    Hurting,
    Relocated,
    Sliding,
)
from tactics.domain.sigil.state import Moment, State, Unit
from tactics.domain.sigil.tables import Passive

Handler = Callable[[State, Unit, Moment], None]


class Subscription(NamedTuple):
    passive: Passive
    moment: type
    order: int
    handler: Handler[Any]


_SUBSCRIPTIONS: list[Subscription] = []


def passive(name: Passive, on: type[Moment], order: int = 0) -> Callable[[Handler[Moment]], Handler[Moment]]:
    """Subscribes a handler. Lower orders go first, then the order of this file, then slot order."""

    def subscribe(handler: Handler[Moment]) -> Handler[Moment]:
        _SUBSCRIPTIONS.append(Subscription(name, on, order, handler))
        _SUBSCRIPTIONS.sort(key=lambda each: each.order)
        return handler

    return subscribe


def subscribe_passives(state: State) -> None:
    """Subscribes each unit on the board to the moments of its passive."""
    state.listeners = _listeners(tuple([(unit.id, unit.hero.passive) for unit in state.units.values()]))


@lru_cache(maxsize=256)
def _listeners(lineup: tuple[tuple[str, Passive | None], ...]) -> dict[type, list[tuple[Handler[Any], str]]]:
    listeners: dict[type, list[tuple[Handler[Any], str]]] = {}
    for each in _SUBSCRIPTIONS:
        for unit, name in lineup:
            if name == each.passive:
                listeners.setdefault(each.moment, []).append((each.handler, unit))
    return listeners


def _is_allied_heal(hero: Unit, moment: CardResolved) -> bool:
    return moment.caster.side == hero.side and moment.card.kind in ("heal", "heal-all")


@passive("Anchor", on=Sliding)
def anchor(state: State, hero: Unit, moment: Sliding) -> None:
    if moment.target.side == hero.side and distance(moment.target.tile, hero.tile) <= 1:
        moment.immune = True


@passive("Steadfast", on=Sliding)
def steadfast(state: State, hero: Unit, moment: Sliding) -> None:
    if moment.target is hero:
        moment.immune = True


@passive("Guardian", on=CardResolved, order=1)
def guardian(state: State, hero: Unit, moment: CardResolved) -> None:
    if _is_allied_heal(hero, moment):
        heal(state, max(state.allies(hero), key=lambda ally: ally.missing_hp), hero.hero.amount, "Guardian")


@passive("Symbiosis", on=CardResolved, order=2)
def symbiosis(state: State, hero: Unit, moment: CardResolved) -> None:
    if _is_allied_heal(hero, moment):
        heal(state, hero, hero.hero.amount, "Symbiosis")


@passive("Soul Drain", on=Died)
def soul_drain(state: State, hero: Unit, moment: Died) -> None:
    if moment.victim.side != hero.side:
        heal(state, hero, hero.hero.amount, "Soul Drain")


@passive("Bloodthirst", on=Dealt)
def bloodthirst(state: State, hero: Unit, moment: Dealt) -> None:
    if moment.dealer is hero and moment.cause in ("attack", "hit", "strike"):
        heal(state, hero, hero.hero.amount, "Bloodthirst")


@passive("Death Touch", on=Hurting)
def death_touch(state: State, hero: Unit, moment: Hurting) -> None:
    if moment.victim.side != hero.side and distance(moment.victim.tile, hero.tile) == 1:
        moment.amount += hero.hero.amount


@passive("Resonance", on=Casting)
def resonance(state: State, hero: Unit, moment: Casting) -> None:
    if moment.caster.side == hero.side:
        if moment.card.kind == "dmg-adj":
            moment.splash += hero.hero.amount
        elif moment.card.kind == "push-adj":
            moment.impact += hero.hero.amount


@passive("Spotter", on=Casting)
def spotter(state: State, hero: Unit, moment: Casting) -> None:
    if moment.caster.side == hero.side and KINDS[moment.card.kind].aim is Aim.ENEMY:
        moment.reach += hero.hero.amount


@passive("Pathfinder", on=Casting)
def pathfinder(state: State, hero: Unit, moment: Casting) -> None:
    if moment.caster.side == hero.side and moment.card.kind == "dash":
        moment.reach += hero.hero.amount


@passive("Shadow Step", on=Relocated)
def shadow_step_primes(state: State, hero: Unit, moment: Relocated) -> None:
    if moment.unit is hero and not hero.primed:
        hero.primed = True
        state.emit("primed", unit=hero.id)


@passive("Shadow Step", on=Attacking)
def shadow_step_strikes(state: State, hero: Unit, moment: Attacking) -> None:
    if moment.attacker is hero and hero.primed:
        hero.primed = False
        moment.arc = "rear"
