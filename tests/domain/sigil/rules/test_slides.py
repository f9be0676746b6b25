import pytest

from tests.domain.sigil.shorthand import at, damage, moves, rows
from tests.domain.sigil.stage import hero, stage
from tests.rulebook import rule


def cast_at_b1(card, drawing, **units):
    """The caster has Range 3, and owns none of the cards used here."""
    board = stage(drawing, a1=hero("Paladin", range=3), hand=[card], **units)
    return board, board.cast(card, "b1")


@rule("SIG-056")
@pytest.mark.parametrize(
    ("caster", "target", "path"),
    [
        ((3, 2), (2, 2), [(1, 2), (0, 2)]),
        ((0, 2), (1, 2), [(2, 2), (3, 2)]),
        ((1, 0), (1, 1), [(1, 2), (1, 3)]),
        ((1, 4), (1, 3), [(1, 2), (1, 1)]),
        ((0, 0), (1, 1), [(2, 1), (3, 1)]),  # an exact diagonal
        ((0, 0), (1, 2), [(1, 3), (1, 4)]),
    ],
)
def test_a_push_goes_straight(caster, target, path):
    """A pushed unit goes tile by tile in a straight line, for at most the card's `tiles`, and does not
    turn. The line runs in the direction in which it lay from the caster as the push began.
    """
    board, facts = cast_at_b1("Bulwark Shove", at(a1=caster, b1=target), b1=hero("Paladin", facing="west"))
    assert moves(facts) == [("b1", tile) for tile in path]
    assert board["b1"]["facing"] == "west"


@rule("SIG-057")
@pytest.mark.parametrize(
    ("caster", "target", "path"),
    [
        ((0, 0), (0, 3), [([0, 2], "west"), ([0, 1], "west")]),
        ((0, 2), (3, 2), [([2, 2], "north"), ([1, 2], "north")]),
        ((0, 0), (1, 2), [([1, 1], "north"), ([0, 1], "west")]),
        ((3, 4), (1, 3), [([2, 3], "south"), ([3, 3], "east")]),
    ],
)
def test_a_pull_homes_in(caster, target, path):
    """A pulled unit goes tile by tile, for at most the card's `tiles`, and its direction to the caster is
    worked out afresh for each, so the path can bend. Each tile that it covers leaves it facing the caster.
    If it covers none, it doesn't turn.
    """
    _, facts = cast_at_b1("Gravity Well", at(a1=caster, b1=target))
    assert facts.of("moved", "to", "facing") == path


@rule("SIG-057")
@pytest.mark.parametrize("row", ["a1 b1 . . .", "a1 b2 b1 . ."])
def test_a_pull_that_goes_nowhere_turns_nobody(row):
    board, _ = cast_at_b1("Gravity Well", rows(row))
    assert board["b1"]["facing"] == "south"


@rule("SIG-058")
@pytest.mark.parametrize(
    ("card", "row", "column"),
    [
        ("Hold the Line", ".  .  .  a1 b1", 4),
        ("Hold the Line", ".  .  a1 b1 . ", 4),
        ("Hold the Line", "a1 b1 b2 .  . ", 1),
        ("Hold the Line", "a1 b1 .  a2 . ", 2),
        ("Grave Pull", "a1 b1 .  .  .", 1),
        ("Grave Pull", "a1 .  b1 .  .", 1),
        ("Grave Pull", "a1 .  b2 b1 .", 3),
    ],
)
def test_a_blocked_slide(card, row, column):
    """The edge of the board and every unit, even the caster, bring a push or a pull to a halt. The sliding
    unit then takes the card's `impact` as damage, just once whatever distance remained. What it ran into
    takes nothing.
    """
    board, facts = cast_at_b1(card, rows(row))  # both cards: 2 tiles, impact 2
    assert board.tile("b1") == (0, column)
    assert damage(facts) == [("b1", "impact", 2)]
    assert set(facts.of("moved", "unit")) <= {"b1"}


@rule("SIG-059")
@pytest.mark.parametrize(
    ("card", "row", "column"),
    [
        ("Hold the Line", ".  a1 b1 . . ", 4),
        ("Hold the Line", "a1 b1 .  . b2", 3),
        ("Grave Pull", "a1 . . b1 .", 1),
        ("Sigil of Banishment", ". . . a1 b1", 4),
        ("Sigil of Magnetism", "a1 b1 . . .", 1),
    ],
)
def test_slides_without_impact(card, row, column):
    """There is no impact damage when a unit slides the card's full distance, even if it ends up against an
    obstacle, nor when the card that was blocked has an `impact` of 0.
    """
    board, facts = cast_at_b1(card, rows(row))
    assert board.tile("b1") == (0, column)
    assert damage(facts) == []


@rule("SIG-060")
@pytest.mark.parametrize("row", ["a1 . b1 . .", "a1 a2 b1 b2 ."])
@pytest.mark.parametrize(
    ("card", "blows"),
    [
        ("Smash", [("b1", "hit", 2)]),
        ("Athame", [("b1", "hit", 2)]),
        ("Hold the Line", []),
        ("Grave Pull", []),
    ],
)
def test_an_immune_target(row, card, blows):
    """Immunity to pushes and pulls is judged as the slide is about to start. It cancels the slide, with any
    turning and impact damage, and nothing else: the card can be aimed at that unit, and its main hit lands.
    """
    board, facts = cast_at_b1(card, rows(row), b1="Knight")
    assert damage(facts) == blows
    assert (board.tile("b1"), board["b1"]["facing"]) == ((0, 2), "south")


@rule("SIG-060")
def test_passing_a_sentinel_does_not_stop_a_slide():
    board, _ = cast_at_b1("Hold the Line", rows("a1 b1 . . .", ". . b2 . ."), b2="Sentinel")
    assert board.tile("b1") == (0, 3)
