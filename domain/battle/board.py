"""The ground of one battle, and what it costs to cross."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tactics.domain.battle.grid import Tile
from tactics.domain.battle.paths import CLOSED, FlatGrid, Search
from tactics.domain.battle.tables.enums import Travel
from tactics.domain.battle.tables.rules import Ground, Rules

_KEPT_SPREADS = 8
_KEPT_REACHES = 24


class _Prices(NamedTuple):
    """The cost of entering each tile."""

    level: Sequence[int]
    uphill: Sequence[int]
    """From low ground."""
    cheapest: int


@dataclass(init=False, repr=False, eq=False)
class Board:
    """Matches and threads may share one, since it only ever gains what follows from its rows."""

    # Caches, which are no part of a battle's state.
    _prices: dict[Travel, _Prices] = field(compare=False)
    _spreads: dict[tuple[Travel, frozenset[Tile]], Search] = field(compare=False)
    _reaches: dict[tuple[Travel, Tile, int, tuple[Tile, ...]], tuple[Tile, ...]] = field(compare=False)

    def __init__(self, rules: Rules, rows: Sequence[str]) -> None:
        self.rules = rules
        self.rows = tuple(rows)
        self.listed_rows = list(rows)
        """For every view to share."""
        self.width, self.height = len(rows[0]), len(rows)
        self._grounds: dict[str, Ground] = {str(letter): ground for letter, ground in rules.grounds.items()}
        self._land = {letter for letter, ground in self._grounds.items() if ground.cost is not None}
        self._grid = FlatGrid.of(self.width, self.height)
        self.tiles = self._grid.tiles
        """In tile order."""
        self._prices, self._spreads, self._reaches = {}, {}, {}

    def ground(self, tile: Tile) -> Ground:
        return self._grounds[self.rows[tile[1]][tile[0]]]

    def is_land(self, tile: Tile) -> bool:
        return tile in self.tiles and self.rows[tile[1]][tile[0]] in self._land

    def admits(self, travel: Travel, tile: Tile) -> bool:
        return tile in self.tiles if travel == "flying" else self.is_land(tile)

    def is_high(self, tile: Tile) -> bool:
        return self.ground(tile).height > 0

    def within(self, centre: Tile, radius: int) -> list[Tile]:
        """In tile order."""
        return self._grid.diamond(centre, radius)

    def search(
        self, travel: Travel, start: Tile, budget: int, blocked: Iterable[Tile], goal: Tile | None
    ) -> Search:
        """The tiles that a walk can reach within a budget of half moves. It stops early at a `goal`."""
        level, uphill, cheapest = self._priced(travel)
        return self._grid.search([start], level, uphill, budget, blocked, goal, cheapest if goal else 0)

    def reach(self, travel: Travel, start: Tile, budget: int, blocked: tuple[Tile, ...]) -> tuple[Tile, ...]:
        """What `search` reaches, in tile order. Each list of a turn asks again for every unit yet to move."""
        if not (found := self._reaches.get(key := (travel, start, budget, blocked))):
            if len(self._reaches) >= _KEPT_REACHES:
                self._reaches.clear()
            found = self._reaches[key] = tuple(self.search(*key, goal=None).reached())
        return found

    def spread(self, travel: Travel, sources: frozenset[Tile]) -> Search:
        """The cheapest cost from any source out to each tile, ignoring units and climbing."""
        if not (found := self._spreads.get((travel, sources))):
            if len(self._spreads) >= _KEPT_SPREADS:
                self._spreads.clear()
            level = self._priced(travel).level
            found = self._spreads[travel, sources] = self._grid.search(sources, level, level)
        return found

    def _priced(self, travel: Travel) -> _Prices:
        if travel not in self._prices:
            moving, prices, climbing = self.rules.moving, {}, {}
            for letter, ground in self._grounds.items():
                cost = (travel == "mounted" and ground.mounted_cost) or ground.cost or CLOSED
                prices[letter] = moving.flight if travel == "flying" else cost
                climbing[letter] = cost + moving.climb * (ground.height > 0)
            level = self._grid.flatten(self.rows, prices)
            uphill = self._grid.flatten(self.rows, climbing) if travel == "foot" else level
            self._prices[travel] = _Prices(level, uphill, min(prices.values()))
        return self._prices[travel]
