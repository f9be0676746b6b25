"""What each seat fielded, for win rates."""

from tactics.domain.canonical_json import Json
from tactics.domain.sigil.state import SIDES
from tactics.domain.sigil.tables import Tables


def lineups(position: Json, facts: list[Json]) -> dict[str, list[tuple[str, str]]]:
    first = next((fact["side"] for fact in facts if fact["fact"] == "round_began"), None)
    return {
        side: [
            ("first move", "first" if side == first else "second"),
            *(("hero", hero) for hero in position[side]["team"]),
        ]
        for side in SIDES
    }


def lineup_choices(tables: Tables) -> set[tuple[str, str]]:
    return {("hero", hero) for hero in tables.heroes}


def with_released_roster(options: Json) -> Json:
    return options | {"roster": 11} if options.get("roster", "all") == "all" else options
