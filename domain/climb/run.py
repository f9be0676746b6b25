"""The state of a climb: what lasts from battle to battle."""

from dataclasses import dataclass, field
from typing import Literal

from tactics.domain.battle.grid import Tile
from tactics.domain.battle.state import Battle
from tactics.domain.battle.tables.all_tables import Tables
from tactics.domain.battle.tables.gear import Item
from tactics.domain.battle.tables.tower import Chest
from tactics.domain.battle.units import Unit
from tactics.domain.canonical_json import Json
from tactics.domain.context import Context
from tactics.domain.dice import Pcg32
from tactics.domain.rules_revisions import Revision

PLAYER, MONSTERS = SIDES = ("player", "monsters")

Phase = Literal["prepare", "battle", "won", "lost", "shop"]


@dataclass(slots=True)
class Floor:
    """What a run keeps about a floor between visits."""

    level: int
    biome: str
    chests: list[Chest] = field(default_factory=list)
    opened: list[Chest] = field(default_factory=list)
    cleared: bool = False
    legendary_given: bool = False
    stock: list[Item] | None = None
    shown: Json | None = field(default=None, repr=False, compare=False)
    """A cache for views while the run is on other floors, since only a visit changes a floor."""


@dataclass(slots=True)
class Haul:
    """What the current battle has earned, for its summary."""

    gold: int = 0
    items: list[str] = field(default_factory=list)
    before: dict[str, tuple[int, int]] = field(default_factory=dict)
    """Each fighter's level and XP as it began."""


class Run:
    """A practice fight is a run of one battle, with no roster or tower around it."""

    battle: Battle
    """There is always one: being prepared, being fought, or just over."""

    def __init__(self, tables: Tables, revision: Revision, context: Context, *, practice: bool) -> None:
        self.tables = tables
        self.revision = revision
        self.tower = tables.tower
        self.context = context
        self.practice = practice
        self.seed = b""
        self.phase: Phase = "prepare"
        self.floor = self.highest = 1
        self.gold = 0
        self.roster: dict[str, Unit] = {}
        """By class, in roster order."""
        self.team: list[str] = []
        self.team_is_chosen = False
        """Until the player chooses one, the team is the reference team."""
        self.floors: dict[int, Floor] = {}
        self.chests: dict[Tile, Chest] = {}
        self.last_shop = 0
        self.may_reenter_shop = False
        """From leaving this floor's shop until its battle begins."""
        self.combining_key = b""
        """In the shop, the key of the next combination's dice. Views show it, so that it can be previewed."""
        self.ascended: list[str] = []
        """Who has changed ascension on this floor."""
        self.weapons_carried: dict[str, int] = {}
        """By class, the most weapons that a hero has had on, for those that have since taken gear off."""
        self.combined = 0
        self.tries = 0
        self.haul = Haul()
        self.summary: Json | None = None

    @property
    def is_begun(self) -> bool:
        """The first floor is drawn only once the seat has joined."""
        return hasattr(self, "battle")

    @property
    def slots(self) -> int:
        earned = sum(self.highest >= floor for floor in self.tower.more_slots_at)
        return min(len(self.roster), self.tower.slots + earned)

    @property
    def reference_team(self) -> list[Unit]:
        """The roster's highest-level heroes. Floors and shop stock are scaled to them, whoever fights."""
        return sorted(self.roster.values(), key=lambda hero: -hero.level)[: self.slots]

    @property
    def fighters(self) -> list[Unit]:
        """The heroes of the battle at hand, fallen or not, in team order."""
        if self.practice:
            heroes = (unit for unit in self.battle.everyone.values() if unit.role == "hero")
            return sorted(heroes, key=lambda hero: hero.id)
        return [self.roster[name] for name in self.team]

    @property
    def bag(self) -> list[Item]:
        return self.battle.sides[0].bag

    def dice(self, *purpose: object) -> Pcg32:
        """Dice derived from the run's seed, so that a load changes no floor and no stock."""
        return Pcg32.keyed(self.seed, purpose)
