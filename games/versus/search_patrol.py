"""The round that the bot `search` walks to find an enemy that hides."""

from functools import lru_cache, partial
from itertools import product

from tactics.domain.battle.board import Board
from tactics.domain.battle.grid import Tile, distance
from tactics.domain.battle.paths import CLOSED, Search

HALF_MOVES = 2
"""In one move. The cost of ground is counted in them."""


@lru_cache(maxsize=8)
def patrol(board: Board, sight: int, pace: int) -> list[Tile]:
    """A closed walk from which the whole map is seen, with a tile for each half move.

    A hero sees only from where it stops, so the walk waits at each lookout for a turn of `pace` moves.
    """
    if not (land := list(filter(board.is_land, board.tiles))):
        return []
    start = _nearest(land, (board.width // 2, board.height - 1))
    walk, lookouts = [start], _lookouts(board, _routes(board, start).reached(), sight)
    while lookouts:
        routes = _routes(board, walk[-1])
        lookouts.remove(lookout := min(lookouts, key=routes.cost))
        walk += _by_half_moves(board, (routes.path(lookout) or [])[1:-1]) + [lookout] * pace * HALF_MOVES
    return walk + _by_half_moves(board, _routes(board, walk[-1]).path(start) or [])


def _lookouts(board: Board, reachable: list[Tile], sight: int) -> list[Tile]:
    """A grid of them, and more for the tiles that are missed where water shifts one."""
    grid = product(_middles(board.width, sight // 2), _middles(board.height, sight // 2))
    lookouts = list(dict.fromkeys(_nearest(reachable, tile) for tile in grid))
    seen = {tile for lookout in lookouts for tile in board.within(lookout, sight)}
    for tile in board.tiles:
        if tile not in seen and distance(lookout := _nearest(reachable, tile), tile) <= sight:
            lookouts.append(lookout)
            seen.update(board.within(lookout, sight))
    return lookouts


def _middles(length: int, radius: int) -> list[int]:
    """Of spans that cover the length. The last overlaps its neighbour."""
    return [min(first + radius, length - 1 - radius) for first in range(0, length, 2 * radius + 1)]


def _nearest(tiles: list[Tile], goal: Tile) -> Tile:
    return min(tiles, key=partial(distance, goal))


def _by_half_moves(board: Board, path: list[Tile]) -> list[Tile]:
    return [tile for tile in path for _ in range(board.ground(tile).cost or 0)]


def _routes(board: Board, start: Tile) -> Search:
    return board.search("foot", start, CLOSED - 1, (), goal=None)
