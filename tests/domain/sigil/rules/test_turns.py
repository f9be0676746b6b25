from collections import Counter

import pytest

from tests.domain.sigil.rules.openings import deployments, idle, is_even, offered, placed
from tests.domain.sigil.stage import hero, stage
from tests.helpers import refused
from tests.rulebook import rule

DUEL = placed(a1=(2, 2), b1=(1, 2))
TWO_EACH = placed(a1=(2, 2), a2=(3, 0), b1=(1, 2), b2=(0, 4))
THREE_TO_ONE = placed(a1=(2, 2), a2=(3, 0), a3=(3, 4), b1=(1, 2))


@rule("SIG-021")
@pytest.mark.parametrize(
    ("drawing", "odd_round", "even_round"),
    [
        (TWO_EACH, ["a1", "b1", "a2", "b2"], ["b1", "a1", "b2", "a2"]),  # the opener never acts last
        (THREE_TO_ONE, ["a1", "b1", "a2", "a3"], ["b1", "a1", "a2", "a3"]),  # side a always does
    ],
)
def test_the_sides_open_rounds_by_turns(drawing, odd_round, even_round):
    """A fair coin decides who goes first in round 1. From then on the sides take it in turns to open a round,
    no matter which of them acted last."""
    board = stage(drawing, active=None)
    for number, turns, opener in [(2, odd_round, "b"), (3, even_round, "a"), (4, odd_round, "b")]:
        assert idle(board, *turns).of("round_began", "round", "side") == [(number, opener)]
        assert board.match.to_act == [opener]


@rule("SIG-021")
@pytest.mark.slow
def test_the_first_opener_is_a_coin_toss():
    assert is_even(Counter(position["go"] for position in deployments()), "ab")


@rule("SIG-022")
def test_any_waiting_unit_may_be_activated():
    """On its go a side has to activate a unit, and has a free choice among those that are alive and yet to
    act in the round. The choice is final."""
    board = stage(
        placed(a1=(2, 2), a2=(3, 0), a3=(3, 4), b1=(1, 2)),
        active=None,
        a2=hero("Druid", acted=True),
        a4=hero("Mage", hp=0),
    )
    assert offered(board, "activate", "unit") == {"a1", "a3"}
    for unit, code in [("a2", "already_acted"), ("a4", "unit_dead"), ("b1", "not_your_unit")]:
        with refused(code):
            board.do("activate", unit=unit)
    with refused("no_active_unit"):
        board.do("end_turn")

    board.do("activate", unit="a3")
    assert board.turn["unit"] == "a3"
    with refused("turn_running"):
        board.do("activate", unit="a1")
    with refused("nothing_to_undo"):
        board.do("undo")


@rule("SIG-023")
@pytest.mark.parametrize(
    ("drawing", "units", "turns"),
    [
        (TWO_EACH, {}, ["a2", "b2", "a1", "b1"]),
        (THREE_TO_ONE, {}, ["a1", "b1", "a2", "a3"]),
        (THREE_TO_ONE, {"b2": hero("Druid", hp=0)}, ["a1", "b1", "a2", "a3"]),
        (placed(a1=(3, 0), b1=(0, 0), b2=(0, 2), b3=(0, 4)), {}, ["a1", "b1", "b2", "b3"]),
    ],
)
def test_the_go_alternates_while_it_can(drawing, units, turns):
    """The sides alternate, a turn at a time. Once one of them has nobody alive left to act in the round, the
    other takes its remaining turns in a row."""
    board = stage(drawing, active=None, **units)
    for unit in turns:
        assert (board.position["round"], board.match.to_act) == (1, [unit[0]])
        idle(board, unit)


@rule("SIG-024")
def test_the_dead_hold_no_round_open():
    """The round is over as soon as every unit still alive has had its turn. One that dies while waiting
    loses that turn."""
    board = stage(TWO_EACH, b1=hero("Paladin", hp=1))
    board.attack("b1")
    board.do("end_turn")
    assert offered(board, "activate", "unit") == {"b2"}
    idle(board, "b2")
    assert board.position["round"] == 1
    idle(board, "a2")
    assert board.position["round"] == 2


@rule("SIG-024")
def test_killing_the_last_waiting_unit_ends_the_round_with_the_turn():
    waited = {"a2": hero("Druid", acted=True), "b2": hero("Druid", acted=True)}
    board = stage(TWO_EACH, b1=hero("Paladin", hp=1), **waited)
    board.attack("b1")
    assert board.position["round"] == 1
    assert board.do("end_turn").of("round_began", "round") == [2]


@rule("SIG-025")
@pytest.mark.parametrize("inits", [(0, 9, 0, 9), (9, 0, 9, 0), (0, 0, 9, 9), (9, 9, 0, 0)])
def test_init_orders_nobody(inits):
    """Init is only a hint to the AI. It never limits which unit can be activated or which side has the go."""
    units = {
        name: hero("Paladin", init=init) for name, init in zip(["a1", "a2", "b1", "b2"], inits, strict=True)
    }
    board = stage(TWO_EACH, active=None, **units)
    for choice in [{"a1", "a2"}, {"b1", "b2"}, {"a2"}, {"b2"}, {"b1", "b2"}, {"a1", "a2"}]:
        assert offered(board, "activate", "unit") == choice
        idle(board, min(choice))


DEEDS = {
    "move": lambda board: board.move(2, 1),
    "attack": lambda board: board.attack("b1"),
    "card": lambda board: board.cast("Thorns", "b1"),
}


def armed():
    """Side a's Paladin can do each of `DEEDS`, in any order, and no assist follows."""
    return stage(DUEL, a1=hero("Paladin", range=2), hand=["Thorns", "Thorns"])


@rule("SIG-026")
@pytest.mark.parametrize(
    "deeds", ["", "move", "attack", "card", "move attack", "attack move", "move card", "card move"]
)
def test_a_move_and_an_action_in_any_order(deeds):
    """A turn lets the unit move once and act once, whichever first, and it may skip either or both. To act is
    to make a basic attack or to play a single hero card."""
    board = armed()
    for deed in deeds.split():
        DEEDS[deed](board)
    if board.turn:
        board.do("end_turn")
    assert board.tile("a1") == ((2, 1) if "move" in deeds else (2, 2))
    assert (board.hp("b1") < 10) == ("attack" in deeds or "card" in deeds)
    assert board["a1"]["acted"]


@rule("SIG-026")
@pytest.mark.parametrize("first", ["attack", "card"])
@pytest.mark.parametrize("second", ["attack", "card"])
def test_no_second_action(first, second):
    board = armed()
    DEEDS[first](board)
    with refused("action_spent"):
        DEEDS[second](board)


@rule("SIG-026")
def test_no_second_move():
    board = armed()
    board.move(2, 1)
    with refused("move_spent"):
        board.move(2, 0)


@rule("SIG-027")
@pytest.mark.parametrize(
    ("first", "second"), [("move", "attack"), ("attack", "move"), ("move", "card"), ("card", "move")]
)
def test_a_turn_ends_when_nothing_is_left(first, second):
    """A side can end its unit's turn early. Otherwise the turn closes automatically once the unit has both
    moved and acted, though it waits for any assist steps to be settled."""
    board = armed()
    assert DEEDS[first](board).of("turn_ended") == []
    assert DEEDS[second](board).of("turn_ended", "unit") == ["a1"]
    assert (board.turn, board.go) == (None, "b")


@rule("SIG-027")
@pytest.mark.parametrize("settling", [{"do": "step", "to": [3, 1]}, {"do": "stop"}])
def test_a_pending_step_holds_the_turn_open(settling):
    board = stage(DUEL, a1="Ranger", hand=["Quick Shot"])
    board.move(2, 1)
    assert board.cast("Quick Shot", "b1").of("turn_ended") == []
    assert board.do(**settling).of("turn_ended", "unit") == ["a1"]


@rule("SIG-027")
def test_a_boxed_in_unit_still_has_to_end_its_turn():
    board = stage(placed(a1=(3, 0), a2=(3, 1), b1=(2, 0)))
    assert board.attack("b1").of("turn_ended") == []
    assert board.do("end_turn").of("turn_ended", "unit") == ["a1"]


@rule("SIG-028")
@pytest.mark.parametrize(
    ("seat", "action", "code"),
    [
        ("b", {"do": "activate", "unit": "b1"}, "not_your_go"),
        ("b", {"do": "move", "to": [2, 1]}, "not_your_go"),
        ("b", {"do": "attack", "target": "b1"}, "not_your_go"),
        ("b", {"do": "cast", "card": "Sigil of Smite", "target": "a1"}, "not_your_go"),
        ("b", {"do": "undo"}, "not_your_go"),
        ("b", {"do": "end_turn"}, "not_your_go"),
        ("a", {"do": "pick", "hero": "Mage"}, "draft_over"),
        ("a", {"do": "activate", "unit": "a2"}, "turn_running"),
        ("a", {"do": "move", "to": [0, 0]}, "out_of_reach"),
        ("a", {"do": "attack", "target": "b2"}, "out_of_range"),
        ("a", {"do": "attack", "target": "b7"}, "unknown_unit"),
        ("a", {"do": "cast", "card": "Smite", "target": "b2"}, "out_of_range"),
        ("a", {"do": "cast", "card": "Smite"}, "bad_aim"),
        ("a", {"do": "cast", "card": "Sigil of Smite", "target": "b1"}, "not_in_hand"),
        ("a", {"do": "step", "to": [2, 1]}, "no_step_pending"),
        ("a", {"do": "stop"}, "no_step_pending"),
        ("a", {"do": "move"}, "bad_action"),
        ("a", {"do": "fly"}, "bad_action"),
    ],
)
def test_a_refusal_leaves_no_trace(seat, action, code):
    """Whatever the rules don't permit is turned down, and the match stays exactly as it was. While it is one
    side's go, all that the other can do is concede."""
    match = stage(TWO_EACH, hand=["Smite"], other_hand=["Sigil of Smite"]).match
    before = match.log(), match.view("a"), match.view("b")
    with refused(code):
        match.act(seat, action)
    assert (match.log(), match.view("a"), match.view("b")) == before


@rule("SIG-028")
def test_conceding_needs_no_go():
    assert stage(DUEL).do("concede", seat="b").of("ended", "winner") == ["a"]
