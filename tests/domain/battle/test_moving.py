import pytest

from tests.domain.battle.plain_units import post
from tests.domain.battle.stage import dummy, fight, hero, monster, warrior
from tests.helpers import refused
from tests.rulebook import proves, rule


def furthest(ground, name="Warrior", **overrides):
    """How many tiles along a corridor of this ground the hero can get."""
    board = fight(f"A {' '.join(ground)} m X", A=hero(name, **overrides), X=dummy())
    return max(x for x, _ in board.ask("reach", "A")["tiles"])


@rule("MOV-001")
@pytest.mark.parametrize("closed", "wm")
@pytest.mark.parametrize("name", ["Warrior", "Ranger", "Knight"])
def test_closed_ground(name, closed):
    """Water and mountains are closed to a unit on foot or on horseback: it neither enters nor
    crosses them.
    """
    board = fight(f"A . {closed} . X", A=hero(name), X=dummy())
    assert board.ask("reach", "A")["tiles"] == [[0, 0], [1, 0]]
    for x in (2, 3):
        with refused("too_far"):
            board.move("A", x, 0)


@rule("MOV-001")
def test_a_bridge_is_as_good_as_plains():
    assert furthest("bbbbbb") == 4


@rule("MOV-002")
def test_flying():
    """A flier pays 1 Move for any tile, so it passes over water and mountains and may stop on them."""
    board = fight("A w m f w m . X", A=hero("Dragon Knight"), X=dummy())
    assert board.ask("reach", "A")["tiles"] == [[x, 0] for x in range(6)]
    board.move("A", 5, 0)
    assert board.tile("A") == (5, 0)


@rule("MOV-002")
@pytest.mark.parametrize("ground", "rfh")
def test_ground_neither_helps_nor_slows_a_flier(ground):
    assert furthest(ground * 12, "Dragon Knight") == 5


@rule("MOV-002")
def test_a_flying_monster_crosses_a_river():
    board = fight("A . w w X", A=post(), X=monster("Golden Drake", cooldowns={"Fire Breath": 5}))
    board.end_turn()
    assert board.tile("X") == (1, 0)


@rule("MOV-003")
@pytest.mark.parametrize("ground", "gtT")
def test_plains(ground):
    """Each step onto plains, a fort or a throne costs 1 Move, so a Move of 4 goes exactly four such tiles."""
    assert furthest(ground * 6) == 4


@rule("MOV-003")
def test_steps_are_never_diagonal():
    board = fight("A . .\n. . .\n. . X", A=warrior(move=2), X=dummy())
    assert board.ask("reach", "A")["tiles"] == [[0, 0], [1, 0], [2, 0], [0, 1], [1, 1], [0, 2]]


@rule("MOV-004")
def test_roads():
    """Two steps along a road cost 1 Move."""
    assert furthest("r" * 10) == 8
    assert furthest("rgggg") == 4  # the half that is left buys no plains
    assert furthest("rgggrr") == 5


@rule("MOV-005")
def test_forests():
    """Entering a forest takes 2 Move, or 3 for the Knight, who rides."""
    assert [furthest("ffff", move=move) for move in (3, 4, 5, 6)] == [1, 2, 2, 3]
    assert [furthest("ffff", "Knight", move=move) for move in (5, 6, 8, 9)] == [1, 2, 2, 3]
    assert furthest("ffff", "Ranger") == 2


@rule("MOV-006")
def test_allies():
    """A walk may pass over an ally's tile, but must end on a free one."""
    board = fight("A B . . . . X", A=warrior(), B=warrior(), X=dummy())
    assert board.ask("reach", "A")["tiles"] == [[0, 0], [2, 0], [3, 0], [4, 0]]
    with refused("too_far"):
        board.move("A", 1, 0)
    assert board.move("A", 2, 0).of("walked", "path") == [[[0, 0], [1, 0], [2, 0]]]


@rule("MOV-007")
@pytest.mark.parametrize("name", ["Warrior", "Dragon Knight"])
def test_enemies(name):
    """No unit, not even a flier, can enter an enemy's tile. It has to go round."""
    assert fight("A . X .", A=hero(name), X=dummy()).ask("reach", "A")["tiles"] == [[0, 0], [1, 0]]
    board = fight("A X .\n. . .", A=hero(name), X=dummy())
    assert board.ask("route", "A", to=[2, 0])["path"] == [[0, 0], [0, 1], [1, 1], [2, 1], [2, 0]]


@rule("MOV-008")
@proves(trait=["snare", "lock", "shock"])
@pytest.mark.parametrize(
    "held", [{"moved": True}, *({"statuses": {s: 1}} for s in ("snare", "lock", "shock"))]
)
def test_being_held(held):
    """Snare, lock and shock each keep a unit on its tile, as does having moved this turn. It may
    still act.
    """
    board = fight(". A X", A=warrior(**held), X=dummy())
    assert board.ask("reach", "A")["tiles"] == [[1, 0]]
    with refused("cannot_move"):
        board.move("A", 0, 0)
    assert board.attack("A", "X").hits() == [("X", 9)]


@rule("MOV-008")
def test_moving_to_ones_own_tile_spends_the_move():
    board = fight(". A X", A=warrior(), X=dummy())
    board.move("A", 1, 0)
    with refused("cannot_move"):
        board.move("A", 0, 0)


@rule("MOV-009")
def test_heights_without_letters():
    """A map may give a tile a height in place of a letter. Below 0 it is water, and otherwise plains."""
    board = fight("A 0 1 -1 -2 X", A=warrior(), X=dummy())
    assert board.battle["map"] == ["gggwwg"]
    assert board.ask("reach", "A")["tiles"] == [[0, 0], [1, 0], [2, 0]]


@rule("MOV-010")
def test_routes():
    """A route lists every tile of the cheapest way, with the unit's own tile first and its goal last."""
    board = fight("A f f . X\nr r r r .", A=warrior(), X=dummy())
    path = [[0, 0], [0, 1], [1, 1], [2, 1], [3, 1], [3, 0]]
    assert board.ask("route", "A", to=[3, 0])["path"] == path
    assert board.move("A", 3, 0).of("walked", "path") == [path]
    assert board["A"]["walked"] == 5


@rule("MOV-010")
@pytest.mark.parametrize(
    ("goal", "by"), [([2, 2], [2, 1]), ([0, 0], [0, 1]), ([2, 0], [2, 1]), ([0, 2], [0, 1])]
)
def test_of_two_equal_routes_the_one_that_starts_sideways_is_taken(goal, by):
    board = fight(". . . X\n. A . .\n. . . .", A=warrior(), X=dummy())
    assert board.ask("route", "A", to=goal)["path"] == [[1, 1], by, goal]


@rule("MOV-011")
def test_hills():
    """A hill costs 1.5 Move to enter, and 1 more when the step comes from lower ground."""
    assert [furthest("hhhh", move=move) for move in (2, 3, 4, 5, 6)] == [0, 1, 2, 2, 3]
    assert [furthest("hghg", move=move) for move in (5, 6)] == [2, 3]  # the second hill is climbed afresh


@rule("MOV-012")
@pytest.mark.parametrize("name", ["Ranger", "Knight"])
def test_climbers(name):
    """The Ranger and the Knight are spared the climb, and pay only a hill's own 1.5 Move."""
    assert [furthest("hhhh", name, move=move) for move in (1, 2, 3, 4)] == [0, 1, 2, 2]
    assert furthest("hghg", name, move=4) == 3


@proves(trait=["haste", "slow"])
@pytest.mark.parametrize(
    ("statuses", "move", "tiles"),
    [(["haste"], 4, 6), (["slow"], 4, 2), (["haste", "slow"], 1, 1), (["slow"], 1, 0)],
)
def test_haste_and_slow(statuses, move, tiles):
    assert furthest("g" * 8, move=move, statuses=dict.fromkeys(statuses, 1)) == tiles
