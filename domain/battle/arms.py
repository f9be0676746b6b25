"""The weapons that a unit has in hand."""

from tactics.domain.battle.tables.gear import Item
from tactics.domain.battle.tables.monsters import Champion
from tactics.domain.battle.tables.skills import Skill
from tactics.domain.battle.tables.words import RANKS, WEAPON_SLOTS, Rank, Slot, Weapon, WeaponKind
from tactics.domain.battle.units import Unit


def weapon_sets(unit: Unit) -> range:
    return range(1, 2 if unit.role != "hero" or unit.hero_class.dual else len(unit.hero_class.arms) + 1)


def weapons(unit: Unit, weapon_set: int | None = None) -> list[Item]:
    """Those of one set, by default the set in hand."""
    return [unit.gear[slot] for slot in _slots(unit, weapon_set) if slot in unit.gear]


def _slots(unit: Unit, weapon_set: int | None) -> tuple[Slot, ...]:
    if not unit.gear:
        return ()
    return WEAPON_SLOTS if unit.hero_class.dual else (WEAPON_SLOTS[(weapon_set or unit.weapon_set) - 1],)


def in_hand(unit: Unit, weapon_set: int | None = None) -> Weapon | None:
    for slot in _slots(unit, weapon_set):
        if slot in unit.gear:
            return unit.gear[slot].weapon
    return None


def kind_in_hand(unit: Unit, weapon_set: int | None = None) -> WeaponKind | None:
    weapon = in_hand(unit, weapon_set)
    return weapon and unit.book.rules.weapons[weapon].kind


def rank(unit: Unit, weapon: Weapon | None) -> Rank | None:
    """A hero's rank in a type of weapon. None for empty hands, or a type that it doesn't train."""
    for arm in unit.hero_class.arms if weapon else ():
        if arm.weapon == weapon:
            levels = unit.book.rules.training[arm.training]
            for each in reversed(RANKS):
                if each == unit.least_rank or (each in levels and levels[each] <= unit.level):
                    return each
    return None


def triangle(unit: Unit) -> Weapon | None:
    """What a unit counts as in the weapon triangle."""
    if unit.role == "hero":
        return in_hand(unit) or unit.hero_class.arms[0].weapon
    if unit.role != "monster":
        return None
    kind = unit.book.kinds[unit.name]
    return kind.triangle if isinstance(kind, Champion) else unit.book.monsters.types[kind.type].triangle


def suits(unit: Unit, weapon_set: int, skill: Skill) -> bool:
    if (
        skill.by_weapon
        or skill.type in ("heal", "buff", "ability")
        or not (kind := kind_in_hand(unit, weapon_set))
    ):
        return True
    return kind == unit.book.rules.weapons[unit.hero_class.arms[0].weapon].kind
