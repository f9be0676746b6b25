"""Random items."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from tactics.domain.battle.grid import rounded
from tactics.domain.battle.tables.all_tables import Tables
from tactics.domain.battle.tables.enums import RARITIES, Piece, Rarity, Weapon, Weight
from tactics.domain.battle.tables.gear import Bonus, Item

T = TypeVar("T")
RollBelow = Callable[[int], int]
"""Given N, rolls a whole number from 0 to N - 1."""


def pick_one(whole: RollBelow, choices: Sequence[T]) -> T:
    return choices[whole(len(choices))]


def between(whole: RollBelow, span: Sequence[int]) -> int:
    return span[0] + whole(max(1, span[1] - span[0] + 1))


def roll_item(
    tables: Tables,
    whole: RollBelow,
    piece: Piece,
    rarity: Rarity,
    floor: int,
    *,
    weapon: Weapon | None = None,
    weight: Weight | None = None,
    made_for: str | None = None,
) -> Item:
    """A weapon needs its type, and armor its weight. Bonuses suit the class that it is `made_for`, if any."""
    blank = Item(name="?", piece=piece, rarity=rarity, weapon=weapon, weight=weight)
    item = (_legendary if rarity == "legendary" else _ordinary)(tables, whole, blank, made_for)
    return item.model_copy(update=flat_numbers(tables, item, floor) | {"set": set_of(tables, item)})


def set_of(tables: Tables, item: Item) -> str | None:
    sets = sorted(tables.gear.sets.items())
    return next(
        (name for name, each in sets if (each.weight, each.rarity) == (item.weight, item.rarity)), None
    )


def flat_numbers(tables: Tables, item: Item, floor: int) -> dict[str, int | str | None]:
    gear, grade = tables.gear, tables.gear.grades[item.rarity]
    power = (1 + floor // gear.floors_per_step) * grade.power
    if not item.weight:
        return {"atk": power} if item.piece == "weapon" else {"hp": gear.charm_hp * power}
    armor, half = gear.hefts[item.weight], (power + 1) // 2
    if item.piece == "body":
        return {"defense": rounded(power * armor.defense), "hp": rounded(gear.body_hp * power * armor.hp)}
    extra = {"hp": rounded(power * armor.hp)} if item.piece == "helm" else {"move": grade.boots_move}
    return {"defense": rounded(half * armor.defense), **extra}


def suits_item(bonus: Bonus, item: Item, made_for: str | None) -> bool:
    """Whether a bonus or a prefix is allowed for the item's class and type of weapon."""
    fits_class = made_for is None or bonus.classes is None or made_for in bonus.classes
    return fits_class and (item.weapon is None or bonus.weapons is None or item.weapon in bonus.weapons)


def _legendary(tables: Tables, whole: RollBelow, blank: Item, made_for: str | None) -> Item:
    fitting = [
        item
        for item in tables.gear.legendaries
        if (item.piece, item.weight) == (blank.piece, blank.weight)
        and (
            not item.only_for
            or (item.only_for == made_for if made_for else blank.weapon in (None, item.weapon))
        )
    ]
    return pick_one(whole, fitting)


def _ordinary(tables: Tables, whole: RollBelow, blank: Item, made_for: str | None) -> Item:
    gear, epic = tables.gear, blank.rarity == "epic"
    by_id = {bonus.id: bonus for bonus in gear.bonuses}
    bonuses: dict[str, int] = {}
    words = []
    prefixes = [
        prefix
        for prefix in (gear.prefixes if epic else ())
        if blank.piece in prefix.pieces and suits_item(by_id[prefix.gives[0].bonus], blank, made_for)
    ]
    if prefixes:
        prefix = pick_one(whole, prefixes)
        bonuses = {gift.bonus: between(whole, gift.rolls) for gift in prefix.gives}
        words.append(prefix.name)
    possible = [
        bonus
        for bonus in gear.bonuses
        if blank.piece in bonus.pieces and blank.rarity in bonus.rolls and bonus.id not in bonuses
    ]
    count = gear.grades[blank.rarity].bonuses
    candidates = [bonus for bonus in possible if suits_item(bonus, blank, made_for)]
    if len(candidates) < count:
        candidates = [bonus for bonus in possible if bonus in candidates or bonus.id == gear.filler]
    drawn = [candidates.pop(whole(len(candidates))) for _ in range(min(count, len(candidates)))]
    bonuses |= {bonus.id: between(whole, bonus.rolls[blank.rarity]) for bonus in drawn}
    if blank.piece == "charm":
        words.append(pick_one(whole, gear.epic_charms if epic else gear.charms))
    else:
        words.append(
            gear.names[blank.weapon or f"{blank.weight} {blank.piece}"][RARITIES.index(blank.rarity)]
        )
    return blank.model_copy(update={"name": " ".join(words), "bonuses": bonuses})
