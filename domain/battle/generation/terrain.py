"""Random terrain for a map."""

from tactics.domain.battle.generation.items import between
from tactics.domain.battle.grid import Tile, rounded
from tactics.domain.battle.paths import CLOSED, FlatGrid
from tactics.domain.battle.tables.maps import BySize, Lake, Patches, Terrain
from tactics.domain.dice import Pcg32

Grid = list[list[str]]
"""Rows of ground letters."""

_LAND_BITS = str.maketrans("gbrfhtTwm", "111111100")


def draw_ground(terrain: Terrain, dice: Pcg32, size: int, *, throne: bool = False) -> Grid:
    return _TerrainGenerator(terrain, dice, size).paint(throne)


def cheapest_walk(terrain: Terrain, grid: Grid, start: Tile, goal: Tile) -> list[Tile] | None:
    flat_grid = FlatGrid.of(len(grid), len(grid))
    costs = dict.fromkeys("gbrfhtT", 1) | terrain.road_costs | dict.fromkeys("wm", CLOSED)
    prices = flat_grid.flatten(grid, costs)
    return flat_grid.search([start], prices, prices, goal=goal).path(goal)


def is_passable(grid: Grid, start: Tile, goal: Tile) -> bool:
    """Whether any route exists. A flood fill on a bitboard is much faster than a search."""
    pitch = len(grid) + 1
    land = int("0".join(map("".join, grid)).translate(_LAND_BITS)[::-1], 2)
    reached, before = 1 << start[1] * pitch + start[0], 0
    while reached != before:
        before = reached
        reached |= (reached << 1 | reached >> 1 | reached << pitch | reached >> pitch) & land
    return bool(reached >> goal[1] * pitch + goal[0] & 1)


class _TerrainGenerator:
    def __init__(self, terrain: Terrain, dice: Pcg32, size: int) -> None:
        self.terrain = terrain
        self.dice = dice
        self.size = size
        self.grid = [["g"] * size for _ in range(size)]
        self.middle = (terrain.end_band, size - terrain.end_band - 1)

    def paint(self, throne: bool) -> Grid:
        """Later steps paint over earlier ones."""
        terrain, size = self.terrain, self.size
        for _ in range(self._count(terrain.ridges.counts)):
            self._ridge()
        if self.dice.chance(terrain.river.chance):
            self._river()
        for patches, letter in (terrain.forests, "f"), (terrain.hills, "h"):
            for _ in range(rounded(size * size / patches.tiles_each)):
                self._patch(patches, self._anywhere(), letter, over="g")
        if self.dice.chance(terrain.lake.chance):
            self._patch(terrain.lake, self._in_the_middle(), "w", over="gf")
        for _ in range(self._count(terrain.forts)):
            x, y = self._in_the_middle()
            if self.grid[y][x] not in "wm":
                self.grid[y][x] = "t"
        for y in range(terrain.end_band):
            self.grid[y] = ["f" if self.dice.chance(terrain.band_forest) else "g" for _ in range(size)]
            self.grid[size - 1 - y] = ["g"] * size
        if throne:
            self.grid[1][size // 2] = "T"
        self._road()
        return self.grid

    def _between(self, least: int, most: int) -> int:
        return between(self.dice.whole, (least, most))

    def _count(self, counts: list[BySize]) -> int:
        spans = [each.count for each in counts if each.from_size <= self.size]
        return self._between(*spans[-1]) if spans else 0

    def _anywhere(self) -> Tile:
        return self.dice.whole(self.size), self.dice.whole(self.size)

    def _in_the_middle(self) -> Tile:
        return self.dice.whole(self.size), self._between(*self.middle)

    def _drift(self, y: int, chance: float) -> int:
        if self.dice.chance(chance):
            y += 2 * self.dice.whole(2) - 1
        return max(self.middle[0], min(self.middle[1], y))

    def _band(self, x: int, y: int, letter: str, double: float) -> None:
        self.grid[y][x] = letter
        if self.dice.chance(double) and y < self.middle[1]:
            self.grid[y + 1][x] = letter

    def _ridge(self) -> None:
        ridges, size = self.terrain.ridges, self.size
        y = self._between(self.middle[0] + 1, self.middle[1] - 1)
        gaps = [self._between(1, size - 2) for _ in range(self._count(ridges.gaps))]
        left, right = (
            self.dice.whole(size // 4) if self.dice.chance(ridges.short_end) else 0 for _ in range(2)
        )
        for x in range(left, size - right):
            y = self._drift(y, ridges.shift)
            if all(abs(x - gap) > ridges.gap_width // 2 for gap in gaps):
                self._band(x, y, "m", ridges.double)

    def _river(self) -> None:
        river, columns = self.terrain.river, list(range(self.size))
        y = self._between(*self.middle)
        bridges = [columns.pop(self.dice.whole(len(columns))) for _ in range(self._between(*river.bridges))]
        for x in range(self.size):
            y = self._drift(y, river.shift)
            if x in bridges:
                self.grid[y][x] = "b"
            else:
                self._band(x, y, "w", river.double)

    def _patch(self, patch: Patches | Lake, centre: Tile, letter: str, over: str) -> None:
        radius, chance, ragged = self._between(*patch.radius), self.dice.chance, self.terrain.ragged_edge
        columns = range(max(0, centre[0] - radius), min(self.size, centre[0] + radius + 1))
        for y in range(max(0, centre[1] - radius), min(self.size, centre[1] + radius + 1)):
            row, span = self.grid[y], radius - abs(y - centre[1])
            for x in columns:
                if abs(x - centre[0]) <= span + chance(ragged) and row[x] in over and chance(patch.fill):
                    row[x] = letter

    def _road(self) -> None:
        size, grid = self.size, self.grid
        while not (route := cheapest_walk(self.terrain, grid, (size // 2, size - 1), (size // 2, 0))):
            x = self._between(1, size - 2)
            for row in grid:
                row[x] = {"m": "g", "w": "b"}.get(row[x], row[x])
        for x, y in route:
            if grid[y][x] in "gfh":
                grid[y][x] = "r"
