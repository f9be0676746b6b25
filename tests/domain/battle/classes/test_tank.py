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
    stride,
)
from tests.domain.battle.stage import HIT, MISS, duel, dummy, fight
from tests.helpers import refused
from tests.rulebook import proves, rule

tank = partial(adept, "Tank")
juggernaut, guardian, warlord = (
    partial(tank, ascension=name) for name in ("Juggernaut", "Guardian", "Warlord")
)


def test_lessons():
    later = ["Ground Pound", "Ironhide", "Hook Chain", "Bodyguard", "Fortress Slam"]
    later += ["Iron Shell", "Taunting Roar", "Aftershock", "Unstoppable"]
    check_lessons("Tank", ["Bash", "Shield Bash", "Crushing Blow"], later, "Titan's Wrath")


@attacks(
    Attack("Bash", 1.1, (1, 1)),
    Attack("Shield Bash", 0.9, (1, 1), cooldown=3, gives={"stun": 1}),
    Attack("Crushing Blow", 1.8, (1, 1), cooldown=3, gives={"break": 2}, ultimate=True),
    Attack("Ground Pound", 0.8, (1, 1), area=1, cooldown=2, gives={"snare": 1}),
    Attack("Hook Chain", 0.7, (2, 3), cooldown=2),
    Attack("Fortress Slam", 1.2, (1, 1), area=2, cooldown=4, gives={"stun": 1}),
    Attack("Titan's Wrath", 2.6, (1, 1), area=1, cooldown=5, gives={"stun": 1}, ultimate=True),
    Attack("Aftershock", 1, (1, 1), area=1, cooldown=3, gives={"snare": 1}),
    Attack("Earthshatter", 1.8, (1, 1), area=2, cooldown=5, gives={"stun": 1}, ultimate=True),
)
@pytest.mark.slow
def test_attacks(attack):
    check_attack("Tank", attack)


@buffs(
    ("Ironhide", 0, 4, {"guard": 2}),
    ("Bulwark", 3, 5, {"guard": 2}, "ultimate"),
    ("War Cry", 4, 5, {"rally": 2}, "ultimate"),
)
def test_buffs(buff):
    check_buff("Tank", *buff)


@pytest.mark.parametrize(
    "row",
    [
        ("Juggernaut", "dark", (216, 49, 18, 4), "Earthshatter", "Unbroken Maiden"),
        ("Guardian", "ice", (154, 49, 22, 4), "Bulwark", "Frost Bulwark"),
        ("Warlord", "fire", (154, 56, 18, 4), "War Cry", "War Banner"),
    ],
)
def test_ascensions(row):
    check_ascension("Tank", *row)


# Skills


@rule("HIT-138")
@pytest.mark.parametrize(
    ("drawing", "dice", "tile"),
    [
        ("H . . T", HIT, (1, 0)),
        ("H . . T", MISS, (3, 0)),
        ("H w . T", HIT, (2, 0)),
        ("H . .\n. w T", HIT, (1, 0)),
        ("H .\n. T", HIT, (0, 1)),
    ],
)
def test_hook_chain_pulls(drawing, dice, tile):
    """When Hook Chain lands, its target is hauled a step at a time until it stands beside the Tank or
    nothing lets it nearer."""
    battle = fight(drawing, rolls=[dice], H=tank("Hook Chain"), T=dummy())
    battle.use("H", "Hook Chain", "T")
    assert battle.tile("T") == tile


@rule("HIT-139")
@proves(skill="Bodyguard", trait="guarded")
def test_bodyguard():
    """For 2 turns, hits meant for the ally under Bodyguard go to the Tank however far off it is. They meet
    the Tank's DEF and deal 70% damage."""
    battle = fight("T A . . . . H", H=tank("Bodyguard", defense=20), A=friend(), T=brute())
    with refused("bad_target"):
        battle.use("H", "Bodyguard", "A")
    battle.move("H", 4, 0)
    battle.use("H", "Bodyguard", "A")
    assert (battle.statuses("A"), battle["H"]["cooldowns"]) == ({"guarded": 2}, {"Bodyguard": 4})
    assert battle.end_turn().hits() == [("H", 56)]
    assert battle.end_turn().hits() == [("A", 100)]


@rule("HIT-139")
def test_bodyguard_picks_another_ally_within_three():
    battle = fight("T H A . B C", H=tank("Bodyguard"), A=friend(), B=friend(), C=friend(), T=dummy())
    assert battle.ask("aim", "H", skill="Bodyguard")["choices"] == [battle.ids["A"], battle.ids["B"]]


@rule("HIT-139")
def test_a_bodyguard_takes_no_counters_and_passes_nothing_on():
    guarded = {"guarded": {"count": 2, "source": "H"}}
    battle = fight("T A . . . . . H G", H=tank(), A=friend(statuses=guarded), G=guardian(), T=brute())
    assert blows(battle.attack("A", "T"), "counter") == [("A", 100)]
    assert battle.end_turn().hits() == [("H", 70)]


@rule("HIT-139")
def test_a_fallen_bodyguard_guards_nobody():
    guarded = {"guarded": {"count": 2, "source": "H"}}
    battle = fight("T A U H", H=tank(hp=1), A=friend(statuses=guarded), T=brute(), U=brute())
    assert battle.end_turn().hits() == [("H", 70), ("A", 100)]


@rule("HIT-140")
@proves(skill="Iron Shell")
@pytest.mark.parametrize(("before", "after"), [(0, 51), (30, 51), (80, 80)])
def test_iron_shell(before, after):
    """Iron Shell raises the Tank's shield to a quarter of its max HP. A larger shield stays as it is."""
    battle = fight("H . T", H=tank("Iron Shell", max_hp=202, hp=10, shield=before), T=dummy())
    battle.use("H", "Iron Shell")
    assert (battle["H"]["shield"], battle["H"]["cooldowns"]) == (after, {"Iron Shell": 4})


@rule("HIT-141")
@proves(skill="Taunting Roar")
def test_taunting_roar():
    """Taunting Roar leaves all enemies up to 3 tiles from the Tank taunted through their next turn."""
    battle = fight("H A F B C", H=tank("Taunting Roar"), F=friend(), **dummies("ABC"))
    assert not battle.use("H", "Taunting Roar").hits()
    assert [battle.statuses(label) for label in "ABCF"] == [{"taunted": 1}, {"taunted": 1}, {}, {}]
    assert battle["H"]["cooldowns"] == {"Taunting Roar": 4}
    battle.end_turn()
    assert battle.statuses("B") == {}


@rule("HIT-142")
@proves(trait="taunted")
def test_a_taunted_hero_may_attack_only_its_taunter():
    """While its taunter stands and can be seen, a taunted unit may aim an attack at nobody else."""
    battle = duel("H . R A", H=tank("Taunting Roar"), A=friend(), R=adept("Ranger", side="red"))
    battle.use("H", "Taunting Roar")
    battle.end_turn()
    with refused("bad_target"):
        battle.attack("R", "A")
    assert battle.use("R", "Shot", "H").hits() == [("H", 100)]


@rule("HIT-142")
def test_a_taunted_monster_passes_over_a_weaker_hero():
    battle = fight("H . R . A", H=tank("Taunting Roar"), A=friend(hp=500), R=archer())
    battle.use("H", "Taunting Roar")
    assert battle.end_turn().hits() == [("H", 100)]
    assert battle.end_turn().hits() == [("A", 100)]


@rule("HIT-142")
def test_a_taunt_dies_with_the_taunter():
    battle = fight("T H . R . A", H=tank("Taunting Roar", hp=1), A=friend(), T=brute(), R=archer())
    battle.use("H", "Taunting Roar")
    assert battle.end_turn().hits() == [("H", 100), ("A", 100)]


@rule("HIT-142")
def test_a_taunted_hero_cannot_charge_at_others():
    battle = duel("H . R A .", H=tank("Taunting Roar"), A=friend(), R=tank("Unstoppable", side="red"))
    battle.use("H", "Taunting Roar")
    battle.end_turn()
    with refused("taunted"):
        battle.use("R", "Unstoppable", (4, 0))


@rule("HIT-143")
@proves(trait="aftershock")
def test_aftershock_comes_again():
    """Everybody hit by Aftershock is snared for a turn, and loses half that damage again, shield or no
    shield, when its own turn starts."""
    battle = fight("H T B", H=tank("Aftershock", atk=101), T=dummy(), B=dummy(defense=21, shield=500))
    assert battle.use("H", "Aftershock", "T").hits() == [("T", 101), ("B", 80)]
    assert battle.statuses("T") == battle.statuses("B") == {"snare": 1}
    assert battle.end_turn().of("hurt", "unit", "amount") == [("T", 51), ("B", 40)]
    assert (battle.hp("B"), battle["B"]["shield"]) == (960, 420)
    assert not battle.end_turn().of("hurt")


@rule("HIT-143")
def test_an_aftershock_can_kill():
    battle = fight("H T . B", H=tank("Aftershock"), T=dummy(hp=150), B=dummy())
    battle.use("H", "Aftershock", "T")
    assert battle.end_turn().of("died", "unit") == ["T"]


@rule("HIT-144")
@proves(skill="Unstoppable")
def test_unstoppable():
    """Unstoppable takes the Tank up to 4 tiles along a row or column. Each enemy in the way is hit and
    knocked a tile to one side, and one with no room to either side stops the Tank."""
    battle = fight(
        """
        . . . . . .
        H A . B . .
        . . . w . .
        """,
        H=tank("Unstoppable"),
        **dummies("AB", defense=20),
    )
    assert battle.use("H", "Unstoppable", (4, 1)).hits() == [("A", 70), ("B", 70)]
    assert [battle.tile(label) for label in "HAB"] == [(4, 1), (1, 2), (3, 0)]
    assert battle["H"]["cooldowns"] == {"Unstoppable": 4}


@rule("HIT-144")
def test_unstoppable_shoves_after_a_miss_and_halts_at_an_enemy_with_no_room():
    battle = fight("H A B C .\n. . w . .", rolls=[MISS], H=tank("Unstoppable"), **dummies("ABC"))
    assert battle.use("H", "Unstoppable", (4, 0)).hits() == [("B", 90)]
    assert [battle.tile(label) for label in "HABC"] == [(1, 0), (1, 1), (2, 0), (3, 0)]


@rule("HIT-144")
@pytest.mark.parametrize("tile", [(7, 0), (3, 1), (3, 0), (0, 0), (2, 2)])
def test_unstoppable_needs_a_clear_lane_to_an_open_tile(tile):
    battle = fight(
        """
        . F H T . . . .
        . . w . . . . .
        . . . . . . . .
        """,
        H=tank("Unstoppable"),
        F=friend(),
        T=dummy(),
    )
    with refused("bad_target"):
        battle.use("H", "Unstoppable", tile)


# The ability


@proves(trait=["iron_maiden", "iron_skin"])
@pytest.mark.parametrize(
    ("overrides", "dealt", "gives", "taken"),
    [
        pytest.param({"level": 1}, 150, {}, 50, marks=proves(ability="Iron Maiden")),
        pytest.param({"level": 5}, 170, {}, 48, marks=proves(ability="Iron Maiden+")),
        pytest.param({"level": 20}, 190, {"stun": 1}, 46, marks=proves(ability="Iron Maiden II")),
        pytest.param(
            {"ascension": "Juggernaut"}, 210, {"stun": 1}, 40, marks=proves(ability="Unbroken Maiden")
        ),
    ],
)
def test_stages_of_iron_maiden(overrides, dealt, gives, taken):
    battle = fight("T H . R", H=tank(defense=40, **overrides), T=dummy(max_hp=5000), R=archer())
    battle.ability("H")
    assert battle.statuses("H").items() >= {"iron_maiden": 2, "iron_skin": 3}.items()
    assert (battle.use("H", "Bash", "T").hits(), battle.statuses("T")) == ([("T", dealt)], gives)
    assert battle.end_turn().hits()[-1] == ("H", taken)
    assert battle.use("H", "Bash", "T").damage == 110
    assert [battle.end_turn().hits()[-1][1] for _ in range(2)] == [taken, 60]


@proves(trait="iron_maiden")
def test_iron_maiden_adds_after_rally_to_every_hit_but_not_to_a_counter():
    battle = fight("H T B", H=tank("Ground Pound", defense=40, statuses={"rally": 3}), **dummies("TB"))
    battle.ability("H")
    assert blows(battle.end_turn(), "counter") == [("T", 125)]
    assert battle.use("H", "Ground Pound", "T").hits() == [("T", 140), ("B", 140)]


# Ascensions


@rule("HIT-008")
@proves(trait="juggernaut")
@pytest.mark.parametrize(
    ("name", "skill", "ability", "lands"),
    [
        ("Tank", "Shield Bash", False, {}),
        ("Tank", "Ground Pound", False, {}),
        ("Tank", "Bash", True, {}),  # Iron Maiden II stuns
        ("Warrior", "Shoulder Check", False, {}),
        ("Mage", "Thunder", False, {}),
        ("Witch", "Hex", False, {"weak": 2}),
        ("Witch", "Toxic Bolt", True, {"poison": 2}),  # Poison Ivy gives lock and ivy
    ],
)
def test_a_juggernaut_shrugs_off_holds(name, skill, ability, lands):
    """Stun, snare, break, shock, lock and ivy never take hold on a Juggernaut, whatever their source."""
    drawing = "H J" if name in ("Tank", "Warrior") else "H . J"
    battle = duel(drawing, H=adept(name, skill, level=20), J=juggernaut(side="red"))
    if ability:
        battle.ability("H")
    assert battle.use("H", skill, "J").of("resisted")
    assert battle.statuses("J") == lands


@rule("HIT-008")
def test_a_trap_does_not_snare_a_juggernaut():
    battle = duel("H . . . J", H=adept("Ranger", ascension="Trapper"), J=juggernaut(side="red"))
    battle.ability("H", (1, 0), (2, 0), (3, 0))
    battle.end_turn()
    battle.move("J", 3, 0)
    assert battle.statuses("J") == {"poison": 3, "trap_mark": 3}


@proves(ability="Unbroken Maiden")
def test_unbroken_maiden_strikes_every_neighbour():
    battle = fight("B A H T C", H=juggernaut(defense=40), **dummies("TABC"))
    battle.ability("H")
    assert battle.use("H", "Bash", "T").hits() == [("T", 210), ("A", 210)]
    assert battle.statuses("A") == {"stun": 1}


@proves(ability="Unbroken Maiden", trait="unbroken")
def test_unbroken_maiden_survives_one_fatal_hit():
    battle = fight("T H U . F", H=juggernaut(hp=50), F=friend(), T=brute(), U=brute())
    battle.ability("H")
    assert battle.statuses("H")["unbroken"] == 3
    outcome = battle.end_turn()
    assert [hit["hp"] for hit in outcome.of("hit") if hit["unit"] == "H"] == [1, 0]
    assert "H" not in battle


@rule("HIT-004")
@proves(trait="guardian")
@pytest.mark.parametrize(
    ("drawing", "hit"), [("T A H .", ("H", 56)), ("T A . H", ("A", 100)), ("T H A .", ("H", 80))]
)
def test_a_guardian_steps_in(drawing, hit):
    """Hits meant for an ally beside a Guardian, counterattacks aside, go to the Guardian. They meet its own
    DEF and deal 70% damage."""
    assert fight(drawing, H=guardian(defense=20), A=friend(), T=brute()).end_turn().hits() == [hit]


@rule("HIT-004")
def test_a_guardian_takes_no_counter_and_nothing_for_another_guardian():
    battle = fight("T A H", H=guardian(), A=friend(), T=brute())
    assert blows(battle.attack("A", "T"), "counter") == [("A", 100)]
    assert fight("T G H", H=guardian(), G=guardian(), T=brute()).end_turn().hits() == [("G", 100)]


@rule("HIT-004")
def test_a_guardian_gets_the_statuses_and_the_ally_is_not_pushed():
    battle = duel(
        "R . A . .\n. . G . .",
        R=adept("Ranger", "Concussive Arrow", "Snaring Shot"),
        A=friend(side="red"),
        G=guardian(side="red"),
    )
    assert battle.use("R", "Concussive Arrow", "A").hits() == [("G", 63)]
    assert (battle.tile("A"), battle.tile("G")) == ((2, 0), (2, 1))
    battle.end_turn()
    battle.end_turn()
    battle.use("R", "Snaring Shot", "A")
    assert (battle.statuses("A"), battle.statuses("G")) == ({}, {"snare": 1})


@proves(ability="Frost Bulwark", trait="frost_bulwark")
@pytest.mark.parametrize(
    ("drawing", "hit", "snares"),
    [("T H . . A", ("H", 48), True), ("T A . H .", ("A", 48), True), ("T A . . H", ("A", 60), False)],
)
def test_frost_bulwark(drawing, hit, snares):
    battle = fight(drawing, H=guardian(defense=40), A=friend(defense=40), T=brute())
    battle.ability("H")
    assert battle.statuses("H") == {"frost_bulwark": 3}
    outcome = battle.end_turn()
    assert outcome.hits() == [hit]
    assert outcome.of("status", "unit", "status", "count") == [("T", "snare", 1)] * snares


@proves(trait="warlord")
@pytest.mark.parametrize(
    ("drawing", "attacker", "damage"),
    [("T H . . A", "H", 95), ("T A . H .", "A", 95), ("T A . . H", "A", 80)],
)
def test_a_warlord_strengthens_allies_within_two(drawing, attacker, damage):
    outcome = fight(drawing, H=warlord(), A=friend(), T=brute(defense=20)).attack(attacker, "T")
    assert outcome.of("hit", "damage") == [damage, 100]  # the enemy's counter gains nothing


@proves(ability="War Banner")
def test_war_banner_aids_allies_within_three():
    battle = fight("H . . . . T A B . . . . .", H=warlord(), A=friend(), B=friend(), T=dummy())
    battle.ability("H", (3, 0))
    assert (stride(battle, "A"), stride(battle, "B")) == (4, 3)
    assert battle.attack("A", "T").damage == 120


@proves(ability="War Banner")
def test_war_banner_burns_enemies_for_three_turns():
    battle = fight("H . . . . . T U", H=warlord(), **dummies("TU"))
    battle.ability("H", (3, 0))
    burnt = [battle.end_turn().of("status", "unit", "status", "count") for _ in range(4)]
    assert burnt == [[("T", "burn", 2)]] * 3 + [[]]
