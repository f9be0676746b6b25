"""Items, and the tables that they are made from."""

from typing import Annotated

from pydantic import Field

from tactics.domain.base_model import Model, Name
from tactics.domain.battle.tables.enums import Piece, Rank, Rarity, Weapon, Weight
from tactics.domain.battle.tables.field_types import Count, Factor, Id, Positive, Span
from tactics.domain.battle.tables.skills import Trait

Stat = Annotated[int, Field(ge=0, le=10**9)]


class Item(Model):
    name: Annotated[str, Field(pattern=r"^[ -~]{1,90}$")]
    piece: Piece
    rarity: Rarity = "common"
    weapon: Weapon | None = None
    weight: Weight | None = None
    atk: Stat = 0
    defense: Stat = 0
    hp: Stat = 0
    move: Count = 0
    bonuses: dict[Id, Count] = Field(default_factory=dict)
    powers: list[Id] = Field(default_factory=list, max_length=40)
    set: Name | None = None
    only_for: Name | None = None
    """The class whose legendary it is."""


class Grade(Model):
    power: Positive
    bonuses: Count
    rank: Rank
    """What a weapon of this rarity asks of its wielder."""
    boots_move: Count = 0


class ArmorWeight(Model):
    defense: Factor
    hp: Factor


class BonusFilter(Model):
    """Where a bonus may roll. No list means no limit."""

    pieces: list[Piece] = Field(default_factory=list)
    classes: list[Name] | None = None
    weapons: list[Weapon] | None = None


class Bonus(BonusFilter):
    id: Id
    rolls: dict[Rarity, Span] = Field(default_factory=dict)


class PrefixBonus(Model):
    bonus: Id
    rolls: Span


class Prefix(Model):
    name: Name
    pieces: list[Piece]
    gives: Annotated[list[PrefixBonus], Field(min_length=1)]


class ArmorSet(Model):
    weight: Weight
    rarity: Rarity
    two: dict[Id, Count]
    three: dict[Id, Count]


class Gear(Model):
    floors_per_step: Positive
    body_hp: Factor
    charm_hp: Count
    filler: Id
    """The bonus that fits every class when too few others do."""
    grades: Annotated[dict[Rarity, Grade], Field(min_length=5)]
    hefts: Annotated[dict[Weight, ArmorWeight], Field(min_length=3)]
    names: dict[Name, Annotated[list[Name], Field(min_length=4, max_length=4)]]
    """By weapon, or by weight and piece: from common to epic."""
    charms: Annotated[list[Name], Field(min_length=1)]
    epic_charms: Annotated[list[Name], Field(min_length=1)]
    bonuses: Annotated[list[Bonus], Field(max_length=200)]
    prefixes: list[Prefix]
    sets: dict[Name, ArmorSet]
    legendaries: list[Item]
    traits: dict[Id, Trait]
