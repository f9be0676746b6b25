"""Tiles, distances and headings."""

from math import floor

Tile = tuple[int, int]
"""x and y, from the top left."""

UP_LEFT_RIGHT_DOWN: tuple[Tile, ...] = ((0, -1), (-1, 0), (1, 0), (0, 1))


def rounded(number: float) -> int:
    """Rounds halves up, unlike in Python's `round`."""
    return floor(number + 0.5)


def distance(one: Tile, other: Tile) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def is_inside(tile: Tile, centre: Tile, radius: int, square: bool) -> bool:
    gaps = abs(tile[0] - centre[0]), abs(tile[1] - centre[1])
    return (max(gaps) if square else sum(gaps)) <= radius


def shifted(tile: Tile, way: Tile, steps: int = 1) -> Tile:
    return tile[0] + way[0] * steps, tile[1] + way[1] * steps


def headings(origin: Tile, to: Tile) -> list[Tile]:
    """The steps that lead from one tile towards another: along the larger gap first, and x on a tie."""
    dx, dy = to[0] - origin[0], to[1] - origin[1]
    ways = [((dx > 0) - (dx < 0), 0), (0, (dy > 0) - (dy < 0))]
    return [way for way in (ways if abs(dx) >= abs(dy) else ways[::-1]) if way != (0, 0)]


def onward(origin: Tile, through: Tile, tiles: int) -> list[Tile]:
    """The tiles behind `through`, as seen from `origin`."""
    return [
        shifted(through, way, steps) for way in headings(origin, through)[:1] for steps in range(1, tiles + 1)
    ]


def lane(origin: Tile, to: Tile) -> list[Tile]:
    """The tiles entered on the way to a tile in the same row or column."""
    return [
        shifted(origin, way, n) for way in headings(origin, to) for n in range(1, distance(origin, to) + 1)
    ]


def tile_order(tile: Tile) -> Tile:
    return tile[1], tile[0]


def written(tile: Tile) -> str:
    return f"({tile[0]},{tile[1]})"
