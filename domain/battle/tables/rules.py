"""The numbers of the general rules."""

from typing import Annotated, Literal

from pydantic import Field

from tactics.domain.base_model import Model, Name
from tactics.domain.battle.tables.enums import Element, Rank, Size, Weapon, WeaponKind
from tactics.domain.battle.tables.field_types import LONGEST_BAR, Count, Factor, Id, Points, Positive, Span
from tactics.domain.battle.tables.heroes import Form
from tactics.domain.battle.tables.skills import Skill, Trait

Letter = Literal["g", "b", "r", "f", "h", "t", "T", "w", "m"]


class Ground(Model):
    name: Name
    cost: Positive | None = None
    """In half moves. None for closed ground."""
    mounted_cost: Positive | None = None
    taken: Factor = 1
    heals: Factor = 0
    height: Points = 0


class Moving(Model):
    climb: Count
    flight: Positive


class Hitting(Model):
    melee: Count
    ranged: Count
    magic: Count
    player: Points
    size: Annotated[dict[Size, Points], Field(min_length=3)]
    triangle: Points
    height: Points
    least: Count


class Damage(Model):
    winning: Factor
    losing: Factor
    lowest_roll: Factor
    roll_span: Factor
    crit: Factor
    magic_defense: Factor
    defending: Factor
    high_ground: Factor
    enraged: Factor
    enraged_below: Factor
    shock: Id
    """The status that lightning gives."""


class Healing(Model):
    base: Count
    per_level: Count
    weapon_share: Factor
    revived: Factor
    potions: Count
    potion: Count
    potion_per_level: Count


class RankEffect(Model):
    attack: Factor
    hit: Points


class WeaponRules(Model):
    kind: WeaponKind
    beats: Weapon | None = None


class Levels(Model):
    hp: Count
    atk: Count
    defense: Factor
    forms: Annotated[list[Form], Field(min_length=1, max_length=20)]
    ascended: Form
    bar: Annotated[int, Field(ge=1, le=LONGEST_BAR)]
    skill_levels_at: Annotated[list[Positive], Field(max_length=20)]
    per_skill_level: Factor


class Experience(Model):
    per_level: Positive
    credited: Factor
    miss: Count
    hit: Count
    damage_per_point: Positive
    with_status: Count
    heal: Count
    healing_per_point: Positive
    most_for_healing: Count
    buff: Count
    kill: Count
    size: Annotated[dict[Size, Positive], Field(min_length=3)]
    killers_share: Factor
    others_share: Factor


class FieldKind(Model):
    gives: dict[Id, Positive]
    on_enemy_turn: bool = False
    """It acts as the other side ends its turn, and not its owner's."""
    attack: Factor = 1
    move: Count = 0


class Rules(Model):
    roster: Annotated[list[Name], Field(min_length=1)]
    strike: Skill
    strike_ranges: Annotated[dict[WeaponKind, Span], Field(min_length=3)]
    grounds: Annotated[dict[Letter, Ground], Field(min_length=9)]
    moving: Moving
    hitting: Hitting
    damage: Damage
    healing: Healing
    wheel: dict[Element, Element]
    """Which element each one beats."""
    weapons: Annotated[dict[Weapon, WeaponRules], Field(min_length=8)]
    ranks: Annotated[dict[Rank, RankEffect], Field(min_length=6)]
    training: dict[Id, Annotated[dict[Rank, Positive], Field(min_length=1)]]
    """The level at which each rank comes."""
    levels: Levels
    experience: Experience
    fields: dict[Id, FieldKind]
    trap: dict[Id, Positive]


class Statuses(Model):
    cleansable: list[Id]
    """In the order in which they are removed."""
    contagious: list[Id]
    """Statuses that spread, in addition to the cleansable ones."""
    traits: dict[Id, Trait]
