"""What a side may know: of the position, and of each fact as it happens. What isn't listed here is hidden."""

from collections.abc import Sequence
from dataclasses import fields
from functools import lru_cache
from operator import attrgetter
from typing import Any

from tactics.domain.battle.grid import Tile
from tactics.domain.battle.state import Battle, Choice, Placed
from tactics.domain.battle.tables.field_types import Numbers, as_json
from tactics.domain.battle.tables.gear import Item
from tactics.domain.battle.units import GEAR_MARKS, Side, Unit
from tactics.domain.canonical_json import Json

_SHOWN_VALUES = (
    *("role", "name", "level", "size", "element", "travel", "hp", "max_hp", "atk", "defense", "move"),
    *("shield", "ultimate", "last_spell", "ability_cooldown", "brought", "weapon_set", "least_rank"),
    *("potions", "xp", "moved", "acted", "finished", "defending"),
)
_SHOWN_COLLECTIONS = ("skills", "cooldowns", "uses", "known", "attacks", "turn_marks")
"""The fields of a unit that whoever sees it is told as they are."""
_VALUES = attrgetter(*_SHOWN_VALUES)

_UNSHOWN = ("tables", "statuses", "traits", "as_actor", "as_target", "gear_shown", "last_shown")
_COLLECTIONS = [f.name for f in fields(Unit) if f.default_factory in (list, dict) and f.name not in _UNSHOWN]
_STATE = attrgetter(
    "statuses", *_COLLECTIONS, *(f.name for f in fields(Unit) if f.name not in (*_UNSHOWN, *_COLLECTIONS))
)
"""Everything of a unit that a view depends on, to tell whether its cached view is still good."""
_SOURCE = attrgetter("source")

_SECRET_MARKS = ("slain", "raised")
"""Hidden, since a unit may have fallen or been raised in the fog."""
_SECRET_FROM_FOES = (*_SECRET_MARKS, *GEAR_MARKS)
"""A change of gear may have happened in the fog too."""

_OPEN_TO_ALL = {"turn_began": ("side", "turn"), "turn_ended": ("side",)}
_FOR_ITS_SIDE = {"trap_set": ("side", "tile"), "dropped": ("side", "item")}
_WHERE_SEEN = {
    "field_laid": ("side", "tile", "field", "radius"),
    "field_ended": ("side", "tile", "field"),
    "keg_set": ("side", "tile"),
    "keg_blew": ("side", "tile"),
    "keg_fizzled": ("side", "tile"),
}
_OF_A_SEEN_UNIT: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("halted", "trapped", "finished", "defended", "guarded", "missed"), ()),
    **dict.fromkeys(("spared", "died", "seized", "acts_again", "cooldowns_changed"), ()),
    **dict.fromkeys(("used_skill", "used_ability", "learned"), ("skill",)),
    **dict.fromkeys(("healed", "hurt"), ("amount", "hp")),
    **dict.fromkeys(("resisted", "status_ended"), ("status",)),
    **dict.fromkeys(("equipped", "unequipped"), ("item", "slot")),
    **dict.fromkeys(("faded", "fled"), ("name",)),
    "hit": ("damage", "crit", "hp", "shield"),
    "warded": ("ward",),
    "shielded": ("shield",),
    "status": ("status", "count"),
    "revived": ("tile", "hp"),
    "summoned": ("name", "role", "tile"),
    "switched_set": ("set",),
    "brought": ("skills", "ultimate"),
    "gained_xp": ("amount",),
    "levelled": ("level",),
    "evolved": ("form",),
    "ascended": ("ascension",),
    "bonded": ("kind", "element"),
}
IF_CAUSER_SEEN = ("skill", "how", "matchup", "cause")


def item_json(item: Item) -> Json:
    return item.model_dump(exclude_defaults=True)


class Fog:
    """Shows a battle as one side sees it. With no side it is the watcher, who sees everything."""

    def __init__(self, battle: Battle, side: Side | None) -> None:
        self.battle = battle
        self.side = side if battle.sight else None

    def owns(self, side: Side) -> bool:
        return self.side is side or self.side is None

    def sees_tile(self, tile: Tile) -> bool:
        return self.side is None or self.battle.sees_tile(self.side, tile)

    def number(self, unit_id: int | None) -> int | None:
        """The id by which this side knows a unit, or None if it can't see the unit."""
        if self.side is None or unit_id is None:
            return unit_id
        battle, side = self.battle, self.side
        unit = battle.everyone.get(unit_id)
        if not (unit and (unit.side is side or battle.sees(side, unit))):
            return None
        return unit_id if unit_id < battle.first_alias else battle.known_as(side, unit)

    # The position

    def position(self) -> Json:
        battle = self.battle
        units = [self._cached_unit(unit, number) for unit in battle.units if (number := self.number(unit.id))]
        return {
            "map": list(battle.board.rows),
            "seen": self._seen(),
            "sight": battle.sight,
            "floor": battle.floor,
            "throne": battle.throne and list(battle.throne),
            "level_cap": battle.level_cap,
            "begun": battle.begun,
            "turn": battle.turn,
            "go": battle.go.name,
            "sides": [self._side(side) for side in battle.sides],
            "order": [unit["id"] for unit in units],
            "units": {str(unit["id"]): unit for unit in units},
            "fields": self._placed(battle.fields, "kind", "radius", "square", "life"),
            "traps": self._placed([trap for trap in battle.traps if self.owns(trap.side)]),
            "kegs": self._placed(battle.kegs, "skill"),
            "choices": [
                _choice(each) for each in battle.choices if self.owns(battle.everyone[each.unit].side)
            ],
        }

    def unit(self, unit: Unit, number: int | None = None) -> Json:
        is_own = self.owns(unit.side)
        return {
            "id": number or self.number(unit.id),
            "side": unit.side.name,
            "tile": list(unit.tile),
            **dict(zip(_SHOWN_VALUES, _VALUES(unit), strict=True)),
            **{key: getattr(unit, key).copy() for key in _SHOWN_COLLECTIONS},
            "marks": self._marks(unit) if unit.marks else {},
            "walked": unit.walked if is_own else 0,  # or it would tell how far off it started
            "owner": unit.owner and self.number(unit.owner),
            "enraged": unit.is_enraged,
            "statuses": self._statuses(unit) if unit.statuses else {},
            "ascension": unit.ascension and unit.ascension.name,
            "gear": _gear(unit),
            "spirit": unit.spirit and unit.spirit._asdict(),
            "undo": unit.undo and self._undo(unit),
        }

    def _cached_unit(self, unit: Unit, number: int | None) -> Json:
        """Returns the last view's own object if nothing has changed, so that a diff can skip it."""
        seen: object = number
        if unit.statuses or unit.owner or unit.undo:
            others = filter(None, [unit.owner, *map(_SOURCE, unit.statuses.values())])
            seen = number, [*map(self.number, others)], unit.undo and self._undo(unit)
        state, last = _STATE(unit), unit.last_shown.get(self.side)
        if not last or last[0] != (state, seen):
            last = unit.last_shown[self.side] = (_copied(state), seen), self.unit(unit, number)
        return last[1]

    def _marks(self, unit: Unit) -> Json:
        secret = _SECRET_MARKS if unit.side is self.side else _SECRET_FROM_FOES
        return {key: mark for key, mark in unit.marks.items() if not (self.side and key in secret)}

    def _statuses(self, unit: Unit) -> Json:
        return {
            name: {
                "count": status.count,
                "numbers": _numbers(status.numbers) if status.numbers else {},
                "source": status.source and self.number(status.source),
                "charges": status.charges,
            }
            for name, status in sorted(unit.statuses.items())
        }

    def _undo(self, unit: Unit) -> Json | None:
        if not (unit.undo and self.owns(unit.side)):
            return None
        tile, walked = unit.undo
        blocker = self.battle.at.get(tile)
        return None if blocker and not self.number(blocker.id) else {"tile": list(tile), "walked": walked}

    def _side(self, side: Side) -> Json:
        if not self.owns(side):
            return {"name": side.name, "fallen": None, "bag": None}
        fallen = [self._cached_unit(unit, self.number(unit.id)) for unit in side.fallen]
        return {"name": side.name, "fallen": fallen, "bag": [item_json(item) for item in side.bag]}

    def _placed(self, placed: Sequence[Placed], *keys: str) -> list[Json]:
        return [
            {"side": each.side.name, "owner": self.number(each.owner), "tile": list(each.tile)}
            | {key: getattr(each, key) for key in keys}
            for each in placed
            if self.owns(each.side) or self.sees_tile(each.tile)
        ]

    def _seen(self) -> list[str] | None:
        board, sight = self.battle.board, self.battle.sight
        if not (self.side and sight):
            return None
        return list(_in_sight(tuple(unit.tile for unit in self.side.units), sight, board.width, board.height))

    # Facts

    def witness(self, fact: Json) -> Json | None:
        kind = fact["fact"]
        if kind in ("walked", "placed"):
            return self._movement(fact)
        if kind in _OF_A_SEEN_UNIT:
            return self._of_unit(fact) if self.number(fact["unit"]) else None
        own = self.side is None or fact.get("side") == self.side.name
        if kind in _OPEN_TO_ALL:
            return only(fact, _OPEN_TO_ALL[kind])
        if kind in _FOR_ITS_SIDE and own:
            return only(fact, _FOR_ITS_SIDE[kind]) | self._cause(fact)
        if kind in _WHERE_SEEN and (own or self.sees_tile(fact["tile"])):
            return only(fact, _WHERE_SEEN[kind]) | self._cause(fact)
        return None

    def _of_unit(self, fact: Json) -> Json:
        seen = only(fact, _OF_A_SEEN_UNIT[fact["fact"]])
        seen |= {"unit": self.number(fact["unit"])} | self._cause(fact)
        if "instead_of" in fact:
            seen["instead_of"] = self.number(fact["instead_of"])
        if "picks" in fact:
            seen["picks"] = self._picks(fact)
        return seen

    def _picks(self, fact: Json) -> list[object]:
        user = self.battle.everyone[fact["unit"]]
        skill = user.ability if fact["fact"] == "used_ability" else self.battle.tables.skills[fact["skill"]]
        own = self.owns(user.side)
        if skill and skill.secret and not own:
            return []
        return [
            self.number(pick) if isinstance(pick, int) else pick if own or self.sees_tile(pick) else None
            for pick in fact["picks"]
        ]

    def _cause(self, fact: Json) -> Json:
        """Who caused a fact and with what skill, shown only if that unit is seen."""
        if "by" not in fact:
            return {}
        by = self.number(fact["by"])
        return {"by": by} | {key: fact[key] if by else None for key in IF_CAUSER_SEEN if key in fact}

    def _movement(self, fact: Json) -> Json | None:
        """An enemy is shown only on the tiles that are in sight."""
        unit = self.battle.everyone[fact["unit"]]
        tiles = fact["path"] if fact["fact"] == "walked" else [fact["origin"], fact["to"]]
        shown = [tile if self.owns(unit.side) or self.sees_tile(tile) else None for tile in tiles]
        if not any(shown):
            return None
        number = self.battle.known_as(self.side, unit) if self.side else unit.id
        if fact["fact"] == "walked":
            return {"fact": "walked", "unit": number, "path": [tile for tile in shown if tile]}
        return {"fact": "placed", "unit": number, "origin": shown[0], "to": shown[1]} | self._cause(fact)


def _choice(choice: Choice) -> Json:
    spirit = choice.spirit and choice.spirit._asdict()
    return {"unit": choice.unit, "kind": choice.kind, "skill": choice.skill, "spirit": spirit}


def _copied(state: tuple[Any, ...]) -> tuple[Any, ...]:
    """A copy that later play can't change. The statuses come first, and then the other collections."""
    statuses, end = {name: status.copy() for name, status in state[0].items()}, 1 + len(_COLLECTIONS)
    return statuses, *[each.copy() for each in state[1:end]], *state[end:]


def _gear(unit: Unit) -> Json:
    """Cached on the unit, since it is most of a view's bulk and seldom changes."""
    if unit.gear != unit.gear_shown[0]:
        unit.gear_shown = dict(unit.gear), {slot: item_json(item) for slot, item in unit.gear.items()}
    return unit.gear_shown[1]


def _numbers(numbers: Numbers) -> Json:
    return {key: as_json(number) for key, number in sorted(numbers.items())}


@lru_cache(maxsize=4096)
def _in_sight(lookouts: tuple[Tile, ...], sight: int, width: int, height: int) -> tuple[str, ...]:
    rows = [bytearray(b"." * width) for _ in range(height)]
    for x, y in lookouts:
        for row in range(max(0, y - sight), min(height, y + sight + 1)):
            span = sight - abs(row - y)
            left, right = max(0, x - span), min(width, x + span + 1)
            rows[row][left:right] = b"#" * (right - left)
    return tuple(map(bytearray.decode, rows))


def only(fact: Json, keys: Sequence[str]) -> Json:
    """The fact with just these of its keys."""
    return {"fact": fact["fact"]} | {key: fact[key] for key in keys}
