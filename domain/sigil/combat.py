"""Attacks, damage, death and healing."""

from decimal import Decimal

from tactics.domain.sigil.board import Arc, arc, direction
from tactics.domain.sigil.moments import Attacking, Cause, Dealt, Died, Hurting
from tactics.domain.sigil.state import State, Unit

_HALF = Decimal("0.5")


class LastEnemyDied(Exception):
    """Ends the action where it stands: nothing follows the winning blow."""


def multiplied(state: State, attacker: Unit, atk: int, hit_from: Arc) -> int:
    """`atk` times the attacker's multiplier for that arc, with halves going up."""
    return int(atk * _multiplier(state, attacker, hit_from) + _HALF)


def _multiplier(state: State, attacker: Unit, hit_from: Arc) -> Decimal:
    multiplier: Decimal = getattr(attacker.hero.arcs or state.tables.rules.arcs, hit_from)
    return multiplier


def attack(state: State, attacker: Unit, target: Unit, bonus: int = 0) -> None:
    attacker.facing = direction(attacker.tile, target.tile)
    hit_from = state.announce(Attacking(attacker, arc(target.tile, target.facing, attacker.tile))).arc
    high = state.tables.rules.high_ground_bonus if attacker.tile in state.options.high_ground else 0
    atk = attacker.hero.atk + high
    if state.context.notes is not None:
        steps = [
            {"source": "atk", "is": attacker.hero.atk},
            *[{"source": "high_ground", "plus": high}] * bool(high),
            {"source": f"{hit_from}_arc", "times": str(_multiplier(state, attacker, hit_from))},
            {"source": "rounding", "is": multiplied(state, attacker, atk, hit_from)},
            *[{"source": "card", "plus": bonus}] * bool(bonus),
        ]
        state.context.note(
            "working", about=f"The attack of {attacker} on {target}", factors={"damage": steps}
        )
    state.emit("attacked", unit=attacker.id, target=target.id, arc=hit_from, facing=attacker.facing)
    deal(state, attacker, target, multiplied(state, attacker, atk, hit_from) + bonus, "attack")


def deal(state: State, dealer: Unit, victim: Unit, amount: int, cause: Cause) -> None:
    amount = state.announce(Hurting(victim, amount)).amount
    victim.hp = max(0, victim.hp - amount)
    state.emit("damaged", unit=victim.id, amount=amount, hp=victim.hp, cause=cause, by=dealer.id)
    if not victim.hp:
        _die(state, victim)
    state.announce(Dealt(dealer, cause))


def _die(state: State, victim: Unit) -> None:
    del state.occupant[victim.tile]
    state.allies(victim).remove(victim)
    state.emit("died", unit=victim.id)
    if not state.allies(victim):
        raise LastEnemyDied
    state.announce(Died(victim))


def heal(state: State, unit: Unit, amount: int, cause: str) -> None:
    """`cause` is `card`, `assist` or a passive's name."""
    if unit.hp and (amount := min(amount, unit.missing_hp)):
        unit.hp += amount
        state.emit("healed", unit=unit.id, amount=amount, hp=unit.hp, cause=cause)
