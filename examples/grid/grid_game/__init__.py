"""A skirmish under fog, with the same rules as the boardgame.io game that the benchmarks run."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from tactics.game import Context, Game, Json, Model, Narrator, Refusal, Result

Small = Annotated[int, Field(ge=1, le=64)]
Coordinate = Annotated[int, Field(ge=0)]


class Rules(Model):
    size: Small
    moves: Annotated[int, Field(ge=1, le=10_000)]
    moves_a_turn: Small
    stride: Small
    range: Small
    sight: Small
    hp: Annotated[int, Field(ge=1)]
    damage: Annotated[int, Field(ge=0)]
    die: Small
    columns: Annotated[list[Coordinate], Field(min_length=2, max_length=2)]
    rows: Annotated[list[Coordinate], Field(min_length=1)]

    @model_validator(mode="after")
    def _is_playable(self) -> Self:
        if self.sight < max(self.stride, self.range):
            raise ValueError("sight must cover stride and range, or a refusal could give a unit away.")
        tiles = {(x, y) for x in self.columns for y in self.rows if max(x, y) < self.size}
        if len(tiles) < 2 * len(self.rows):
            raise ValueError("columns and rows must put each unit on a tile of its own, on the board.")
        return self


class Tables(Model):
    rules: Rules


class Move(Model):
    do: Literal["move"] = "move"
    unit: int
    x: int
    y: int


class Attack(Model):
    do: Literal["attack"] = "attack"
    unit: int
    target: int


class AskRules(Model):
    ask: Literal["rules"]


@dataclass(slots=True)
class Unit:
    id: int
    side: str
    x: int
    y: int
    hp: int

    def distance(self, x: int, y: int) -> int:
        return abs(self.x - x) + abs(self.y - y)


@dataclass(slots=True)
class State:
    units: dict[int, Unit]
    played: int = 0


class Grid(Game[State, Move | Attack]):
    """Eight units a side move and shoot under fog, eight actions a turn, until the match is drawn."""

    seats = ("0", "1")
    action_models = (Move, Attack)
    data_folder = Path(__file__).parent / "data"
    tables_model = Tables
    returns_fresh_json = True
    web_folder = Path(__file__).parent / "web"
    question_models = (AskRules,)
    static_questions = ("rules",)
    narrator = Narrator(
        {"moved": "Unit {unit} moves to {x}, {y}.", "hit": "Unit {unit} hits unit {target} for {damage}."},
        endings={"move_limit": "{outcome}, as the last action has been played."},
    )

    tables: Tables

    @cached_property
    def rules(self) -> Rules:
        return self.tables.rules

    def start(self, context: Context) -> State:
        rules = self.rules
        places = [(side, x, y) for y in rules.rows for side, x in zip(self.seats, rules.columns, strict=True)]
        return State({id: Unit(id, *place, rules.hp) for id, place in enumerate(places)})

    def to_act(self, state: State) -> list[str]:
        """A side with no unit left has no action, so the other plays its turns."""
        turn = state.played // self.rules.moves_a_turn % 2
        seat = self.seats[turn]
        for unit in state.units.values():
            if unit.side == seat and unit.hp:
                return [seat]
        return [self.seats[1 - turn]]

    def check(self, state: State, seat: str, action: Move | Attack) -> None:
        unit = state.units.get(action.unit)
        if not (unit and unit.hp and unit.side == seat):
            raise Refusal("not_your_unit", "That is not one of your living units.")
        if isinstance(action, Move):
            if not self.can_move(state, unit, action.x, action.y):
                raise Refusal("out_of_reach", "That tile is taken, too far away or off the board.")
        elif not self.can_attack(unit, state.units.get(action.target)):
            raise Refusal("no_target", "There is no such enemy in range.")

    def can_move(self, state: State, unit: Unit, x: int, y: int) -> bool:
        size = self.rules.size
        if not (0 <= x < size and 0 <= y < size and unit.distance(x, y) <= self.rules.stride):
            return False
        return not [u for u in state.units.values() if u.x == x and u.y == y and u.hp]

    def can_attack(self, unit: Unit, foe: Unit | None) -> bool:
        if not (foe and foe.hp and foe.side != unit.side):
            return False
        return unit.distance(foe.x, foe.y) <= self.rules.range

    def apply(self, state: State, seat: str, action: Move | Attack, context: Context) -> None:
        unit, rules = state.units[action.unit], self.rules
        state.played += 1
        if isinstance(action, Move):
            unit.x, unit.y = action.x, action.y
            context.add({"fact": "moved", "unit": unit.id, "x": unit.x, "y": unit.y})
        else:
            foe, damage = state.units[action.target], rules.damage + context.dice.die(rules.die, "damage")
            context.add({"fact": "hit", "unit": unit.id, "target": foe.id, "damage": damage})
            foe.hp = max(0, foe.hp - damage)

    def result(self, state: State) -> Result | None:
        return Result(None, "move_limit") if state.played >= self.rules.moves else None

    def seen(self, state: State, seat: str, units: Iterable[Unit]) -> Iterator[Unit]:
        """Those of `units` that are the seat's own, or in sight of one of its living units."""
        sight = self.rules.sight
        eyes = [(eye.x, eye.y) for eye in state.units.values() if eye.side == seat and eye.hp]
        for unit in units:
            if unit.side == seat:
                yield unit
                continue
            for x, y in eyes:
                if abs(unit.x - x) + abs(unit.y - y) <= sight:
                    yield unit
                    break

    def sees(self, state: State, seat: str, unit: Unit) -> bool:
        return unit.side == seat or any(self.seen(state, seat, [unit]))

    def view(self, state: State, seat: str) -> Json:
        seen = self.seen(state, seat, state.units.values())
        units = [{"id": u.id, "side": u.side, "x": u.x, "y": u.y, "hp": u.hp} for u in seen]
        return {"played": state.played, "units": units}

    def witness(self, state: State, seat: str, fact: Json) -> Json | None:
        return fact if self.sees(state, seat, state.units[fact["unit"]]) else None

    def legal_actions(self, position: Json, seat: str) -> list[Json]:
        state, stride = from_view(position), self.rules.stride
        own = [unit for unit in state.units.values() if unit.side == seat and unit.hp]
        attacks = [
            {"do": "attack", "unit": unit.id, "target": foe.id}
            for unit in own
            for foe in state.units.values()
            if self.can_attack(unit, foe)
        ]
        moves = [
            {"do": "move", "unit": unit.id, "x": x, "y": y}
            for unit in own
            for x in range(unit.x - stride, unit.x + stride + 1)
            for y in range(unit.y - stride, unit.y + stride + 1)
            if self.can_move(state, unit, x, y)
        ]
        return attacks + moves

    def answer(self, view: Json, question: AskRules) -> Rules:
        """The board needs the size of the map, which edited data may change."""
        return self.rules

    def checksum_values(self, state: State) -> object:
        return state.played, [(unit.x, unit.y, unit.hp) for unit in state.units.values()]

    def resample(self, view: Json, context: Context) -> State:
        seen, state = from_view(view["position"]), self.start(context)
        tiles = [(x, y) for x in range(self.rules.size) for y in range(self.rules.size)]
        hidden = [tile for tile in tiles if not self.sees(seen, view["as"], Unit(-1, "", *tile, 0))]
        for unit in (unit for unit in state.units.values() if unit.id not in seen.units):
            unit.x, unit.y = hidden.pop(context.dice.whole(len(hidden), "a hidden tile"))
            unit.hp = context.dice.die(unit.hp)
        return State(state.units | seen.units, seen.played)


def from_view(position: Json) -> State:
    return State({unit["id"]: Unit(**unit) for unit in position["units"]}, position["played"])
