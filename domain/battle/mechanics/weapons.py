"""The weapons that a unit has in hand."""

from tactics.domain.battle.tables.gear import Item
from tactics.domain.battle.tables.monsters import Champion
from tactics.domain.battle.tables.skills import Skill
from tactics.domain.battle.tables.types import RANKS, WEAPON_SLOTS, Rank, Weapon
from tactics.domain.battle.units import Grip, Unit


def weapon_sets(unit: Unit) -> range:
    return range(1, 2 if unit.role != "hero" or unit.hero_class.dual else len(unit.hero_class.arms) + 1)


def weapons(unit: Unit, weapon_set: int | None = None) -> list[Item]:
    """Those of one set, by default the set in hand."""
    if not unit.gear:
        return []
    slots = WEAPON_SLOTS if unit.hero_class.dual else [WEAPON_SLOTS[(weapon_set or unit.weapon_set) - 1]]
    return [unit.gear[slot] for slot in slots if slot in unit.gear]


def grip(unit: Unit) -> Grip:
    if unit.role == "monster":
        kind = unit.book.kinds[unit.name]
        return Grip(
            triangle=(kind if isinstance(kind, Champion) else unit.book.monsters.types[kind.type]).triangle
        )
    if unit.role != "hero":
        return Grip()
    if (held := weapons(unit)) and (weapon := held[0].weapon):
        return Grip(unit.book.rules.weapons[weapon].kind, rank(unit, weapon), weapon)
    return Grip(triangle=unit.hero_class.arms[0].weapon)


def rank(unit: Unit, weapon: Weapon | None) -> Rank | None:
    """A hero's rank in a type of weapon. None for empty hands, or a type that it doesn't train."""
    for arm in unit.hero_class.arms if weapon else ():
        if arm.weapon == weapon:
            levels = unit.book.rules.training[arm.training]
            for each in reversed(RANKS):
                if each == unit.least_rank or (each in levels and levels[each] <= unit.level):
                    return each
    return None


def suits(unit: Unit, weapon_set: int, skill: Skill) -> bool:
    if (
        skill.by_weapon
        or skill.type in ("heal", "buff", "ability")
        or not (held := weapons(unit, weapon_set))
    ):
        return True
    kinds = unit.book.rules.weapons
    return held[0].weapon is None or kinds[held[0].weapon].kind == kinds[unit.hero_class.arms[0].weapon].kind
