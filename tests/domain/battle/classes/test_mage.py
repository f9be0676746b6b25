from functools import partial

import pytest

from tests.domain.battle.classes.drill import (
    Attack,
    adept,
    archer,
    attacks,
    blows,
    check_ascension,
    check_attack,
    check_lessons,
    dummies,
    friend,
    listed,
)
from tests.domain.battle.stage import HIT, MISS, duel, dummy, fight
from tests.helpers import refused
from tests.rulebook import proves, rule

mage = partial(adept, "Mage")
pyromancer, cryomancer, stormcaller = (
    partial(mage, ascension=name) for name in ("Pyromancer", "Cryomancer", "Stormcaller")
)
spell = partial(Attack, range=(2, 6), magic=True)


def test_lessons():
    later = ["Thunder", "Ice Lance", "Chain Lightning", "Blizzard", "Blink"]
    later += ["Mana Burn", "Static Field", "Gravity Well", "Echo"]
    check_lessons("Mage", ["Fireball", "Frost Bolt", "Meteor"], later, "Arcane Nova")


@attacks(
    spell("Fireball", 1.2, element="fire"),
    spell("Frost Bolt", 1, element="ice", gives={"snare": 1}),
    spell("Meteor", 1.5, area=1, cooldown=4, element="fire", ultimate=True),
    spell("Thunder", 1.2, element="lightning", gives={"shock": 1}),
    spell("Ice Lance", 1.3, element="ice"),
    spell("Chain Lightning", 0.9, area=1, cooldown=2, element="lightning", gives={"shock": 1}),
    spell("Blizzard", 1.1, area=1, cooldown=3, element="ice", gives={"snare": 1}),
    spell("Mana Burn", 0.8, cooldown=3),
    spell("Arcane Nova", 2, area=2, cooldown=4, ultimate=True),
    spell("Static Field", 0.6, area=2, cooldown=3, element="lightning", gives={"shock": 1}),
    spell("Gravity Well", 0.7, area=1, cooldown=3),
    spell("Inferno", 2.2, area=2, cooldown=5, element="fire", gives={"bleed": 2}, ultimate=True),
    spell("Absolute Zero", 1.8, area=2, cooldown=5, element="ice", gives={"stun": 1}, ultimate=True),
    spell("Thunderstorm", 1.4, cooldown=4, element="lightning", gives={"shock": 1}, ultimate=True),
)
def test_attacks(attack):
    check_attack("Mage", attack)


@pytest.mark.parametrize(
    "row",
    [
        ("Pyromancer", "fire", (131, 55, 11, 4), "Inferno", "Firestorm Field"),
        ("Cryomancer", "ice", (131, 50, 11, 4), "Absolute Zero", "Absolute Freeze"),
        ("Stormcaller", "lightning", (111, 50, 11, 5), "Thunderstorm", "Elemental Overload"),
    ],
)
def test_ascensions(row):
    check_ascension("Mage", *row)


# Skills


@rule("HIT-089")
@proves(skill="Blink")
def test_blink():
    """Blink sets the Mage on an open tile up to 4 away, whatever lies between. It may still act that turn,
    but has no walk left."""
    battle = fight("H w T m . .", H=mage("Blink", "Fireball"), T=dummy())
    for tile in [(1, 0), (2, 0), (5, 0)]:
        with refused("bad_target"):
            battle.use("H", "Blink", tile)
    battle.use("H", "Blink", (4, 0))
    assert (battle.tile("H"), battle["H"]["cooldowns"]) == ((4, 0), {"Blink": 4})
    with refused("cannot_move"):
        battle.move("H", 5, 0)
    assert battle.use("H", "Fireball", "T").damage == 120


@rule("HIT-089")
def test_a_walk_before_blink_cannot_be_undone():
    battle = fight("H . . . T", H=mage("Blink"), T=dummy())
    battle.move("H", 1, 0)
    battle.use("H", "Blink", (3, 0))
    with refused("nothing_to_undo"):
        battle.do("undo", "H")


@rule("HIT-090")
@pytest.mark.parametrize(("ability", "after"), [(0, 0), (2, 3)])
def test_mana_burn(ability, after):
    """Mana Burn puts off by a turn each of its target's skills that has a cooldown, even a ready one, and
    its class ability if that is already cooling. A spent once-a-battle skill is left alone."""
    skills = ["Heal Ally", "Blessing", "Mass Heal", "Resurrection"]
    cooldowns = {"Mass Heal": 2, "Resurrection": 99}
    target = adept(
        "Healer", *skills, side="red", ultimate="Last Light", cooldowns=cooldowns, ability_cooldown=ability
    )
    battle = duel("H . T", H=mage("Mana Burn"), T=target)
    battle.use("H", "Mana Burn", "T")
    assert battle["T"]["cooldowns"] == {"Blessing": 1, "Mass Heal": 3, "Resurrection": 99, "Last Light": 1}
    assert battle["T"]["ability_cooldown"] == after


@rule("HIT-090")
def test_a_missed_mana_burn_delays_nothing():
    battle = fight("H . T:h", rolls=[MISS], H=mage("Mana Burn"), T=dummy(skills=["Whirlwind"]))
    assert battle.use("H", "Mana Burn", "T").of("missed")  # only uphill can a spell miss
    assert battle["T"]["cooldowns"] == {}


@rule("HIT-091")
def test_static_field():
    """Static Field leaves a charge on the tiles within 2 of its target. Enemies standing there when their
    next turn ends are shocked, and can't walk in the turn after."""
    foes = {label: friend(side="red") for label in "TAB"}
    battle = duel("H . F T . . A B", H=mage("Static Field"), F=friend(), **foes)
    battle.use("H", "Static Field", "T")
    battle.end_turn()
    battle.move("A", 5, 0)
    battle.move("B", 6, 0)
    battle.end_turn()
    assert [battle.statuses(label) for label in "TABF"] == [{"shock": 1}, {"shock": 1}, {}, {}]
    battle.end_turn()
    with refused("cannot_move"):
        battle.move("A", 4, 0)
    battle.end_turn()
    assert battle.statuses("A") == {}


@rule("HIT-092")
@pytest.mark.parametrize("dice", [HIT, MISS])
def test_gravity_well(dice):
    """After its blast, hit or miss, Gravity Well draws each enemy 2 tiles from the target one step closer,
    where a tile is free."""
    battle = fight(
        """
        H . F . T:h . A B
        . . . . C   D . .
        . . . . E   . . .
        """,
        rolls=[dice],
        H=mage("Gravity Well"),
        F=friend(),
        **dummies("TABCED"),
    )
    assert battle.use("H", "Gravity Well", "T").of("missed", "unit") == ["T"] * (dice == MISS)
    # A takes the one tile that D could have stepped to.
    assert [battle.tile(label) for label in "TABCDEF"] == [
        (4, 0),
        (5, 0),
        (7, 0),
        (4, 1),
        (5, 1),
        (4, 2),
        (2, 0),
    ]


@rule("HIT-093")
@proves(skill="Echo")
def test_echo():
    """Echo repeats the Mage's latest spell of the battle, with its shape and effects, at 0.6 times the
    power. Only Echo goes on cooldown."""
    battle = fight("H . T B", H=mage("Blizzard", "Echo"), **dummies("TB", defense=20))
    with refused("no_spell"):
        battle.use("H", "Echo", "T")
    battle.use("H", "Blizzard", "T")
    battle.end_turn()
    assert battle.use("H", "Echo", "T").hits() == [("T", 56), ("B", 56)]
    assert battle.statuses("B") == {"snare": 1}
    assert battle["H"]["cooldowns"] == {"Blizzard": 2, "Echo": 4}


@rule("HIT-093")
def test_echo_repeats_an_ultimate_and_passes_over_strike():
    battle = fight("H . T", H=mage("Fireball", "Echo", gear={"weapon1": {"weapon": "wand"}}), T=dummy())
    for skill in ("Fireball", "Meteor", "Strike"):
        battle.use("H", skill, "T")
        battle.end_turn()
    assert battle.use("H", "Echo", "T").hits() == [("T", 90)]


@rule("HIT-093")
def test_echo_has_the_spells_skill_level_and_draws_no_counter():
    caster = mage("Fireball", "Echo", atk=1000, last_spell="Fireball", uses={"Fireball": 16})
    battle = duel(
        "H . T", H=caster, T=adept("Ranger", side="red", max_hp=2000, gear={"weapon1": {"weapon": "bow"}})
    )
    assert battle.forecast("H", "Fireball", "T")["counter"]
    assert battle.use("H", "Echo", "T").of("hit", "unit", "damage") == [("T", 792)]


@proves(skill="Thunderstorm")
@pytest.mark.parametrize(("drawing", "struck"), [("H A T B C D . E", 4), ("H A T . . . . B C D E", 2)])
def test_thunderstorm_strikes_up_to_four(drawing, struck):
    battle = fight(drawing, H=mage(ultimate="Thunderstorm"), **dummies("TABCDE"))
    hits = dict(battle.use("H", "Thunderstorm", "T").hits())
    assert list(hits.values()) == [140] * struck
    assert "T" in hits
    assert "E" not in hits


# The ability


@proves(trait="inner_element")
@pytest.mark.parametrize(
    ("level", "hits", "burn"),
    [
        pytest.param(1, [("T", 156)], 3, marks=proves(ability="Inner Element")),
        pytest.param(5, [("T", 168)], 4, marks=proves(ability="Inner Element+")),
        pytest.param(20, [("T", 180), ("A", 180)], 4, marks=proves(ability="Inner Element II")),
    ],
)
def test_stages_of_inner_element(level, hits, burn):
    battle = fight("H . T A B", H=mage("Fireball", level=level), **dummies("TAB"))
    battle.ability("H")
    assert battle.statuses("H") == {"inner_element": 2}
    assert battle.use("H", "Fireball", "T").hits() == hits
    assert (battle.statuses("T"), battle.statuses("H")) == ({"burn": burn}, {})


@proves(trait="inner_element")
@pytest.mark.parametrize(("level", "more"), [(1, 0), (5, 1)])
@pytest.mark.parametrize(
    ("skill", "status", "turns"),
    [
        ("Frost Bolt", "snare", 2),
        ("Thunder", "shock", 1),
        ("Radiant Burst", "weak", 2),
        ("Toxic Bolt", "poison", 3),
        ("Mana Burn", "bleed", 3),
    ],
)
def test_inner_element_gives_a_status_by_element(skill, status, turns, level, more):
    battle = fight("H . T", H=mage(skill, level=level), T=dummy())
    battle.ability("H")
    battle.use("H", skill, "T")
    assert battle.statuses("T") == {status: turns + more}


@proves(trait="inner_element")
def test_inner_element_is_sure_and_leaves_counters_alone():
    battle = fight("H T:h", H=mage(atk=1000), T=dummy(max_hp=5000))
    assert battle.forecast("H", "Strike", "T")["hits"][0]["hit_chance"] == 85
    battle.ability("H")
    assert (blows(battle.end_turn(), "counter"), battle.statuses("T")) == ([("T", 900)], {})
    assert battle.forecast("H", "Strike", "T")["hits"][0]["hit_chance"] == 100


@proves(ability="Inner Element II")
def test_the_ring_lies_just_outside_the_area():
    battle = fight("H . T A B C", H=mage(level=20, ultimate="Meteor"), **dummies("TABC"))
    battle.ability("H")
    assert battle.use("H", "Meteor", "T").hits() == [(label, 225) for label in "TAB"]


# Ascensions


@proves(trait="pyromancer")
@pytest.mark.parametrize(
    ("skill", "damage", "gives"), [("Fireball", 158, {"bleed": 2}), ("Ice Lance", 120, {})]
)
def test_a_pyromancer_favours_fire(skill, damage, gives):
    battle = fight("H . T", H=pyromancer(), T=dummy(defense=20))
    assert (battle.use("H", skill, "T").damage, battle.statuses("T")) == (damage, gives)


@proves(ability="Firestorm Field", trait="firestorm")
def test_firestorm_field_strengthens_fire_skills():
    battle = fight("H . T", H=pyromancer(), T=dummy())
    battle.ability("H", (1, 0))
    assert battle.statuses("H") == {"firestorm": 3}
    assert battle.forecast("H", "Ice Lance", "T")["hits"][0]["damage"][1] == 130
    assert battle.use("H", "Fireball", "T").damage == 202


@proves(ability="Firestorm Field")
def test_firestorm_field_burns_a_square_for_three_turns():
    battle = fight("H . F . . B\n. . . . A .", H=pyromancer(), F=friend(), **dummies("AB"))
    battle.ability("H", (3, 0))
    burnt = [battle.end_turn().of("status", "unit", "status", "count") for _ in range(4)]
    assert burnt == [[("A", "burn", 2)]] * 3 + [[]]


@proves(trait="cryomancer")
@pytest.mark.parametrize(
    ("skill", "before", "damage", "after"),
    [
        ("Ice Lance", {}, 130, {"snare": 1}),
        ("Fireball", {}, 120, {}),
        ("Fireball", {"snare": 1}, 150, {"snare": 1}),
    ],
)
def test_a_cryomancer_reaches_further_snares_and_shatters(skill, before, damage, after):
    battle = fight("H . . . . . . T", H=cryomancer(), T=dummy(statuses=before))
    assert listed(battle, "H", skill)["range"] == [2, 7]
    assert (battle.use("H", skill, "T").damage, battle.statuses("T")) == (damage, after)


@proves(ability="Absolute Freeze", trait="frozen")
def test_absolute_freeze():
    battle = fight("H . . . . . R B", H=cryomancer(), R=archer(defense=20), B=dummy())
    with refused("bad_target"):
        battle.ability("H", "B")
    battle.ability("H", "R")
    assert battle.statuses("R") == {"frozen": 2}
    assert battle.use("H", "Fireball", "R").damage == 170
    assert [battle.end_turn().hits() for _ in range(3)] == [[], [], [("H", 100)]]


@proves(trait="stormcaller")
@pytest.mark.parametrize(
    ("drawing", "arc"), [("H . T B A .", [("A", 60)]), ("H . T . B A", [("B", 60)]), ("H . T . . A B", [])]
)
def test_a_stormcaller_arcs_to_the_first_enemy_within_two(drawing, arc):
    battle = fight(drawing, H=stormcaller(), **dummies("TAB"))
    assert battle.use("H", "Fireball", "T").hits() == [("T", 120), *arc]


@proves(trait="stormcaller")
def test_the_arc_passes_over_the_other_targets():
    battle = fight("H . . . . A T B", H=stormcaller(), **dummies("TAB"))
    assert battle.use("H", "Thunderstorm", "T").hits() == [("T", 140), ("A", 140), ("B", 70)]


@proves(ability="Elemental Overload")
def test_elemental_overload_is_good_for_two_attacks():
    battle = fight("H . T A", H=stormcaller(), **dummies("TA", max_hp=2000))
    battle.ability("H")
    assert battle.statuses("H") == {"inner_element": 3}
    for _ in range(2):
        assert battle.use("H", "Ice Lance", "T").hits() == [("T", 208), ("A", 208), ("A", 104)]
        assert battle.statuses("T") == {"snare": 3}
        battle.end_turn()
    assert battle.use("H", "Ice Lance", "T").hits() == [("T", 130), ("A", 65)]
