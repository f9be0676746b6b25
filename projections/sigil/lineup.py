"""What each seat fielded, for win rates."""

from tactics.domain.canonical import Json
from tactics.domain.sigil.state import SIDES


def lineups(position: Json, facts: list[Json]) -> dict[str, list[tuple[str, str]]]:
    first = next((fact["side"] for fact in facts if fact["fact"] == "round_began"), None)
    return {
        side: [
            ("first move", "first" if side == first else "second"),
            *(("hero", hero) for hero in position[side]["team"]),
        ]
        for side in SIDES
    }
