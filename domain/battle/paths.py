"""Cheapest ways across a grid. It is the engine's hottest loop, so tiles are indexes into flat lists."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from tactics.domain.battle.grid import Tile

CLOSED = 2**24
"""The price of a tile that can't be entered, and the cost of one that wasn't reached."""


class FlatGrid:
    """A grid as a flat list, with a closed border so that no step needs a bounds check."""

    def __init__(self, width: int, height: int) -> None:
        self._rows = [[(x, y) for x in range(width)] for y in range(height)]
        self.tiles = dict.fromkeys(tile for row in self._rows for tile in row).keys()
        self._stride = width + 1
        self._size = self._stride * (height + 2)
        self._by_index = {self.index(tile): tile for tile in self.tiles}

    @staticmethod
    @lru_cache(maxsize=32)
    def of(width: int, height: int) -> "FlatGrid":
        return FlatGrid(width, height)

    def index(self, tile: Tile) -> int:
        return (tile[1] + 1) * self._stride + tile[0]

    def tiles_at(self, indexes: Iterable[int]) -> list[Tile]:
        return list(map(self._by_index.__getitem__, indexes))

    def diamond(self, centre: Tile, radius: int) -> list[Tile]:
        """The tiles within `radius`, in tile order."""
        (x, y), found = centre, []
        for row in range(max(0, y - radius), min(len(self._rows), y + radius + 1)):
            span = radius - abs(row - y)
            found += self._rows[row][max(0, x - span) : max(0, x + span + 1)]
        return found

    def flatten(self, rows: Iterable[Iterable[str]], prices: Mapping[str, int]) -> tuple[int, ...]:
        """A tuple of numbers, which the garbage collector never looks through twice."""
        flat = [CLOSED] * self._stride
        for row in rows:
            flat += [*map(prices.__getitem__, row), CLOSED]
        return tuple(flat + [CLOSED] * self._stride)

    def search(
        self,
        sources: Iterable[Tile],
        level: Sequence[int],
        uphill: Sequence[int],
        budget: int = CLOSED - 1,
        blocked: Iterable[Tile] = (),
        goal: Tile | None = None,
        cheapest: int = 0,
    ) -> "Search":
        """Dijkstra's algorithm. Ties go to the tile found first, and to the route found first.

        A step is priced by `uphill`, unless it starts where the two prices differ: up a hill already.
        Given the `cheapest` step, it passes over tiles from which the goal is beyond the budget.
        """
        costs, came_from = [budget + 1] * self._size, {}
        for tile in blocked:
            costs[self.index(tile)] = -1
        found = {0: [self.index(tile) for tile in sources]}
        for index in found[0]:
            costs[index], came_from[index] = 0, index
        end, stride = self.index(goal) if goal else 0, self._stride
        goal_y, goal_x = divmod(end, stride)
        while found:
            spare = budget - (cost := min(found))
            # Any other way to the goal ends with a step from a tile that costs this much or more.
            if end in came_from and costs[end] <= cost + level[end]:
                break
            for index in found.pop(cost):
                if costs[index] != cost:
                    continue
                if (
                    cheapest
                    and (abs(index % stride - goal_x) + abs(index // stride - goal_y)) * cheapest > spare
                ):
                    continue
                prices = uphill if uphill[index] == level[index] else level
                for near in index + 1, index - 1, index + stride, index - stride:
                    if (price := cost + prices[near]) < costs[near]:
                        costs[near] = price
                        came_from[near] = index
                        if price in found:
                            found[price].append(near)
                        else:
                            found[price] = [near]
        return Search(self, costs, came_from)


class Search:
    def __init__(self, flat_grid: FlatGrid, costs: list[int], came_from: dict[int, int]) -> None:
        self._grid = flat_grid
        self._costs = costs
        self._came_from = came_from

    def reached(self) -> list[Tile]:
        """In tile order."""
        return self._grid.tiles_at(sorted(self._came_from))

    def cost(self, tile: Tile) -> int:
        index = self._grid.index(tile)
        return self._costs[index] if index in self._came_from else CLOSED

    def path(self, goal: Tile) -> list[Tile] | None:
        """The cheapest route to `goal` from any source."""
        indexes = [self._grid.index(goal)]
        if indexes[0] not in self._came_from:
            return None
        while (before := self._came_from[indexes[-1]]) != indexes[-1]:
            indexes.append(before)
        return self._grid.tiles_at(reversed(indexes))
