"""What each seat fielded, for win rates."""

from tactics.domain.battle.tables.all_tables import Tables
from tactics.domain.canonical_json import Json


def versus_lineups(position: Json, facts: list[Json]) -> dict[str, list[tuple[str, str]]]:
    first = next((fact["side"] for fact in facts if fact["fact"] == "turn_began"), None)
    return {
        seat: [
            ("first move", "first" if seat == first else "second"),
            *(("class", member["hero"]) for member in team or []),
            *(("ascension", member["ascension"]) for member in team or []),
        ]
        for seat, team in position["teams"].items()
    }


def climb_lineups(position: Json, facts: list[Json]) -> dict[str, list[tuple[str, str]]]:
    """The team of the last battle."""
    battle = position["battle"]
    heroes = [
        unit for unit in (*battle["units"].values(), *battle["sides"][0]["fallen"]) if unit["role"] == "hero"
    ]
    ascended = [("ascension", hero["ascension"]) for hero in heroes if hero["ascension"]]
    return {"player": [*(("class", hero["name"]) for hero in heroes), *ascended]}


def lineup_choices(tables: Tables) -> set[tuple[str, str]]:
    ascensions = {("ascension", each.name) for hero in tables.roster.values() for each in hero.ascensions}
    return {("class", name) for name in tables.roster} | ascensions
