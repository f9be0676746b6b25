"""A hero's numbers and traits, from its class, level, ascension and gear."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from tactics.domain.battle.grid import rounded
from tactics.domain.battle.hooks import SUBSCRIBED, add_trait
from tactics.domain.battle.mechanics.weapons import rank, weapon_profile, weapons
from tactics.domain.battle.tables.all_tables import Tables
from tactics.domain.battle.tables.enums import RANKS, WEAPON_SLOTS, WORN_SLOTS, Slot
from tactics.domain.battle.tables.field_types import Numbers
from tactics.domain.battle.tables.gear import Item
from tactics.domain.battle.tables.heroes import BaseStats, StatChange
from tactics.domain.battle.units import GEAR_MARKS, HP_GAINED, HP_OWED, Calls, Unit
from tactics.domain.errors import Refusal

_SLOTS = (*WEAPON_SLOTS, *WORN_SLOTS)


class Stats(NamedTuple):
    max_hp: int
    atk: int
    defense: int
    move: int

    def changed(self, change: StatChange) -> "Stats":
        return Stats(
            max(1, rounded(self.max_hp * change.hp)),
            rounded(self.atk * change.atk),
            max(0, rounded(self.defense * change.defense) + change.more_defense),
            max(0, self.move + change.more_move),
        )


def plain_stats(tables: Tables, base: BaseStats, level: int) -> Stats:
    growth = tables.rules.levels
    defense = rounded(base.defense + growth.defense * (level - 1))
    return Stats(base.hp + growth.hp * (level - 1), base.atk + growth.atk * level, defense, base.move)


def form(hero: Unit) -> int:
    """0 for the first form."""
    return max(0, sum(each.level <= hero.level for each in hero.tables.rules.levels.forms) - 1)


def hero_stats(hero: Unit) -> Stats:
    levels = hero.tables.rules.levels
    worn = [(item.hp, item.atk, item.defense, item.move) for item in _worn(hero)]
    stats = Stats(
        *map(sum, zip(plain_stats(hero.tables, hero.hero_class.base, hero.level), *worn, strict=True))
    )
    if hero.ascension:
        stats = stats.changed(levels.ascended).changed(hero.ascension.numbers)
    else:
        stats = stats.changed(levels.forms[form(hero)])
    _, bonuses = _granted(hero, 1)  # so that switching sets never changes max HP
    return Stats(
        rounded(stats.max_hp * (1 + bonuses["hp"] / 100)),
        stats.atk + sum(item.atk for item in weapons(hero)),
        rounded(stats.defense * (1 + bonuses["defense"] / 100)),
        stats.move + bonuses["move"],
    )


def gather_traits(unit: Unit) -> None:
    """Call it after any change of gear, weapon set, level or ascension."""
    unit.wielded = weapon_profile(unit)
    if unit.gear or unit.ascension:
        kit = unit.hero_class, unit.ascension, unit.weapon_set, *map(unit.gear.get, _SLOTS)
        sources = gather_traits, SUBSCRIBED[-1], *kit
        lasting = unit.tables.cache.get(sources, lambda: _index_lasting_traits(unit))
        unit.traits, unit.as_actor, unit.as_target = lasting
        unit.side.ever_held.update(unit.traits)
    else:
        unit.traits, unit.as_actor, unit.as_target = {}, {}, {}
    for name, status in unit.statuses.items():
        if name not in unit.traits:
            add_trait(unit, name, status.numbers)


def _index_lasting_traits(hero: Unit) -> tuple[dict[str, Numbers], Calls, Calls]:
    """Those of its gear and its ascension."""
    powers, bonuses = _granted(hero, hero.weapon_set)
    traits: dict[str, Numbers] = {name: {"total": total} for name, total in bonuses.items() if total}
    traits |= {power: {} for power in powers}
    if hero.ascension:
        traits[hero.ascension.passive] = {}
    hero.traits, hero.as_actor, hero.as_target = {}, {}, {}
    for name, numbers in traits.items():
        add_trait(hero, name, numbers)
    return hero.traits, hero.as_actor, hero.as_target


@contextmanager
def updating_stats(hero: Unit) -> Iterator[None]:
    """Wraps a change of level, ascension or gear. It adds the difference, to keep a scenario's stats."""
    before = hero_stats(hero)
    yield
    hp, atk, defense, move = (new - old for new, old in zip(hero_stats(hero), before, strict=True))
    hero.max_hp = max(1, hero.max_hp + hp)
    hero.atk, hero.defense = max(0, hero.atk + atk), max(0, hero.defense + defense)
    hero.move = max(0, hero.move + move)
    if hero.hp:
        hero.hp = min(hero.max_hp, hero.hp + max(0, hp))
    gather_traits(hero)


@contextmanager
def changing_gear(hero: Unit) -> Iterator[None]:
    """As `updating_stats`, but no series of changes that ends in the same gear leaves more HP.

    HP that gear gave is taken back when max HP falls. If max HP falls without costing any HP, regaining it
    gives no HP either.
    """
    gained, owed = (hero.marks.pop(name, 0) for name in GEAR_MARKS)
    before, hp = hero_stats(hero).max_hp, hero.hp
    with updating_stats(hero):
        yield
    change = hero_stats(hero).max_hp - before
    now_gained = max(0, gained - owed + change)
    hero.hp = max(1, min(hero.max_hp, hp + now_gained - gained))
    if (owed := owed + hero.hp - hp - change) > 0:
        hero.marks[HP_OWED] = owed
    elif now_gained:
        hero.marks[HP_GAINED] = now_gained


def reset_hp(hero: Unit, hp: int) -> None:
    """Sets a hero's HP, and forgets what earlier changes of gear did to it."""
    hero.hp = hp
    for name in GEAR_MARKS:
        hero.marks.pop(name, None)


def wield(hero: Unit, weapon_set: int) -> None:
    if weapon_set != hero.weapon_set:
        put_away, taken_up = (sum(item.atk for item in weapons(hero, each)) for each in (None, weapon_set))
        hero.atk = max(0, hero.atk - put_away + taken_up)  # a scenario's ATK may be less than its weapon's
        hero.weapon_set = weapon_set
        gather_traits(hero)


@contextmanager
def holding(hero: Unit, weapon_set: int) -> Iterator[None]:
    """Puts another weapon set in hand for the length of a `with` block, which must change nothing."""
    held = hero.weapon_set, hero.atk, hero.wielded, hero.traits, hero.as_actor, hero.as_target
    wield(hero, weapon_set)
    try:
        yield
    finally:
        hero.weapon_set, hero.atk, hero.wielded, hero.traits, hero.as_actor, hero.as_target = held


def slots(hero: Unit) -> list[Slot]:
    return [*WEAPON_SLOTS[: len(hero.hero_class.arms)], *WORN_SLOTS]


def slots_for(hero: Unit, item: Item) -> list[Slot]:
    return [slot for slot in slots(hero) if slot.startswith(item.piece)]


def why_unwearable(hero: Unit, item: Item) -> Refusal | None:
    if item.only_for and item.only_for != hero.name:
        return Refusal("wrong_class", f"Only the {item.only_for} can use {item.name}.")
    if item.weight and item.weight not in hero.hero_class.armor:
        return Refusal("wrong_weight", f"The {hero} wears only {' or '.join(hero.hero_class.armor)} armor.")
    if item.weapon:
        if not (has := rank(hero, item.weapon)):
            return Refusal("untrained", f"The {hero} doesn't train with the {item.weapon}.")
        if RANKS.index(has) < RANKS.index(needed := hero.tables.gear.grades[item.rarity].rank):
            return Refusal("rank_too_low", f"{item.name} needs rank {needed}, and the {hero} has rank {has}.")
    return None


def _worn(hero: Unit) -> list[Item]:
    return [hero.gear[slot] for slot in WORN_SLOTS if slot in hero.gear]


def _granted(hero: Unit, weapon_set: int) -> tuple[set[str], Counter[str]]:
    """The powers, and the totals of the bonuses, of what is worn, its sets, and a set of weapons."""
    sources = _granted, hero.hero_class, weapon_set, *map(hero.gear.get, _SLOTS)
    return hero.tables.cache.get(sources, lambda: _add_up_gear(hero, weapons(hero, weapon_set)))


def _add_up_gear(hero: Unit, held: list[Item]) -> tuple[set[str], Counter[str]]:
    tables, worn = hero.tables, _worn(hero)
    powers, bonus_sets = set[str](), []
    for item in worn + held:
        powers.update(item.powers)
        bonus_sets.append(item.bonuses)
    sets = [item.set for item in worn if item.set]
    for name in set(sets):
        armor, pieces = tables.gear.sets[name], sets.count(name)
        bonus_sets += [armor.two, armor.three][: pieces - 1]
        if pieces >= 3 and armor.rarity == "legendary" and any(item.only_for for item in held):
            powers.add(hero.hero_class.set_of_four)
    totals = Counter[str]()
    for table in bonus_sets + [tables.traits[power].bonuses for power in powers]:
        for name, value in table.items():
            totals[name] += value
    return powers, totals
