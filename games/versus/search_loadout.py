"""The team and the skills that the bot `search` brings."""

from tactics.domain.battle.grid import Tile
from tactics.domain.battle.state import Battle
from tactics.domain.battle.tables.skills import Skill
from tactics.domain.battle.units import Side, Unit
from tactics.domain.versus.setup import new_team_hero, random_team
from tactics.domain.versus.state import SEATS, MemberModel
from tactics.game import Context, Json, Pcg32
from tactics.games.versus.game import Versus
from tactics.games.versus.search_trials import Trials

_FIELD = 17
_ENEMY_GROUND = [(x, y) for y in range(4) for x in range(4, _FIELD - 4)]
_TRIAL_TILE = _FIELD // 2, 11
_TRIAL_BUDGET = 16


def best_team(game: Versus, dice: Pcg32) -> list[Json]:
    """The heroes whose first turn does most to an imagined enemy, each in its best ascension."""
    free = _ENEMY_GROUND.copy()
    enemies = [(member, free.pop(dice.whole(len(free)))) for member in random_team(game.tables, dice.whole)]

    def strength(member: Json) -> float:
        battle = _staged(game, [(member, _TRIAL_TILE)], enemies)
        scored = Trials(lambda: battle).first_trials(battle.units[0].id, _TRIAL_BUDGET)
        return max((each.gain for each in scored), default=0)

    members = [
        {"hero": name, "ascension": each.name}
        for name, hero in game.tables.roster.items()
        for each in hero.ascensions
    ]
    team: dict[str, Json] = {}
    for member in sorted(members, key=strength, reverse=True):
        team.setdefault(member["hero"], member)
    return list(team.values())[: game.tables.versus.team]


def _staged(game: Versus, *teams: list[tuple[Json, Tile]]) -> Battle:
    """On open ground, without fog."""
    sides = Side(SEATS[0], is_player=True), Side(SEATS[1], is_player=True)
    board = game.board(("g" * _FIELD,) * _FIELD)
    battle = Battle(game.tables, game.revision, board, Context.without_dice(), sides)
    for side, team in zip(sides, teams, strict=True):
        for member, tile in team:
            battle.enter(
                new_team_hero(game.tables, side, MemberModel(**member), game.gear_of(member["hero"])), tile
            )
    return battle


def change_of_skills(hero: Unit) -> Json | None:
    """A skill that comes in is ready, so the one change is kept until the first ultimate has been used."""
    skills, size = hero.tables.skills, hero.tables.rules.levels.bar
    if hero.role != "hero" or hero.brought:
        return None
    if hero.ultimate and hero.ultimate not in hero.cooldowns and skills[hero.ultimate].is_attack:
        return None
    ready = sorted(
        (skills[name] for name in hero.known if name not in hero.cooldowns), key=_force, reverse=True
    )
    normal = [skill for skill in ready if not skill.ultimate]
    steady = [skill for skill in normal if not skill.cooldown][:1]
    bar = list(dict.fromkeys(skill.name for skill in steady + normal))[:size]
    ultimate = next((skill.name for skill in ready if skill.ultimate), hero.ultimate)
    if not bar or ({*bar}, ultimate) == ({*hero.skills}, hero.ultimate):
        return None
    return {"do": "bring", "unit": hero.id, "skills": bar, "ultimate": ultimate}


def _force(skill: Skill) -> float:
    """A rough measure, in plain blows."""
    if skill.does("revive"):
        return 3
    if not skill.is_attack or skill.echoes or skill.does("keg"):
        return skill.power * (1 + skill.area) / 4 if skill.type == "heal" else 0
    spread = 1 + 0.5 * skill.area + 0.6 * (skill.targets - 1)
    # DEF comes off each hit, so a weak one does little.
    blow = max(0.1, skill.power - (0.2 if skill.type == "magic" else 0.4)) * skill.hits
    statuses = 0.15 * len(skill.gives) + 0.4 * ("stun" in skill.gives)
    return (blow + statuses) * spread * (1 + skill.range[1] / 10)
