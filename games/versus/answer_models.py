"""The shape of the answer to each of Versus's questions, for its schemas. Play never loads these."""

from typing import Literal

from pydantic import Field

from tactics.application.protocol.fields import Documented
from tactics.domain.base_model import Model
from tactics.games.battle.answer_models import (
    BATTLE_ANSWERS,
    AbilityCard,
    AscensionCard,
    HeroNumbers,
    SkillFigures,
)


class AscendedHero(AscensionCard, HeroNumbers):
    ability: AbilityCard


class ClassCard(Documented):
    hero_class: str = Field(alias="class")
    ascensions: list[AscendedHero]
    skills: list[SkillFigures]
    """All that the class knows at this level, apart from an ascension's own."""
    bar: list[str]
    """Those that it starts with."""


class PickerAnswer(Documented):
    team_size: int
    level: int
    clock: int | Literal["off"]
    classes: list[ClassCard]


ANSWERS: dict[str, type[Model]] = BATTLE_ANSWERS | {"picker": PickerAnswer}
