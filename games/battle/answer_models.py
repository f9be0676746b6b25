"""The shape of the answer to each question about a battle, for the schemas. Play never loads these."""

from typing import Literal

from pydantic import Field

from tactics.application.protocol.fields import Documented, Omittable
from tactics.domain.base_model import Model
from tactics.domain.battle.interface.position_model import TileField, UnitId
from tactics.domain.battle.tables.enums import Element, Slot, Weapon, Weight
from tactics.domain.battle.tables.rules import Letter
from tactics.domain.battle.tables.skills import NoCounter
from tactics.games.battle.fact_models import Fraction

Span = tuple[int, int]
"""The least and the most."""
Kill = Literal["certain", "if_all_hit", "possible"]


class TilesAnswer(Documented):
    tiles: list[TileField]


class RouteAnswer(Documented):
    path: list[TileField]


class TapPlan(Documented):
    move: TileField | None
    """Null if the unit need not walk."""
    skill: str


class TapAnswer(Documented):
    plan: TapPlan | None


class AimAnswer(Documented):
    next: str | None
    """What to pick next, in words. Null once the skill is aimed."""
    choices: list[UnitId | TileField]
    sets: list[int]
    """The weapon sets that can use the skill."""


class IsStep(Documented):
    source: str
    value: Fraction = Field(alias="is")


class TimesStep(Documented):
    source: str
    times: Fraction


class PlusStep(Documented):
    source: str
    plus: Fraction


Steps = list[IsStep | TimesStep | PlusStep]


class Factors(Documented):
    """Each calculation, step by step. Fixed damage has none."""

    chance: Omittable[Steps] = None
    attack: Omittable[Steps] = None
    defense: Omittable[Steps] = None
    matchup: Omittable[Steps] = None
    taken: Omittable[Steps] = None
    crit_chance: Omittable[Steps] = None
    crit_factor: Omittable[Steps] = None


class HitForecast(Documented):
    target: UnitId
    instead_of: UnitId | None
    hit_chance: Fraction
    damage: tuple[int, int, int]
    """For damage rolls of 0.9, 1 and 1.1."""
    most_damage: int
    """The most that can be rolled, since a roll stops just short of 1.1."""
    voided_by: str | None
    height: Literal[-1, 0, 1]
    """1 from higher ground, and -1 from lower."""
    matchup: Fraction
    crit_chance: Fraction
    crit: Span | None
    most_crit: int | None
    factors: Factors


class HealForecast(Documented):
    unit: UnitId
    amount: int


class RevivalForecast(Documented):
    unit: UnitId
    hp: int


class LossPart(Documented):
    cause: str
    loss: Span


class UnitLoss(Documented):
    unit: UnitId
    loss: Span
    """The least and the most HP, if every hit lands. A gain is below 0."""
    kill: Kill | None
    parts: list[LossPart]


class ForecastAnswer(Documented):
    set: int
    hits: list[HitForecast]
    """On the target."""
    others: list[HitForecast]
    heals: list[HealForecast]
    revives: RevivalForecast | None
    counter: HitForecast | None
    no_counter: (
        Literal[
            "not_an_attack", "ultimate", "area_attack", "not_aimed_at_one_unit", "fallen", "clone",
            "out_of_range", "interrupted", NoCounter,
        ]
        | None
    )  # fmt: skip
    countered: Literal["always", "sometimes", "after_a_miss"] | None
    loss: Span
    """The target's, as is `kill`."""
    kill: Kill | None
    own_loss: Span
    own_death: Kill | None
    losses: list[UnitLoss]


class SkillText(Documented):
    name: str
    about: str


class SkillFigures(SkillText):
    type: Literal["physical", "magic", "util", "heal", "buff", "ability"]
    ultimate: bool
    range: Span
    area: int
    power: Fraction | None
    cooldown: int
    once: bool


class SkillCard(SkillFigures):
    ready_in: int
    unready: str | None
    """Why it can't be used now."""
    level: int


class AscensionCard(Documented):
    name: str
    element: Element
    about: str
    ultimate: SkillText
    ability: SkillText


class GearChange(Documented):
    atk: int
    defense: int
    hp: int
    move: int


class LevelGains(Documented):
    change: GearChange
    learned: list[str]
    became: str | None
    """Its new form or ascension."""


class SkillsAnswer(Documented):
    bar: list[SkillCard]
    library: list[SkillCard]
    """Learned, but not on the bar."""
    ability: SkillCard | None
    bar_size: int
    ascensions: list[AscensionCard]
    next_level_xp: int | None
    """The `xp` at which the unit gains a level. Null if it can gain none."""
    last_level: LevelGains | None
    """What its present level gave. Null at level 1, and for a unit that gains no levels."""


class SlotComparison(Documented):
    slot: Slot
    worn: str | None
    change: GearChange


class GearComparison(SlotComparison):
    """An item beside what is in the first slot that it fits."""

    second: SlotComparison | None
    """For a weapon, if the hero has two slots for them."""


class GearEntry(GearComparison):
    item: int
    """Its place in the bag."""
    name: str
    unwearable: str | None


class GearAnswer(Documented):
    items: list[GearEntry]
    slots: list[Slot]
    sets: list[int]


class GroundAnswer(Documented):
    ground: str
    notes: list[str]


class GroundEntry(Documented):
    letter: Letter
    name: str
    cost: Fraction | None
    """In moves. Null for closed ground."""
    notes: list[str]


class WheelEntry(Documented):
    element: Element
    beats: Element


class TriangleEntry(Documented):
    weapon: Weapon
    beats: Weapon


class SetBonuses(Documented):
    two: dict[str, int]
    """What two pieces give. Three give `three` as well."""
    three: dict[str, int]


class GuideAnswer(Documented):
    ground: list[GroundEntry]
    wheel: list[WheelEntry]
    triangle: list[TriangleEntry]
    winning: Fraction
    losing: Fraction
    statuses: dict[str, str]
    harmful: list[str]
    lasting: list[str]
    """The statuses whose `count` is the turns that they have left."""
    powers: dict[str, str]
    sets: dict[str, SetBonuses]


class HeroNumbers(Documented):
    hero_class: str = Field(alias="class")
    level: int
    max_hp: int
    atk: int
    defense: int
    move: int
    weapons: list[Weapon]
    armor: list[Weight]


class AbilityCard(SkillText):
    cooldown: int


BATTLE_ANSWERS: dict[str, type[Model]] = {
    "reach": TilesAnswer,
    "route": RouteAnswer,
    "danger": TilesAnswer,
    "red": TilesAnswer,
    "tap": TapAnswer,
    "aim": AimAnswer,
    "forecast": ForecastAnswer,
    "skills": SkillsAnswer,
    "gear": GearAnswer,
    "ground": GroundAnswer,
    "guide": GuideAnswer,
}
