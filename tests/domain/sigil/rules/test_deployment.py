from collections import Counter
from itertools import permutations, product

import pytest

from tests.domain.sigil.rules.openings import (
    MELEE,
    RANGED,
    TILES,
    deployments,
    drafted,
    is_even,
    mission,
    offered,
    placed,
)
from tests.domain.sigil.stage import hero, stage
from tests.helpers import refused
from tests.rulebook import rule

SLOTS = {
    "a": [(2, 0), (2, 2), (2, 4), (3, 1), (3, 3)],
    "b": [(1, 0), (1, 2), (1, 4), (0, 1), (0, 3)],
}


@rule("SIG-017")
def test_the_tiles_of_the_board():
    """Play is on four rows of five tiles, with room for one unit on each. A tile goes by its row and then its
    column, both counted from 0 in the top left corner. Row 0 is the north edge and column 4 the east."""
    board = stage(
        """
        b1 . .  . .
        .  . .  . .
        .  . a1 . .
        .  . .  . a2
        """,
        a1=hero("Scout", move=20),
    )
    assert (board.position["rows"], board.position["columns"]) == (4, 5)
    assert (board.tile("b1"), board.tile("a2")) == ((0, 0), (3, 4))
    assert offered(board, "move", "to") == set(TILES) - {(0, 0), (2, 2), (3, 4)}
    for tile in [(-1, 2), (4, 2), (2, -1), (2, 5)]:
        with refused("off_board"):
            board.move(*tile)
    for tile in [(0, 0), (3, 4)]:
        with refused("tile_taken"):
            board.move(*tile)


@rule("SIG-017")
@pytest.mark.parametrize(
    ("tile", "way"), [((0, 2), "north"), ((3, 2), "south"), ((2, 4), "east"), ((2, 0), "west")]
)
def test_the_compass(tile, way):
    assert stage(placed(a1=(2, 2), b1=(0, 0)), a1="Scout").move(*tile).of("moved", "facing") == [way]


@rule("SIG-018")
def test_distance_is_rows_plus_columns():
    """Distance is counted along rows and columns and added up, so a diagonal neighbour is 2 away. Only tiles
    that are 1 apart are adjacent."""
    distances = [
        [3, 2, 1, 2, 3],
        [2, 1, 0, 1, 2],
        [3, 2, 1, 2, 3],
        [4, 3, 2, 3, 4],
    ]
    for (row, column), reach in product(TILES, [1, 2, 3, 4]):
        if away := distances[row][column]:
            board = stage(placed(a1=(1, 2), b1=(row, column)), a1=hero("Paladin", range=reach))
            assert bool(board.legal("attack")) == (away <= reach), (row, column, reach)


@rule("SIG-018")
def test_diagonals_are_not_adjacent():
    board = stage(placed(a1=(1, 2), b1=(0, 1)), hand=["Iron Wall"])
    assert offered(board, "move", "to") == {(0, 2), (2, 2), (1, 3), (1, 1)}
    with refused("no_adjacent_enemy"):
        board.cast("Iron Wall")


@rule("SIG-019")
@pytest.mark.parametrize("side", SLOTS)
@pytest.mark.slow
def test_heroes_are_dealt_to_the_slots_of_their_role(side):
    """Nobody places their own units. In each match a side's melee heroes are shuffled into columns 0, 2 and 4
    of its front row (slots 1 to 3), and its ranged heroes into columns 1 and 3 of its back row (slots 4 and
    5). The front and back rows are 2 and 3 for A, and 1 and 0 for B."""
    layouts = Counter()
    for position in deployments():
        units = [position["units"][f"{side}{slot}"] for slot in range(1, 6)]
        assert [tuple(unit["tile"]) for unit in units] == SLOTS[side]
        layouts[tuple(unit["hero"] for unit in units)] += 1
    team = set(deployments()[0][side]["team"])
    assert is_even(
        layouts, [a + b for a, b in product(permutations(team & MELEE), permutations(team & RANGED))]
    )


@rule("SIG-019")
def test_the_sides_are_dealt_independently():
    pairs = Counter((each["units"]["a4"]["hero"], each["units"]["b4"]["hero"]) for each in deployments())
    assert is_even(pairs, list(product(["Ranger", "Mage"], repeat=2)))


@rule("SIG-020")
@pytest.mark.parametrize("opening", [drafted, mission])
def test_the_opening_position(opening):
    """Units enter the board unhurt and facing the enemy: north for A, south for B. There is no phase for
    rearranging them before round 1, so a unit that is badly placed has to spend its move."""
    board = opening()
    for name, unit in board.position["units"].items():
        assert unit["hp"] == unit["max_hp"]
        assert unit["facing"] == {"a": "north", "b": "south"}[name[0]]
    assert board.position["round"] == 1
    assert {action["do"] for action in board.match.actions(board.go)} == {"activate", "concede"}
    with refused("no_active_unit"):
        board.move(2, 1)
