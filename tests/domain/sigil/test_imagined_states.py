"""A sampled state agrees with the view and holds only possible cards. A copy plays on alike."""

from collections import Counter
from random import Random

import pytest

import tactics
from tactics.application.content.tables import tables
from tests.domain.sigil.stage import stage

TABLES = tables("sigil", [])
EYES = ("a", "b", "watcher")
MISSION = {"mission": 2, "team": ["Knight", "Berserker", "Assassin", "Ranger", "Mage"]}
OPTIONS = [
    {},
    {"suite": "full", "card_damage": "attack", "sigil_cost": "turn", "draw": "active", "clock": 60},
    {"dead_owner": "locked", "roster": 9, "left_out": ["Scout"], "high_ground": []},
    MISSION,
]
every_setting = pytest.mark.parametrize(("seed", "options"), list(enumerate(OPTIONS)))


def positions(match, seed, share):
    """Plays at random to the end, and stops at this share of the positions on the way."""
    chance = Random(seed)
    while not match.over:
        if chance.random() < share:
            yield
        [seat] = match.to_act
        match.act(seat, chance.choice(match.actions(seat)[:-1]))


def cards_of(match, side):
    """Both the hand and the deck, which no view shows."""
    camp = match.read(lambda live: live.match.state.sides[side])
    return Counter(camp.hand + camp.deck)


def dealt_to(team, suite):
    """A deck holds one of each sigil, and of each card of the team's heroes that is in the suite."""
    own = [
        name for name, card in TABLES.cards.items() if card.hero in team and card.suite in ("small", suite)
    ]
    return Counter([*own, *TABLES.sigils])


@every_setting
def test_a_sample_agrees_with_the_view_and_holds_only_cards_of_each_deck(seed, options):
    match = tactics.new("sigil", seed=seed, options=options)
    for _ in positions(match, seed, 0.3):
        for seat in EYES:
            view = match.view(seat)
            guess = tactics.imagine(view, seed=seed)
            assert guess.view(seat)["position"] == view["position"]
            assert guess.actions(seat) == match.actions(seat)
            for side in "ab":
                assert cards_of(guess, side) <= dealt_to(
                    view["position"][side]["team"], view["options"]["suite"]
                )


@every_setting
def test_with_the_log_each_side_has_exactly_the_cards_that_it_has_not_cast(seed, options):
    match = tactics.new("sigil", seed=seed, options=options)
    for _ in positions(match, seed, 0.02):
        for seat in EYES:
            guess = tactics.imagine(match.view(seat), seed=seed, log=match.log(seat))
            assert [cards_of(guess, side) for side in "ab"] == [cards_of(match, side) for side in "ab"]


def test_any_card_of_the_other_deck_may_be_in_the_other_hand():
    view = tactics.new("sigil", seed=1, options=MISSION).view("a")
    hands = [tactics.imagine(view, seed=seed).view("b")["position"]["b"]["hand"] for seed in range(120)]
    assert {card for hand in hands for card in hand} == set(dealt_to(view["position"]["b"]["team"], "small"))


def test_a_scenario_may_deal_more_cards_than_a_deck_has_and_those_of_other_heroes():
    decks = {"a": ["Meteor"] * 60, "b": ["Hex"] * 70}
    drawing = ". . . . .\n. b1 . . .\n. a1 . . .\n. . . . ."
    match = stage(drawing, hand=["Meteor"] * 3, other_hand=["Hex"] * 30, scenario={"decks": decks}).match
    for _ in positions(match, 1, 0.03):
        for seat in EYES:
            view = match.view(seat)
            assert (
                tactics.imagine(view, seed=1, log=match.log(seat)).view(seat)["position"] == view["position"]
            )


@pytest.mark.parametrize("sizes", [{"deck_size": 10**9}, {"deck_size": -1}, {"hand_size": 2}])
def test_a_view_with_impossible_counts_is_refused(sizes):
    view = tactics.new("sigil", seed=1, options=MISSION).view("a")
    view["position"]["a"] |= sizes
    with pytest.raises(tactics.BadInput, match="Side a can't have"):
        tactics.imagine(view)


@every_setting
def test_a_copy_plays_on_as_the_original_does_and_leaves_it_alone(seed, options):
    match, chance = tactics.new("sigil", seed=seed, options=options), Random(seed)
    while not match.over:
        copy, before, played = match.copy(), [match.view(seat) for seat in EYES], []
        while not copy.over and len(played) < 7:
            [seat] = copy.to_act
            action = chance.choice(copy.actions(seat)[:-1])
            played.append((seat, action, copy.act(seat, action)["facts"]))
        assert [match.view(seat) for seat in EYES] == before
        for seat, action, facts in played:
            assert match.act(seat, action)["facts"] == facts
        assert [match.view(seat)["position"] for seat in EYES] == [
            copy.view(seat)["position"] for seat in EYES
        ]
