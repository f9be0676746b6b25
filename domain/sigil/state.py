"""The changing state of a match, and the plain questions that rules ask of it."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from tactics.domain.context import Context
from tactics.domain.result import Result
from tactics.domain.sigil.board import Direction, Tile, adjacency
from tactics.domain.sigil.options import Options
from tactics.domain.sigil.tables import Hero, Side, Tables

SIDES: tuple[Side, Side] = ("a", "b")
OTHER: dict[Side, Side] = {"a": "b", "b": "a"}
FORWARD: dict[Side, Direction] = {"a": "north", "b": "south"}

Moment = TypeVar("Moment")


@dataclass(slots=True, eq=False)
class Unit:
    id: str
    """Its side and slot, such as `a1`."""
    side: Side
    name: str
    hero: Hero
    tile: Tile
    """Where it stands, or where it fell."""
    facing: Direction
    hp: int
    primed: bool = False
    acted: bool = False

    @property
    def missing_hp(self) -> int:
        return self.hero.max_hp - self.hp

    def __str__(self) -> str:
        return f"{self.name} {self.id}"

    def copy(self) -> "Unit":
        return Unit(
            self.id, self.side, self.name, self.hero, self.tile, self.facing, self.hp, self.primed, self.acted
        )


class Stance(NamedTuple):
    """The state that an undo restores."""

    tile: Tile
    facing: Direction
    primed: bool


@dataclass(slots=True)
class Turn:
    unit: Unit
    move_spent: bool = False
    action_spent: bool = False
    undos: int = 0
    before_move: Stance | None = None
    stepper: Unit | None = None
    """The owner whose assist steps are pending."""
    steps: int = 0

    @property
    def is_spent(self) -> bool:
        """Such a turn ends by itself."""
        return self.move_spent and self.action_spent and not self.stepper

    def copy(self, units: dict[str, Unit]) -> "Turn":
        """The same turn among copies of the units."""
        unit, stepper = units[self.unit.id], self.stepper and units[self.stepper.id]
        return Turn(
            unit, self.move_spent, self.action_spent, self.undos, self.before_move, stepper, self.steps
        )


@dataclass(slots=True)
class SideState:
    """One side's heroes and cards. In a state rebuilt from a view, cards that can't be seen are absent."""

    team: list[str] = field(default_factory=list)
    hand: list[str] = field(default_factory=list)
    deck: list[str] = field(default_factory=list)
    living: list[Unit] = field(default_factory=list)
    """In slot order."""

    def copy(self, units: dict[str, Unit]) -> "SideState":
        return SideState(self.team[:], self.hand[:], self.deck[:], [units[unit.id] for unit in self.living])


class State:
    def __init__(self, tables: Tables, options: Options, context: Context) -> None:
        self.tables = tables
        self.options = options
        self.context = context
        self.adjacent = adjacency(tables.rules.rows, tables.rules.columns)
        self.sides = {side: SideState() for side in SIDES}
        self.units: dict[str, Unit] = {}
        self.occupant: dict[Tile, Unit] = {}
        self.listeners: Mapping[type, Sequence[tuple[Callable[[State, Unit, Any], None], str]]] = {}
        """By moment, each passive with its hero's id. Copies of the state share it."""
        self.round = 0
        """0 during the draft."""
        self.opener: Side | None = None
        self.go: Side = tables.rules.draft[0]
        self.turn: Turn | None = None
        self.result: Result | None = None

    def copy(self, context: Context) -> "State":
        """Shares nothing that play changes."""
        twin = State.__new__(State)
        twin.tables, twin.options, twin.context = self.tables, self.options, context
        twin.adjacent, twin.listeners = self.adjacent, self.listeners
        twin.round, twin.opener, twin.go, twin.result = self.round, self.opener, self.go, self.result
        twin.units = units = {name: unit.copy() for name, unit in self.units.items()}
        twin.occupant = {tile: units[unit.id] for tile, unit in self.occupant.items()}
        twin.sides = {side: camp.copy(units) for side, camp in self.sides.items()}
        twin.turn = self.turn and self.turn.copy(units)
        return twin

    def emit(self, kind: str, /, **details: object) -> None:
        self.context.add({"fact": kind, **details})

    def announce(self, moment: Moment) -> Moment:
        """Lets the passives of living heroes act on a moment, or amend it."""
        for passive, name in self.listeners.get(type(moment), ()):
            hero = self.units[name]
            if not hero.hp:
                continue
            before = None if self.context.notes is None else copy(moment)
            passive(self, hero, moment)
            if before:
                self._note_amendments(hero, before, moment)
        return moment

    def _note_amendments(self, hero: Unit, before: Any, after: Any) -> None:
        for key in before.__slots__:
            if (was := getattr(before, key)) != (now := getattr(after, key)):
                text = f"{hero.hero.passive} of {hero} changes {key} from {was} to {now}."
                latest = (self.context.notes or [])[-1:]  # a cast is announced as checked, and as played
                if latest != [{"note": "reason", "text": text}]:
                    self.context.note("reason", text=text)

    def allies(self, unit: Unit) -> list[Unit]:
        return self.sides[unit.side].living

    def enemies(self, unit: Unit) -> list[Unit]:
        return self.sides[OTHER[unit.side]].living

    def waiting(self, side: Side) -> list[Unit]:
        return [unit for unit in self.sides[side].living if not unit.acted]

    def is_empty(self, tile: Tile) -> bool:
        return tile in self.adjacent and tile not in self.occupant

    def empty_beside(self, tile: Tile) -> list[Tile]:
        return [near for near in self.adjacent[tile] if near not in self.occupant]

    def enemies_beside(self, tile: Tile, side: Side) -> list[Unit]:
        """The enemies of `side` adjacent to a tile, in compass order."""
        return [
            unit for near in self.adjacent[tile] if (unit := self.occupant.get(near)) and unit.side != side
        ]

    def walks(self, unit: Unit) -> list[Tile]:
        """Where a move can take `unit`: shorter paths first, then compass order step by step."""
        found: list[Tile] = []
        edge = [unit.tile]
        for _ in range(unit.hero.move):
            reached = len(found)
            for tile in edge:
                found += [near for near in self.empty_beside(tile) if near not in found]
            edge = found[reached:]
        return found
