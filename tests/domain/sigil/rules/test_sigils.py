import pytest

from tests.domain.sigil.shorthand import aims, damage, healing, rows, sequence
from tests.domain.sigil.stage import hero, stage
from tests.helpers import refused
from tests.rulebook import rule

SMITE, SANCTUARY, STEP = "Sigil of Smite", "Sigil of Sanctuary", "Sigil of the Step"
WHIRLWIND, BANISHMENT = "Sigil of the Whirlwind", "Sigil of Banishment"
TURN = {"sigil_cost": "turn"}


def duel(*hand, **more):
    return stage(rows("a1 b1 b2 . .", ". . . . a2"), hand=hand, **more)


@rule("SIG-082")
@pytest.mark.parametrize("dead_owner", ["no_assist", "locked"])
def test_a_sigil_belongs_to_nobody(dead_owner):
    """Sigils belong to no hero, so none comes with an assist. Otherwise a sigil does what a hero card of
    the same kind would, and passives treat the two alike.
    """
    facts = duel(SMITE, options={"dead_owner": dead_owner}).cast(SMITE, "b1")
    assert sequence(facts) == ["cast", "damaged"]
    assert damage(facts) == [("b1", "hit", 2)]


@rule("SIG-082")
def test_sigils_set_off_passives():
    board = duel(SANCTUARY, a1=hero("Paladin", hp=1), a2=hero("Druid", hp=7))
    assert board.cast(SANCTUARY, "a1").of("healed", "cause") == ["card", "Guardian", "Symbiosis"]
    assert healing(duel(SMITE, a1=hero("Berserker", hp=1)).cast(SMITE, "b1")) == [("a1", "Bloodthirst", 1)]
    assert duel(STEP, a1="Assassin").cast(STEP, (1, 0)).of("primed")


@rule("SIG-082")
def test_passives_amend_sigils():
    assert aims(duel(SMITE, a2="Ranger")) == {"b1", "b2"}
    assert aims(duel(STEP, a2="Scout")) == {(1, 0), (2, 0), (1, 1)}
    assert damage(duel(WHIRLWIND, a2="Mage").cast(WHIRLWIND)) == [("b1", "impact", 1)]
    assert damage(duel(SMITE, a1="Necromancer").cast(SMITE, "b1")) == [("b1", "hit", 3)]
    assert duel(BANISHMENT, b1="Knight").cast(BANISHMENT, "b1").of("resisted")


MOVE, BASIC_ATTACK = {"do": "move", "to": [1, 0]}, {"do": "attack", "target": "b1"}
HERO_CARD = {"do": "cast", "card": "Smite", "target": "b1"}


@rule("SIG-083")
@pytest.mark.parametrize(("first", "second"), [(MOVE, BASIC_ATTACK), (BASIC_ATTACK, MOVE), (HERO_CARD, MOVE)])
def test_free_sigils(first, second):
    """Under `sigil_cost=free`, sigils cost nothing and a turn can hold any number of them. The active unit
    can cast one at any point at which it still has its move or its action left.
    """
    board = duel(SMITE, BANISHMENT, SANCTUARY, WHIRLWIND, STEP, "Smite", a1=hero("Paladin", range=2))
    board.cast(BANISHMENT, "b1")
    board.cast(WHIRLWIND)
    board.do(**first)
    board.cast(SMITE, "b1")
    board.cast(SANCTUARY, "a1")
    assert board.do(**second).of("turn_ended")
    with refused("not_your_go"):
        board.do("cast", seat="a", card=STEP, to=[2, 0])


@rule("SIG-083")
def test_a_sigil_that_moves_its_caster_is_free_too():
    board = duel(STEP, "Sigil of Exchange")
    board.cast(STEP, (1, 0))
    board.cast("Sigil of Exchange", "a2")
    assert (board.turn["move_spent"], board.turn["action_spent"]) == (False, False)


@rule("SIG-084")
def test_a_sigil_as_the_whole_turn():
    """Under `sigil_cost=turn`, a sigil is the unit's whole turn: it uses up the move and the action, and
    can't be cast once either is gone.
    """
    facts = duel(SMITE, options=TURN).cast(SMITE, "b1")
    assert sequence(facts) == ["cast", "damaged", "turn_ended"]


@rule("SIG-084")
@pytest.mark.parametrize("deed", [MOVE, BASIC_ATTACK, HERO_CARD])
def test_a_turn_begun_has_no_room_for_a_sigil(deed):
    board = duel(SANCTUARY, "Smite", options=TURN)
    board.do(**deed)
    with refused("sigil_needs_turn"):
        board.cast(SANCTUARY, "a1")
