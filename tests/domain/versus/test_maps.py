"""The drawing of ground, and the mirrored map made from it."""

from collections import Counter
from functools import cache

import pytest

from tactics.application.content.tables import tables
from tactics.domain.battle.generation.terrain import draw_ground
from tactics.domain.dice import Pcg32
from tactics.domain.versus.setup import draw_map
from tests.domain.versus.opening import begun, shown
from tests.rulebook import rule


@cache
def maps():
    return [draw_map(tables("versus", []), Pcg32(seed, 0)) for seed in range(60)]


@cache
def grounds(size):
    terrain = tables("versus", []).terrain
    return [["".join(row) for row in draw_ground(terrain, Pcg32(seed, 0), size)] for seed in range(150)]


def joined(rows, start, letters):
    """The tiles that can be walked to over these kinds of ground."""
    ground = {(x, y) for y, row in enumerate(rows) for x, letter in enumerate(row) if letter in letters}
    found, edge = set(), {start}
    while edge:
        found |= edge
        edge = {
            (x + a, y + b) for x, y in edge for a, b in ((1, 0), (-1, 0), (0, 1), (0, -1))
        } & ground - found
    return found


def share(drawn, letters):
    return sum(any(letter in "".join(rows) for letter in letters) for rows in drawn) / len(drawn)


@rule("ACT-051")
def test_the_size_of_the_map():
    """Versus is played on 32 by 32 tiles, as the tower's largest floors are."""
    assert [len(row) for row in shown(begun(), "blue")["map"]] == [32] * 32


@rule("FLR-016")
def test_the_map_is_the_same_from_both_ends():
    """Turned half about, a versus map is unchanged, so both sides face the same ground."""
    assert len(set(maps())) == len(maps())
    for rows in *maps(), shown(begun(), "red")["map"]:
        assert "".join(rows) == "".join(rows)[::-1]
        assert "T" not in "".join(rows)


@rule("FLR-017")
def test_the_starting_tiles():
    """Blue lines up on the middle eight tiles of the bottom row and Red on the top, all on plains."""
    tiles = [unit["tile"] for unit in shown(begun(), "watcher")["units"].values()]
    assert tiles == [[x, 31] for x in range(12, 20)] + [[x, 0] for x in range(19, 11, -1)]
    assert {rows[y] for rows in maps() for y in (0, 1, 30, 31)} == {"g" * 32}


@rule("FLR-018")
def test_the_ends_are_joined():
    """A hero on foot can always get from one end to the other. If need be, a road is cut down the middle."""
    assert all((19, 0) in joined(rows, (12, 31), "gbrfht") for rows in maps())


@rule("FLR-018")
@pytest.mark.parametrize("wall", [True, False])
def test_the_middle_road_is_cut_only_where_no_way_is_left(wall, monkeypatch):
    grid = [["g"] * 32 for _ in range(32)]
    grid[9] = ["m"] * 31 + ["m" if wall else "g"]
    monkeypatch.setattr("tactics.domain.versus.setup.draw_ground", lambda *_: grid)
    rows = draw_map(tables("versus", []), Pcg32(0, 0))
    road = {(x, y) for y, row in enumerate(rows) for x, letter in enumerate(row) if letter == "r"}
    assert road == {(x, y) for x in (15, 16) for y in range(2, 30) if wall}


@pytest.mark.parametrize("size", [14, 21, 32])
@pytest.mark.slow
def test_the_end_bands_and_the_road(size):
    drawn = grounds(size)
    for rows in drawn:
        assert set("".join(rows[:3])) <= set("gfr")
        assert set("".join(rows[-3:])) <= set("gr")
        assert (size // 2, 0) in joined(rows, (size // 2, size - 1), "rbt")
    top = Counter("".join(row for rows in drawn for row in rows[:3]))
    assert top["f"] / (top["f"] + top["g"]) == pytest.approx(0.12, abs=0.02)


@pytest.mark.parametrize(("size", "ridged", "most_forts"), [(14, 0.5, 2), (21, 1, 3), (32, 1, 3)])
def test_how_often_each_feature_comes(size, ridged, most_forts):
    drawn = grounds(size)
    assert share(drawn, "m") == pytest.approx(ridged, abs=0.12)
    assert share(drawn, "b") == pytest.approx(0.65, abs=0.12)
    assert share(drawn, "w") == pytest.approx(1 - 0.35 * 0.6, abs=0.1)
    assert min(share(drawn, "f"), share(drawn, "h")) > 0.8
    assert max("".join(rows).count("t") for rows in drawn) == most_forts


def test_a_river_crosses_the_whole_map():
    terrain = tables("versus", []).terrain
    no_ridges = terrain.ridges.model_copy(update={"counts": []})
    only = {"ridges": no_ridges, "river": terrain.river.model_copy(update={"chance": 1}), "forts": []}
    bridges = Counter()
    for seed in range(60):
        grid = draw_ground(terrain.model_copy(update=only), Pcg32(seed, 0), 20)
        assert all({"w", "b"} & set(column) for column in zip(*grid, strict=True))
        bridges[sum(row.count("b") for row in grid)] += 1
    assert {count for count, _ in bridges.most_common(2)} == {2, 3}


def test_the_throne_is_at_the_top_middle():
    for seed in range(20):
        grid = draw_ground(tables("versus", []).terrain, Pcg32(seed, 0), 15, throne=True)
        assert (grid[1][7], sum(row.count("T") for row in grid)) == ("T", 1)
