"""Tiles, distances and directions."""

from collections.abc import Collection
from functools import cache, lru_cache
from typing import Literal

Tile = tuple[int, int]
"""Row and column, from the top left."""
Direction = Literal["north", "south", "east", "west"]
Arc = Literal["front", "side", "rear"]

COMPASS: dict[Direction, Tile] = {"north": (-1, 0), "south": (1, 0), "east": (0, 1), "west": (0, -1)}
_OPPOSITE: dict[Direction, Direction] = {"north": "south", "south": "north", "east": "west", "west": "east"}


def distance(one: Tile, other: Tile) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def direction(origin: Tile, to: Tile) -> Direction:
    down, across = to[0] - origin[0], to[1] - origin[1]
    if abs(down) >= abs(across):
        return "south" if down > 0 else "north"
    return "east" if across > 0 else "west"


def beyond(tile: Tile, way: Direction) -> Tile:
    down, across = COMPASS[way]
    return tile[0] + down, tile[1] + across


def arc(defender: Tile, facing: Direction, attacker: Tile) -> Arc:
    way = direction(defender, attacker)
    return "front" if way == facing else "rear" if way == _OPPOSITE[facing] else "side"


def written(tile: Tile) -> str:
    return f"({tile[0]},{tile[1]})"


@cache
def adjacency(rows: int, columns: int) -> dict[Tile, tuple[Tile, ...]]:
    """Every tile of a board, row by row, with the tiles adjacent to it in compass order."""
    tiles = [(row, column) for row in range(rows) for column in range(columns)]
    return {tile: tuple(near for way in COMPASS if (near := beyond(tile, way)) in tiles) for tile in tiles}


@lru_cache(maxsize=1024)
def within(rows: int, columns: int, origin: Tile, reach: int) -> Collection[Tile]:
    """The tiles of a board that are at most `reach` from `origin`, row by row."""
    return dict.fromkeys(tile for tile in adjacency(rows, columns) if distance(origin, tile) <= reach)
