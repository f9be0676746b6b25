"""The shape of the answer to each of the climb's questions, for its schemas. Play never loads these."""

from typing import Literal

from tactics.application.protocol.fields import Documented
from tactics.domain.base_model import Model
from tactics.domain.battle.tables.gear import Item
from tactics.games.battle.answer_models import (
    BATTLE_ANSWERS,
    AbilityCard,
    AscensionCard,
    GearComparison,
    HeroNumbers,
    LevelGains,
    SkillFigures,
)


class Wearable(Documented):
    """Places in the shop's stock, and in the bag."""

    stock: list[int]
    bag: list[int]


class NextSkill(Documented):
    name: str
    level: int


class HeroCard(HeroNumbers):
    ability: AbilityCard
    next_level_xp: int | None
    """Null at this floor's level cap."""
    skills: list[SkillFigures]
    """Its bar."""
    next_skill: NextSkill | None
    ascends_at: int
    ascensions: list[AscensionCard]
    can_wear: Wearable


class PickerAnswer(Documented):
    slots: int
    team: list[str]
    heroes: list[HeroCard]


class FloorRow(Documented):
    floor: int
    biome: str | None
    """Null until the floor has been shown, as is `chests_left`."""
    current: bool
    highest: bool
    cleared: bool
    boss: bool
    elite: bool
    shop: bool
    legendary_given: bool
    chests_left: int | None


class FloorsAnswer(Documented):
    floors: list[FloorRow]


class HeroGrowth(LevelGains):
    hero: str


class GrowthAnswer(Documented):
    heroes: list[HeroGrowth]


class Wearer(GearComparison):
    hero: str
    unit: int


class WaresAnswer(Documented):
    """One list for each item."""

    stock: list[list[Wearer]]
    bag: list[list[Wearer]]
    unwearable: dict[Literal["stock", "bag"], list[dict[str, str]]]
    """For each item, why each hero of the team who can't wear it can't."""


class CombineAnswer(Documented):
    item: Item
    wearers: list[Wearer]


ANSWERS: dict[str, type[Model]] = BATTLE_ANSWERS | {
    "picker": PickerAnswer,
    "floors": FloorsAnswer,
    "growth": GrowthAnswer,
    "wares": WaresAnswer,
    "combine": CombineAnswer,
}
