"""Two matches that differ only in cards that a seat may not know give that seat the same bytes."""

import json
from random import Random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import tactics
from tactics.application.content.tables import tables
from tactics.domain.dice import Dice
from tests.helpers import play

CARDS = sorted(tables("sigil", []).every_card)
OTHER = {"a": "b", "b": "a"}
MAP = """
    .  b3 .  .  .
    .  b1 b2 .  .
    .  a1 a2 ^  .
    .  .  .  a3 .
"""
HEROES = {"a1": "Knight", "a2": "Assassin", "a3": "Mage", "b1": "Paladin", "b2": "Berserker", "b3": "Druid"}

options = st.fixed_dictionaries(
    {
        "draw": st.sampled_from(["both", "active"]),
        "sigil_cost": st.sampled_from(["free", "turn"]),
        "dead_owner": st.sampled_from(["no_assist", "locked"]),
        "clock": st.sampled_from(["off", 300]),
    }
)
choices = st.integers(0, 2**32).map(Random)


def knowledge(match, seat):
    """All that a seat can get, as text, less the match's id, the commitment and what follows from them."""
    view = match.view(seat)
    lines = [{key: line[key] for key in line if key not in ("hash", "signature")} for line in match.log(seat)]
    text = json.dumps([view, match.actions(seat), lines])
    return text.replace(match.id, "").replace(view["dice"]["commitment"], "")


def outcome(match, seat, action):
    try:
        return json.dumps(match.act(seat, action))
    except tactics.Refusal as refusal:
        return refusal.code, refusal.message


def play_alike(twins, seat, chance, steps):
    """Plays the same actions in both, and stops short of the end, which shows every hand."""
    one, other = twins
    while steps and not one.over:
        steps -= 1
        assert one.actions(seat) == other.actions(seat)
        assert one.view(seat)["position"] == other.view(seat)["position"]
        if steps % 10 == 0:
            for eyes in (seat, "watcher"):
                assert knowledge(one, eyes) == knowledge(other, eyes)

        # Asking for a card that the other side holds must not tell whether it does.
        theirs = one.view(OTHER[seat])["position"][OTHER[seat]]["hand"]
        for card in sorted({*theirs[:2]} - {*one.view(seat)["position"][seat]["hand"]}):
            probe = {"do": "cast", "card": card}
            assert outcome(one, seat, probe) == outcome(other, seat, probe)

        [go] = one.to_act
        open_to_both = other.actions(go)
        action = chance.choice([each for each in one.actions(go)[:-1] if each in open_to_both])
        answers = outcome(one, go, action), outcome(other, go, action)
        if go == seat:
            assert answers[0] == answers[1]


def staged(seed, options, hands, decks):
    units = {name: {"hero": hero} for name, hero in HEROES.items()}
    scenario = {"game": "sigil", "map": MAP, "units": units, "hands": hands, "decks": decks}
    return tactics.new("sigil", seed=seed, options=options, scenario=scenario)


@settings(max_examples=15, phases=[Phase.generate])  # a smaller seed is no simpler a match
@given(seat=st.sampled_from("ab"), options=options, chance=choices)
@pytest.mark.slow
def test_the_other_hand_and_the_order_of_both_decks_are_hidden(seat, options, chance):
    steps = 21  # a turn takes two actions at least, so no more than ten cards are drawn
    own_hand, own_draws, own_rest = (chance.sample(CARDS, count) for count in (3, 10, 8))
    in_both_hands = chance.sample(CARDS, 2)  # so that the other side has cards to play in both matches

    def twin(seed):
        other_hand = chance.sample([*in_both_hands, *chance.sample(CARDS, 3)], 5)
        hands = {seat: own_hand, OTHER[seat]: other_hand}
        decks = {seat: own_draws + chance.sample(own_rest, 8), OTHER[seat]: chance.sample(CARDS, 12)}
        return staged(seed, options, hands, decks)

    play_alike([twin(1), twin(2)], seat, chance, steps)


@pytest.mark.parametrize("seat", "ab")
@pytest.mark.parametrize("seed", range(3))
def test_nothing_of_a_shuffle_shows_but_the_cards_that_a_seat_draws(seat, seed, monkeypatch):
    """After a real draft and deal, with the other side's shuffle turned upside down in the second match."""
    shuffle = Dice.shuffle

    def upside_down(dice, items, label, stream="play"):
        shuffle(dice, items, label, stream)
        if stream == f"deck/{OTHER[seat]}":
            items.reverse()

    def dealt():
        match = play(tactics.new("sigil", seed=seed), 10)
        hand = match.view(OTHER[seat])["position"][OTHER[seat]]["hand"]
        return hand, knowledge(match, seat), knowledge(match, "watcher")

    hand, *known = dealt()
    monkeypatch.setattr(Dice, "shuffle", upside_down)
    other_hand, *other_known = dealt()
    assert hand != other_hand
    assert known == other_known


@pytest.mark.parametrize("seat", ["a", "b", "watcher"])
def test_no_card_has_an_id_to_follow_through_a_shuffle(seat):
    """A card goes by its name alone, and a seat hears only the names that it drew or saw played."""
    match = play(tactics.new("sigil", seed=4), 40)
    assert not match.over
    facts = [fact for line in match.log() for fact in line.get("facts", [])]
    drawn = {fact["card"] for fact in facts if fact["fact"] == "drew" and fact["side"] == seat}
    played = {fact["card"] for fact in facts if fact["fact"] == "cast"}
    known = knowledge(match, seat)
    assert {card for card in CARDS if json.dumps(card) in known} == drawn | played

    told = [fact for line in match.log(seat) for fact in line.get("facts", [])]
    unseen_draws = [fact for fact in told if fact["fact"] == "drew" and fact["side"] != seat]
    assert unseen_draws
    assert all(fact == {"fact": "drew", "side": fact["side"]} for fact in unseen_draws)
