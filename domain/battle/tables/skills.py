"""The models of skills and traits."""

from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from tactics.domain.base_model import Model, Name
from tactics.domain.battle.tables.enums import Element
from tactics.domain.battle.tables.field_types import (
    Count,
    Factor,
    Id,
    Number,
    Positive,
    Span,
    Text,
    as_number,
)

NoCounter = Literal["ripostes_instead", "stunned", "frozen", "rooted", "cloaked", "in_the_sky"]
Flag = Literal["held", "stunned", "hidden", "silenced", "withered", "unhealable", "roaming"]
Whom = Literal["user", "target", "picked", "struck", "all_struck", "allies", "enemies", "patients"]


class Trait(Model):
    """A status, a passive, a gear bonus or power, or a skill's keyword. Its code subscribes by its id."""

    about: Text = ""
    status: Literal["good", "bad"] | None = None
    numbers: dict[Id, Number] = Field(default_factory=dict)
    flags: list[Flag] = Field(default_factory=list)
    no_counter: NoCounter | None = None
    immune: list[Id] = Field(default_factory=list)
    timed: bool = True
    """Whether its count drops as its holder's side ends a turn."""
    sourced: bool = False
    """Whether it remembers who gave it."""
    strippable: bool = True
    skill: Name | None = None
    """The skill that it strikes with."""
    grants: Name | None = None
    """A skill that its holder may use."""
    bonuses: dict[Id, Count] = Field(default_factory=dict)
    """Gear bonuses that a power amounts to."""


class Pick(Model):
    pick: Literal["enemy", "ally", "hurt", "afflicted", "unit", "tile", "open", "land", "line", "lane"]
    range: Span | None = None
    """The skill's own, unless given."""
    from_last: bool = False
    """Measured from the pick before it."""
    room: Literal["beside", "behind"] | None = None
    """The user must be able to jump there."""
    commanded: bool = False
    """Only a unit that its player gives orders to."""


class Effect(Model):
    """`do` names a building block, `on` whom it acts on, and the other keys are that block's."""

    do: Id
    on: Whom = "target"
    within: Count | None = None
    """The radius of `allies` or `enemies`, if not the skill's area."""
    given: dict[str, Any]

    @model_validator(mode="before")
    @classmethod
    def _gather_the_rest(cls, table: Any) -> Any:
        if not isinstance(table, dict):
            return table
        own = {key: value for key, value in table.items() if key in ("do", "on", "within")}
        return own | {"given": {key: _numeric(value) for key, value in table.items() if key not in own}}


def _numeric(value: object) -> object:
    return (
        {key: as_number(each) for key, each in value.items()} if isinstance(value, dict) else as_number(value)
    )


_STRIKE = Effect.model_construct(do="strike", on="user", within=None, given={})
_ENEMY = Pick.model_construct(pick="enemy")


class Skill(Model):
    """A skill or a class ability. Unless it says otherwise, an attack picks one enemy and strikes it."""

    name: Name
    about: Text = ""
    level: Positive = 1
    ultimate: bool = False
    type: Literal["physical", "magic", "util", "heal", "buff", "ability"] = "physical"
    element: Element | Literal["own"] | None = None
    power: Factor = 1
    range: Span = Field(default_factory=lambda: [1, 1])
    cooldown: Count = 0

    picks: Annotated[list[Pick], Field(max_length=4)] | None = None
    area: Annotated[int, Field(ge=0, le=9)] = 0
    around_user: bool = False
    hits: Annotated[int, Field(ge=1, le=9)] = 1
    targets: Annotated[int, Field(ge=1, le=9)] = 1
    pierce: Annotated[int, Field(ge=0, le=9)] = 0

    gives: dict[Id, Positive] = Field(default_factory=dict)
    """Statuses for everybody that it hits."""
    keywords: dict[Id, dict[Id, Number]] = Field(default_factory=dict)
    effects: Annotated[list[Effect], Field(max_length=9)] | None = None

    free: bool = False
    """It doesn't finish the user's turn."""
    by_weapon: bool = False
    """Its range, and whether it is magic, follow the weapon in hand."""
    echoes: bool = False
    """It is the user's last spell again, times this skill's power."""
    secret: bool = False
    """The other side never learns its picks."""
    xp: bool = True
    emergency: bool = False
    """A monster healer keeps it for when its side is badly hurt."""

    @cached_property
    def is_attack(self) -> bool:
        return self.type in ("physical", "magic")

    @cached_property
    def needs_weapon(self) -> bool:
        """Whether a weapon in hand must be of the kind that its user's class first trains with."""
        return not (self.by_weapon or self.type in ("heal", "buff", "ability"))

    @cached_property
    def aim(self) -> list[Pick]:
        return self.picks if self.picks is not None else [_ENEMY] * self.is_attack

    @cached_property
    def blocks(self) -> list[Effect]:
        return self.effects if self.effects is not None else [_STRIKE] * self.is_attack

    @cached_property
    def aims_at_enemy(self) -> bool:
        return any(pick.pick == "enemy" for pick in self.aim)

    def does(self, block: str) -> bool:
        return any(effect.do == block for effect in self.blocks)
