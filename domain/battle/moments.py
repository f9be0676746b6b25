"""The moments that traits can subscribe to, the data of each, and the order of their handlers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal

from tactics.domain.battle.grid import Tile, distance
from tactics.domain.battle.hooks import Moment, MomentData
from tactics.domain.battle.tables.field_types import Numbers
from tactics.domain.battle.tables.skills import Skill
from tactics.domain.battle.traced_calculation import Calculation
from tactics.domain.battle.units import Status, Unit
from tactics.domain.errors import Refusal

Picked = Unit | Tile
How = Literal["skill", "extra", "echo", "counter", "riposte", "reaction", "passed_on"]


@dataclass(slots=True)
class WithSkill(MomentData):
    skill: Skill

    @property
    def keywords(self) -> Mapping[str, Numbers]:
        return self.skill.keywords


@dataclass(slots=True)
class Use(WithSkill):
    """One use of a skill or an ability. `target` is the first unit picked, or else the user."""

    chosen: Skill
    """What the user chose from its bar, which differs from `skill` in an echo."""
    picks: list[Picked]
    power: float
    centre: Tile
    """The tile that the target stood on, or the last tile picked."""
    area: int
    hits: int
    share: float = 1
    later_share: float = 1
    later_sure: bool = False
    """With `later_share`, for the hits on the target after the first."""
    others: list[Unit] = field(default_factory=list)
    """Targets beside the one picked."""
    ring: float = 0
    """The share of one more hit on each enemy just outside the area."""
    whole_side: bool = False
    landed: list["Hit"] = field(default_factory=list)
    counter: "Hit | None" = None
    kills: int = 0
    restored: int = 0
    cooldown: int = 0
    finishes: bool = True
    marks: set[str] = field(default_factory=set)
    """What a trait notes early in the use, to act on later."""


@dataclass(slots=True)
class Hit(WithSkill):
    """One hit, from its calculation to its consequences."""

    use: Use | None = None
    how: How = "skill"
    power: float = 1
    share: float = 1
    sure: bool = False
    fixed: int | None = None
    """A set amount, which skips the formula and carries no statuses or added damage."""
    meant_for: Unit | None = None

    magic: bool = False
    height: int = 0
    """1 from a hill onto lower ground, and -1 the other way."""
    charge_scale: float = 1
    voided_by: str | None = None
    calculation: Calculation = field(init=False)
    """Whichever of the tallies below is being worked out."""
    chance: Calculation = field(init=False)
    attack: Calculation = field(init=False)
    defense: Calculation = field(init=False)
    matchup: Calculation = field(init=False)
    taken: Calculation = field(init=False)
    crit_chance: Calculation = field(init=False)
    crit_factor: Calculation = field(init=False)

    damage: int = 0
    crit: bool = False
    loss: int = 0
    """What is about to come off the target's HP."""
    spared_by: Unit | None = None
    passes_to: Unit | None = None
    gives: dict[str, Status] = field(default_factory=dict)

    @property
    def strikes_back(self) -> bool:
        return self.how in ("counter", "riposte", "passed_on")

    @property
    def hostile(self) -> bool:
        return self.actor.side is not self.target.side

    @property
    def distance(self) -> int:
        return distance(self.actor.tile, self.target.tile)

    def times(self, factor: float, group: object = None) -> None:
        self.calculation.times(self.source, factor, group)

    def plus(self, amount: float) -> None:
        self.calculation.plus(self.source, amount)

    def becomes(self, value: float) -> None:
        self.calculation.becomes(self.source, value)

    def give(self, status: str, count: int, **numbers: float) -> None:
        if count and (earlier := self.gives.get(status)):
            self.gives[status] = Status(max(count, earlier.count), earlier.numbers | numbers, earlier.source)
        elif count:
            self.gives[status] = Status(count, numbers)


@dataclass(slots=True)
class Amount(MomentData):
    value: float


@dataclass(slots=True)
class Reaching(WithSkill):
    most: int


@dataclass(slots=True)
class Barring(WithSkill):
    refusal: Refusal | None = None


@dataclass(slots=True)
class Forcing(MomentData):
    """Whom `actor` must go for."""

    forced: list[Unit] = field(default_factory=list)
    binds: Literal["always", "when_able", "monsters"] = "monsters"


@dataclass(slots=True)
class Healing(MomentData):
    """A heal skill's amount, as it is worked out."""

    gear: float = 0
    passive: float = 1
    whole: float = 1


@dataclass(slots=True)
class Mended(MomentData):
    """A heal skill has reached `target`."""

    amount: float
    overflow: int


@dataclass(slots=True)
class Afflicting(MomentData):
    """`actor` is about to give `target` a status."""

    name: str
    status: Status
    hostile: bool
    from_hit: bool
    copied: bool
    resisted: bool = False


@dataclass(slots=True)
class Afflicted(MomentData):
    landed: dict[str, Status]


@dataclass(slots=True)
class Death(MomentData):
    """`actor` is the killer, or the victim where there is none."""

    hit: Hit | None


@dataclass(slots=True)
class Arrival(MomentData):
    tiles: int


class Attack(IntEnum):
    """The steps of the attack total. Within a step, handlers add 1, 2 and so on."""

    RANK = 100
    ENRAGED = 200
    SKILL_LEVEL = 300
    PASSIVE = 310
    AURA = 320
    GEAR = 330
    STATUS = 400
    ABILITY = 500
    TARGET = 600
    CHARGE = 700
    STANCE = 800
    LEGENDARY = 900
    HEIGHT = 1000


class Defense(IntEnum):
    PASSIVE = 10
    BROKEN = 20
    IGNORED = 30
    MAGIC = 40
    IVY = 50
    ABILITY = 60
    AURA = 70


class Taken(IntEnum):
    GUARD = 10
    STANCE = 20
    LEGENDARY = 30
    ABILITY = 40
    GEAR = 50
    AURA = 60


class GoingOn(IntEnum):
    """The order of traits that let a unit go on after using a skill. The most generous is first."""

    AGAIN = 10
    ATTACK = 20
    WALK = 30


# Choosing
STRIDE = Moment[Amount]()
REACHING = Moment[Reaching]()
BARRING = Moment[Barring]()
FORCING = Moment[Forcing]()
ARRIVED = Moment[Arrival]()

# A skill's use
USING = Moment[Use]()
SHAPING = Moment[Use]()
"""The strike is about to begin, after any jump."""
TARGETS_STRUCK = Moment[Use]()
ALL_STRUCK = Moment[Use]()
COOLING = Moment[Use]()
GOING_ON = Moment[Use]()
USED = Moment[Use]()
HEALING = Moment[Healing]()
MENDED = Moment[Mended]()

# Calculating a hit. These handlers change nothing but the hit, which may yet miss.
REDIRECTING = Moment[Hit]()
CHANCE = Moment[Hit]()
ATTACK = Moment[Hit]()
DEFENSE = Moment[Hit]()
MATCHUP = Moment[Hit]()
TAKEN = Moment[Hit]()
CRIT_CHANCE = Moment[Hit]()
CRIT_FACTOR = Moment[Hit]()
VOIDING = Moment[Hit]()

# A hit's consequences, in order.
MISSED = Moment[Hit]()
SHARING = Moment[Hit]()
FATAL = Moment[Hit]()
ADDING = Moment[Hit]()
WOUNDED = Moment[Hit]()
GIVING = Moment[Hit]()
LANDED = Moment[Hit]()
STRIKING_BACK = Moment[Hit]()

# Life and death
RECOVERING = Moment[Amount]()
AFFLICTING = Moment[Afflicting]()
AFFLICTED = Moment[Afflicted]()
ENDING = Moment[Afflicted]()
"""The one status in `landed` is ending."""
FALLING = Moment[Death]()
"""The last chance for a unit at 0 HP."""
FELL = Moment[Death]()
KILLED = Moment[Death]()
"""Follows `FELL` when an enemy did it."""

# Turns, announced for each unit of the side
TURN_START = Moment[MomentData]()
RESTING = Moment[MomentData]()
"""Follows `TURN_START` for a unit still above 0 HP."""
TURN_END = Moment[MomentData]()
ACTION_END = Moment[MomentData]()
"""Announced once, for auras."""
