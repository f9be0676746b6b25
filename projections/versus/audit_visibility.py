"""For the audit: what a seat sees through the fog, and what it aims at unseen."""

from tactics.domain.battle.grid import distance
from tactics.domain.canonical_json import Json

_STRIKES = ("hit", "missed", "hurt", "status", "warded")


def describe_sight(view: Json, everything: Json) -> str:
    battle, whole = view["position"]["battle"], everything["position"]["battle"]
    if not battle:
        return "its own team, and not the other's"
    seen = [_called(unit) for unit in battle["units"].values() if unit["side"] != view["as"]]
    hidden = len(whole["units"]) - len(battle["units"])
    return f"{', '.join(seen) or 'no enemy'}, with {hidden} more in the fog" if hidden else "every unit"


def find_blind_aim(view: Json, everything: Json, action: Json, facts: list[Json]) -> str | None:
    """An aim at a tile in the fog, or at one from which it reached a hidden enemy.

    The views are from just before the action. A walk is no aim, and a blast at a seen enemy needs no excuse.
    """
    battle = view["position"]["battle"]
    tiles = [pick for pick in action.get("picks", []) if isinstance(pick, list)]
    if not (tiles and battle and battle["seen"]):
        return None

    def is_dark(tile: list[int]) -> bool:
        return bool(battle["seen"][tile[1]][tile[0]] == ".")

    def is_caught(unit: Json) -> bool:
        return unit["tile"] in tiles or any(
            (fact["fact"] in _STRIKES and fact["unit"] == unit["id"])
            or (fact["fact"] == "field_laid" and distance(fact["tile"], unit["tile"]) <= fact["radius"])
            for fact in facts
        )

    foes = [unit for unit in everything["position"]["battle"]["units"].values() if unit["side"] != view["as"]]
    caught = [_called(unit) for unit in foes if is_dark(unit["tile"]) and is_caught(unit)]
    dark = next(filter(is_dark, tiles), None)
    if not (dark or caught):
        return None
    x, y = dark or tiles[0]
    aimed = f"{action.get('skill', 'An ability')} was aimed at ({x},{y})" + " in the fog" * bool(dark)
    outcome = f"{', '.join(caught)}, which it could not see" if caught else "no hidden enemy"
    return f"{aimed}, and caught {outcome}."


def _called(unit: Json) -> str:
    return f"the {unit['name']} at ({unit['tile'][0]},{unit['tile'][1]})"
