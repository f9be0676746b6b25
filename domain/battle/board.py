"""The ground of one battle, and what it costs to cross."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from heapq import heappop, heappush

from tactics.domain.battle.grid import NEIGHBOURS, Tile, diamond, shifted
from tactics.domain.battle.tables.rules import Ground, Rules
from tactics.domain.battle.tables.words import Travel


class Board:
    def __init__(self, rules: Rules, rows: Sequence[str]) -> None:
        self.rules = rules
        self.rows = tuple(rows)
        self.width, self.height = len(rows[0]), len(rows)
        grounds: dict[str, Ground] = {letter: ground for letter, ground in rules.grounds.items()}  # noqa: C416
        self.ground = {(x, y): grounds[letter] for y, row in enumerate(rows) for x, letter in enumerate(row)}
        self._steps: dict[tuple[Travel, bool], Steps] = {}
        self.spread = lru_cache(maxsize=32)(self._spread)

    def is_land(self, tile: Tile) -> bool:
        return tile in self.ground and self.ground[tile].cost is not None

    def admits(self, travel: Travel, tile: Tile) -> bool:
        return tile in self.ground if travel == "flying" else self.is_land(tile)

    def is_high(self, tile: Tile) -> bool:
        return self.ground[tile].height > 0

    def within(self, centre: Tile, radius: int) -> Iterator[Tile]:
        return diamond(centre, radius, self.width, self.height)

    def steps(self, travel: Travel, *, climbs: bool = True) -> "Steps":
        if (travel, climbs) not in self._steps:
            self._steps[travel, climbs] = Steps(self, travel, climbs and travel == "foot")
        return self._steps[travel, climbs]

    def _spread(self, travel: Travel, sources: Collection[Tile]) -> dict[Tile, int]:
        """The cheapest cost from any source out to each tile, ignoring units and climbing."""
        steps = self.steps(travel, climbs=False)
        costs = dict.fromkeys(sources, 0)
        frontier = sorted((0, tile) for tile in sources)
        while frontier:
            cost, tile = heappop(frontier)
            if cost == costs[tile]:
                for near, price in steps[tile]:
                    if cost + price < costs.get(near, 2**30):
                        costs[near] = cost + price
                        heappush(frontier, (cost + price, near))
        return costs


class Steps(dict[Tile, list[tuple[Tile, int]]]):
    """The tiles that one step from a tile can enter, with the cost of each. Filled in as it is asked."""

    def __init__(self, board: Board, travel: Travel, pays_to_climb: bool) -> None:
        self._ground = board.ground
        self._travel = travel
        self._flight = board.rules.moving.flight
        self._climb = board.rules.moving.climb if pays_to_climb else 0

    def __missing__(self, tile: Tile) -> list[tuple[Tile, int]]:
        steps = self[tile] = []
        climb = self._climb if self._ground[tile].height <= 0 else 0
        for way in NEIGHBOURS:
            if ground := self._ground.get(near := shifted(tile, way)):
                if self._travel == "flying":
                    steps.append((near, self._flight))
                elif cost := (self._travel == "mounted" and ground.mounted_cost) or ground.cost:
                    steps.append((near, cost + climb * (ground.height > 0)))
        return steps
