"""Companion spirits: monsters that bond with the hero who defeats them."""

from tactics.domain.battle.generation.units import new_summon
from tactics.domain.battle.grid import shifted
from tactics.domain.battle.mechanics.health import summon
from tactics.domain.battle.moments import FELL, KILLED, Death
from tactics.domain.battle.state import Battle, Choice
from tactics.domain.battle.units import Bond, Unit

_SPOTS = ((0, -1), (1, -1), (-1, -1), (1, 0), (-1, 0))


def call_spirits(battle: Battle) -> None:
    """Summons the heroes' spirits as a battle starts. One that has no room misses the battle."""
    for hero in [unit for unit in battle.units if unit.spirit]:
        spots = [tile for way in _SPOTS if battle.is_empty_land(tile := shifted(hero.tile, way))]
        present = any(unit.role == "spirit" and unit.owner == hero.id for unit in battle.units)
        if hero.spirit and spots and not present:
            summon(battle, hero, new_summon(hero, "spirit", *hero.spirit), spots[0])


def bond(battle: Battle, hero: Unit, spirit: Bond) -> None:
    hero.spirit = spirit
    for unit in battle.units:
        if unit.role == "spirit" and unit.owner == hero.id:
            unit.owner = None  # it fights on, but its death no longer costs the bond
    battle.emit("bonded", unit=hero.id, kind=spirit.kind, element=spirit.element)


@KILLED.always(order=130)
def spirit_bonds(death: Death, killer: Unit) -> None:
    victim, hit = death.target, death.hit
    is_spirit = "spirit" in victim.marks and victim.name in death.battle.tables.raise_skills
    # A clone's burst, the one fixed reaction, is dealt in its owner's name.
    by_clone = hit and hit.fixed and hit.how == "reaction"
    if is_spirit and killer.role == "hero" and not by_clone:
        spirit = Bond(victim.name, victim.element)
        if killer.spirit:
            death.battle.choices.append(Choice(killer.id, "spirit", spirit=spirit))
        else:
            bond(death.battle, killer, spirit)


@FELL.always()
def spirit_lost(death: Death, _: Unit) -> None:
    if death.target.role == "spirit" and (hero := death.battle.everyone.get(death.target.owner or 0)):
        hero.spirit = None
