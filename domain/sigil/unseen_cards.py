"""Guesses at the cards that a seat can't see."""

from collections.abc import Iterable
from itertools import cycle, islice

from tactics.domain.canonical_json import Json
from tactics.domain.errors import BadInput
from tactics.domain.sigil.position_model import MOST_CARDS
from tactics.domain.sigil.rounds import full_deck
from tactics.domain.sigil.state import State
from tactics.domain.sigil.tables import Side


def cards_cast(facts: Iterable[Json], side: Side) -> list[str]:
    return [fact["card"] for fact in facts if fact["fact"] == "cast" and fact["unit"].startswith(side)]


def deal_unseen(state: State, side: Side, hand_size: int, deck_size: int, cast: Iterable[str] = ()) -> None:
    """Fills a hand and a deck to these sizes at random, from the cards not known to be elsewhere."""
    camp, dice = state.sides[side], state.context.dice
    if not (len(camp.hand) <= hand_size <= 2 * MOST_CARDS and 0 <= deck_size <= MOST_CARDS):
        raise BadInput(f"Side {side} can't have {hand_size} cards in its hand and {deck_size} in its deck.")
    to_hand, elsewhere = hand_size - len(camp.hand), {*camp.hand, *cast}
    if not (wanted := to_hand + deck_size):
        return
    cards = [card for card in full_deck(state, side) if card not in elsewhere]
    if len(cards) < wanted:  # only in a scenario, which may deal any card, any number of times
        cards += islice(cycle(full_deck(state, side) or sorted(state.tables.every_card)), wanted - len(cards))
    dice.shuffle(cards, f"the unseen cards of {side}", stream=f"deck/{side}")
    camp.hand += cards[:to_hand]
    camp.deck = cards[to_hand:wanted]
