"""Versus's `greedy` bot."""

from tactics.domain.battle.generation.items import pick_one
from tactics.domain.battle.grid import Tile, distance
from tactics.domain.battle.state import Battle
from tactics.domain.battle.units import Unit
from tactics.domain.versus.setup import random_team
from tactics.game import Json, Pcg32, random_action
from tactics.games.battle.greedy_bot import next_action
from tactics.games.versus.game import Versus

_TURNS_A_WAYPOINT = 5
_WAYPOINTS = ((6, 6), (6, 1), (2, 2), (6, 6), (10, 2), (10, 10), (6, 6), (2, 10), (6, 11))
"""In twelfths of the map, with the enemy's end at the top. Two bots that both search meet in the middle."""


def greedy(game: Versus, view: Json, dice: Pcg32) -> Json:
    if not view["position"]["battle"]:
        return {"do": "choose_team", "team": random_team(game.tables, dice.whole)}
    battle = game.battle_from_view(view["position"]["battle"])
    if battle.choices:
        return random_action(game, view, dice)
    for hero in battle.go.units:
        if hero.role == "hero" and not hero.brought:
            bring = _bring(hero, dice)
            if (bring["skills"], bring["ultimate"]) != (hero.skills, hero.ultimate):
                return bring
    return next_action(battle, _waypoint(battle))


def _bring(hero: Unit, dice: Pcg32) -> Json:
    """Brings the first skill, which has no cooldown, and random others, so that all get played."""
    skills = hero.tables.skills
    first, *others = [name for name in hero.known if not skills[name].ultimate]
    drawn = [
        others.pop(dice.whole(len(others))) for _ in range(min(len(others), hero.tables.rules.levels.bar - 1))
    ]
    ultimates = [name for name in hero.known if skills[name].ultimate]
    # The newest ultimate is the strongest, and has the best odds.
    ultimate = pick_one(dice.whole, ultimates + ultimates[-1:] * 3)
    return {"do": "bring", "unit": hero.id, "skills": [first, *drawn], "ultimate": ultimate}


def _waypoint(battle: Battle) -> Tile:
    """The middle of the map, the enemy's end, then each quarter: a round that leaves nowhere to hide."""
    board = battle.board
    across, down = _WAYPOINTS[battle.turn // _TURNS_A_WAYPOINT % len(_WAYPOINTS)]
    if battle.go is not battle.sides[0]:
        across, down = 12 - across, 12 - down
    goal = board.width * across // 12, board.height * down // 12
    land = filter(board.is_land, board.within(goal, 4))
    return min(land, key=lambda tile: distance(tile, goal), default=goal)
