"""The tower's floors, loot and shop."""

from typing import Annotated, Literal

from pydantic import Field

from tactics.domain.base_model import Model
from tactics.domain.battle.tables.enums import Rarity, Size
from tactics.domain.battle.tables.field_types import Count, Factor, Id, Positive
from tactics.domain.battle.tables.maps import MapSize

Chest = Literal["wood", "silver", "gold"]
Odds = Annotated[dict[Rarity, Positive], Field(min_length=1)]
"""In percent."""
SmallCount = Annotated[int, Field(ge=0, le=40)]


class FloorSeries(Model):
    """The floors from `first` on, `step` apart."""

    first: Positive
    step: Positive

    def has(self, floor: int) -> bool:
        return floor >= self.first and (floor - self.first) % self.step == 0


class FloorKinds(Model):
    boss: FloorSeries
    elite: FloorSeries
    elite_with_boss: FloorSeries
    throne: FloorSeries
    reinforced: FloorSeries
    shop: FloorSeries
    gift: FloorSeries


class FloorScaling(Model):
    least: SmallCount
    most: SmallCount
    floors_each: Positive

    def at(self, floor: int) -> int:
        return min(self.most, self.least + (floor - 1) // self.floors_each)


class MapSizes(FloorScaling):
    least: MapSize
    most: MapSize


class Difficulty(Model):
    per_floor: Factor
    steeper_from: Count
    per_steeper_floor: Factor
    per_strength: Factor
    per_monster: Factor
    free_monsters: Count
    boss_levels: Count
    cap_above: Count


class Strength(Model):
    points_per_level: Annotated[Factor, Field(gt=0)]
    hp_per_point: Positive
    per_move: Factor
    floors_to_double: Positive
    weight: Factor
    weights: dict[Id, Factor]
    powers: dict[Id, Count]


class Reinforcements(Model):
    turns: list[Positive]
    count: SmallCount
    rows: Annotated[int, Field(ge=1, le=3)]
    tries: Count


class ChestKind(Model):
    kind: Chest
    chance: Factor
    odds: Odds


class LootBand(Model):
    first: Positive
    odds: Odds


class Loot(Model):
    bands: Annotated[list[LootBand], Field(min_length=1)]
    drop: Factor
    elite_better: Factor
    boss_legendary: Factor
    boss_least: Rarity
    bounty_least: Rarity
    legendary_level: Positive
    for_finder: Factor
    score_per_item: Factor
    score_per_rarity: Factor
    empty_slot: Factor
    main_weapon: Factor


class Gold(Model):
    base: Factor
    per_level: Factor
    size: Annotated[dict[Size, Positive], Field(min_length=3)]
    replay: Factor


class Shop(Model):
    stock: SmallCount
    better: Factor
    prices: Annotated[dict[Rarity, Count], Field(min_length=5)]
    per_point: Factor
    hp_per_point: Positive
    per_move: Factor
    selling: Factor
    smaller_parent: Factor
    combined_cap: Factor


class Practice(Model):
    heroes: Annotated[int, Field(ge=1, le=10)]
    levels_per_floor: Factor
    highest_level: Positive


class Tower(Model):
    slots: Annotated[int, Field(ge=1, le=10)]
    more_slots_at: Annotated[list[Positive], Field(max_length=5)]
    start_rows: Annotated[int, Field(ge=1, le=2)]
    monster_rows: Annotated[int, Field(ge=1, le=4)]
    spirit_chance: Factor
    chest_tries: Count
    kinds: FloorKinds
    size: MapSizes
    monsters: FloorScaling
    difficulty: Difficulty
    strength: Strength
    reinforcements: Reinforcements
    chests: Annotated[list[ChestKind], Field(max_length=9)]
    loot: Loot
    gold: Gold
    shop: Shop
    practice: Practice
