"""A unit as the watcher sees it, kept up to date field by field. What isn't listed here is never shown."""

from collections.abc import Callable
from itertools import compress
from operator import attrgetter, is_not
from typing import Any

from tactics.domain.battle.tables.all_tables import Tables
from tactics.domain.battle.tables.field_types import as_json
from tactics.domain.battle.tables.gear import Item
from tactics.domain.battle.units import Side, Status, Unit
from tactics.domain.canonical_json import Json

_KEYS = (
    *("id", "side", "tile", "role", "name", "level", "size", "element", "travel", "hp", "max_hp", "atk"),
    *("defense", "move", "shield", "ultimate", "last_spell", "ability_cooldown", "brought", "weapon_set"),
    *("least_rank", "potions", "xp", "moved", "acted", "finished", "defending", "skills", "cooldowns"),
    *("uses", "known", "attacks", "turn_marks", "marks", "walked", "owner", "enraged", "statuses"),
    *("ascension", "gear", "spirit", "undo"),
)
_FIELDS = tuple(key for key in _KEYS if key != "enraged")
_read_fields = attrgetter(*_FIELDS)
_INDEXES = range(len(_FIELDS))
_NEVER_SHOWN = (object(),) * len(_FIELDS), dict.fromkeys(_KEYS)

_AS_JSON: dict[str, Callable[[Unit], object]] = {
    "side": lambda unit: unit.side.name,
    "tile": lambda unit: list(unit.tile),
    "statuses": lambda unit: {name: _status(status) for name, status in sorted(unit.statuses.items())},
    "ascension": lambda unit: unit.ascension and unit.ascension.name,
    "gear": lambda unit: {slot: shared_item_json(unit.tables, item) for slot, item in unit.gear.items()},
    "spirit": lambda unit: unit.spirit and unit.spirit._asdict(),
    "undo": lambda unit: unit.undo and {"tile": list(unit.undo[0]), "walked": unit.undo[1]},
}
"""The other fields are JSON as they are."""


def unit_view(unit: Unit) -> Json:
    """Shares all that is unchanged with the last view, or is that very object, so that a diff can skip it."""
    now = _read_fields(unit)
    then, shown = unit.last_shown or _NEVER_SHOWN
    if now == then:
        return shown
    copies, shown = list(then), shown.copy()
    for index in compress(_INDEXES, map(is_not, now, then)):
        if (value := now[index]) != then[index]:
            key = _FIELDS[index]
            copies[index] = value = _copy(key, value)
            shown[key] = _AS_JSON[key](unit) if key in _AS_JSON else value
    shown["enraged"] = unit.is_enraged
    unit.last_shown = tuple(copies), shown
    return shown


def bag_view(tables: Tables, side: Side) -> list[Json]:
    items, shown = side.bag_shown or ([], [])
    if len(items) != len(side.bag) or any(map(is_not, items, side.bag)):
        kept = dict(zip(map(id, items), shown, strict=True))
        shown = [kept.get(id(item)) or shared_item_json(tables, item) for item in side.bag]
        side.bag_shown = side.bag.copy(), shown
    return shown


def item_json(item: Item) -> Json:
    return item.model_dump(exclude_defaults=True)


def shared_item_json(tables: Tables, item: Item) -> Json:
    """Items are most of a view's bulk, and never change."""
    return tables.cache.get((item_json, item), lambda: item_json(item))


def _copy(key: str, value: Any) -> Any:
    """One that later play can't change."""
    if key == "statuses":
        return {name: status.copy() for name, status in value.items()}
    return value.copy() if type(value) in (list, dict) else value


def _status(status: Status) -> Json:
    numbers = {key: as_json(each) for key, each in sorted(status.numbers.items())} if status.numbers else {}
    return {"count": status.count, "numbers": numbers, "source": status.source, "charges": status.charges}
