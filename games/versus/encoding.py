"""Versus in numbers, for reinforcement learning.

An action takes a few steps, as it takes a few clicks: a unit, an order, and then its targets. One index
for each whole action would make millions.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import get_args

from tactics.application.content.encoding import numbered, row
from tactics.domain.battle.tables.all_tables import Tables
from tactics.domain.battle.tables.enums import ELEMENTS, Role
from tactics.domain.versus.state import SEATS
from tactics.game import Encoding, Feature, Json

_ORDERS = ("move", "use_ability", "defend", "potion", "wait", "undo", "switch_set", "bring")
_SETS = (1, 2, 3)
_ROLES = get_args(Role)
_FLAGS = ("moved", "acted", "finished", "defending", "brought")
_SCALES = {
    **dict.fromkeys(("hp", "max_hp", "shield"), 1000),
    **dict.fromkeys(("atk", "defense"), 100),
    **dict.fromkeys(("move", "ability_cooldown", "potions"), 10),
}
_MOST_UNITS = 24
"""Of a side, in the table of units. Any more are on the board only."""
_PLANES = numbered(("seen", "own", "enemy", "hp", "trap", "own keg", "enemy keg"))


class VersusEncoding(Encoding):
    def __init__(self, tables: Tables) -> None:
        self._tables, self._size = tables, tables.versus.size
        self._members = {
            f"hero {name}: {each.name}": {"hero": name, "ascension": each.name}
            for name, hero_class in tables.roster.items()
            for each in hero_class.ascensions
        }
        self._member_index = numbered(self._members)
        self._skills = numbered(sorted(tables.skills))
        self._statuses = numbered(sorted(name for name, trait in tables.traits.items() if trait.status))
        self._grounds = numbered(sorted(tables.rules.grounds))
        self._fields = numbered(sorted(tables.rules.fields))
        self.choice_names = [
            *(_tile((x, y)) for y, x in product(range(self._size), repeat=2)),
            "end_turn",
            *_ORDERS,
            *(f"set {each}" for each in _SETS),
            *(f"skill {name}" for name in self._skills),
            *self._members,
        ]
        self._index = numbered(self.choice_names)
        columns = 3 + sum(map(len, (_SCALES, _FLAGS, _SETS, _ROLES, ELEMENTS)))
        self.sections = {
            "match": (4,),
            "teams": (2, len(self._members)),
            "ground": (self._size, self._size, len(self._grounds)),
            "board": (self._size, self._size, len(_PLANES)),
            "fields": (self._size, self._size, 2, len(self._fields)),
            "units": (2, _MOST_UNITS, columns),
            "heroes": (2, _MOST_UNITS, len(self._members)),
            "statuses": (2, _MOST_UNITS, len(self._statuses)),
            "skills": (2, len(self._skills), 2),
        }

    def choices(self, view: Json, actions: list[Json], chosen: Sequence[int]) -> dict[int, Json | None]:
        steps, battle = [self.choice_names[index] for index in chosen], view["position"]["battle"]
        if not battle:
            offered = self._team_steps(steps)
        elif steps[1:2] == ["bring"]:
            [hero] = (unit for unit in battle["units"].values() if _tile(unit["tile"]) == steps[0])
            offered = self._bar_steps(hero, [step.removeprefix("skill ") for step in steps[2:]])
        else:
            offered = dict(_listed_steps(battle["units"], actions, steps))
        return {self._index[step]: action for step, action in offered.items()}

    def _team_steps(self, steps: list[str]) -> dict[str, Json | None]:
        team = [self._members[step] for step in steps]
        taken, is_last = {each["hero"] for each in team}, len(team) + 1 == self._tables.versus.team
        return {
            step: {"do": "choose_team", "team": [*team, member]} if is_last else None
            for step, member in self._members.items()
            if member["hero"] not in taken
        }

    def _bar_steps(self, hero: Json, bar: list[str]) -> dict[str, Json | None]:
        """Skills one by one. An ultimate ends the bar, and so does `bring`, which keeps the hero's own."""
        bring = {"do": "bring", "unit": hero["id"], "skills": bar}
        offered: dict[str, Json | None] = {"bring": bring} if bar else {}
        for name in hero["known"]:
            if not self._tables.skills[name].ultimate:
                if name not in bar and len(bar) < self._tables.rules.levels.bar:
                    offered[f"skill {name}"] = None
            elif bar:
                offered[f"skill {name}"] = bring | {"ultimate": name}
        return offered

    def features(self, view: Json) -> Iterator[Feature]:
        position, seat = view["position"], view["as"]
        battle, sides = position["battle"], sorted(SEATS, key=lambda side: side != seat)
        turn = battle["turn"] if battle else 0
        yield from row("match", (), (seat == SEATS[1], not battle, seat in view["to_act"], turn / 100))
        for whose, side in enumerate(sides):
            for member in position["teams"][side] or ():
                yield "teams", (whose, self._member(member["hero"], member["ascension"])), 1
        if battle:
            yield from self._map(battle, seat)
            for whose, side in enumerate(sides):
                units = [unit for unit in battle["units"].values() if unit["side"] == side]
                for place, unit in enumerate(sorted(units, key=lambda unit: unit["id"])):
                    yield from self._unit(unit, whose, place)

    def _member(self, hero: str, ascension: str) -> int:
        return self._member_index[f"hero {hero}: {ascension}"]

    def _map(self, battle: Json, seat: str) -> Iterator[Feature]:
        for y, letters in enumerate(battle["map"]):
            for x, letter in enumerate(letters):
                yield "ground", (y, x, self._grounds[letter]), 1
                if not battle["seen"] or battle["seen"][y][x] == "#":
                    yield _plane("seen", (x, y))
        yield from (_plane("trap", trap["tile"]) for trap in battle["traps"])
        for keg in battle["kegs"]:
            yield _plane("own keg" if keg["side"] == seat else "enemy keg", keg["tile"])
        for field in battle["fields"]:
            x, y = field["tile"]
            yield "fields", (y, x, int(field["side"] != seat), self._fields[field["kind"]]), field["life"]

    def _unit(self, unit: Json, whose: int, place: int) -> Iterator[Feature]:
        yield _plane("enemy" if whose else "own", unit["tile"])
        yield _plane("hp", unit["tile"], unit["hp"] / unit["max_hp"])
        if place >= _MOST_UNITS:
            return
        values = [1, *(each / self._size for each in unit["tile"])]
        values += [unit[key] / scale for key, scale in _SCALES.items()] + [unit[key] for key in _FLAGS]
        for key, kinds in ("weapon_set", _SETS), ("role", _ROLES), ("element", ELEMENTS):
            values += [unit[key] == kind for kind in kinds]
        yield from row("units", (whose, place), values)
        for name, status in unit["statuses"].items():
            yield "statuses", (whose, place, self._statuses[name]), min(status["count"], 10) / 10
        if unit["role"] == "hero":
            if unit["ascension"]:
                yield "heroes", (whose, place, self._member(unit["name"], unit["ascension"])), 1
            for name in filter(None, (*unit["skills"], unit["ultimate"])):
                cooldown = min(unit["cooldowns"].get(name, 0), 10) / 10
                yield from row("skills", (whose, self._skills[name]), (1, cooldown))


def _listed_steps(units: Json, actions: list[Json], steps: list[str]) -> Iterator[tuple[str, Json | None]]:
    """The next step of each listed action that begins with `steps`."""
    tiles, done = {unit["id"]: _tile(unit["tile"]) for unit in units.values()}, len(steps)
    for action in actions:
        if steps and tiles.get(action.get("unit")) != steps[0]:
            continue
        if (path := _steps_of(action, tiles)) and path[:done] == steps:
            yield path[done], action if len(path) == done + 1 and action["do"] != "bring" else None


def _steps_of(action: Json, tiles: dict[int, str]) -> list[str]:
    """Empty for an action that has no index."""
    do = action["do"]
    if do not in (*_ORDERS, "use_skill"):
        return [do] if do == "end_turn" else []
    weapons = [f"set {action['set']}"] if "set" in action else []
    order = [*weapons, f"skill {action['skill']}"] if do == "use_skill" else [do, *weapons]
    picks = [action["to"]] if do == "move" else action.get("picks", [])
    targets = [tiles[pick] if isinstance(pick, int) else _tile(pick) for pick in picks]
    return [tiles[action["unit"]], *order, *targets]


def _tile(tile: Sequence[int]) -> str:
    return f"tile {tile[0]},{tile[1]}"


def _plane(name: str, tile: Sequence[int], value: float = 1) -> Feature:
    return "board", (tile[1], tile[0], _PLANES[name]), value
