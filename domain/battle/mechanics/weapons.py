"""The weapons that a unit has in hand."""

from tactics.domain.battle.tables.enums import RANKS, WEAPON_SLOTS, Rank, Weapon
from tactics.domain.battle.tables.gear import Item
from tactics.domain.battle.tables.monsters import Champion
from tactics.domain.battle.tables.skills import Skill
from tactics.domain.battle.units import Unit, WeaponProfile


def weapon_sets(unit: Unit) -> range:
    return range(1, 2 if unit.role != "hero" or unit.hero_class.dual else len(unit.hero_class.arms) + 1)


def weapons(unit: Unit, weapon_set: int | None = None) -> list[Item]:
    """The weapons of one set, by default the set in hand."""
    if not unit.gear:
        return []
    if unit.hero_class.dual:
        return [unit.gear[slot] for slot in WEAPON_SLOTS if slot in unit.gear]
    item = unit.gear.get(WEAPON_SLOTS[(weapon_set or unit.weapon_set) - 1])
    return [item] if item else []


def weapon_profile(unit: Unit) -> WeaponProfile:
    if unit.role == "monster":
        kind = unit.tables.kinds[unit.name]
        return WeaponProfile(
            triangle=(kind if isinstance(kind, Champion) else unit.tables.monsters.types[kind.type]).triangle
        )
    if unit.role != "hero":
        return WeaponProfile()
    if (held := weapons(unit)) and (weapon := held[0].weapon):
        return WeaponProfile(unit.tables.rules.weapons[weapon].kind, rank(unit, weapon), weapon)
    return WeaponProfile(triangle=unit.hero_class.arms[0].weapon)


def rank(unit: Unit, weapon: Weapon | None) -> Rank | None:
    """A hero's rank in a type of weapon. None for empty hands, or a type that it doesn't train."""
    for arm in unit.hero_class.arms if weapon else ():
        if arm.weapon == weapon:
            levels = unit.tables.rules.training[arm.training]
            for each in reversed(RANKS):
                if each == unit.least_rank or (each in levels and levels[each] <= unit.level):
                    return each
    return None


def suits(unit: Unit, weapon_set: int, skill: Skill) -> bool:
    if not (skill.needs_weapon and (held := weapons(unit, weapon_set))):
        return True
    kinds = unit.tables.rules.weapons
    return held[0].weapon is None or kinds[held[0].weapon].kind == kinds[unit.hero_class.arms[0].weapon].kind
