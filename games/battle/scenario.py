"""A battle as a person writes it: a map, and only the values that differ from a fresh unit's."""

import re
from typing import Any

from pydantic import ConfigDict, Field

from tactics.domain.battle.board import Board
from tactics.domain.battle.content.validation import check_item
from tactics.domain.battle.generation.items import flat_numbers, set_of
from tactics.domain.battle.generation.units import new_clone, new_hero, new_monster, new_summon
from tactics.domain.battle.grid import Tile
from tactics.domain.battle.interface.position import (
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
from tactics.domain.battle.tables.book import Book
from tactics.domain.battle.tables.gear import Item
from tactics.domain.battle.tables.types import Count, Element, Id, Positive, Role, Slot
from tactics.domain.battle.units import Side, Unit
from tactics.domain.canonical_json import Json, plain
from tactics.domain.errors import BadInput, one_of, quoted
from tactics.domain.game import Context
from tactics.domain.models import Model, parse
from tactics.domain.revisions import Revision
from tactics.projections.battle.fog import Fog, item_json

_LETTERS = "gbrfhtTwm"


class UnitSketch(Model):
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


class Sketch(Model):
    map: str
    """A line a row: letters, or with blanks between them also `.`, heights, `LABEL` and `LABEL:letter`."""
    units: dict[str, UnitSketch]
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


def stage(book: Book, sketch: Sketch, names: tuple[str, str], sight: int | None) -> Json:
    rows, tiles = _read_map(sketch)
    first, second = (Side(name, is_player=True) for name in names)
    # This battle is only written out as a position, so it asks for no mend.
    battle = Battle(
        book, Revision.latest(()), Board(book.rules, rows), Context.without_dice(), (first, second)
    )
    units: dict[str, Unit] = {}
    counted = 0
    for label, each in sorted(sketch.units.items(), key=lambda entry: entry[1].owner is not None):
        unit = units[label] = _recruit(battle, label, each, units, sketch.floor)
        if unit.role in ("hero", "monster"):
            unit.id = counted = counted + 1
        if not ((tile := tiles.get(label) or each.at) or each.fallen):
            raise BadInput(f"units.{label} is not on the map. Draw it there, or give it `at` or `fallen`.")
        if label in tiles and each.at:
            raise BadInput(f"units.{label} is drawn on the map, so it takes no `at`.")
        unit.tile = tile or (0, 0)
    _check_on_map(sketch, battle.board)
    for number, label in enumerate(
        [label for label, unit in units.items() if not unit.id], max(FIRST_ALIAS, counted + 1)
    ):
        units[label].id = number
    for label, each in sketch.units.items():
        units[label].id = each.id or units[label].id
    eyes = Fog(battle, None)
    written = {label: _written(eyes, units, label, each) for label, each in sketch.units.items()}
    standing = [unit for label, unit in written.items() if not sketch.units[label].fallen]
    bags = {one_of("side", side, names): bag for side, bag in sketch.bags.items()}
    return _as_logged(
        eyes.position()
        | sketch.model_dump(
            include={"fields", "traps", "kegs", "turn", "floor", "throne", "level_cap", "choices"}
        )
        | sketch.model_dump(include={"next_id", "aliases"}, exclude_none=True)
        | {
            "sight": sight,
            "go": one_of("side", sketch.go or names[0], names),
            "order": [unit["id"] for unit in standing],
            "units": {str(unit["id"]): unit for unit in standing},
            "sides": [
                {
                    "name": name,
                    "fallen": [
                        unit for unit in written.values() if unit not in standing and unit["side"] == name
                    ],
                    "bag": [
                        item_json(_item(book, "bags", each, None, sketch.floor))
                        for each in bags.get(name, [])
                    ],
                }
                for name in names
            ],
        }
    )


def _as_logged(position: Json) -> Json:
    try:
        logged: Json = plain(position)
    except TypeError:
        parse(BattlePosition, position, "position")  # names the key, if it can
        raise BadInput("position: a number is too large.") from None
    return logged


def _check_on_map(sketch: Sketch, board: Board) -> None:
    tiles = [(key, each.tile) for key in ("fields", "traps", "kegs") for each in getattr(sketch, key)]
    tiles += [(f"units.{label}.at", each.at) for label, each in sketch.units.items()]
    for where, tile in (*tiles, ("throne", sketch.throne)):
        if tile and tile not in board.ground:
            raise BadInput(f"{where}: ({tile[0]},{tile[1]}) is off the map.")


def _read_map(sketch: Sketch) -> tuple[list[str], dict[str, Tile]]:
    lines = [line.split() for line in sketch.map.splitlines() if line.strip()]
    tiles: dict[str, Tile] = {}
    rows = []
    for y, cells in enumerate(lines):
        row = ""
        for x, cell in enumerate(
            list(cells[0]) if len(cells) == 1 and cells[0].split(":")[0] not in sketch.units else cells
        ):
            label, _, ground = cell.partition(":")
            if label not in sketch.units:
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


def _recruit(battle: Battle, label: str, sketch: UnitSketch, earlier: dict[str, Unit], floor: int) -> Unit:
    book, sides = battle.book, {side.name: side for side in battle.sides}
    side = sides[one_of("side", sketch.side, sides)] if sketch.side else battle.sides[sketch.hero is None]
    if sketch.role not in (None, "hero", "monster"):
        owner = earlier[one_of(f"owner for {label} named", sketch.owner, earlier)]
        if sketch.role == "clone":
            return new_clone(owner, owner.max_hp)
        summon = new_summon(
            owner, sketch.role, one_of("monster", sketch.monster, book.raise_skills), sketch.element
        )
        summon.finished = False
        return summon
    if bool(sketch.hero) == bool(sketch.monster):
        raise BadInput(f"units.{label}: expected either hero or monster.")
    if sketch.monster:
        return new_monster(
            book, side, one_of("monster", sketch.monster, book.kinds), sketch.level, sketch.element
        )
    name = one_of("class", sketch.hero, book.roster)
    ascensions = {each.name: each for each in book.roster[name].ascensions}
    ascension = ascensions[one_of("ascension", sketch.ascension, ascensions)] if sketch.ascension else None
    given = dict(sketch.gear)
    if sketch.bonuses or sketch.powers:
        if "charm" in given:
            raise BadInput(f"units.{label}: bonuses and powers are worn as a charm, and it has one already.")
        given["charm"] = {"bonuses": sketch.bonuses, "powers": sketch.powers}
    gear = {slot: _item(book, f"units.{label}.{slot}", each, slot, floor) for slot, each in given.items()}
    return new_hero(book, side, name, sketch.level, ascension, gear)


def _item(book: Book, where: str, sketch: str | Json, slot: str | None, floor: int) -> Item:
    if isinstance(sketch, str):
        legendaries = {item.name: item for item in book.gear.legendaries}
        item = legendaries[one_of("legendary", sketch, legendaries)]
        item = item.model_copy(update=flat_numbers(book, item, floor))
    else:
        piece = "weapon" if "weapon" in sketch else sketch.get("piece", (slot or "charm").rstrip("123"))
        item = parse(
            Item, {"name": str(sketch.get("weapon", piece)).capitalize(), "piece": piece} | sketch, where
        )
    try:
        check_item(book, where, item)
    except ValueError as fault:
        raise BadInput(str(fault)) from None
    return item.model_copy(update={"set": item.set or set_of(book, item)})


def _written(eyes: Fog, units: dict[str, Unit], label: str, sketch: UnitSketch) -> Json:
    def id_of(other: Any) -> int | None:
        return other and units[one_of("unit", other, units)].id

    overrides = dict(sketch.model_extra or {})
    unit: Json = eyes.unit(units[label]) | {"owner": id_of(sketch.owner)}
    if "element" in sketch.model_fields_set:
        unit["element"] = sketch.element
    if sketch.hero and isinstance(skills := overrides.get("skills", []), list):
        brought = [*skills, overrides.get("ultimate")]
        unit["known"] += [name for name in brought if name and name not in unit["known"]]
    for name, status in sketch.statuses.items():
        table = {"count": status} if isinstance(status, int) else status
        unit["statuses"][name] = table | {"source": id_of(table.get("source"))}
    if sketch.fallen:
        unit |= {"hp": 0, "marks": {"slain": 1}}
    elif "max_hp" in overrides:
        unit["hp"] = overrides["max_hp"]
    return unit | overrides | dict.fromkeys(sketch.without)
