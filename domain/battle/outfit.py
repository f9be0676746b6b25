"""A hero's numbers and traits, from its class, level, ascension and gear."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from tactics.domain.battle.arms import grip, rank, weapons
from tactics.domain.battle.grid import rounded
from tactics.domain.battle.tables.book import Book
from tactics.domain.battle.tables.gear import Item
from tactics.domain.battle.tables.heroes import Base, Change
from tactics.domain.battle.tables.words import RANKS, WEAPON_SLOTS, WORN_SLOTS, Slot
from tactics.domain.battle.units import Unit
from tactics.domain.errors import Refusal


class Stats(NamedTuple):
    max_hp: int
    atk: int
    defense: int
    move: int

    def changed(self, change: Change) -> "Stats":
        return Stats(
            max(1, rounded(self.max_hp * change.hp)),
            rounded(self.atk * change.atk),
            max(0, rounded(self.defense * change.defense) + change.more_defense),
            max(0, self.move + change.more_move),
        )


def plain_stats(book: Book, base: Base, level: int) -> Stats:
    growth = book.rules.levels
    defense = rounded(base.defense + growth.defense * (level - 1))
    return Stats(base.hp + growth.hp * (level - 1), base.atk + growth.atk * level, defense, base.move)


def form(hero: Unit) -> int:
    """0 for the first form."""
    return max(0, sum(each.level <= hero.level for each in hero.book.rules.levels.forms) - 1)


def hero_stats(hero: Unit) -> Stats:
    levels = hero.book.rules.levels
    worn = [(item.hp, item.atk, item.defense, item.move) for item in _worn(hero)]
    stats = Stats(
        *map(sum, zip(plain_stats(hero.book, hero.hero_class.base, hero.level), *worn, strict=True))
    )
    if hero.ascension:
        stats = stats.changed(levels.ascended).changed(hero.ascension.numbers)
    else:
        stats = stats.changed(levels.forms[form(hero)])
    bonuses = _bonuses(hero, weapons(hero, 1))  # so that switching sets never changes max HP
    return Stats(
        rounded(stats.max_hp * (1 + bonuses["hp"] / 100)),
        stats.atk + sum(item.atk for item in weapons(hero)),
        rounded(stats.defense * (1 + bonuses["defense"] / 100)),
        stats.move + bonuses["move"],
    )


def gather_traits(unit: Unit) -> None:
    unit.traits = {name: status.numbers for name, status in unit.statuses.items()}
    unit.grip = grip(unit)
    if unit.role == "hero":
        held = weapons(unit)
        unit.traits |= {name: {"total": total} for name, total in _bonuses(unit, held).items() if total}
        unit.traits |= {power: {} for power in _powers(unit, held)}
    if unit.ascension:
        unit.traits[unit.ascension.passive] = {}
    unit.side.ever_held.update(unit.traits)


@contextmanager
def refitting(hero: Unit) -> Iterator[None]:
    """Around a change of level, ascension or gear. Adds the difference, so a scenario's numbers last."""
    before = hero_stats(hero)
    yield
    hp, atk, defense, move = (new - old for new, old in zip(hero_stats(hero), before, strict=True))
    hero.max_hp = max(1, hero.max_hp + hp)
    hero.atk, hero.defense = max(0, hero.atk + atk), max(0, hero.defense + defense)
    hero.move = max(0, hero.move + move)
    if hero.hp:
        hero.hp = min(hero.max_hp, hero.hp + max(0, hp))
    gather_traits(hero)


def wield(hero: Unit, weapon_set: int) -> None:
    if weapon_set != hero.weapon_set:
        put_away, taken_up = (sum(item.atk for item in weapons(hero, each)) for each in (None, weapon_set))
        hero.atk = max(0, hero.atk - put_away + taken_up)  # a scenario's ATK may be less than its weapon's
        hero.weapon_set = weapon_set
        gather_traits(hero)


@contextmanager
def holding(hero: Unit, weapon_set: int) -> Iterator[None]:
    """To ask how things would stand with another set in hand."""
    actual, atk = hero.weapon_set, hero.atk
    wield(hero, weapon_set)
    try:
        yield
    finally:
        wield(hero, actual)
        hero.atk = atk


def slots(hero: Unit) -> list[Slot]:
    return [*WEAPON_SLOTS[: len(hero.hero_class.arms)], *WORN_SLOTS]


def slots_for(hero: Unit, item: Item) -> list[Slot]:
    return [slot for slot in slots(hero) if slot.startswith(item.piece)]


def unwearable(hero: Unit, item: Item) -> Refusal | None:
    if item.only_for and item.only_for != hero.name:
        return Refusal("wrong_class", f"Only the {item.only_for} can use {item.name}.")
    if item.weight and item.weight not in hero.hero_class.armor:
        return Refusal("wrong_weight", f"The {hero} wears only {' or '.join(hero.hero_class.armor)} armor.")
    if item.weapon:
        if not (has := rank(hero, item.weapon)):
            return Refusal("untrained", f"The {hero} doesn't train with the {item.weapon}.")
        if RANKS.index(has) < RANKS.index(needed := hero.book.gear.grades[item.rarity].rank):
            return Refusal("rank_too_low", f"{item.name} needs rank {needed}, and the {hero} has rank {has}.")
    return None


def _worn(hero: Unit) -> list[Item]:
    return [hero.gear[slot] for slot in WORN_SLOTS if slot in hero.gear]


def _set_pieces(hero: Unit) -> Counter[str]:
    return Counter(item.set for item in _worn(hero) if item.set)


def _powers(hero: Unit, held: list[Item]) -> set[str]:
    powers = {power for item in (*_worn(hero), *held) for power in item.powers}
    if any(item.only_for for item in held):
        for name, pieces in _set_pieces(hero).items():
            if pieces >= 3 and hero.book.gear.sets[name].rarity == "legendary":
                powers.add(hero.hero_class.set_of_four)
    return powers


def _bonuses(hero: Unit, held: list[Item]) -> defaultdict[str, int]:
    tables = [item.bonuses for item in (*_worn(hero), *held)]
    tables += [hero.book.traits[power].bonuses for power in _powers(hero, held)]
    for name, pieces in _set_pieces(hero).items():
        armor = hero.book.gear.sets[name]
        tables += [armor.two, armor.three][: pieces - 1]
    totals = defaultdict[str, int](int)
    for table in tables:
        for name, value in table.items():
            totals[name] += value
    return totals
