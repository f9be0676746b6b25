"""Classes and ascensions."""

from functools import cached_property
from typing import Annotated

from pydantic import Field

from tactics.domain.base_model import Model, Name
from tactics.domain.battle.tables.enums import Element, Travel, Weapon, Weight
from tactics.domain.battle.tables.field_types import Count, Factor, Id, Points, Positive, Text
from tactics.domain.battle.tables.skills import Skill, Trait


class BaseStats(Model):
    """Numbers before any level."""

    hp: Positive
    atk: Count
    defense: Count
    move: Count


class StatChange(Model):
    """What a form or an ascension does to the numbers: the factors, each rounded, then the additions."""

    hp: Factor = 1
    atk: Factor = 1
    defense: Factor = 1
    more_defense: Points = 0
    more_move: Points = 0


class Form(StatChange):
    level: Positive


class Ascension(Model):
    name: Name
    about: Text
    element: Element
    numbers: StatChange = Field(default_factory=StatChange)
    passive: Id
    ultimate: Skill
    ability: Skill


class WeaponSlot(Model):
    weapon: Weapon
    training: Id


class HeroClass(Model):
    name: Name
    base: BaseStats
    travel: Travel = "foot"
    arms: Annotated[list[WeaponSlot], Field(min_length=1, max_length=3)]
    """One for each weapon slot, the main weapon first."""
    dual: bool = False
    """Its weapons are one set, held together."""
    armor: Annotated[list[Weight], Field(min_length=1)]
    """The lighter first."""
    forms: list[Name]
    """The class's name in each form after the first."""
    set_of_four: Id
    innate: list[Name] = Field(default_factory=list, max_length=9)
    """On its bar after Strike."""
    skills: Annotated[list[Skill], Field(max_length=40)]
    abilities: Annotated[list[Skill], Field(min_length=1, max_length=9)]
    ascensions: Annotated[list[Ascension], Field(min_length=1, max_length=9)]
    granted: list[Skill] = Field(default_factory=list, max_length=40)
    """Skills that come from `innate` or from a status."""
    traits: dict[Id, Trait] = Field(default_factory=dict, max_length=100)

    @cached_property
    def ascension_named(self) -> dict[str, Ascension]:
        return {each.name: each for each in self.ascensions}

    @cached_property
    def heals(self) -> bool:
        return any(skill.type == "heal" for skill in self.skills)
