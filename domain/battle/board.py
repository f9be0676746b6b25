"""The ground of one battle, and what it costs to cross."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache

from tactics.domain.battle.grid import Tile, diamond
from tactics.domain.battle.paths import CLOSED, FlatGrid, Search
from tactics.domain.battle.tables.enums import Travel
from tactics.domain.battle.tables.rules import Ground, Rules


class Board:
    def __init__(self, rules: Rules, rows: Sequence[str]) -> None:
        self.rules = rules
        self.rows = tuple(rows)
        self.width, self.height = len(rows[0]), len(rows)
        self._grounds: dict[str, Ground] = {str(letter): ground for letter, ground in rules.grounds.items()}
        self._grid = FlatGrid.of(self.width, self.height)
        self.ground = dict(zip(self._grid.tiles, map(self._grounds.__getitem__, "".join(rows)), strict=True))
        self._prices: dict[tuple[Travel, bool], list[int]] = {}
        self._cheapest: dict[Travel, int] = {}
        self.spread = lru_cache(maxsize=8)(self._spread)

    def is_land(self, tile: Tile) -> bool:
        return tile in self.ground and self.ground[tile].cost is not None

    def admits(self, travel: Travel, tile: Tile) -> bool:
        return tile in self.ground if travel == "flying" else self.is_land(tile)

    def is_high(self, tile: Tile) -> bool:
        return self.ground[tile].height > 0

    def within(self, centre: Tile, radius: int) -> Iterator[Tile]:
        return diamond(centre, radius, self.width, self.height)

    def search(
        self, travel: Travel, start: Tile, budget: int, blocked: Iterable[Tile], goal: Tile | None
    ) -> Search:
        """The tiles that a walk can reach within a budget of half moves. It stops early at a `goal`."""
        level, uphill = self._priced(travel, False), self._priced(travel, travel == "foot")
        return self._grid.search(
            [start], level, uphill, budget, blocked, goal, self._cheapest[travel] if goal else 0
        )

    def _spread(self, travel: Travel, sources: Collection[Tile]) -> Search:
        """The cheapest cost from any source out to each tile, ignoring units and climbing."""
        prices = self._priced(travel, False)
        return self._grid.search(sources, prices, prices)

    def _priced(self, travel: Travel, climbing: bool) -> list[int]:
        """The cost of entering each tile. With `climbing`, it is the cost from low ground."""
        if (travel, climbing) not in self._prices:
            moving, prices = self.rules.moving, {}
            for letter, ground in self._grounds.items():
                cost = (travel == "mounted" and ground.mounted_cost) or ground.cost or CLOSED
                climb = moving.climb if climbing and ground.height > 0 else 0
                prices[letter] = moving.flight if travel == "flying" else cost + climb
            self._cheapest[travel] = min(self._cheapest.get(travel, CLOSED), *prices.values())
            self._prices[travel, climbing] = self._grid.flatten(self.rows, prices)
        return self._prices[travel, climbing]
