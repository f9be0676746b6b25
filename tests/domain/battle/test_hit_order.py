"""The steps of one hit, where their order shows."""

from tests.domain.battle.plain_units import brute, post, striker
from tests.domain.battle.stage import HIT, MIDDLE, MISS, dummy, fight


def story(outcome, *kinds):
    return [(fact["fact"], fact["unit"]) for fact in outcome if fact["fact"] in kinds]


def test_a_redirected_hit_is_worked_out_against_its_new_target():
    ward = post(defense=90, statuses={"guarded": {"count": 2, "source": "B"}})
    board = fight("B:t A X", A=ward, B=post("Tank", defense=20), X=brute())
    assert board.end_turn().hits() == [("B", 42)]  # (100 - 20) x 0.7 x 0.75


def test_a_redirected_hit_can_still_miss():
    ward = post(statuses={"guarded": {"count": 2, "source": "B"}})
    outcome = fight("B A X", A=ward, B=post("Tank"), X=brute(), rolls=[MISS]).end_turn()
    assert story(outcome, "guarded", "missed") == [("guarded", "B"), ("missed", "B")]


def test_a_counter_is_not_redirected():
    ward = striker(statuses={"guarded": {"count": 2, "source": "B"}})
    board = fight("B A X", A=ward, B=post("Tank"), X=brute())
    assert board.attack("A", "X").of("hit", "unit") == ["X", "A"]


def test_a_voided_hit_rolls_for_damage_but_not_for_a_crit_and_gives_nothing():
    board = fight("A . X", A=striker("Ranger", bonuses={"crit": 50}), X=dummy(statuses={"glacial_scales": 2}))
    outcome = board.use("A", "Snaring Shot", "X")
    assert story(outcome, "warded", "hit", "status") == [("warded", "X")]
    assert board.rolled == ["hit", "damage"]


def test_the_order_of_a_hits_rolls():
    bonuses = dict.fromkeys(["crit", "stun_chance", "poison_chance", "bleed_chance", "strike_twice"], 1)
    mage = striker(
        "Mage", bonuses=bonuses, powers=["arcane_echo", "pinning_shot"], statuses={"beast_mode": 1}
    )
    board = fight("A . X", A=mage, X=dummy())
    board.use("A", "Fireball", "X")
    statuses = ["burn", "bleed", "poison", "stun", "pinning shot"]
    assert board.rolled == ["hit", "damage", "crit", *statuses, "arcane echo", "strike twice"]


def test_statuses_land_alphabetically_each_after_its_own_ward_roll():
    board = fight(
        "A . X",
        A=post(bonuses={"ward": 25}),
        X=brute(skills=["Withering Curse"]),
        rolls=[HIT, HIT, HIT, MIDDLE, HIT, MISS],
    )
    outcome = board.end_turn()
    assert board.rolled[-2:] == ["ward against bleed", "ward against snare"]
    assert (outcome.of("resisted", "status"), outcome.of("status", "status")) == (["bleed"], ["snare"])


def test_a_sacred_vow_takes_half_of_what_the_shield_leaves():
    board = fight("B A X", A=post(shield=29), B=post(statuses={"sacred_vow": 2}), X=brute())
    outcome = board.end_turn()
    assert outcome.of("hurt", "unit", "amount") == [("B", 35)]
    assert board.hp("A") == 1000 - 36


def test_the_juggernauts_save_is_spent_before_last_light_and_lifeline_comes_last():
    tank = post("Tank", hp=50, statuses={"unbroken": 3, "last_light": 3})
    board = fight("B A X", A=tank, B=post(powers=["lifeline"]), X=brute())
    assert board.end_turn().of("spared", "by") == ["A"]
    assert (board.hp("A"), board.statuses("A")) == (1, {"last_light": 2})
    assert [board.end_turn().of("spared", "by") for _ in range(2)] == [["A"], ["B"]]
    assert board.end_turn().of("died", "unit") == ["A"]


def test_added_damage_passes_a_shield_and_is_a_share_of_the_crit():
    attacker = striker(bonuses={"crit": 100, "added_fire": 20, "added_lightning": 20})
    board = fight("A X", A=attacker, X=dummy(shield=500, element="ice"))
    assert board.attack("A", "X").of("hurt", "amount") == [45, 23]  # 30 x 1.5, then 30 x 0.75
    assert (board["X"]["shield"], board.hp("X")) == (350, 932)


def test_life_steal_is_a_share_of_the_whole_hit_and_comes_before_the_death():
    board = fight("A X Y", A=striker(hp=1, bonuses={"life_steal": 50}), X=dummy(hp=2), Y=dummy())
    outcome = board.attack("A", "X")
    assert story(outcome, "hit", "healed", "died") == [("hit", "X"), ("healed", "A"), ("died", "X")]
    assert board.hp("A") == 51


def test_thorns_hurt_before_a_drain_heals():
    board = fight("A X", A=post(bonuses={"thorns": 50}), X=brute(hp=10, skills=["Blood Drain"]))
    outcome = board.end_turn()
    assert (outcome.of("hurt", "hp"), outcome.of("healed", "hp")) == ([1], [61])


def test_a_unit_saved_by_lifeline_gets_the_hits_statuses():
    board = fight("B A X", A=post(hp=5), B=post(powers=["lifeline"]), X=brute(skills=["Glacier Fist"]))
    assert story(board.end_turn(), "spared", "status") == [("spared", "A"), ("status", "A")]


def test_a_hits_own_break_helps_only_the_next_hit():
    attacker = striker("Knight", skills=["Lance Break"], statuses={"double_strike": 1})
    board = fight("A X", A=attacker, X=dummy(defense=100))
    assert board.use("A", "Lance Break", "X").hits() == [("X", 30), ("X", 60)]


def test_the_order_of_what_strikes_back():
    def linked(partner):
        return {"link": {"count": 3, "source": partner}}

    stances = {"riposte_stance": 2, "dragon_scales": 2}
    board = fight("B A X", A=striker(statuses=stances | linked("B")), B=post(statuses=linked("A")), X=brute())
    assert board.end_turn().of("hit", "unit", "how", "damage") == [
        ("A", "skill", 100),
        ("X", "riposte", 80),
        ("X", "riposte", 20),
        ("B", "passed_on", 50),
        ("X", "counter", 100),
    ]
    assert board.rolled == ["hit", "damage", "hit", "damage", "hit", "hit", "hit", "damage"]
