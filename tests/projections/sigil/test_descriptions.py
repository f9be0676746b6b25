"""The words for Sigil's cards, which the page and the terminal share."""

from tactics.application.content.tables import build_game, tables
from tactics.projections.sigil.descriptions import describe_card


def test_a_card_in_one_line_has_its_effect_and_any_assist():
    game = build_game("sigil", tables("sigil", []), {})
    cards = game.tables.every_card
    assert describe_card(cards["Bulwark Shove"], game.options) == (
        "Push an enemy 2 tiles (1 damage if blocked). Assist: Knight may step 1 tile."
    )
    assert describe_card(cards["Sigil of Banishment"], game.options) == "Push an enemy 1 tile."
