"""The one model of a battle's position. It describes views, and scenarios and saves load through it."""

from typing import Annotated, Literal

from pydantic import Field, field_validator

from tactics.domain.base_model import Model, pair
from tactics.domain.battle.board import Board
from tactics.domain.battle.content.validation import check_item, check_known, check_numbers, check_statuses
from tactics.domain.battle.grid import Tile, written
from tactics.domain.battle.mechanics.hero_stats import gather_traits, slots_for
from tactics.domain.battle.state import MAX_PLACED, MAX_UNITS, Battle, Choice, Keg, Placed
from tactics.domain.battle.state import Field as GroundField
from tactics.domain.battle.tables.all_tables import Tables
from tactics.domain.battle.tables.enums import Element, Rank, Role, Size, Slot, Travel
from tactics.domain.battle.tables.field_types import LONGEST_BAR, Count, Id, Number, Positive
from tactics.domain.battle.tables.gear import Item, Stat
from tactics.domain.battle.units import Bond, Side, Status, Unit
from tactics.domain.context import Context
from tactics.domain.errors import BadInput, quoted
from tactics.domain.rules_revisions import Revision

LARGEST_MAP = 64
FIRST_ALIAS = 17
"""Above the ids of two full teams."""

TileField = Annotated[Tile, pair("a tile as [x, y]")]
UnitId = Annotated[int, Field(ge=1, le=10**6)]
Level = Annotated[int, Field(ge=1, le=10**5)]
Names = Annotated[list[str], Field(max_length=300)]


class StatusModel(Model):
    count: Positive
    numbers: dict[Id, Number] = Field(default_factory=dict)
    """Those that differ from the data's."""
    source: UnitId | None = None
    """Null too when that unit is out of sight."""
    charges: Positive = 1


class BondModel(Model):
    kind: str
    element: Element | None = None


class UndoModel(Model):
    tile: TileField
    walked: Count


class UnitModel(Model):
    id: UnitId
    side: str
    role: Role
    name: str
    level: Level
    size: Size
    element: Element | None
    travel: Travel
    owner: UnitId | None
    tile: TileField
    hp: Stat
    max_hp: Annotated[int, Field(ge=1, le=10**9)]
    atk: Stat
    defense: Stat
    move: Count
    shield: Stat
    enraged: bool
    skills: Annotated[list[str], Field(max_length=LONGEST_BAR)]
    ultimate: str | None
    cooldowns: dict[str, Count]
    uses: dict[str, Stat]
    last_spell: str | None
    statuses: dict[Id, StatusModel]
    marks: dict[Id, Stat]
    ascension: str | None
    ability_cooldown: Count
    known: Names
    brought: bool
    gear: dict[Slot, Item]
    weapon_set: Literal[1, 2, 3]
    least_rank: Rank
    potions: Count
    xp: Stat
    spirit: BondModel | None
    moved: bool
    walked: Stat
    acted: bool
    finished: bool
    defending: bool
    attacks: Names
    undo: UndoModel | None
    turn_marks: dict[Id, Stat]


class PlacedModel(Model):
    side: str
    owner: UnitId | None = None
    tile: TileField


class KegModel(PlacedModel):
    skill: str


class FieldModel(PlacedModel):
    kind: str
    radius: Count = 0
    square: bool = False
    life: Positive


class ChoiceModel(Model):
    unit: UnitId
    kind: Literal["skill", "ascension", "spirit"]
    skill: str | None = None
    spirit: BondModel | None = None


class SideModel(Model):
    name: str
    fallen: Annotated[list[UnitModel], Field(max_length=MAX_UNITS)] | None
    bag: list[Item] | None
    """This and `fallen` are null for the other side under fog."""


Row = Annotated[str, Field(pattern=r"^[gbrfhtTwm]+$", max_length=LARGEST_MAP)]


class BattlePosition(Model):
    map: Annotated[list[Row], Field(min_length=1, max_length=LARGEST_MAP)]
    seen: list[str] | None
    """Row by row, `#` for a tile in sight and `.` for one in the fog. Null where all is seen."""
    sight: Positive | None
    floor: Annotated[int, Field(ge=0, le=10**5)]
    throne: TileField | None
    level_cap: Level | None
    begun: bool
    turn: Annotated[int, Field(ge=1)]
    go: str
    sides: Annotated[list[SideModel], Field(min_length=2, max_length=2)]
    order: list[UnitId]
    """The unit order, which breaks ties."""
    units: Annotated[dict[str, UnitModel], Field(max_length=MAX_UNITS)]
    """By id."""
    fields: Annotated[list[FieldModel], Field(max_length=MAX_PLACED)]
    traps: Annotated[list[PlacedModel], Field(max_length=MAX_PLACED)]
    kegs: Annotated[list[KegModel], Field(max_length=MAX_PLACED)]
    choices: list[ChoiceModel]
    next_id: UnitId | None = None
    """Never in a view, and nor is `aliases`: both would count unseen summons."""
    aliases: dict[str, dict[Annotated[str, Field(pattern=r"^\d{1,7}$")], UnitId]] | None = None
    """By side and id, what that side calls each summon that it has seen."""

    @field_validator("map")
    @classmethod
    def _is_a_rectangle(cls, rows: list[str]) -> list[str]:
        if len(set(map(len, rows))) > 1:
            raise ValueError("expected rows of one length.")
        return rows


_CONVERTED = {"side", "enraged", "statuses", "ascension", "undo", "gear", "spirit"}
_AS_GIVEN = UnitModel.model_fields.keys() - _CONVERTED


def load(
    tables: Tables,
    revision: Revision,
    board: Board,
    context: Context,
    position: BattlePosition,
    players: tuple[str, ...],
) -> Battle:
    """Raises `BadInput` for a position that the rules can't go on from."""
    first, second = (Side(side.name, side.name in players) for side in position.sides)
    battle = Battle(tables, revision, board, context, (first, second))
    try:
        _fill(battle, position)
    except ValueError as fault:
        raise BadInput(str(fault)) from None
    return battle


def number_summons(battle: Battle, aliases: dict[str, dict[str, int]] | None = None) -> None:
    """Under fog each side numbers summons as it first sees them, so that no id counts an unseen one."""
    fixed = [unit.id for unit in battle.everyone.values() if unit.role in ("hero", "monster")]
    battle.first_alias = max([FIRST_ALIAS - 1, *fixed]) + 1
    battle.next_id = max(battle.next_id, battle.first_alias)
    battle.aliases = {
        side: {int(true): alias for true, alias in (aliases or {}).get(side.name, {}).items()}
        for side in battle.sides
    }
    battle.unnoticed = [
        (side, unit)
        for unit in battle.units
        if unit.id >= battle.first_alias
        for side in battle.sides
        if unit.id not in battle.aliases[side]
    ]
    battle.notice()


def load_unit(tables: Tables, side: Side, model: UnitModel) -> Unit:
    where, is_hero = f"unit {model.id}", model.role == "hero"
    check_known(
        where, "name", [model.name], tables.roster if model.role in ("hero", "clone") else tables.kinds
    )
    check_known(
        where, "skill", [*model.skills, model.ultimate, model.last_spell, *model.known], tables.skills
    )
    if model.hp > model.max_hp:
        raise ValueError(f"{where}: hp: expected at most its max_hp of {model.max_hp}, found {model.hp}.")
    if not is_hero and (model.gear or model.ascension or model.weapon_set > 1):
        raise ValueError(f"{where}: only a hero has gear or an ascension.")
    # The lists and tables are copied, since a unit changes its own.
    given = {key: getattr(model, key) for key in _AS_GIVEN}
    unit = Unit(
        tables=tables, side=side, **{k: v.copy() if type(v) in (list, dict) else v for k, v in given.items()}
    )
    unit.gear, unit.undo = dict(model.gear), (model.undo.tile, model.undo.walked) if model.undo else None
    unit.spirit = _bond(tables, model.spirit)
    if model.ascension:
        check_known(where, "ascension", [model.ascension], unit.hero_class.ascension_named)
        unit.ascension = unit.hero_class.ascension_named[model.ascension]
    for slot, item in model.gear.items():
        check_item(tables, where, item)
        if slot not in slots_for(unit, item):
            raise ValueError(f"{where}: {quoted(item.name)} doesn't go in the {unit}'s {slot} slot.")
    check_statuses(tables, where, model.statuses)
    for name, status in model.statuses.items():
        check_numbers(tables, where, name, status.numbers)
        unit.statuses[name] = Status(status.count, dict(status.numbers), status.source, status.charges)
    gather_traits(unit)
    return unit


def _bond(tables: Tables, model: BondModel | None) -> Bond | None:
    check_known("spirit", "kind", [model.kind if model else None], tables.raise_skills)
    return Bond(model.kind, model.element) if model else None


def _fill(battle: Battle, position: BattlePosition) -> None:
    tables, sides = battle.tables, {side.name: side for side in battle.sides}
    on_the_ground: list[PlacedModel] = [*position.fields, *position.traps, *position.kegs]
    named = [*(unit.side for unit in position.units.values()), *(each.side for each in on_the_ground)]
    check_known("position", "side", [position.go, *named], sides)
    if sorted(map(str, position.order)) != sorted(position.units):
        raise ValueError("order: expected the id of each unit, once.")
    battle.begun = position.begun
    battle.turn, battle.go, battle.sight = position.turn, sides[position.go], position.sight
    battle.floor, battle.throne, battle.level_cap = position.floor, position.throne, position.level_cap
    for model in (position.units[str(number)] for number in position.order):
        if model.tile not in battle.board.tiles or model.tile in battle.at or model.id in battle.everyone:
            raise ValueError(f"unit {model.id}: {written(model.tile)} is taken or off the map.")
        if not model.hp:
            raise ValueError(f"unit {model.id}: a unit on the board needs HP.")
        battle.enter(load_unit(tables, sides[model.side], model), model.tile)
    for side, given in zip(battle.sides, position.sides, strict=True):
        if given.bag is None:
            battle.fogged_side = side
        side.bag = list(given.bag or [])
        side.fallen = [load_unit(tables, side, model) for model in given.fallen or []]
        for unit in side.fallen:
            if battle.everyone.setdefault(unit.id, unit) is not unit:
                raise ValueError(f"unit {unit.id}: another unit has that id.")
        for item in side.bag:
            check_item(tables, "bag", item)
    battle.next_id = max(max(battle.everyone, default=0) + 1, position.next_id or 0)
    check_known("fields", "kind", [each.kind for each in position.fields], tables.rules.fields)
    check_known("kegs", "skill", [each.skill for each in position.kegs], tables.skills)
    check_known("choices", "skill", [each.skill for each in position.choices], tables.skills)
    heroes = {unit.id for unit in battle.everyone.values() if unit.role == "hero"}
    for each in position.choices:
        if each.unit not in heroes:
            raise ValueError("choices: expected the ids of units in the battle, each a hero.")
        if each.kind != ("skill" if each.skill else "spirit" if each.spirit else "ascension"):
            raise ValueError("choices: expected a skill, a spirit or neither, to suit each one's kind.")
    for unit in battle.units:
        if unit.undo and unit.undo[0] not in battle.board.tiles:
            raise ValueError(f"unit {unit.id}: undo: {written(unit.undo[0])} is off the map.")
    battle.fields = [
        GroundField(sides[f.side], f.owner, f.tile, f.kind, f.radius, f.square, f.life)
        for f in position.fields
    ]
    battle.traps = [Placed(sides[trap.side], trap.owner, trap.tile) for trap in position.traps]
    battle.kegs = [Keg(sides[keg.side], keg.owner, keg.tile, keg.skill) for keg in position.kegs]
    battle.choices = [
        Choice(each.unit, each.kind, each.skill, _bond(tables, each.spirit)) for each in position.choices
    ]


def check_playable(battle: Battle) -> None:
    if not battle.go.is_player:
        raise BadInput("go: expected a player's side.")
    for side in battle.sides:
        if side.is_beaten:
            raise BadInput(f"Side {side.name} needs a standing {'hero' if side.is_player else 'monster'}.")
