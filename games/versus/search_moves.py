"""Where the bot `search` likes its heroes to stand, and where it looks for an enemy that it can't see."""

from tactics.domain.battle.grid import Tile, distance
from tactics.domain.battle.mechanics.walking import reach
from tactics.domain.battle.paths import CLOSED
from tactics.domain.battle.state import Battle
from tactics.domain.battle.units import Unit
from tactics.games.versus.search_patrol import HALF_MOVES, patrol

# A tile's score is in steps: it is worth walking that much further for.
_COVER = 12
"""For ground that would stop all damage."""
_CROWDING = (0, 1.6, 1.0, 0.4, 0.2)
"""For each ally at that distance, since the strongest skills strike an area."""
_ROOM = 0.5
"""For each step to the nearest enemy."""
_FAR_ENOUGH = 10

_PACE = 5
"""The rows that the side advances in a turn, which its slowest hero can keep up with."""
_MARGIN = 2
"""The rows short of the far edge at which the advance stops."""
_WAITING_DISTANCE = 5
"""How far from an enemy a hero waits, when it can't attack this turn."""


def ranked_tiles(battle: Battle, hero: Unit) -> list[Tile]:
    """Where it can stop, the safest first."""
    foes = [foe.tile for foe in battle.seen_foes(hero.side)]

    def score(tile: Tile) -> float:
        room = min([_FAR_ENOUGH, *(distance(tile, foe) for foe in foes)])
        return _footing(battle, hero, tile) + _ROOM * room

    return sorted(reach(battle, hero), key=score, reverse=True)


def destination(battle: Battle, hero: Unit) -> Tile:
    """For a hero that has nothing to attack."""
    if hero.acted:
        return ranked_tiles(battle, hero)[0]
    foes = [foe.tile for foe in battle.seen_foes(hero.side)]
    goals = foes or [_place_to_look(battle, hero)]
    costs = battle.board.spread(hero.travel, frozenset(goals))
    # With room to spare it stays back, but not from an enemy that it has to walk around something to reach.
    enough = min(_WAITING_DISTANCE, hero.move - 1) if foes else 0

    def score(tile: Tile) -> float:
        cost = costs.cost(tile)
        steps = cost / HALF_MOVES if cost < CLOSED else min(distance(tile, goal) for goal in goals)
        return _footing(battle, hero, tile) - abs(steps - enough)

    return max([hero.tile, *reach(battle, hero)], key=score)


def _footing(battle: Battle, hero: Unit, tile: Tile) -> float:
    ground = battle.board.ground(tile)
    score = _COVER * (1 - ground.taken)
    for ally in hero.side.units:
        if ally is not hero and (gap := distance(tile, ally.tile)) < len(_CROWDING):
            score -= _CROWDING[gap]
    return score


def _place_to_look(battle: Battle, hero: Unit) -> Tile:
    """The side first crosses the map together. Then it spreads out along a patrol, and follows it round."""
    board, walked = battle.board, _PACE * battle.turn
    if walked >= board.height + _PACE and (tiles := patrol(board, battle.sight or board.width, _PACE)):
        heroes = [unit for unit in hero.side.units if unit.is_commanded]
        return tiles[(HALF_MOVES * walked + heroes.index(hero) * len(tiles) // len(heroes)) % len(tiles)]
    ahead = max(0, min(walked, board.height - 1 - _MARGIN))
    goal = board.width // 2, board.height - 1 - ahead if hero.side is battle.sides[0] else ahead
    land = filter(board.is_land, board.within(goal, _PACE))
    return min(land, key=lambda tile: distance(tile, goal), default=goal)
