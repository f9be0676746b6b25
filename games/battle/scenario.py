"""A battle as a person writes it: a map, and only the values that differ from a fresh unit's."""

import re
from typing import Any

from pydantic import ConfigDict, Field

from tactics.domain.battle.board import Board
from tactics.domain.battle.content.validation import check_item
from tactics.domain.battle.generation.items import flat_numbers, set_of
from tactics.domain.battle.generation.units import new_clone, new_hero, new_monster, new_summon
from tactics.domain.battle.grid import Tile
from tactics.domain.battle.interface.position_model import (
    FIRST_ALIAS,
    BattlePosition,
    ChoiceModel,
    FieldModel,
    KegModel,
    Level,
    PlacedModel,
    TileField,
    UnitId,
)
from tactics.domain.battle.state import Battle
from tactics.domain.battle.tables.all_tables import Tables
from tactics.domain.battle.tables.enums import Element, Role, Slot
from tactics.domain.battle.tables.field_types import Count, Id, Positive
from tactics.domain.battle.tables.gear import Item
from tactics.domain.battle.units import Side, Unit
from tactics.domain.canonical_json import plain
from tactics.domain.errors import one_of, quoted
from tactics.game import BadInput, Context, Json, Model, Revision, parse
from tactics.projections.battle.fog import Fog
from tactics.projections.battle.unit_view import item_json, unit_view

_LETTERS = "gbrfhtTwm"
_COPIED = {"fields", "traps", "kegs", "turn", "floor", "throne", "level_cap", "choices"}
"""The keys that a scenario and a position share."""


class ScenarioUnit(Model):
    """Any other key of a unit in a view overrides that value."""

    model_config = ConfigDict(extra="allow")

    id: UnitId | None = None
    hero: str | None = None
    monster: str | None = None
    role: Role | None = None
    """For a summon, which needs an `owner` too."""
    owner: str | None = None
    side: str | None = None
    at: TileField | None = None
    """For a unit that is not drawn on the map."""
    fallen: bool = False
    level: Level = 1
    ascension: str | None = None
    element: Element | None = None
    gear: dict[Slot, str | Json] = Field(default_factory=dict)
    """A legendary's name, or an item."""
    bonuses: dict[Id, Count] = Field(default_factory=dict)
    powers: list[Id] = Field(default_factory=list)
    """With `bonuses`, a short way to write a charm."""
    statuses: dict[Id, Positive | Json] = Field(default_factory=dict)
    """A count, or a table whose `source` is a unit's label."""
    without: list[str] = Field(default_factory=list)
    """Keys to be null, which TOML can't write."""


class Scenario(Model):
    map: str
    """A line a row: letters, or with blanks between them also `.`, heights, `LABEL` and `LABEL:letter`."""
    units: dict[str, ScenarioUnit]
    """By label. Ids follow this order from 1, and summons' from 17."""
    bags: dict[str, list[str | Json]] = Field(default_factory=dict)
    fields: list[FieldModel] = Field(default_factory=list)
    traps: list[PlacedModel] = Field(default_factory=list)
    kegs: list[KegModel] = Field(default_factory=list)
    turn: Positive = 1
    go: str | None = None
    floor: Count = 0
    throne: TileField | None = None
    level_cap: Level | None = None
    choices: list[ChoiceModel] = Field(default_factory=list)
    next_id: UnitId | None = None
    aliases: dict[str, dict[str, int]] | None = None


def to_position(tables: Tables, spec: Scenario, names: tuple[str, str], sight: int | None) -> Json:
    rows, tiles = _read_map(spec)
    first, second = (Side(name, is_player=True) for name in names)
    # This battle is only written out as a position, so it asks for no mend.
    battle = Battle(
        tables, Revision.latest(()), Board(tables.rules, rows), Context.without_dice(), (first, second)
    )
    units: dict[str, Unit] = {}
    counted = 0
    for label, each in sorted(spec.units.items(), key=lambda entry: entry[1].owner is not None):
        unit = units[label] = _new_unit(battle, label, each, units, spec.floor)
        if unit.role in ("hero", "monster"):
            unit.id = counted = counted + 1
        if not ((tile := tiles.get(label) or each.at) or each.fallen):
            raise BadInput(f"units.{label} is not on the map. Draw it there, or give it `at` or `fallen`.")
        if label in tiles and each.at:
            raise BadInput(f"units.{label} is drawn on the map, so it takes no `at`.")
        unit.tile = tile or (0, 0)
    _check_on_map(spec, battle.board)
    summons = [unit for unit in units.values() if not unit.id]
    for number, unit in enumerate(summons, max(FIRST_ALIAS, counted + 1)):
        unit.id = number
    for label, each in spec.units.items():
        units[label].id = each.id or units[label].id
    written = {label: _unit_json(units, label, each) for label, each in spec.units.items()}
    standing = [unit for label, unit in written.items() if not spec.units[label].fallen]
    bags = {one_of("side", side, names): bag for side, bag in spec.bags.items()}
    position = Fog(battle, None).position() | spec.model_dump(include=_COPIED)
    position |= spec.model_dump(include={"next_id", "aliases"}, exclude_none=True)
    position |= {"sight": sight, "go": one_of("side", spec.go or names[0], names)}
    position["order"] = [unit["id"] for unit in standing]
    position["units"] = {str(unit["id"]): unit for unit in standing}
    for side in position["sides"]:
        name = side["name"]
        side["fallen"] = [unit for unit in written.values() if unit not in standing and unit["side"] == name]
        side["bag"] = [item_json(_item(tables, "bags", it, None, spec.floor)) for it in bags.get(name, [])]
    try:
        logged: Json = plain(position)
    except TypeError:
        parse(BattlePosition, position, "position")  # names the key, if it can
        raise BadInput("position: a number is too large.") from None
    return logged


def _check_on_map(spec: Scenario, board: Board) -> None:
    tiles = [(key, each.tile) for key in ("fields", "traps", "kegs") for each in getattr(spec, key)]
    tiles += [(f"units.{label}.at", each.at) for label, each in spec.units.items()]
    for where, tile in (*tiles, ("throne", spec.throne)):
        if tile and tile not in board.tiles:
            raise BadInput(f"{where}: ({tile[0]},{tile[1]}) is off the map.")


def _read_map(spec: Scenario) -> tuple[list[str], dict[str, Tile]]:
    lines = [line.split() for line in spec.map.splitlines() if line.strip()]
    tiles: dict[str, Tile] = {}
    rows = []
    for y, cells in enumerate(lines):
        row = ""
        for x, cell in enumerate(
            list(cells[0]) if len(cells) == 1 and cells[0].split(":")[0] not in spec.units else cells
        ):
            label, _, ground = cell.partition(":")
            if label not in spec.units:
                ground = cell
            elif tiles.setdefault(label, (x, y)) != (x, y):
                raise BadInput(f"map: {label} stands on two tiles.")
            if re.fullmatch(r"-?\d", ground):  # a height, with no letter
                ground = "w" if int(ground) < 0 else "g"
            if len(ground) > 1 or ground not in _LETTERS + ".":
                raise BadInput(
                    f"map: expected a unit's label or one of {_LETTERS} at ({x},{y}), found {quoted(cell)}."
                )
            row += ground.strip(".") or "g"
        rows.append(row)
    if len(set(map(len, rows))) != 1:
        raise BadInput("map: expected rows of one length.")
    return rows, tiles


def _new_unit(battle: Battle, label: str, spec: ScenarioUnit, earlier: dict[str, Unit], floor: int) -> Unit:
    tables, sides = battle.tables, {side.name: side for side in battle.sides}
    side = sides[one_of("side", spec.side, sides)] if spec.side else battle.sides[spec.hero is None]
    if spec.role not in (None, "hero", "monster"):
        owner = earlier[one_of(f"owner for {label} named", spec.owner, earlier)]
        if spec.role == "clone":
            return new_clone(owner, owner.max_hp)
        summon = new_summon(
            owner, spec.role, one_of("monster", spec.monster, tables.raise_skills), spec.element
        )
        summon.finished = False
        return summon
    if bool(spec.hero) == bool(spec.monster):
        raise BadInput(f"units.{label}: expected either hero or monster.")
    if spec.monster:
        return new_monster(
            tables, side, one_of("monster", spec.monster, tables.kinds), spec.level, spec.element
        )
    name = one_of("class", spec.hero, tables.roster)
    ascensions = tables.roster[name].ascension_named
    ascension = ascensions[one_of("ascension", spec.ascension, ascensions)] if spec.ascension else None
    given = dict(spec.gear)
    if spec.bonuses or spec.powers:
        if "charm" in given:
            raise BadInput(f"units.{label}: bonuses and powers are worn as a charm, and it has one already.")
        given["charm"] = {"bonuses": spec.bonuses, "powers": spec.powers}
    gear = {slot: _item(tables, f"units.{label}.{slot}", each, slot, floor) for slot, each in given.items()}
    return new_hero(tables, side, name, spec.level, ascension, gear)


def _item(tables: Tables, where: str, spec: str | Json, slot: str | None, floor: int) -> Item:
    if isinstance(spec, str):
        legendaries = {item.name: item for item in tables.gear.legendaries}
        item = legendaries[one_of("legendary", spec, legendaries)]
        item = item.model_copy(update=flat_numbers(tables, item, floor))
    else:
        piece = "weapon" if "weapon" in spec else spec.get("piece", (slot or "charm").rstrip("123"))
        item = parse(
            Item, {"name": str(spec.get("weapon", piece)).capitalize(), "piece": piece} | spec, where
        )
    try:
        check_item(tables, where, item)
    except ValueError as fault:
        raise BadInput(str(fault)) from None
    return item.model_copy(update={"set": item.set or set_of(tables, item)})


def _unit_json(units: dict[str, Unit], label: str, spec: ScenarioUnit) -> Json:
    def id_of(other: Any) -> int | None:
        return other and units[one_of("unit", other, units)].id

    overrides = dict(spec.model_extra or {})
    unit: Json = plain(unit_view(units[label])) | {"owner": id_of(spec.owner)}
    if "element" in spec.model_fields_set:
        unit["element"] = spec.element
    if spec.hero and isinstance(skills := overrides.get("skills", []), list):
        brought = [*skills, overrides.get("ultimate")]
        unit["known"] += [name for name in brought if name and name not in unit["known"]]
    for name, status in spec.statuses.items():
        table = {"count": status} if isinstance(status, int) else status
        unit["statuses"][name] = table | {"source": id_of(table.get("source"))}
    if spec.fallen:
        unit |= {"hp": 0, "marks": {"slain": 1}}
    elif "max_hp" in overrides:
        unit["hp"] = overrides["max_hp"]
    return unit | overrides | dict.fromkeys(spec.without)
