import json
from hashlib import sha256

import pytest

import tactics
from tactics.application.content.tables import tables
from tactics.domain.game import WATCHER
from tests.domain.sigil.rules.openings import PICKS, drafted, idle, mission, placed
from tests.domain.sigil.stage import Board, Facts, hero, stage
from tests.rulebook import rule

TWO_EACH = placed(a1=(2, 2), a2=(3, 0), b1=(1, 2), b2=(0, 4))
OTHER = {"a": "b", "b": "a"}
SIGILS = ["Sigil of Smite", "Sigil of Recall", "Sigil of Riptide"]
SPELLS = ["Meteor", "Fireball", "Blink"]
BLOWS = ["Rend", "Smash", "Dagger"]
# Two turns, and so two draws a side, with a card played by each.
SCRIPT = [
    ("a", {"do": "activate", "unit": "a1"}),
    ("a", {"do": "cast", "card": "Smite", "target": "b1"}),
    ("a", {"do": "end_turn"}),
    ("b", {"do": "activate", "unit": "b1"}),
    ("b", {"do": "cast", "card": "Smite", "target": "a1"}),
    ("b", {"do": "move", "to": [1, 1]}),
]


def anonymous(value):
    """Without what tells any two matches apart."""
    if isinstance(value, list):
        return [anonymous(each) for each in value]
    if isinstance(value, dict):
        marks = ("match", "commitment", "hash", "signature")
        return {key: anonymous(each) for key, each in value.items() if key not in marks}
    return value


def witnessed(board, seat):
    return Facts(fact for line in board.match.log(seat)[1:] for fact in line["facts"])


def refusals(match, seat):
    """What a side hears when it fishes for cards. None of these casts is aimed legally."""
    for card in [*SIGILS, *SPELLS, *BLOWS]:
        with pytest.raises(tactics.Refusal) as refusal:
            match.act(seat, {"do": "cast", "card": card})
        yield refusal.value.code, str(refusal.value)


def told(seat, *, hands=(), decks=()):
    """All that a seat or an onlooker can learn in the course of `SCRIPT`, as text."""
    hands = {side: ["Smite", *dict(hands).get(side, [])] for side in "ab"}
    match = stage(TWO_EACH, active=None, scenario={"hands": hands, "decks": dict(decks)}).match
    heard = []
    for actor, action in SCRIPT:
        answer = match.act(actor, action)
        heard += [answer if actor == seat else None, match.view(seat), match.actions(seat)]
        if seat != WATCHER:
            heard += refusals(match, seat)
    return json.dumps(anonymous([heard, match.log(seat)]))


@rule("SIG-098")
@pytest.mark.parametrize("side", "ab")
def test_a_hand_is_its_sides_secret(side):
    """Only the side that holds a hand knows what is in it. The opponent and spectators can count its cards,
    and are told when one is drawn but not which."""
    board = stage(TWO_EACH, active=None, scenario={"hands": {side: SPELLS}, "decks": {side: ["Rend"]}})
    idle(board, "a1")

    def seen_by(seat):
        camp = board.match.view(seat)["position"][side]
        return camp["hand"], camp["hand_size"], witnessed(board, seat).of("drew")

    draw = {"fact": "drew", "side": side}
    assert seen_by(side) == ([*SPELLS, "Rend"], 4, [draw | {"card": "Rend"}])
    assert seen_by(OTHER[side]) == seen_by(WATCHER) == (None, 4, [draw])


@rule("SIG-098")
@pytest.mark.parametrize("side", "ab")
@pytest.mark.parametrize("cards", ["hands", "decks"])
def test_other_cards_held_or_drawn_look_the_same_from_outside(side, cards):
    one, other = {cards: {side: SIGILS}}, {cards: {side: SPELLS}}
    assert told(OTHER[side], **one) == told(OTHER[side], **other)
    assert told(WATCHER, **one) == told(WATCHER, **other)
    assert told(side, **one) != told(side, **other)


@rule("SIG-098")
def test_a_bots_draws_are_kept_from_the_answer():
    scenario = {
        "game": "sigil",
        "map": TWO_EACH,
        "units": dict.fromkeys(["a1", "a2", "b1", "b2"], hero("Paladin")),
        "decks": {"b": ["Sigil of Exchange", "Shadow Step"]},
    }
    board = Board(tactics.new("sigil", seed=1, scenario=scenario, bots={"b": "greedy"}))
    assert idle(board, "a1").of("drew") == [{"fact": "drew", "side": "b"}] * 2


@rule("SIG-099")
@pytest.mark.parametrize("seat", ["a", "b", WATCHER])
def test_the_order_of_the_decks_shows_nowhere(seat):
    """Until the match is over, the order of the cards in both decks is kept from the two sides and from
    spectators, along with anything that would let them calculate it, such as the secret behind the dice."""
    drawn = BLOWS[:2]
    one = {"a": drawn + SPELLS + SIGILS, "b": drawn + SIGILS + SPELLS}
    other = {"a": drawn + SIGILS + SPELLS, "b": drawn + SPELLS[::-1] + SIGILS}
    assert told(seat, decks=one) == told(seat, decks=other)


@rule("SIG-099")
def test_the_dice_are_secret_until_the_end():
    match = drafted([], seed=8_675_309, round_limit=1).match
    heard = []
    while not match.over:
        heard += [(match.view(seat), match.actions(seat)) for seat in ("a", "b", WATCHER)]
        [seat] = match.to_act
        heard.append(match.act(seat, match.actions(seat)[0]))
    # The last two lines of a seat's log are the end and the seal.
    heard = json.dumps(heard + [match.log(seat)[:-2] for seat in ("a", "b", WATCHER)])

    dice = match.view()["dice"]
    assert sha256(bytes.fromhex(dice["secret"])).hexdigest() == dice["commitment"]
    assert dice["commitment"] in heard
    for secret in [dice["secret"], *dice["nonces"], "8675309"]:
        assert secret not in heard


@rule("SIG-099")
def test_a_shuffle_names_no_card():
    board = drafted()
    cards = tables("sigil", []).every_card
    for seat in ("a", "b", WATCHER):
        heard = json.dumps([board.match.view(seat), board.match.log(seat)])
        own = [] if seat == WATCHER else board.hand(seat)
        assert {card for card in cards if f'"{card}"' in heard} == set(own)


@rule("SIG-099")
def test_the_open_rolls_are_not_drawn_from_the_shuffles_dice():
    # Bigger decks use more rolls, which would shift the slots and the opener if they shared a generator.
    for seed in range(12):
        small, full = (mission(seed=seed, suite=suite).position for suite in ("small", "full"))
        assert (small["units"], small["go"]) == (full["units"], full["go"])


@rule("SIG-100")
@pytest.mark.parametrize("seat", ["a", "b", WATCHER])
def test_the_rest_is_public(seat):
    """Hands and deck order apart, nothing is hidden from either side or from spectators. They all see the
    options, the picks and the high ground; where each unit stands and faces, its HP, and whether it is primed
    or has acted; the size of each deck; and every card that is played."""
    board = stage(
        placed(a1=(2, 2), b1=(1, 2)),
        a1=hero("Assassin", hp=5),
        b1=hero("Assassin", facing="east"),
        hand=["Thorns", "Sigil of Smite"],
        options={"draw": "active", "high_ground": [[0, 4]]},
        scenario={"decks": {"a": SPELLS, "b": BLOWS}},
    )
    board.cast("Sigil of Smite", "b1")
    board.cast("Thorns", "b1")
    board.move(2, 0)

    view = board.match.view(seat)
    position, keys = view["position"], ("tile", "facing", "hp", "primed", "acted")
    assert (view["options"]["draw"], view["options"]["high_ground"]) == ("active", [[0, 4]])
    assert [position["units"]["a1"][key] for key in keys] == [[2, 0], "west", 5, True, True]
    assert [position["units"]["b1"][key] for key in keys] == [[1, 2], "east", 1, False, False]
    assert (position["a"]["deck_size"], position["b"]["deck_size"]) == (2, 3)
    assert witnessed(board, seat).of("cast", "card") == ["Sigil of Smite", "Thorns"]


@rule("SIG-100")
@pytest.mark.parametrize("seat", ["a", "b", WATCHER])
def test_picks_are_public_as_they_are_made(seat):
    board = drafted(PICKS[:3])
    position = board.match.view(seat)["position"]
    assert (position["a"]["team"], position["b"]["team"]) == (PICKS[:1], PICKS[1:3])
    assert witnessed(board, seat).of("picked", "hero") == PICKS[:3]
