"""What a seat's log tells of the enemies that it has seen."""

from collections import defaultdict
from collections.abc import Sequence

from tactics.domain.canonical_json import Json
from tactics.domain.versus.sampling import Sighting
from tactics.projections.json_patch import MAX_STEPS, patched

_UNITS = "/position/battle/units"


def sightings(lines: Sequence[Json], seat: str) -> dict[int, Sighting]:
    """By id. It may hold the seat's own units too, and those in sight now, of which the view tells more."""
    found = defaultdict[int, Sighting](Sighting)
    view, unapplied = lines[0]["view"], list[Json]()
    for line in lines[1:]:
        # Patching copies the view, so it is brought up to date only when a unit is about to leave it.
        leaving = [number for step in line["patch"] if (number := _unit_removed(step))]
        if leaving or len(unapplied) > MAX_STEPS // 2:
            view, unapplied = patched(view, unapplied), []
            for unit in (view["position"]["battle"]["units"][number] for number in leaving):
                shown = None if unit["side"] == seat else unit
                found[unit["id"]] = Sighting(tuple(unit["tile"]), unit["hp"], shown)
        unapplied += line["patch"]
        for fact in line["facts"]:
            if fact["fact"] == "turn_began" and fact["side"] != seat:
                for sighting in found.values():
                    sighting.turns_ago += 1
            elif "unit" in fact:
                _update(found[fact["unit"]], fact)
    return dict(found)


def _unit_removed(step: Json) -> str | None:
    parent, _, number = step["path"].rpartition("/")
    return number if step["op"] == "remove" and parent == _UNITS else None


def _update(sighting: Sighting, fact: Json) -> None:
    kind = fact["fact"]
    sighting.is_gone, sighting.turns_ago = kind in ("died", "faded", "fled"), 0
    sighting.hp = fact.get("hp", sighting.hp)
    for tile in (*fact.get("path", ()), fact.get("origin"), fact.get("to"), fact.get("tile")):
        if tile:
            sighting.tile = tuple(tile)
