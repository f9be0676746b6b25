"""The shape of each fact of a battle, for the schemas. Play never loads these."""

from typing import Annotated, Literal

from pydantic import Field

from tactics.application.protocol.fields import Documented
from tactics.domain.battle.interface.actions import Picks
from tactics.domain.battle.interface.position_model import TileField, UnitId
from tactics.domain.battle.moments import How
from tactics.domain.battle.tables.enums import Element, Role, Slot

Fraction = int | Annotated[str, Field(pattern=r"^-?\d+\.\d+$")]
"""A whole number, or a decimal string, since a log holds no floats."""


class UnitFact(Documented):
    unit: UnitId


class CausedFact(UnitFact):
    by: UnitId


class AttackFact(CausedFact):
    skill: str | None
    """Null for fixed damage."""
    how: How


class TileFact(Documented):
    side: str
    tile: TileField


class TurnBeganFact(Documented):
    fact: Literal["turn_began"]
    side: str
    turn: int


class TurnEndedFact(Documented):
    fact: Literal["turn_ended"]
    side: str


class FinishedFact(UnitFact):
    """The unit can do no more this turn."""

    fact: Literal["finished"]


class DefendedFact(UnitFact):
    fact: Literal["defended"]


class ActsAgainFact(CausedFact):
    fact: Literal["acts_again"]
    cause: str


class SeizedFact(UnitFact):
    """The unit took the throne."""

    fact: Literal["seized"]


class FledFact(UnitFact):
    fact: Literal["fled"]
    name: str


class WalkedFact(UnitFact):
    fact: Literal["walked"]
    path: list[TileField]


class HaltedFact(UnitFact):
    """A walk was cut short."""

    fact: Literal["halted"]


class PlacedFact(CausedFact):
    """Any move but a walk."""

    fact: Literal["placed"]
    origin: TileField
    to: TileField
    how: Literal["jump", "ride", "swap", "push", "pull", "undo", "start"]


class TrappedFact(UnitFact):
    fact: Literal["trapped"]


class UsedSkillFact(UnitFact):
    fact: Literal["used_skill"]
    skill: str
    picks: Picks


class UsedAbilityFact(UnitFact):
    fact: Literal["used_ability"]
    skill: str
    picks: Picks


class CooldownsChangedFact(CausedFact):
    fact: Literal["cooldowns_changed"]
    cause: str


class BroughtFact(UnitFact):
    """The hero changed the skills on its bar."""

    fact: Literal["brought"]
    skills: list[str]
    ultimate: str | None


class GuardedFact(UnitFact):
    """The unit takes a hit that was meant for another."""

    fact: Literal["guarded"]
    instead_of: UnitId


class MissedFact(AttackFact):
    fact: Literal["missed"]


class WardedFact(AttackFact):
    fact: Literal["warded"]
    ward: str


class HitFact(AttackFact):
    fact: Literal["hit"]
    damage: int
    crit: bool
    hp: int
    """What is left, as is `shield`."""
    shield: int
    matchup: Fraction | None


class HurtFact(CausedFact):
    """HP lost directly, past any shield."""

    fact: Literal["hurt"]
    amount: int
    hp: int
    cause: str


class SparedFact(CausedFact):
    """The unit survived a fatal hit."""

    fact: Literal["spared"]


class DiedFact(UnitFact):
    fact: Literal["died"]
    by: UnitId | None


class HealedFact(CausedFact):
    fact: Literal["healed"]
    amount: int
    hp: int
    cause: str


class ShieldedFact(CausedFact):
    fact: Literal["shielded"]
    shield: int
    cause: str


class RevivedFact(CausedFact):
    fact: Literal["revived"]
    tile: TileField
    hp: int


class SummonedFact(CausedFact):
    fact: Literal["summoned"]
    name: str
    role: Role
    tile: TileField


class FadedFact(UnitFact):
    """A summon left the board."""

    fact: Literal["faded"]
    name: str


class StatusFact(UnitFact):
    """The unit gained a status, or its count changed."""

    fact: Literal["status"]
    status: str
    count: int
    by: UnitId | None


class ResistedFact(UnitFact):
    fact: Literal["resisted"]
    status: str


class StatusEndedFact(UnitFact):
    fact: Literal["status_ended"]
    status: str


class FieldLaidFact(TileFact):
    fact: Literal["field_laid"]
    field: str
    radius: int
    by: UnitId


class FieldEndedFact(TileFact):
    fact: Literal["field_ended"]
    field: str


class TrapSetFact(TileFact):
    fact: Literal["trap_set"]
    by: UnitId


class KegSetFact(TileFact):
    fact: Literal["keg_set"]
    by: UnitId


class KegBlewFact(TileFact):
    fact: Literal["keg_blew"]


class KegFizzledFact(TileFact):
    fact: Literal["keg_fizzled"]


class EquippedFact(UnitFact):
    fact: Literal["equipped"]
    item: str
    slot: Slot


class UnequippedFact(UnitFact):
    fact: Literal["unequipped"]
    item: str
    slot: Slot


class DroppedFact(Documented):
    fact: Literal["dropped"]
    side: str
    item: str


class SwitchedSetFact(UnitFact):
    """The hero took up another weapon set."""

    fact: Literal["switched_set"]
    set: int


class GainedXpFact(UnitFact):
    fact: Literal["gained_xp"]
    amount: int


class LevelledFact(UnitFact):
    fact: Literal["levelled"]
    level: int


class EvolvedFact(UnitFact):
    fact: Literal["evolved"]
    form: str


class LearnedFact(UnitFact):
    fact: Literal["learned"]
    skill: str


class AscendedFact(UnitFact):
    fact: Literal["ascended"]
    ascension: str


class BondedFact(UnitFact):
    """The hero bound a spirit."""

    fact: Literal["bonded"]
    kind: str
    element: Element | None


BATTLE_FACTS: tuple[type[Documented], ...] = (
    *(TurnBeganFact, TurnEndedFact, FinishedFact, DefendedFact, ActsAgainFact, SeizedFact, FledFact),
    *(WalkedFact, HaltedFact, PlacedFact, TrappedFact, UsedSkillFact, UsedAbilityFact),
    *(CooldownsChangedFact, BroughtFact, GuardedFact, MissedFact, WardedFact, HitFact, HurtFact),
    *(SparedFact, DiedFact, HealedFact, ShieldedFact, RevivedFact, SummonedFact, FadedFact, StatusFact),
    *(ResistedFact, StatusEndedFact, FieldLaidFact, FieldEndedFact, TrapSetFact, KegSetFact, KegBlewFact),
    *(KegFizzledFact, EquippedFact, UnequippedFact, DroppedFact, SwitchedSetFact, GainedXpFact),
    *(LevelledFact, EvolvedFact, LearnedFact, AscendedFact, BondedFact),
)
