"""What the story calls a unit of a battle."""

from tactics.domain.battle.interface.descriptions import title
from tactics.domain.canonical_json import Json
from tactics.projections.story import player


def unit_name(number: int, view: Json, name: str | None = None) -> str:
    """Such as "Ada's Healer" or "the Goblin". It has its number only if its side has two of a name."""
    # A view drops a summon or a monster as it falls.
    units = (_known_units(view["before"]) if view.get("before") else {}) | _known_units(view)
    side, name = units.get(number, (None, name))
    if not name:
        return "a unit"
    has_twin = sum(each == (side, name) for each in units.values()) > 1
    name = f"{name} {number}" if has_twin else name
    if side and side in view["position"].get("teams", ()):
        return f"{player(view, side)}'s {name}"
    return name if has_twin else f"the {name}"


def is_in_the_fog(number: int, view: Json) -> bool:
    battle = view["position"]["battle"]
    if not (battle and battle["seen"]) or str(number) in battle["units"]:
        return False
    return all(unit["id"] != number for side in battle["sides"] for unit in side["fallen"] or [])


def _known_units(view: Json) -> dict[int, tuple[str, str]]:
    """Each one's side and name. Versus heroes are numbered in team order, so they are known out of sight."""
    position = view["position"]
    teams = position.get("teams", {})
    known = dict(enumerate(((side, each["hero"]) for side in sorted(teams) for each in teams[side] or []), 1))
    if battle := position["battle"]:
        fallen = [unit for side in battle["sides"] for unit in side["fallen"] or []]
        for unit in (*battle["units"].values(), *fallen):
            known[unit["id"]] = unit["side"], unit["name"] + " clone" * (unit["role"] == "clone")
    return known


def power_name(cause: str, view: Json) -> str:
    """What a trait is called. An ascension's has the ascension's id."""
    name, battle = title(cause), view["position"]["battle"]
    is_ascension = battle and any(unit["ascension"] == name for unit in battle["units"].values())
    return f"the {name}'s power" if is_ascension else name
