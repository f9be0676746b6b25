from functools import partial

import pytest

from tests.domain.battle.classes.drill import (
    Attack,
    adept,
    archer,
    attacks,
    blows,
    brute,
    buffs,
    check_ascension,
    check_attack,
    check_buff,
    check_lessons,
    dummies,
    friend,
    listed,
    stride,
)
from tests.domain.battle.stage import HIT, MIDDLE, MISS, duel, dummy, fight, roll
from tests.helpers import refused
from tests.rulebook import proves, rule

warrior = partial(adept, "Warrior")
berserker, paladin, duelist = (
    partial(warrior, ascension=name) for name in ("Berserker", "Paladin", "Duelist")
)


def test_lessons():
    later = ["Whirlwind", "Crescent Wave", "Shoulder Check", "Execution", "Riposte Stance"]
    later += ["Leaping Cleave", "Sunder", "Battle Trance", "Momentum"]
    check_lessons("Warrior", ["Slash", "Rend", "Power Strike"], later, "Dragon Slash")


@attacks(
    Attack("Slash", 1, (1, 1)),
    Attack("Rend", 0.8, (1, 1), gives={"bleed": 3}),
    Attack("Power Strike", 1.6, (1, 1), cooldown=3, ultimate=True),
    Attack("Whirlwind", 0.9, (1, 1), area=1, cooldown=2),
    Attack("Crescent Wave", 1.3, (2, 3), cooldown=2),
    Attack("Shoulder Check", 0.9, (1, 1), cooldown=2),
    Attack("Execution", 2.2, (1, 1), cooldown=4),
    Attack("Leaping Cleave", 1.1, (1, 4), cooldown=3),  # its area is around the Warrior: see below
    Attack("Dragon Slash", 3, (1, 1), cooldown=5, gives={"bleed": 4}, element="fire", ultimate=True),
    Attack("Sunder", 1.2, (1, 1), cooldown=3),
    Attack("Momentum", 1, (1, 1), cooldown=3),
    Attack("Blood Rage", 2.6, (1, 1), cooldown=4, gives={"bleed": 3}, ultimate=True),
    Attack("Holy Judgment", 2.2, (1, 2), cooldown=4, element="light", ultimate=True),
    Attack("Thousand Cuts", 0.6, (1, 1), cooldown=4, ultimate=True, hits=5),
)
@pytest.mark.slow
def test_attacks(attack):
    check_attack("Warrior", attack)


@buffs(("Riposte Stance", 0, 4, {"riposte_stance": 2}), ("Battle Trance", 0, 4, {"battle_trance": 2}))
def test_buffs(buff):
    check_buff("Warrior", *buff)


@pytest.mark.parametrize(
    "row",
    [
        ("Berserker", "fire", (141, 62, 11, 5), "Blood Rage", "Blood Frenzy"),
        ("Paladin", "light", (176, 48, 17, 5), "Holy Judgment", "Oath of Protection"),
        ("Duelist", "lightning", (141, 48, 14, 7), "Thousand Cuts", "Flurry of Blades"),
    ],
)
def test_ascensions(row):
    check_ascension("Warrior", *row)


# Skills


@rule("HIT-131")
def test_shoulder_check_pushes():
    """A Shoulder Check that lands drives its target 2 tiles straight away from the Warrior."""
    battle = fight("H T . . .", H=warrior("Shoulder Check"), T=dummy())
    outcome = battle.use("H", "Shoulder Check", "T")
    assert (outcome.hits(), battle.tile("T"), battle.statuses("T")) == ([("T", 90)], (3, 0), {})
    assert not blows(outcome, "counter")  # it is out of reach by then


@rule("HIT-132")
@proves(trait="slam")
@pytest.mark.parametrize(
    ("drawing", "stops"),
    [("B H T", 2), ("B H T .", 3), ("B H T m .", 2), ("B H T . w", 3), (". H T B .", 2), (". H T . B", 3)],
)
def test_shoulder_check_slams(drawing, stops):
    """If a unit, closed ground or the map's edge takes up either of the 2 tiles behind its target, Shoulder
    Check deals 1.5 times the damage and stuns for a turn."""
    battle = fight(drawing, H=warrior("Shoulder Check"), T=dummy(), B=dummy())
    assert battle.use("H", "Shoulder Check", "T").hits() == [("T", 135)]
    assert (battle.tile("T"), battle.statuses("T")) == ((stops, 0), {"stun": 1})


@rule("HIT-132")
def test_a_missed_shoulder_check_neither_pushes_nor_stuns():
    battle = fight("H T .", rolls=[MISS], H=warrior("Shoulder Check"), T=dummy())
    battle.use("H", "Shoulder Check", "T")
    assert (battle.tile("T"), battle.statuses("T")) == ((1, 0), {})


@proves(skill="Execution", trait="finisher")
@pytest.mark.parametrize(("hp", "damage"), [(400, 200), (399, 310)])
def test_execution_hits_harder_under_two_fifths(hp, damage):
    battle = fight("H T", H=warrior("Execution"), T=dummy(hp=hp, defense=20))
    assert battle.use("H", "Execution", "T").damage == damage


@rule("HIT-133")
@proves(trait="riposte_stance")
def test_riposte_stance_answers_melee_hits():
    """For 2 turns, a Warrior in Riposte Stance answers each hit from an adjacent enemy with a Slash at 80%
    damage, on top of its counterattack."""
    battle = fight("T H . R", H=warrior("Riposte Stance"), T=brute(), R=archer())
    battle.use("H", "Riposte Stance")
    for ripostes in ([("T", 80)], []):
        outcome = battle.end_turn()
        assert outcome.hits() == [("H", 100), ("H", 100)]
        assert (blows(outcome, "riposte"), blows(outcome, "counter")) == (ripostes, [("T", 100)])


@rule("HIT-133")
def test_riposte_stance_ignores_counters_and_misses():
    battle = fight("H T", H=warrior(statuses={"riposte_stance": 2}), T=brute())
    assert battle.attack("H", "T").of("hit", "how") == ["skill", "counter"]
    battle = fight("H T", rolls=[MISS], H=warrior(statuses={"riposte_stance": 2}), T=brute())
    assert battle.end_turn().of("hit", "how") == ["counter"]


@rule("HIT-134")
def test_leaping_cleave():
    """Leaping Cleave jumps the Warrior to a free tile beside its target, over anything between, and hits the
    target and all other enemies adjacent to where it lands."""
    battle = fight(
        """
        . . . A . .
        H w m . T B
        . . . F . .
        """,
        H=warrior("Leaping Cleave"),
        F=friend(),
        **dummies("TAB"),
    )
    assert battle.use("H", "Leaping Cleave", "T").hits() == [("T", 110), ("A", 110)]
    assert battle.tile("H") == (3, 1)


@rule("HIT-134")
def test_leaping_cleave_needs_somewhere_to_land():
    battle = fight("H . w T", H=warrior("Leaping Cleave"), T=dummy())
    with refused("bad_target"):
        battle.use("H", "Leaping Cleave", "T")


@rule("HIT-134")
def test_leaping_cleave_stays_put_beside_its_target():
    battle = fight("A H T .", H=warrior("Leaping Cleave"), **dummies("TA"))
    assert battle.use("H", "Leaping Cleave", "T").hits() == [("T", 110), ("A", 110)]
    assert battle.tile("H") == (1, 0)


@rule("HIT-135")
def test_sunder_strips():
    """After Sunder lands, its target has no shield left and loses its good statuses, except a Bodyguard's
    protection, Cloak and a few ability states. Bad statuses stay."""
    statuses = {"rally": 2, "haste": 2, "regen": 2, "weak": 2, "guarded": 2}
    battle = fight("H T", H=warrior("Sunder"), T=dummy(shield=500, statuses=statuses))
    battle.use("H", "Sunder", "T")
    assert (battle.hp("T"), battle["T"]["shield"]) == (1000, 0)
    assert battle.statuses("T") == {"weak": 2, "guarded": 2}


@rule("HIT-135")
def test_what_sunder_spares():
    spared = dict.fromkeys(["flurry_of_blades", "firestorm", "divine_choir", "plague_bloom"], 2)
    lost = [
        "double_strike",
        "enlightenment",
        "iron_maiden",
        "iron_skin",
        "unbroken",
        "last_light",
        "steady_aim",
    ]
    battle = duel("H T", H=warrior("Sunder"), T=friend(side="red", statuses=spared | dict.fromkeys(lost, 2)))
    battle.use("H", "Sunder", "T")
    assert battle.statuses("T") == spared


@rule("HIT-135")
def test_a_missed_sunder_strips_nothing():
    battle = fight("H T", rolls=[MISS], H=warrior("Sunder"), T=dummy(shield=50, statuses={"rally": 2}))
    battle.use("H", "Sunder", "T")
    assert (battle["T"]["shield"], battle.statuses("T")) == (50, {"rally": 2})


@rule("HIT-136")
@proves(trait="battle_trance")
def test_battle_trance():
    """For 2 turns, Battle Trance multiplies the Warrior's attack by 1.25 and adds 1 Move, at the price of
    taking 1.15 times the damage."""
    battle = fight("T H . . . . . .", H=warrior("Battle Trance"), T=brute(defense=20))
    battle.use("H", "Battle Trance")
    assert battle.end_turn().hits() == [("H", 115)]
    assert (stride(battle, "H"), battle.attack("H", "T").damage) == (5, 105)
    assert battle.end_turn().hits() == [("H", 100)]
    assert (stride(battle, "H"), battle.attack("H", "T").damage) == (4, 80)


@rule("HIT-137")
@proves(trait="momentum")
def test_momentum_gives_another_go():
    """Felling an enemy with Momentum hands the Warrior its move and its action back. This works once in a
    turn."""
    battle = fight(
        "O H . A B C",
        H=warrior("Momentum"),
        O=adept("Healer", ascension="Oracle"),
        **dummies("ABC", hp=1),
    )
    battle.move("H", 2, 0)
    battle.use("H", "Momentum", "A")
    battle.move("H", 3, 0)
    battle.use("O", "Time Warp")  # so that Momentum is ready again
    assert battle.use("H", "Momentum", "B").of("died", "unit") == ["B"]
    assert battle["H"]["finished"]


@proves(skill="Blood Rage", trait="drain")
def test_blood_rage_drains():
    battle = fight("H T", H=warrior(ultimate="Blood Rage", hp=500), T=dummy())
    battle.use("H", "Blood Rage", "T")
    assert battle.hp("H") == 500 + 78


@proves(skill="Holy Judgment")
@pytest.mark.parametrize("dice", [HIT, MISS])
def test_holy_judgment_mends_hit_or_miss(dice):
    battle = fight(
        """
        B A H T
        . . F .
        """,
        rolls=[dice],
        H=warrior(ultimate="Holy Judgment", hp=100),
        A=friend(max_hp=500, hp=100),
        B=friend(hp=100),
        F=friend(hp=100, statuses={"frozen": 2}),
        T=dummy(),
    )
    battle.use("H", "Holy Judgment", "T")
    assert [battle.hp(label) for label in "HABF"] == [300, 200, 100, 100]


@proves(skill="Thousand Cuts")
def test_thousand_cuts_stops_when_the_target_falls():
    battle = fight("H T B", H=warrior(ultimate="Thousand Cuts"), T=dummy(hp=100), B=dummy())
    assert battle.use("H", "Thousand Cuts", "T").hits() == [("T", 60)] * 2


# The ability


@rule("HIT-003")
@proves(trait="double_strike")
def test_double_strike_is_good_for_one_attack():
    """After Double Strike, the Warrior's next attack other than an ultimate lands on its target two times,
    which uses the ability up."""
    battle = fight("H T", H=warrior(), T=dummy())
    battle.ability("H")
    assert battle.use("H", "Slash", "T").hits() == [("T", 100)] * 2
    assert battle.statuses("H") == {}
    battle.end_turn()
    assert battle.use("H", "Slash", "T").hits() == [("T", 100)]


@rule("HIT-003")
def test_double_strike_outlasts_an_ultimate_and_a_counter_but_not_two_turns():
    battle = fight("H T", H=warrior(), T=dummy())
    battle.ability("H")
    assert battle.use("H", "Power Strike", "T").hits() == [("T", 160)]
    assert blows(battle.end_turn(), "counter") == [("T", 100)]
    assert battle.statuses("H") == {"double_strike": 1}
    battle.end_turn()
    assert battle.statuses("H") == {}


@rule("HIT-003")
def test_double_strike_hits_the_rest_of_an_area_once():
    battle = fight("H T B", H=warrior("Whirlwind"), **dummies("TB"))
    battle.ability("H")
    assert battle.use("H", "Whirlwind", "T").hits() == [("T", 90), ("T", 90), ("B", 90)]


@pytest.mark.parametrize(
    ("overrides", "damage", "chances"),
    [
        pytest.param({"level": 1}, [100, 100], [95, 95], marks=proves(ability="Double Strike")),
        pytest.param({"level": 5}, [100, 115], [95, 100], marks=proves(ability="Double Strike+")),
        pytest.param({"level": 20}, [100] * 3, [95, 100, 100], marks=proves(ability="Triple Strike")),
        ({"ascension": "Duelist"}, [100] * 4, [95, 100, 100, 100]),
    ],
)
def test_stages_of_double_strike(overrides, damage, chances):
    battle = fight("H T", H=warrior(**overrides), T=dummy())
    battle.ability("H")
    assert battle.statuses("H")["double_strike"] == 2
    assert [hit["hit_chance"] for hit in battle.forecast("H", "Slash", "T")["hits"]] == chances
    assert battle.use("H", "Slash", "T").hits() == [("T", each) for each in damage]


# Ascensions


@proves(trait="berserker")
@pytest.mark.parametrize(("hp", "damage"), [(500, 80), (499, 120)])
def test_a_berserker_hits_harder_under_half(hp, damage):
    assert fight("H T", H=berserker(hp=hp), T=dummy(defense=20)).attack("H", "T").damage == damage


@proves(trait="berserker")
def test_a_berserker_heals_on_a_kill():
    battle = fight("H T B", H=berserker(hp=600), T=dummy(hp=1), B=dummy())
    battle.attack("H", "T")
    assert battle.hp("H") == 750


@proves(ability="Blood Frenzy", trait="blood_frenzy")
def test_blood_frenzy():
    battle = fight("H T", H=berserker(), T=dummy(defense=30, statuses={"stun": 1}))
    battle.ability("H")
    assert (battle.hp("H"), battle.statuses("H")) == (800, {"blood_frenzy": 3})
    assert battle.attack("H", "T").damage == 120
    assert (battle.hp("H"), battle.statuses("H")) == (830, {"blood_frenzy": 3})


@proves(ability="Blood Frenzy")
def test_blood_frenzy_leaves_a_point_and_lasts_longer_for_a_kill():
    battle = fight("H T B", H=berserker(hp=50), T=dummy(hp=1), B=dummy())
    battle.ability("H")
    assert battle.hp("H") == 1
    battle.attack("H", "T")
    assert battle.statuses("H") == {"blood_frenzy": 4}


@proves(trait="paladin")
@pytest.mark.parametrize(
    ("drawing", "hit"), [("T A H .", ("A", 80)), ("T A . H", ("A", 100)), ("T H A .", ("H", 100))]
)
def test_a_paladin_shelters_its_neighbours(drawing, hit):
    assert fight(drawing, H=paladin(), A=friend(), T=brute()).end_turn().hits() == [hit]


@proves(trait="paladin")
def test_a_paladin_drains():
    battle = fight("H T", H=paladin(hp=500), T=dummy(statuses={"stun": 1}))
    battle.attack("H", "T")
    assert battle.hp("H") == 520


@proves(ability="Oath of Protection", trait="oath_of_protection")
@pytest.mark.parametrize(
    ("drawing", "hit", "hp"), [("R . A . H .", ("H", 70), 530), ("R . A . . H", ("A", 100), 500)]
)
def test_oath_of_protection_draws_monsters_within_four(drawing, hit, hp):
    battle = fight(drawing, H=paladin(hp=500), A=friend(hp=200), R=archer())
    battle.ability("H")
    assert battle.statuses("H") == {"oath_of_protection": 2}
    assert (battle.end_turn().hits(), battle.hp("H")) == ([hit], hp)


@proves(ability="Oath of Protection")
def test_a_rival_hero_must_pick_the_paladin_when_it_can():
    battle = duel("A R . . H", H=paladin(), A=friend(), R=adept("Warrior", "Leaping Cleave", side="red"))
    battle.ability("H")
    battle.end_turn()
    assert listed(battle, "R", "Leaping Cleave")["range"] == [1, 4]
    with refused("bad_target"):
        battle.use("R", "Leaping Cleave", "A")
    assert battle.attack("R", "A").hits() == [("A", 100)]  # Strike can't reach the Paladin


@rule("HIT-007")
@proves(trait="duelist")
def test_a_duelist_ripostes():
    """Whenever a Duelist survives a hit from an adjacent enemy, it answers with a Slash at 60% damage."""
    outcome = fight("T H . R", H=duelist(), T=brute(), R=archer()).end_turn()
    assert outcome.of("hit", "unit", "damage", "skill") == [
        ("H", 100, "Strike"),
        ("T", 60, "Slash"),
        ("H", 100, "Shot"),
    ]


@rule("HIT-007")
def test_a_riposte_is_no_counter_and_so_a_snare_does_not_stop_it():
    outcome = fight("T H", H=duelist(statuses={"snare": 2}), T=brute()).end_turn()
    assert blows(outcome, "riposte") == [("T", 60)]


@rule("HIT-007")
def test_riposte_stance_adds_nothing_to_a_duelist():
    outcome = fight("T H", H=duelist(statuses={"riposte_stance": 2}), T=brute()).end_turn()
    assert blows(outcome, "riposte") == [("T", 60)]


@rule("HIT-007")
def test_duelists_answer_each_hit_but_not_each_others_ripostes():
    battle = duel("H T", H=duelist(), T=duelist(side="red"))
    assert battle.use("H", "Thousand Cuts", "T").of("hit", "unit", "damage") == [("T", 60), ("H", 60)] * 5


@proves(ability="Flurry of Blades", trait="flurry_of_blades")
def test_flurry_of_blades_crits_and_doubles_ripostes():
    rolls = [HIT, MIDDLE, roll(0.149), HIT, MIDDLE, roll(0.151), HIT, MIDDLE, MISS, HIT, MIDDLE, HIT]
    battle = fight("H T", rolls=rolls, H=duelist(), T=dummy())
    battle.ability("H")
    assert battle.use("H", "Slash", "T").hits() == [("T", 150), ("T", 100), ("T", 100), ("T", 150)]
    assert battle.statuses("H") == {"flurry_of_blades": 2}
    assert blows(battle.end_turn(), "riposte") == [("T", 60)] * 2
    assert blows(battle.end_turn(), "riposte") == [("T", 60)]


@rule("HIT-134")
def test_leaping_cleave_jumps_at_most_three_tiles():
    battle = fight("H . . w T .", H=adept("Warrior", "Leaping Cleave"), T=dummy())
    with refused("bad_target"):
        battle.use("H", "Leaping Cleave", "T")
