"""Cheapest ways across a grid. It is the engine's hottest loop, so tiles here are places in flat lists."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from tactics.domain.battle.grid import Tile

CLOSED = 2**24
"""The price of a tile that can't be entered, and the cost of one that wasn't reached."""


class Lattice:
    """The places of a grid, with a closed border so that no step needs a check of bounds."""

    def __init__(self, width: int, height: int) -> None:
        self.tiles = [(x, y) for y in range(height) for x in range(width)]
        self._pitch = width + 1
        self._size = self._pitch * (height + 2)

    @staticmethod
    @lru_cache(maxsize=32)
    def of(width: int, height: int) -> "Lattice":
        return Lattice(width, height)

    def place(self, tile: Tile) -> int:
        return (tile[1] + 1) * self._pitch + tile[0]

    def tile(self, place: int) -> Tile:
        return place % self._pitch, place // self._pitch - 1

    def laid_out(self, rows: Iterable[Iterable[str]], prices: Mapping[str, int]) -> list[int]:
        laid = [CLOSED] * self._pitch
        for row in rows:
            laid += [*map(prices.__getitem__, row), CLOSED]
        return laid + [CLOSED] * self._pitch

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
        """Expands by cost, the earliest found first. Only a strictly cheaper way replaces a known one.

        A step is priced by `uphill`, unless it starts where the two prices differ: up a hill already.
        Given the `cheapest` step, it passes over tiles from which the goal is beyond the budget.
        """
        costs, came_from = [budget + 1] * self._size, {}
        for tile in blocked:
            costs[self.place(tile)] = -1
        found = {0: [self.place(tile) for tile in sources]}
        for place in found[0]:
            costs[place], came_from[place] = 0, place
        end, pitch = self.place(goal) if goal else 0, self._pitch
        goal_y, goal_x = divmod(end, pitch)
        while found:
            spare = budget - (cost := min(found))
            # Any other way to the goal ends with a step from a tile that costs this much or more.
            if end in came_from and costs[end] <= cost + level[end]:
                break
            for place in found.pop(cost):
                if costs[place] != cost:
                    continue
                if (
                    cheapest
                    and (abs(place % pitch - goal_x) + abs(place // pitch - goal_y)) * cheapest > spare
                ):
                    continue
                prices = uphill if uphill[place] == level[place] else level
                for near in place + 1, place - 1, place + pitch, place - pitch:
                    if (price := cost + prices[near]) < costs[near]:
                        costs[near] = price
                        came_from[near] = place
                        if price in found:
                            found[price].append(near)
                        else:
                            found[price] = [near]
        return Search(self, costs, came_from)


class Search:
    def __init__(self, lattice: Lattice, costs: list[int], came_from: dict[int, int]) -> None:
        self._lattice = lattice
        self._costs = costs
        self._came_from = came_from

    def reached(self) -> list[Tile]:
        """In tile order."""
        return list(map(self._lattice.tile, sorted(self._came_from)))

    def cost(self, tile: Tile) -> int:
        place = self._lattice.place(tile)
        return self._costs[place] if place in self._came_from else CLOSED

    def path(self, goal: Tile) -> list[Tile] | None:
        """From the source that is nearest."""
        places = [self._lattice.place(goal)]
        if places[0] not in self._came_from:
            return None
        while (before := self._came_from[places[-1]]) != places[-1]:
            places.append(before)
        return list(map(self._lattice.tile, reversed(places)))
