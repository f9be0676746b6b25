"""Who may be on a team: in a draft, named outright, or fielded by the AI in a mission."""

from collections.abc import Iterable, Sequence

from tactics.domain.errors import Refusal, unknown
from tactics.domain.sigil.tables import Mission, Tables


def has_room(tables: Tables, team: Sequence[str], hero: str) -> bool:
    role = tables.heroes[hero].role
    return sum(tables.heroes[each].role == role for each in team) < tables.rules.places[role]


def check_addition(tables: Tables, team: Sequence[str], hero: str) -> None:
    if hero not in tables.heroes:
        raise Refusal("unknown_hero", unknown("hero", hero, tables.heroes))
    if hero in team:
        raise Refusal("already_on_team", f"The {hero} is on that team already.")
    if not has_room(tables, team, hero):
        role = tables.heroes[hero].role
        raise Refusal("role_full", f"A team has only {tables.rules.places[role]} {role} heroes.")


def check_team(tables: Tables, team: Sequence[str]) -> None:
    for index, hero in enumerate(team):
        check_addition(tables, team[:index], hero)
    if len(team) < len(tables.rules.slots):
        places = " and ".join(f"{count} {role}" for role, count in tables.rules.places.items())
        raise Refusal("team_short", f"A team is {places} heroes, and this one has {len(team)}.")


def check_pick(
    tables: Tables, roster: Sequence[str], team: Sequence[str], rivals: Sequence[str], hero: str
) -> None:
    if hero in tables.heroes and hero not in roster:
        raise Refusal("not_in_roster", f"The {hero} is not in this match's roster.")
    check_addition(tables, team, hero)
    if hero in rivals:
        role = tables.heroes[hero].role
        if any(tables.heroes[each].role == role for each in {*roster} - {*team, *rivals}):
            raise Refusal("hero_taken", f"The other side has the {hero}, and other {role} heroes are free.")


def first_valid_team(tables: Tables, heroes: Iterable[str]) -> list[str]:
    """The team made by taking each hero in turn whose role still has room."""
    team: list[str] = []
    for hero in heroes:
        if hero not in team and has_room(tables, team, hero):
            team.append(hero)
    return team


def mission_team(tables: Tables, mission: Mission) -> list[str]:
    return first_valid_team(tables, [mission.boss, *mission.priority, *tables.campaign.fill_order])
