"""A position as a person writes it: a map, and only the values that differ from a fresh unit's."""

import re

from pydantic import Field

from tactics.domain.errors import one_of, quoted
from tactics.domain.sigil.board import Direction
from tactics.domain.sigil.position_model import STATS, Cards, TurnModel, UnitId
from tactics.domain.sigil.state import FORWARD, SIDES
from tactics.domain.sigil.tables import Amount, Positive, Side, Tables
from tactics.game import BadInput, Json, Model

_CELL = re.compile(r"\.|(?P<unit>[ab][1-9])?(?P<high>\^)?")


class ScenarioUnit(Model):
    hero: str
    facing: Direction | None = None
    hp: Amount | None = None
    max_hp: Positive | None = None
    atk: Amount | None = None
    move: Amount | None = None
    range: Positive | None = None
    init: Amount | None = None
    primed: bool = False
    acted: bool = False


class Scenario(Model):
    map: str
    """A line a row. A tile is `.`, `^` for high ground, a unit such as `a1`, or `a1^`."""
    units: dict[UnitId, ScenarioUnit]
    """One that is not on the map needs `hp = 0`."""
    hands: dict[Side, Cards] = Field(default_factory=dict)
    decks: dict[Side, Cards] = Field(default_factory=dict)
    round: int = 1
    go: Side = "a"
    opener: Side | None = None
    """The side whose go it is, unless given."""
    turn: TurnModel | None = None


def to_position(tables: Tables, spec: Scenario) -> tuple[Json, Json]:
    tiles, high_ground = _read_map(tables, spec.map)
    if strangers := tiles.keys() - spec.units.keys():
        raise BadInput(f"map: {min(strangers)} has no entry under units.")
    units = {name: _unit(tables, name, unit, tiles.get(name)) for name, unit in sorted(spec.units.items())}
    position: Json = {
        "rows": tables.rules.rows,
        "columns": tables.rules.columns,
        "round": spec.round,
        "opener": spec.opener or spec.go,
        "go": spec.go,
        "turn": spec.turn and spec.turn.model_dump(mode="json"),
        "units": units,
    }
    for side in SIDES:
        hand, deck = (
            [one_of("card", card, tables.every_card) for card in cards.get(side, [])]
            for cards in (spec.hands, spec.decks)
        )
        team = [unit["hero"] for name, unit in units.items() if name[0] == side]
        position[side] = {
            "team": team,
            "hand": hand,
            "hand_size": len(hand),
            "deck": deck,
            "deck_size": len(deck),
        }
    return {"high_ground": high_ground}, position


def _read_map(tables: Tables, drawing: str) -> tuple[dict[str, list[int]], list[list[int]]]:
    grid = [line.split() for line in drawing.lower().splitlines() if line.strip()]
    if [len(row) for row in grid] != [tables.rules.columns] * tables.rules.rows:
        raise BadInput(
            f"map: expected {tables.rules.rows} rows of {tables.rules.columns} tiles, spaces between."
        )
    tiles: dict[str, list[int]] = {}
    high_ground = []
    for row, cells in enumerate(grid):
        for column, text in enumerate(cells):
            if not (cell := _CELL.fullmatch(text)):
                raise BadInput(f"map: expected ., ^, a1 or a1^ at ({row},{column}), found {quoted(text)}.")
            if cell["unit"] in tiles:
                raise BadInput(f"map: {cell['unit']} stands on two tiles.")
            if cell["unit"]:
                tiles[cell["unit"]] = [row, column]
            if cell["high"]:
                high_ground.append([row, column])
    return tiles, high_ground


def _unit(tables: Tables, name: str, spec: ScenarioUnit, tile: list[int] | None) -> Json:
    hero = one_of("hero", spec.hero, tables.heroes)
    given = spec.model_dump(exclude_none=True)
    stats = {stat: given.get(stat, getattr(tables.heroes[hero], stat)) for stat in STATS}
    fresh = {"tile": tile, "facing": FORWARD["a" if name[0] == "a" else "b"], "hp": stats["max_hp"], **stats}
    return fresh | given | {"hero": hero}
