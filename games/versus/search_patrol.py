"""The round that the bot `search` walks to find an enemy that hides."""

from collections import defaultdict
from functools import lru_cache, partial

from tactics.domain.battle.board import Board
from tactics.domain.battle.grid import Tile, distance
from tactics.domain.battle.paths import CLOSED, Search

HALF_MOVES = 2


@lru_cache(maxsize=8)
def patrol(board: Board, sight: int, pace: int) -> list[Tile]:
    """A closed walk from which the whole map is seen, with a tile for each half move.

    A hero sees only from where it stops, so the walk waits at each lookout for a turn of `pace` moves.
    """
    if not (land := list(filter(board.is_land, board.tiles))):
        return []
    start = min(land, key=lambda tile: distance(tile, (board.width // 2, board.height - 1)))
    reachable, unseen = _from(board, start).reached(), defaultdict[Tile, set[Tile]](set)
    for square in _squares(board, sight | 1):
        unseen[min(reachable, key=partial(distance, square[len(square) // 2]))].update(square)
    walk = [start]
    while lookouts := [lookout for lookout, tiles in unseen.items() if tiles]:
        routes = _from(board, walk[-1])
        path = routes.path(lookout := min(lookouts, key=routes.cost)) or []
        walk += _by_half_moves(board, path[1:-1]) + [lookout] * pace * HALF_MOVES
        seen = {tile for step in path for tile in board.within(step, sight - pace // 2)}
        seen.update(board.within(lookout, sight), unseen.pop(lookout))
        for tiles in unseen.values():
            tiles -= seen
    return walk + _by_half_moves(board, _from(board, walk[-1]).path(start) or [])


def _by_half_moves(board: Board, path: list[Tile]) -> list[Tile]:
    return [tile for tile in path for _ in range(board.ground(tile).cost or 0)]


def _from(board: Board, tile: Tile) -> Search:
    return board.search("foot", tile, CLOSED - 1, (), goal=None)


def _squares(board: Board, size: int) -> list[list[Tile]]:
    """Each can be seen whole from its middle tile. Those at the far edges overlap their neighbours."""

    def spans(length: int) -> list[range]:
        return [
            range(max(0, min(first, length - size)), min(first + size, length))
            for first in range(0, length, size)
        ]

    return [
        [(x, y) for y in rows for x in columns]
        for rows in spans(board.height)
        for columns in spans(board.width)
    ]
