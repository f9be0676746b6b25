"""A battle written back as a scenario's table, and the ways to shrink one."""

from collections.abc import Iterator

from tactics.domain.battle.state import Battle
from tactics.domain.canonical_json import plain
from tactics.domain.climb.run import Run
from tactics.domain.versus.state import State
from tactics.game import Json
from tactics.games.battle.scenario import Scenario, to_position
from tactics.projections.battle.fog import Fog

_ALWAYS = ("max_hp", "hp", "atk", "defense")
"""Written even when they equal a fresh unit's, so that they stay when shrinking removes gear."""
_ESSENTIAL = ("id", "hero", "monster", "role", "owner", "side", "at", "fallen", *_ALWAYS)
_OUTLINED = ("id", "side", "role", "name", "tile", "owner", "statuses", "gear", "level", "enraged")


def versus_to_scenario(state: State) -> Json | None:
    return battle_to_scenario(state.battle) if state.battle else None


def climb_to_scenario(run: Run) -> Json | None:
    if run.phase != "battle":
        return None
    chests = [{"tile": list(tile), "kind": kind} for tile, kind in run.chests.items()]
    return battle_to_scenario(run.battle) | {"chests": chests, "spoils": run.battle.run_hooks is not None}


def battle_to_scenario(battle: Battle) -> Json:
    position = plain(Fog(battle, None).position())
    fallen = [unit for side in position["sides"] for unit in side["fallen"]]
    units = [*(position["units"][str(number)] for number in position["order"]), *fallen]
    labels = {unit["id"]: f"{unit['name'].replace(' ', '')}{unit['id']}" for unit in units}
    table: Json = {
        "map": "".join(f"{row}\n" for row in position["map"]),
        **{key: position[key] for key in ("turn", "go", "floor", "throne", "level_cap")},
        **{key: position[key] for key in ("fields", "traps", "kegs", "choices")},
        "next_id": battle.next_id,
        "aliases": {
            side.name: {str(true): alias for true, alias in known.items()}
            for side, known in battle.aliases.items()
            if known
        },
        "bags": {side["name"]: side["bag"] for side in position["sides"] if side["bag"]},
        "units": {labels[unit["id"]]: _outline(unit, labels) for unit in units},
    }
    sides = battle.sides[0].name, battle.sides[1].name
    staged = to_position(battle.tables, Scenario.model_validate(table), sides, None)
    fresh = [*staged["units"].values(), *(unit for side in staged["sides"] for unit in side["fallen"])]
    for unit, as_fresh in zip(units, fresh, strict=True):
        differing = {
            k: v for k, v in unit.items() if k in _ALWAYS or (k not in _OUTLINED and v != as_fresh[k])
        }
        nulls, label = [key for key, value in differing.items() if value is None], labels[unit["id"]]
        table["units"][label] = _tidy(table["units"][label] | differing | {"without": nulls})
    return table


def _outline(unit: Json, labels: dict[int, str]) -> Json:
    role = unit["role"]
    statuses = {
        name: each | {"source": labels.get(each["source"])} for name, each in unit["statuses"].items()
    }
    return {
        "id": unit["id"],
        "hero" if role in ("hero", "clone") else "monster": unit["name"],
        **({"side": unit["side"]} if role in ("hero", "monster") else {"role": role}),
        "owner": labels.get(unit["owner"]),
        "at": unit["tile"],
        "fallen": not unit["hp"],
        **{key: unit[key] for key in ("level", "ascension", "gear")},
        "statuses": statuses,
    }


def _tidy(unit: Json) -> Json:
    """Only what a scenario has by default is left out: an empty list may override a full one."""
    optional = ("fallen", "gear", "statuses", "without")
    return {key: value for key, value in unit.items() if value or key not in optional}


def shrink_scenario(table: Json) -> Iterator[tuple[Json, object]]:
    """Yields the scenario with one thing removed, largest first, and the id of any removed unit."""
    units = table["units"]
    for label, unit in units.items():
        rest = {
            other: _forgetting(each, label)
            for other, each in units.items()
            if label not in (other, each.get("owner"))
        }
        yield table | {"units": rest}, unit["id"]
    for key in ("bags", "fields", "traps", "kegs", "chests", "aliases", "spoils", "level_cap", "throne"):
        if table.get(key):
            yield _without(table, key), None
    yield from ((table | {"map": drawn}, None) for drawn in _plainer(table["map"], units))
    for label, unit in units.items():
        for key in [key for key in unit if key not in _ESSENTIAL]:
            yield table | {"units": units | {label: _without(unit, key)}}, None
        for key in ("gear", "statuses"):
            for name in unit.get(key, ()):
                yield table | {"units": units | {label: unit | {key: _without(unit[key], name)}}}, None


def _plainer(drawn: str, units: Json) -> Iterator[str]:
    """The top left stays, so that every tile keeps its coordinates."""
    width, height = (1 + max((unit["at"][axis] for unit in units.values()), default=0) for axis in (0, 1))
    cropped = "".join(f"{row[:width]}\n" for row in drawn.split()[:height])
    if cropped != drawn:
        yield cropped
    yield from (drawn.replace(letter, ".") for letter in sorted(set(drawn) - set(".\n")))


def _forgetting(unit: Json, label: str) -> Json:
    if "statuses" not in unit:
        return unit
    statuses = unit["statuses"].items()
    return unit | {
        "statuses": {k: _without(v, "source") if v.get("source") == label else v for k, v in statuses}
    }


def _without(table: Json, key: str) -> Json:
    return {other: value for other, value in table.items() if other != key}
