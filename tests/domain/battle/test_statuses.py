"""The statuses and keywords that no one class owns."""

import pytest

from tests.domain.battle.plain_units import brute, post, striker
from tests.domain.battle.stage import dummy, fight, hero
from tests.helpers import refused
from tests.rulebook import proves, rule


def after_a_round(**overrides):
    board = fight("A . X", A=post(**overrides), X=dummy())
    board.end_turn()
    return board


@rule("HIT-147")
@proves(trait=["bleed", "burn", "poison"])
@pytest.mark.parametrize(("status", "of_200"), [("bleed", 12), ("burn", 12), ("poison", 14)])
def test_ticks(status, of_200):
    """As their bearer's turn starts, bleed and burn take 6% of its max HP and poison 7%, and each
    at least 3.
    """
    assert after_a_round(max_hp=200, hp=100, statuses={status: 2}).hp("A") == 100 - of_200
    assert after_a_round(max_hp=20, statuses={status: 2}).hp("A") == 17


@rule("HIT-147")
@pytest.mark.parametrize("status", ["bleed", "burn", "poison"])
def test_a_count_is_the_number_of_ticks(status):
    board = fight("A . X", A=post(max_hp=20, statuses={status: 2}), X=dummy())
    assert [board.end_turn().of("hurt", "amount") for _ in range(3)] == [[3], [3], []]
    assert board.statuses("A") == {}


@rule("HIT-147")
def test_nothing_softens_a_tick():
    board = fight("A:f . X", A=post(shield=500, defense=50, statuses={"bleed": 1, "guard": 3}), X=dummy())
    board.do("defend", "A")
    board.end_turn()
    assert (board.hp("A"), board["A"]["shield"]) == (940, 500)


@rule("HIT-148")
def test_heavy_bleed():
    """A heavy bleed takes 12% of max HP a turn, and heals whoever caused it by as much."""
    witch = striker("Witch", hp=100, statuses={"blood_pact": 1})
    board = fight("A . X", A=witch, X=dummy(max_hp=1010))
    board.use("A", "Hex", "X")
    outcome = board.end_turn()
    assert outcome.of("hurt", "unit", "amount") == [("X", 121)]  # doubled before rounding: 61 x 2 is 122
    assert outcome.of("healed", "unit", "amount") == [("A", 121)]


@rule("HIT-149")
@proves(trait="regen")
def test_regen():
    """Regen restores 12% of max HP as its bearer's turn starts. Only it, bleed, burn and poison act
    on HP then.
    """
    assert after_a_round(hp=500, statuses={"regen": 2}).hp("A") == 620
    assert after_a_round(hp=950, statuses={"regen": 2}).hp("A") == 1000
    others = "stun frozen snare shock lock break weak ivy slow silence wither guard rally haste prism"
    assert after_a_round(hp=500, statuses=dict.fromkeys(others.split(), 3)).hp("A") == 500


@pytest.mark.parametrize(
    ("ours", "theirs", "damage"),
    [
        pytest.param("rally", None, 125 - 20, marks=proves(trait="rally")),
        pytest.param("weak", None, 70 - 20, marks=proves(trait="weak")),
        pytest.param("ivy", None, 70 - 20, marks=proves(trait="ivy")),
        pytest.param("prism", None, 80 * 1.5, marks=proves(trait="prism")),
        pytest.param(None, "ivy", 100 - 14, marks=proves(trait="ivy")),
        pytest.param(None, "break", 100 - 14, marks=proves(trait="break")),
        pytest.param(None, "frozen", 150 - 20, marks=proves(trait="frozen")),
        pytest.param(None, "guard", 80 * 0.6, marks=proves(trait="guard")),
        *[(status, None, 80) for status in ("break", "guard")],
        *[(None, status, 80) for status in ("rally", "weak", "prism")],
    ],
)
def test_statuses_that_change_damage(ours, theirs, damage):
    attacker = striker(statuses={ours: 1} if ours else {})
    board = fight("A X", A=attacker, X=dummy(defense=20, statuses={theirs: 1} if theirs else {}))
    assert board.attack("A", "X").damage == damage


@proves(trait="prism")
@pytest.mark.parametrize(
    ("kind", "element", "damage"), [("Skeleton", "lightning", 150), ("Dark Knight", "ice", 225)]
)
def test_prism_lifts_a_bad_matchup_and_keeps_a_better_one(kind, element, damage):
    attacker = striker(element="fire", statuses={"prism": 1})
    board = fight("A X", A=attacker, X=dummy(element=element) | {"monster": kind})
    assert board.attack("A", "X").damage == damage


@proves(trait="ivy")
@pytest.mark.parametrize(("borne", "given"), [(0.5, 0.3), (0.3, 0.5)])
def test_the_strongest_ivy_counts(borne, given):
    witch = striker("Witch", statuses={"poison_ivy": {"count": 1, "numbers": {"share": given}}})
    board = fight("A X", A=witch, X=brute(statuses={"ivy": {"count": 1, "numbers": {"share": borne}}}))
    assert board.attack("A", "X").of("hit", "damage")[-1] == 50


@proves(trait="frozen")
def test_heal_skills_pass_a_frozen_ally_by():
    healer = hero("Healer", skills=["Mass Heal"])
    board = fight("A B C X", A=healer, B=post(hp=1), C=post(hp=1, statuses={"frozen": 1}), X=dummy())
    with refused("bad_target"):
        board.use("A", "Mass Heal", "C")
    assert board.use("A", "Mass Heal", "B").of("healed", "unit") == ["B"]


@proves(trait="silence")
def test_silence_leaves_only_strike():
    board = fight("A X", A=striker(statuses={"silence": 1}), X=dummy())
    for barred in (lambda: board.use("A", "Slash", "X"), lambda: board.ability("A")):
        with refused("silenced"):
            barred()
    assert board.attack("A", "X").damage == 100


@proves(trait="wither")
def test_wither_halves_every_heal_before_rounding():
    board = fight("A:t . X", A=post(max_hp=105, hp=1, statuses={"wither": 3, "regen": 3}), X=dummy())
    assert board.do("potion", "A").of("healed", "amount") == [7]  # half of 13
    assert board.end_turn().of("healed", "amount") == [5, 6]  # half of 10.5 and of 12.6


@proves(trait="wither")
@pytest.mark.parametrize("skill", ["Ironhide", "Iron Shell"])
def test_wither_stops_buffs_and_shields(skill):
    board = fight("A X", A=hero("Tank", skills=[skill], statuses={"wither": 2}), X=dummy())
    board.use("A", skill)
    assert (board.statuses("A"), board["A"]["shield"]) == ({"wither": 2}, 0)


@proves(trait="finisher")
@pytest.mark.parametrize(("hp", "damage"), [(400, 220 - 20), (399, 330 - 20)])
def test_a_finisher(hp, damage):
    board = fight("A X", A=striker(skills=["Execution"]), X=dummy(hp=hp, defense=20))
    assert board.use("A", "Execution", "X").damage == damage


@proves(trait="drain")
def test_drain_counts_damage_that_a_shield_soaks():
    board = fight("A X", A=post(shield=500), X=brute(hp=500, skills=["Blood Drain"]))
    assert board.end_turn().of("healed", "unit", "amount") == [("X", 60)]


@proves(trait="before_moving")
def test_a_skill_for_before_moving():
    board = fight("A . . X", A=hero("Ranger", skills=["Steady Aim"]), X=dummy())
    board.move("A", 1, 0)
    with refused("moved"):
        board.use("A", "Steady Aim")
    board.do("undo", "A")
    board.use("A", "Steady Aim")
    with refused("cannot_move"):
        board.move("A", 1, 0)
