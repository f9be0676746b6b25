"""What a side may know: of the position, and of each fact as it happens. What isn't listed here is hidden."""

from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter

from tactics.domain.battle.grid import Tile
from tactics.domain.battle.state import Battle, Choice, Placed
from tactics.domain.battle.units import GEAR_MARKS, Side, Unit
from tactics.domain.canonical_json import Json
from tactics.projections.battle.unit_view import bag_view, unit_view

_TILE = attrgetter("tile")
_SIGHT_MARKS = str.maketrans("01", ".#")

_SECRET_MARKS = frozenset(("slain", "raised"))
"""Hidden, since a unit may have fallen or been raised in the fog."""
_SECRET_FROM_FOES = _SECRET_MARKS.union(GEAR_MARKS)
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


class Fog:
    """Shows a battle as one side sees it. With no side it is the watcher, who sees everything."""

    __slots__ = ("battle", "side")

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
        unit = self.battle.everyone.get(unit_id)
        return self._number_of(unit, self.side) if unit else None

    def _number_of(self, unit: Unit, side: Side) -> int | None:
        battle = self.battle
        if not (unit.side is side or (unit.standing and battle.sees_tile(side, unit.tile))):
            return None
        return unit.id if unit.id < battle.first_alias else battle.known_as(side, unit)

    # The position

    def position(self) -> Json:
        battle = self.battle
        units = self._units(battle.units)
        traps = battle.traps and [trap for trap in battle.traps if self.owns(trap.side)]
        return {
            "map": battle.board.listed_rows,
            "seen": self._seen(),
            "sight": battle.sight,
            "floor": battle.floor,
            "throne": battle.throne and list(battle.throne),
            "level_cap": battle.level_cap,
            "begun": battle.begun,
            "turn": battle.turn,
            "go": battle.go.name,
            "sides": [self._side(side) for side in battle.sides],
            "order": list(units),
            "units": {str(number): unit for number, unit in units.items()},
            "fields": self._placed(battle.fields, "kind", "radius", "square", "life")
            if battle.fields
            else [],
            "traps": self._placed(traps) if traps else [],
            "kegs": self._placed(battle.kegs, "skill") if battle.kegs else [],
            "choices": [
                _choice(each) for each in battle.choices if self.owns(battle.everyone[each.unit].side)
            ],
        }

    def _units(self, units: list[Unit]) -> dict[int, Json]:
        """Those that are seen, by the number that this side knows each by."""
        if (side := self.side) is None:
            return {unit.id: unit_view(unit) for unit in units}
        return {
            number: self._fogged(unit, number) for unit in units if (number := self._number_of(unit, side))
        }

    def _fogged(self, unit: Unit, number: int) -> Json:
        """The watcher's view of a unit, with what this side may not know replaced."""
        whole, is_own = unit_view(unit), unit.side is self.side
        masks: Json = {}
        if number != unit.id:
            masks["id"] = number
        if unit.marks and not (secret := _SECRET_MARKS if is_own else _SECRET_FROM_FOES).isdisjoint(
            unit.marks
        ):
            masks["marks"] = {key: mark for key, mark in unit.marks.items() if key not in secret}
        if unit.walked and not is_own:  # or it would tell how far off it started
            masks["walked"] = 0
        if unit.owner:
            masks["owner"] = self.number(unit.owner)
        for name, status in unit.statuses.items() if unit.statuses else ():
            if status.source and (source := self.number(status.source)) != status.source:
                statuses = masks.get("statuses") or whole["statuses"]
                masks["statuses"] = statuses | {name: statuses[name] | {"source": source}}
        if unit.undo and not (is_own and self._knows_what_is_on(unit.undo[0])):
            masks["undo"] = None
        return whole | masks if masks else whole

    def _knows_what_is_on(self, tile: Tile) -> bool:
        unit = self.battle.at.get(tile)
        return not unit or bool(self.number(unit.id))

    def _side(self, side: Side) -> Json:
        if not self.owns(side):
            return {"name": side.name, "fallen": None, "bag": None}
        fallen = list(self._units(side.fallen).values()) if side.fallen else []
        bag = bag_view(self.battle.tables, side) if side.bag else []
        return {"name": side.name, "fallen": fallen, "bag": bag}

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
        return _in_sight(tuple(map(_TILE, self.side.units)), sight, board.width, board.height)

    # Facts

    def witness(self, fact: Json) -> Json | None:
        kind = fact["fact"]
        if kind in ("walked", "placed"):
            return self._movement(fact)
        if kind in _OF_A_SEEN_UNIT:
            return self._of_unit(fact, number) if (number := self.number(fact["unit"])) else None
        own = self.side is None or fact.get("side") == self.side.name
        if kind in _OPEN_TO_ALL:
            return only(fact, _OPEN_TO_ALL[kind])
        if kind in _FOR_ITS_SIDE and own:
            return only(fact, _FOR_ITS_SIDE[kind]) | self._cause(fact)
        if kind in _WHERE_SEEN and (own or self.sees_tile(fact["tile"])):
            return only(fact, _WHERE_SEEN[kind]) | self._cause(fact)
        return None

    def _of_unit(self, fact: Json, number: int) -> Json:
        seen = only(fact, _OF_A_SEEN_UNIT[fact["fact"]])
        seen["unit"] = number
        if "by" in fact:
            seen |= self._cause(fact)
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
        shown = tiles if self.owns(unit.side) else [tile if self.sees_tile(tile) else None for tile in tiles]
        if not any(shown):
            return None
        number = self.battle.known_as(self.side, unit) if self.side else unit.id
        if fact["fact"] == "walked":
            return {"fact": "walked", "unit": number, "path": [tile for tile in shown if tile]}
        return {"fact": "placed", "unit": number, "origin": shown[0], "to": shown[1]} | self._cause(fact)


def _choice(choice: Choice) -> Json:
    spirit = choice.spirit and choice.spirit._asdict()
    return {"unit": choice.unit, "kind": choice.kind, "skill": choice.skill, "spirit": spirit}


@lru_cache(maxsize=2048)
def _in_sight(lookouts: tuple[Tile, ...], sight: int, width: int, height: int) -> list[str]:
    seen = 0
    for tile in lookouts:
        seen |= _seen_from(tile, sight, width, height)
    marks = f"{seen:0{width * height}b}"[::-1].translate(_SIGHT_MARKS)
    return [marks[start : start + width] for start in range(0, len(marks), width)]


@lru_cache(maxsize=4096)
def _seen_from(lookout: Tile, sight: int, width: int, height: int) -> int:
    """A bit for each tile, in tile order from the lowest."""
    (x, y), seen = lookout, 0
    for row in range(max(0, y - sight), min(height, y + sight + 1)):
        span = sight - abs(row - y)
        left, right = max(0, x - span), min(width, x + span + 1)
        seen |= ((1 << right) - (1 << left)) << row * width
    return seen


def only(fact: Json, keys: Sequence[str]) -> Json:
    """The fact with just these of its keys."""
    kept = {"fact": fact["fact"]}
    for key in keys:
        kept[key] = fact[key]
    return kept
