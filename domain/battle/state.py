"""The changing state of one battle."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from tactics.domain.battle.board import Board
from tactics.domain.battle.grid import Tile, is_inside
from tactics.domain.battle.tables.all_tables import Tables
from tactics.domain.battle.units import Bond, Side, Unit
from tactics.domain.context import Context
from tactics.domain.errors import LimitExceeded
from tactics.domain.rules_revisions import Revision

MAX_UNITS = 200
MAX_PLACED = 999
"""The limit on each of fields, traps and kegs."""


@dataclass(slots=True, eq=False)
class Placed:
    """A trap, or the base of anything else that a side leaves on the ground."""

    side: Side
    owner: int | None
    tile: Tile


@dataclass(slots=True, eq=False)
class Keg(Placed):
    skill: str


@dataclass(slots=True, eq=False)
class Field(Placed):
    kind: str
    radius: int
    square: bool
    life: int

    def covers(self, tile: Tile) -> bool:
        return is_inside(tile, self.tile, self.radius, self.square)


@dataclass(slots=True)
class Choice:
    """Something that a player must decide before the battle goes on."""

    unit: int
    kind: Literal["skill", "ascension", "spirit"]
    skill: str | None = None
    spirit: Bond | None = None


class RunHooks(Protocol):
    """How a run that the battle is part of follows it: to give loot, open chests and add monsters."""

    def on_kill(self, killer: Unit, victim: Unit, /) -> None: ...

    def on_arrival(self, hero: Unit) -> None: ...

    def before_monsters_turn(self) -> None:
        """Called just before the monsters' turn starts."""


class Attempts(Protocol):
    """How a forecast's simulation follows the hits that are tried."""

    def calculate(self, hit: Any) -> None:
        """Called in place of `calculate_hit`."""


class Battle:
    def __init__(
        self, tables: Tables, revision: Revision, board: Board, context: Context, sides: tuple[Side, Side]
    ) -> None:
        self.tables = tables
        self.rules = tables.rules
        self.revision = revision
        self.board = board
        self.context = context
        self.sides = sides
        sides[0].foe, sides[1].foe = sides[1], sides[0]
        self.ever_held = sides[0].ever_held = sides[1].ever_held = set[str]()
        self.begun = True
        """False while a team is still being placed and equipped."""
        self.turn = 1
        self.go = sides[0]
        self.winner: Side | None = None
        """The first side if both fall at once. What that means for the match is the game's to say."""

        self.units: list[Unit] = []
        """Those standing, in unit order."""
        self.everyone: dict[int, Unit] = {}
        self.at: dict[Tile, Unit] = {}
        self.next_id = 1
        self.fields: list[Field] = []
        self.traps: list[Placed] = []
        self.kegs: list[Keg] = []
        self.choices: list[Choice] = []

        self.run_hooks: RunHooks | None = None
        self.floor = 0
        self.throne: Tile | None = None
        self.level_cap: int | None = None
        """None where nobody gains experience."""

        self.sight: int | None = None
        """None without fog."""
        self.fogged_side: Side | None = None
        """In a battle rebuilt from a seat's view under fog, the other side."""
        self.aliases: dict[Side, dict[int, int]] = {}
        """Under fog, each side's own numbers for the summons that it has seen."""
        self.first_alias = 0
        self.unnoticed: list[tuple[Side, Unit]] = []

        self.attempts: Attempts | None = None
        self.hidden_walk_matters = False
        """In a simulation, whether a rule has asked how far a unit of the fogged side has walked."""
        self.depth = 0

    def __del__(self) -> None:
        """Sides and units refer to each other. Parting them frees them now, not at a full collection."""
        for side in self.sides:
            side.units, side.fallen = [], []
            del side.foe

    # Facts and dice

    def emit(self, kind: str, /, **details: object) -> None:
        if self.unnoticed:
            self.notice()
        self.context.add({"fact": kind, **details})

    def chance(self, percent: float, label: str) -> bool:
        came = self.context.dice.roll(label) * 100 < percent
        if self.context.notes is not None:
            self.context.note("odds", place=len(self.context.dice.rolled) - 1, percent=percent, came=came)
        return came

    def side(self, seat: str) -> Side | None:
        """None for the watcher."""
        first, second = self.sides
        return first if first.name == seat else second if second.name == seat else None

    # Who stands where

    def enter(self, unit: Unit, tile: Tile) -> None:
        """Whoever arrives, or is revived, joins the end of the unit order."""
        if len(self.units) >= MAX_UNITS:
            raise LimitExceeded.of("units", MAX_UNITS)
        if not unit.id:
            unit.id, self.next_id = self.next_id, self.next_id + 1
        unit.tile, unit.standing = tile, True
        self.everyone[unit.id] = self.at[tile] = unit
        self.units.append(unit)
        unit.side.units.append(unit)
        self.ever_held.update(unit.traits)
        if unit.id >= self.first_alias:
            self.unnoticed += [(side, unit) for side in self.aliases]

    def leave(self, unit: Unit) -> None:
        unit.standing = False
        del self.at[unit.tile]
        self.units.remove(unit)
        unit.side.units.remove(unit)

    def put(self, unit: Unit, tile: Tile) -> None:
        if self.at[unit.tile] is unit:  # in a swap, its partner is there already
            del self.at[unit.tile]
        self.at[tile] = unit
        unit.tile = tile

    def standing(self, unit_id: int | None) -> Unit | None:
        unit = self.everyone.get(unit_id or 0)
        return unit if unit and unit.standing else None

    def is_open(self, unit: Unit, tile: Tile) -> bool:
        return tile not in self.at and self.board.admits(unit.travel, tile)

    def is_empty_land(self, tile: Tile) -> bool:
        return tile not in self.at and self.board.is_land(tile)

    # Fog

    def sees_tile(self, side: Side, tile: Tile) -> bool:
        if self.sight is None:
            return True
        x, y = tile
        for unit in side.units:  # spelt out, since every walk asks it of every enemy
            ux, uy = unit.tile
            if abs(ux - x) + abs(uy - y) <= self.sight:
                return True
        return False

    def sees(self, side: Side, unit: Unit) -> bool:
        return unit.side is side or self.sight is None or (unit.standing and self.sees_tile(side, unit.tile))

    def seen_foes(self, side: Side) -> list[Unit]:
        if self.sight is None:
            return list(side.foe.units)
        return [unit for unit in side.foe.units if self.sees_tile(side, unit.tile)]

    def tiles_walked(self, unit: Unit) -> int:
        """Traits ask through here, so that a forecast can tell when it must allow for a hidden walk."""
        if unit.side is self.fogged_side:
            self.hidden_walk_matters = True
        return unit.walked

    def notice(self, walker: Unit | None = None, path: Iterable[Tile] = ()) -> None:
        """Numbers the summons that a side sees for the first time, or has just seen walk by."""
        for side, unit in list(self.unnoticed):
            if self.sees(side, unit) or (unit is walker and any(self.sees_tile(side, tile) for tile in path)):
                self.aliases[side][unit.id] = self.first_alias + len(self.aliases[side])
            elif unit.standing:
                continue
            self.unnoticed.remove((side, unit))

    def known_as(self, side: Side, unit: Unit) -> int:
        return self.aliases[side].get(unit.id, unit.id) if self.aliases else unit.id

    def named(self, side: Side, number: int) -> Unit | None:
        """The standing unit that a side means by a number, if the side can see it."""
        if self.aliases and number >= self.first_alias:
            number = next((true for true, alias in self.aliases[side].items() if alias == number), 0)
        unit = self.standing(number)
        return unit if unit and self.sees(side, unit) else None
