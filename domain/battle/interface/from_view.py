"""Making a battle of what a view shows, so that the ordinary rules can list actions and answer questions.

The rules made the view, so nothing is checked, unlike in `position_model.load`. What is slow to make (the
board, the items and the handlers of their traits) is immutable and is kept. The rest is the caller's own.
"""

from functools import lru_cache

import orjson

from tactics.domain.battle.board import Board
from tactics.domain.battle.mechanics.hero_stats import gather_traits
from tactics.domain.battle.state import Battle, Choice, Field, Keg, Placed
from tactics.domain.battle.tables.all_tables import Tables
from tactics.domain.battle.tables.enums import Slot
from tactics.domain.battle.tables.field_types import as_number
from tactics.domain.battle.tables.gear import Item
from tactics.domain.battle.units import Bond, Side, Status, Unit
from tactics.domain.canonical_json import Json
from tactics.domain.context import Context
from tactics.domain.rules_revisions import Revision

_COLLECTIONS = ("skills", "cooldowns", "uses", "known", "attacks", "marks", "turn_marks")

SpareUnits = dict[int, tuple[Unit, Json]]
"""By id, the units of a battle that is no longer needed, and what each was made from."""


def spare_units(battle: Battle, shown: Json) -> SpareUnits:
    """`battle` was made from `shown`."""
    fallen = [unit for side in shown["sides"] for unit in side["fallen"] or ()]
    return {each["id"]: (battle.everyone[each["id"]], each) for each in (*shown["units"].values(), *fallen)}


def battle_from_view(
    tables: Tables, revision: Revision, board: Board, shown: Json, players: tuple[str, ...], spare: SpareUnits
) -> Battle:
    """An action changes few units, so most can come from `spare`."""

    def unit_of(side: Side, each: Json) -> Unit:
        unit, made_from = spare.get(each["id"], (None, None))
        if not unit or made_from != each:
            return unit_from_view(tables, side, each)
        unit.side, unit.standing = side, False
        side.ever_held.update(unit.traits)
        return unit

    sides = {each["name"]: Side(each["name"], each["name"] in players) for each in shown["sides"]}
    first, second = sides.values()
    battle = Battle(tables, revision, board, Context.without_dice(), (first, second))
    battle.begun, battle.turn, battle.go = shown["begun"], shown["turn"], sides[shown["go"]]
    battle.sight, battle.floor, battle.level_cap = shown["sight"], shown["floor"], shown["level_cap"]
    battle.throne = shown["throne"] and tuple(shown["throne"])
    for number in shown["order"]:
        each = shown["units"][str(number)]
        unit = unit_of(sides[each["side"]], each)
        battle.enter(unit, unit.tile)
    for side, each in zip(battle.sides, shown["sides"], strict=True):
        if each["bag"] is None:
            battle.fogged_side = side
        else:
            side.bag = [_item(orjson.dumps(item)) for item in each["bag"]]
            side.fallen = [unit_of(side, unit) for unit in each["fallen"]]
            battle.everyone |= {unit.id: unit for unit in side.fallen}
    battle.next_id = max(battle.everyone, default=0) + 1

    def placed(each: Json) -> Json:
        return each | {"side": sides[each["side"]], "tile": tuple(each["tile"])}

    battle.fields = [Field(**placed(each)) for each in shown["fields"]]
    battle.traps = [Placed(**placed(each)) for each in shown["traps"]]
    battle.kegs = [Keg(**placed(each)) for each in shown["kegs"]]
    battle.choices = [Choice(**each | {"spirit": _bond(each["spirit"])}) for each in shown["choices"]]
    return battle


def unit_from_view(tables: Tables, side: Side, shown: Json) -> Unit:
    given, undo = shown.copy(), shown["undo"]
    del given["enraged"]
    for key in _COLLECTIONS:
        given[key] = shown[key].copy()
    unit = Unit(tables=tables, **given)
    unit.side, unit.tile, unit.spirit = side, tuple(shown["tile"]), _bond(shown["spirit"])
    unit.undo = undo and (tuple(undo["tile"]), undo["walked"])
    unit.gear = _gear(orjson.dumps(shown["gear"])).copy()
    unit.ascension = shown["ascension"] and unit.hero_class.ascension_named[shown["ascension"]]
    unit.statuses = {name: _status(status) for name, status in shown["statuses"].items()}
    gather_traits(unit)
    return unit


def _status(shown: Json) -> Status:
    numbers: Json = {key: as_number(number) for key, number in shown["numbers"].items()}
    return Status(shown["count"], numbers, shown["source"], shown["charges"])


def _bond(shown: Json | None) -> Bond | None:
    return Bond(**shown) if shown else None


@lru_cache(maxsize=1024)
def _gear(text: bytes) -> dict[Slot, Item]:
    return {slot: _item(orjson.dumps(item)) for slot, item in orjson.loads(text).items()}


@lru_cache(maxsize=4096)
def _item(text: bytes) -> Item:
    return Item.model_validate_json(text)
