import pytest

import tactics
from tests.domain.sigil.stage import hero, stage
from tests.rulebook import rule


@rule("SIG-042")
def test_high_ground_is_walked_like_any_tile():
    """The `high_ground` option fixes the raised tiles for the match. They cost nothing extra to walk."""
    board = stage(
        """
        b1 .  .  .  .
        .  .  ^  .  .
        .  .  ^  .  .
        .  .  a1^ . .
        """,
        a1="Scout",
    )
    board.move(1, 2)  # Move 2: off one, across another and onto a third
    assert board.tile("a1") == (1, 2)
    assert board.match.view()["options"]["high_ground"] == [[1, 2], [2, 2], [3, 2]]


@rule("SIG-042")
@pytest.mark.parametrize(
    ("options", "tiles"),
    [({}, [[1, 1], [2, 3]]), ({"high_ground": []}, []), ({"high_ground": [[0, 4]]}, [[0, 4]])],
)
def test_the_option_names_the_tiles(options, tiles):
    assert tactics.new("sigil", options=options).view()["options"]["high_ground"] == tiles


def duel(attacker, defender, **more):
    drawing = f"""
        . . .          . .
        . . {defender} b2 .
        . . {attacker} . .
        . . .          . .
    """
    return stage(drawing, a1=hero("Paladin", atk=2), **more)


@rule("SIG-043")
@pytest.mark.parametrize(
    ("attacker", "defender", "damage"),
    [("a1", "b1", 2), ("a1^", "b1", 3), ("a1", "b1^", 2), ("a1^", "b1^", 3)],
)
def test_attacking_from_high_ground(attacker, defender, damage):
    """An attacker on high ground has 1 more ATK, wherever its target stands. No other damage gains by it."""
    assert duel(attacker, defender).attack("b1").of("damaged", "amount") == [damage]


@rule("SIG-043")
def test_a_cards_attack_gains_too():
    board = duel("a1^", "b1", hand=["Smite"], options={"card_damage": "attack"})
    assert board.cast("Smite", "b1").of("damaged", "amount") == [2 + 1 + 2]


@rule("SIG-043")
def test_flat_damage_and_splash_gain_nothing():
    facts = duel("a1^", "b1", hand=["Consecration"]).cast("Consecration", "b1")
    assert facts.of("damaged", "cause", "amount") == [("hit", 3), ("splash", 1)]


@rule("SIG-043")
def test_impact_and_assists_gain_nothing():
    board = stage(
        """
        . . b1  . .
        . . a1^ . .
        . . .   . .
        . . .   . .
        """,
        a1="Sentinel",
        hand=["Bash"],
    )
    assert board.cast("Bash", "b1").of("damaged", "cause", "amount") == [
        ("hit", 2),
        ("impact", 1),
        ("strike", 1),
    ]
