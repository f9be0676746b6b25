import pytest

import tactics
from tests.domain.sigil.rules.openings import TILES, idle, offered, placed
from tests.domain.sigil.stage import hero, stage
from tests.helpers import refused
from tests.rulebook import rule

DUEL = placed(a1=(2, 2), b1=(1, 2))


@rule("SIG-029")
@pytest.mark.parametrize(
    ("move", "drawing"),
    [
        (
            1,
            """
            b1 . .  . .
            .  . x  . .
            .  x a1 x .
            .  . x  . .
            """,
        ),
        (
            2,
            """
            b1 . x  . .
            .  x x  x .
            x  x a1 x x
            .  x x  x .
            """,
        ),
        (
            2,
            """
            . .  .  . .
            . .  b1 x .
            . a2 a1 x x
            . x  x  x .
            """,
        ),
        (
            4,
            """
            .  .  . . .
            b1 .  x . .
            x  b2 x x .
            a1 x  x x x
            """,
        ),
    ],
)
def test_where_a_move_can_go(move, drawing):
    """The active unit moves by walking up to its Move in steps, each onto an empty tile next to the last, and
    has to finish somewhere new. It can't pass through any unit, friend or foe, or save steps for later."""
    marked = {tile for tile, cell in zip(TILES, drawing.split(), strict=True) if cell == "x"}
    board = stage(drawing.replace("x", "."), a1=hero("Paladin", move=move))
    assert offered(board, "move", "to") == marked
    for tile in set(TILES) - marked:
        with pytest.raises(tactics.Refusal):
            board.move(*tile)
    board.move(*max(marked))
    assert board.tile("a1") == max(marked)


@rule("SIG-029")
def test_unused_steps_are_lost():
    board = stage(DUEL, a1="Scout")
    board.move(2, 1)
    with refused("move_spent"):
        board.move(2, 0)


@rule("SIG-030")
@pytest.mark.parametrize(
    ("tile", "facing"),
    [
        ((0, 2), "north"),
        ((2, 2), "south"),
        ((1, 3), "east"),
        ((1, 1), "west"),
        ((2, 1), "south"),
        ((2, 4), "east"),
    ],
)
def test_a_unit_faces_the_way_it_went(tile, facing):
    """A move leaves the unit facing in the direction of its new tile as seen from its old one, whatever path
    it took. A unit can't just turn where it stands."""
    start = "west" if facing == "north" else "north"
    board = stage(placed(a1=(1, 2), b1=(3, 0)), a1=hero("Scout", move=3, facing=start))
    board.move(*tile)
    assert board["a1"]["facing"] == facing


@rule("SIG-030")
def test_the_path_is_not_what_counts():
    board = stage(DUEL, a1=hero("Scout", move=4, facing="south"))
    board.move(0, 2)  # round b1, so the last step is sideways
    assert board["a1"]["facing"] == "north"


@rule("SIG-030")
def test_no_turning_on_the_spot():
    board = stage(DUEL, a1="Scout")
    with refused("tile_taken"):
        board.move(2, 2)
    with refused("bad_action"):
        board.do("move", to=[2, 1], facing="east")


@rule("SIG-031")
@pytest.mark.parametrize(
    ("deed", "code"),
    [
        ({"do": "cast", "card": "Sigil of Sanctuary", "target": "a1"}, "nothing_to_undo"),
        ({"do": "cast", "card": "Quick Shot", "target": "b1"}, "step_pending"),
        ({"do": "cast", "card": "Thorns", "target": "b1"}, "no_active_unit"),
        ({"do": "attack", "target": "b1"}, "no_active_unit"),
        ({"do": "end_turn"}, "no_active_unit"),
    ],
)
def test_what_follows_a_move_makes_it_final(deed, code):
    """A move becomes final when its turn ends, or when the unit goes on to attack or to play a hero card or a
    sigil. Until then it can be undone."""
    # With b1 done for the round, the go stays with side a.
    board = stage(
        placed(a1=(2, 2), a2=(3, 4), b1=(1, 2)),
        a1="Ranger",
        a2="Scout",
        b1=hero("Paladin", acted=True),
        hand=["Sigil of Sanctuary", "Quick Shot", "Thorns"],
    )
    board.move(2, 1)
    assert board.legal("undo")
    board.do(**deed)
    with refused(code):
        board.do("undo")
    assert board.tile("a1") == (2, 1)


@rule("SIG-031")
def test_what_came_before_the_move_is_no_bar():
    board = stage(DUEL, hand=["Sigil of Smite"])
    board.cast("Sigil of Smite", "b1")
    board.move(2, 1)
    board.do("undo")
    assert (board.tile("a1"), board.hp("b1")) == ((2, 2), 8)


@rule("SIG-031")
def test_a_later_turn_cannot_undo_it():
    board = stage(DUEL)
    board.move(2, 1)
    board.do("end_turn")
    idle(board, "b1", "b1")
    board.do("activate", unit="a1")
    with refused("nothing_to_undo"):
        board.do("undo")


@rule("SIG-032")
@pytest.mark.parametrize("primed", [False, True])
def test_an_undo_restores_the_unit(primed):
    """Undoing puts the unit back where it stood, facing as it did and primed for Shadow Step only if it was
    before, with its move to use again."""
    board = stage(DUEL, a1=hero("Assassin", facing="east", primed=primed))
    before, moves = board["a1"], board.legal("move")
    board.move(2, 0)
    assert (board["a1"]["facing"], board["a1"]["primed"]) == ("west", True)
    board.do("undo")
    assert (board["a1"], board.legal("move")) == (before, moves)
    with refused("nothing_to_undo"):
        board.do("undo")


@rule("SIG-032")
def test_an_undo_goes_back_no_further_than_the_move():
    board = stage(DUEL, a1="Assassin", hand=["Sigil of the Step"])
    board.cast("Sigil of the Step", (2, 3))
    board.move(3, 3)
    board.do("undo")
    assert (board.tile("a1"), board["a1"]["facing"], board["a1"]["primed"]) == ((2, 3), "east", True)


@rule("SIG-033")
def test_three_undos_a_turn():
    """Each turn comes with three undos, so a fourth move in it stands."""
    board = stage(DUEL, active=None)
    for unit, row in [("a1", 2), ("b1", 1), ("b1", 1), ("a1", 2)]:
        board.do("activate", unit=unit)
        column = board.tile(unit)[1] - 1
        for _ in range(3):
            board.move(row, column)
            board.do("undo")
        board.move(row, column)
        with refused("no_undos_left"):
            board.do("undo")
        board.do("end_turn")
