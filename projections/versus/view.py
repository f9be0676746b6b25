"""What a Versus seat is told: the position, each fact, and the classes to pick from."""

from tactics.domain.battle.interface.descriptions import ascension_cards, hero_card, skill_card
from tactics.domain.battle.tables.all_tables import Tables
from tactics.domain.battle.units import Side
from tactics.domain.canonical_json import Json
from tactics.domain.game import WATCHER
from tactics.domain.versus.setup import GearOf, new_team_hero
from tactics.domain.versus.state import SEATS, MemberModel, State
from tactics.projections.battle.fog import Fog, only

_OPEN_TO_ALL = {"team_chosen": ("side",), "battle_began": ("biome",)}


def position_view(state: State, seat: str, over: bool) -> Json:
    battle, teams = state.battle, dict.fromkeys(SEATS)
    for side, team in state.teams.items():
        if battle or over or seat in (side, WATCHER):
            teams[side] = team
    position = battle and Fog(battle, None if over else battle.side(seat)).position()
    return {"teams": teams, "biome": state.biome, "battle": position}


def witness(state: State, seat: str, fact: Json) -> Json | None:
    if fact["fact"] in _OPEN_TO_ALL:
        return only(fact, _OPEN_TO_ALL[fact["fact"]])
    return Fog(state.battle, state.battle.side(seat)).witness(fact) if state.battle else None


def picker(tables: Tables, gear_of: GearOf, clock: int | None) -> Json:
    side, classes = Side(SEATS[0], is_player=True), []
    for name, hero_class in tables.roster.items():
        members = [MemberModel(hero=name, ascension=each.name) for each in hero_class.ascensions]
        heroes = [new_team_hero(tables, side, member, gear_of(name)) for member in members]
        cards = zip(heroes, ascension_cards(tables, hero_class), strict=True)
        learned = [skill.name for skill in hero_class.skills if skill.level <= tables.versus.level]
        classes.append(
            {
                "class": name,
                "ascensions": [words | hero_card(hero) for hero, words in cards],
                "skills": [
                    skill_card(tables, tables.skills[each]) for each in (*learned, *hero_class.innate)
                ],
                "bar": [*heroes[0].skills, *hero_class.innate],
            }
        )
    return {"team_size": tables.versus.team, "level": tables.versus.level, "clock": clock, "classes": classes}
