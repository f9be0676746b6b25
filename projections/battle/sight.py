"""For the audit: what a seat sees through the fog, and what it aims at unseen."""

from tactics.domain.canonical import Json


def seen_foes(view: Json, everything: Json) -> str:
    battle, whole = view["position"]["battle"], everything["position"]["battle"]
    if not battle:
        return "its own team, and not the other's"
    seen = [_called(unit) for unit in battle["units"].values() if unit["side"] != view["as"]]
    hidden = len(whole["units"]) - len(battle["units"])
    return f"{', '.join(seen) or 'no enemy'}, with {hidden} more in the fog" if hidden else "every unit"


def blind_aim(view: Json, everything: Json, action: Json, facts: list[Json]) -> str | None:
    """The views are from just before the action. A walk is no aim, and nor is a blast at a seen tile."""
    battle = view["position"]["battle"]
    if not (battle and battle["seen"]):
        return None

    def is_dark(tile: list[int]) -> bool:
        return bool(battle["seen"][tile[1]][tile[0]] == ".")

    dark = [pick for pick in action.get("picks", []) if isinstance(pick, list) and is_dark(pick)]
    if not dark:
        return None
    struck = {
        fact.get("unit") for fact in facts if fact["fact"] in ("hit", "missed", "hurt", "status", "voided")
    }
    found = [
        _called(unit)
        for unit in everything["position"]["battle"]["units"].values()
        if unit["side"] != view["as"]
        and is_dark(unit["tile"])
        and (unit["id"] in struck or unit["tile"] in dark)
    ]
    outcome = f"caught {', '.join(found)}, which it could not see" if found else "caught no hidden enemy"
    used = action.get("skill", "An ability")
    return f"{used} was aimed at ({dark[0][0]},{dark[0][1]}) in the fog, and {outcome}."


def _called(unit: Json) -> str:
    return f"the {unit['name']} at ({unit['tile'][0]},{unit['tile'][1]})"
