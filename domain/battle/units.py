"""Units and sides."""

from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from tactics.domain.battle.grid import Tile, distance
from tactics.domain.battle.moment_subscriptions import Holder, Subscription
from tactics.domain.battle.tables.all_tables import Tables
from tactics.domain.battle.tables.enums import (
    Element,
    Rank,
    Role,
    Size,
    Slot,
    Travel,
    Weapon,
    WeaponKind,
)
from tactics.domain.battle.tables.field_types import Numbers
from tactics.domain.battle.tables.gear import Item
from tactics.domain.battle.tables.heroes import Ascension, HeroClass
from tactics.domain.battle.tables.monsters import Kind, MonsterType
from tactics.domain.battle.tables.skills import Flag, Skill
from tactics.domain.canonical_json import Json

Call = tuple[int, Subscription, "Unit | Holder | None", Numbers | None, Numbers]
"""A handler to run: its rank in the order, the trait's holder, the trait's numbers, and those that it takes.

A unit's own calls name its part in the moment, not the unit, so that units can share them. A general rule or
a skill's keyword has no holder, and is given the actor.
"""
Calls = dict[object, tuple[Call, ...]]
"""By moment."""

HP_GAINED, HP_OWED = GEAR_MARKS = ("gear_hp_gained", "gear_hp_owed")
"""What a hero's changes of gear have done to its HP in this battle. It has at most one of these marks."""

_ROLE = attrgetter("role")


@dataclass(slots=True)
class Status:
    count: int
    numbers: Numbers = field(default_factory=dict)
    """Only those that differ from the data's."""
    source: int | None = None
    charges: int = 1
    """How many attacks it is good for, where attacks use it up."""

    def copy(self) -> "Status":
        return Status(self.count, self.numbers, self.source, self.charges)


class Bond(NamedTuple):
    """A companion spirit."""

    kind: str
    element: Element | None


class WeaponProfile(NamedTuple):
    """The kind, rank and type of the weapon in hand. Every hit needs it, so it is cached on the unit."""

    kind: WeaponKind | None = None
    rank: Rank | None = None
    triangle: Weapon | None = None


@dataclass(slots=True, eq=False)
class Side:
    name: str
    is_player: bool
    units: list["Unit"] = field(default_factory=list)
    """Those standing, in unit order."""
    fallen: list["Unit"] = field(default_factory=list)
    bag: list[Item] = field(default_factory=list)
    bag_shown: tuple[list[Item], list[Json]] | None = field(default=None, repr=False, compare=False)
    """A cache for views: the bag at the last view, and its JSON."""
    ever_held: set[str] = field(default_factory=set)
    """Every trait that either side has held in this battle, so that moments can skip the others."""
    foe: "Side" = field(init=False, repr=False)

    @property
    def is_beaten(self) -> bool:
        """Summons don't keep a player in the battle."""
        units = self.units
        return not units or (self.is_player and units[0].role != "hero" and "hero" not in map(_ROLE, units))


@dataclass(slots=True, eq=False, kw_only=True)
class Unit:
    tables: Tables = field(repr=False)
    side: Side = field(repr=False)
    id: int = 0
    role: Role
    name: str
    """Its class, or its kind of monster."""
    level: int
    size: Size = "normal"
    element: Element | None = None
    travel: Travel = "foot"
    owner: int | None = None
    tile: Tile = (0, 0)
    """Where it stands, or where it fell."""
    standing: bool = False

    hp: int = 1
    max_hp: int = 1
    atk: int = 0
    defense: int = 0
    move: int = 0
    shield: int = 0

    skills: list[str] = field(default_factory=list)
    ultimate: str | None = None
    cooldowns: dict[str, int] = field(default_factory=dict)
    uses: dict[str, int] = field(default_factory=dict)
    last_spell: str | None = None
    statuses: dict[str, Status] = field(default_factory=dict)
    traits: dict[str, Numbers] = field(default_factory=dict)
    """Everything that listens for moments: its statuses, passive and gear. Change it through `hooks`."""
    as_actor: Calls = field(default_factory=dict, repr=False)
    as_target: Calls = field(default_factory=dict, repr=False)
    """The handlers of those traits. Units share these three, so none is changed in place."""
    wielded: WeaponProfile = WeaponProfile()  # noqa: RUF009
    marks: dict[str, int] = field(default_factory=dict)
    """Counters that last for the battle, most of them kept by traits."""

    last_shown: tuple[tuple[object, ...], Json] | None = field(default=None, repr=False, compare=False)
    """A cache for views: the unit's fields at the last view, and the JSON that they gave."""

    # A hero's own.
    ascension: Ascension | None = None
    ability_cooldown: int = 0
    known: list[str] = field(default_factory=list)
    brought: bool = False
    gear: dict[Slot, Item] = field(default_factory=dict)
    weapon_set: int = 1
    least_rank: Rank = "E"
    potions: int = 0
    xp: int = 0
    spirit: Bond | None = None

    # Cleared as its turn starts.
    moved: bool = False
    walked: int = 0
    acted: bool = False
    """It may still walk, and nothing else."""
    finished: bool = False
    defending: bool = False
    attacks: list[str] = field(default_factory=list)
    undo: tuple[Tile, int] | None = None
    """Its tile, and the tiles that it had walked, before a move that can be taken back."""
    turn_marks: dict[str, int] = field(default_factory=dict)

    def __str__(self) -> str:
        return self.name

    @property
    def called(self) -> str:
        return f"{self.name} {self.id}"

    @property
    def hero_class(self) -> HeroClass:
        return self.tables.roster[self.name]

    @property
    def monster_type(self) -> MonsterType | None:
        kind = None if self.role in ("hero", "clone") else self.tables.kinds[self.name]
        return self.tables.monsters.types[kind.type] if isinstance(kind, Kind) else None

    @property
    def is_commanded(self) -> bool:
        return self.role in ("hero", "pet")

    @property
    def is_spent(self) -> bool:
        """A stun stops a unit at once, even in the middle of its own turn."""
        return self.finished or self.has("stunned")

    @property
    def is_enraged(self) -> bool:
        return self.size == "boss" and self.is_below(self.tables.rules.damage.enraged_below)

    @property
    def bar(self) -> list[Skill]:
        tables = self.tables
        if self.role == "clone":
            return []
        innate = self.hero_class.innate if self.role == "hero" else []
        granted = [tables.traits[name].grants for name in sorted(self.statuses)] if self.statuses else ()
        names = (*self.skills, self.ultimate, tables.rules.strike.name, *innate, *granted)
        return list(map(tables.skills.__getitem__, filter(None, names)))

    @property
    def ability(self) -> Skill | None:
        if self.role != "hero":
            return None
        if self.ascension:
            return self.ascension.ability
        return max(self.hero_class.abilities, key=lambda stage: (stage.level <= self.level, stage.level))

    def is_below(self, share: float) -> bool:
        return self.hp < self.max_hp * share

    def has(self, flag: Flag) -> bool:
        return not self.tables.flagged[flag].isdisjoint(self.statuses) if self.statuses else False

    def skill_level(self, skill: Skill) -> int:
        uses = self.uses.get(skill.name, 0)
        return 1 + sum(map(uses.__ge__, self.tables.rules.levels.skill_levels_at)) if uses else 1

    def is_near(self, other: "Unit", radius: int) -> bool:
        return distance(self.tile, other.tile) <= radius

    def is_ally_near(self, other: "Unit", radius: int) -> bool:
        """True of the unit itself, too."""
        return other.side is self.side and self.is_near(other, radius)


def near(units: list[Unit], tile: Tile, radius: int) -> list[Unit]:
    x, y = tile
    return [unit for unit in units if abs(unit.tile[0] - x) + abs(unit.tile[1] - y) <= radius]
