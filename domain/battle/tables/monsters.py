"""Monsters, and the summons that fight like them."""

from typing import Annotated

from pydantic import Field

from tactics.domain.base_model import Model, Name
from tactics.domain.battle.tables.enums import Element, Weapon
from tactics.domain.battle.tables.field_types import Count, Factor, Id, Positive, Span
from tactics.domain.battle.tables.heroes import BaseStats
from tactics.domain.battle.tables.skills import Skill


class Lesson(Model):
    level: Positive
    skills: Annotated[list[Name], Field(max_length=40)]


class MonsterType(Model):
    base: BaseStats
    triangle: Weapon | None = None
    counter_range: Span
    healer: bool = False
    learns: Annotated[list[Lesson], Field(max_length=40)]


class Kind(Model):
    name: Name
    type: Name
    element: Element | None = None


class Champion(Model):
    """An elite or a boss."""

    name: Name
    element: Element
    base: BaseStats
    triangle: Weapon | None = None
    flies: bool = False
    skills: Annotated[list[Skill], Field(min_length=1, max_length=4)]


class Growth(Model):
    """A monster gains `least` times a hero's growth a level, and `per_level` more, up to `most_added`."""

    least: Factor
    per_level: Factor
    most_added: Factor


class Summons(Model):
    skeleton: Name
    element: Element
    levels_below_owner: Count
    spirit_levels_below: Count
    burst: dict[Id, Positive]
    """What a destroyed pet or skeleton gives the enemies beside it."""
    raise_skill: Skill
    """The pattern of the skills that raise a pet of each kind."""


class AIWeights(Model):
    special_chance: Factor
    emergency_below: Factor
    heal_below: Factor
    too_close: Factor
    per_tile: Factor
    per_pull: Factor
    pull_lethal: Count
    pull_healer: Count
    pull_weakness: Count
    smart_from: Positive
    champions_smart_from: Positive
    wary_from: Positive
    wary_penalty: Factor
    wary_within: Count
    wary_of: Positive


class Monsters(Model):
    growth: Growth
    summons: Summons
    instincts: AIWeights
    types: dict[Name, MonsterType]
    kinds: Annotated[list[Kind], Field(min_length=1, max_length=200)]
    elites: Annotated[list[Champion], Field(min_length=1, max_length=100)]
    bosses: Annotated[list[Champion], Field(min_length=1, max_length=100)]
    skills: Annotated[list[Skill], Field(max_length=100)]
