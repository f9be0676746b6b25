from functools import partial

import pytest

from tests.domain.battle.classes.trials import (
    FIELD,
    Attack,
    ascended,
    attacks,
    check_attack,
    cooldown,
    fighter,
    furthest_walk,
    lessons,
    reached,
    refusal,
    use_ability,
)
from tests.domain.battle.stage import MISS, duel, dummy, fight, hero, roll
from tests.rulebook import proves, rule

assassin = partial(fighter, "Assassin")


@attacks(
    Attack("Stab", 80, (1, 1)),
    Attack("Venom Edge", 60, (1, 1), gives={"bleed": 3}),
    Attack("Assassinate", 160, (1, 1), 3, ultimate=True),
    Attack("Ambush", 100, (1, 1), 2),
    Attack("Fan of Knives", 60, (1, 2), 2, area=1),
    Attack("Garrote", 50, (1, 1), 3, {"silence": 2}),
    Attack("Death Blossom", 40, (1, 1), 4, area=1, hits=4, ultimate=True),
    Attack("Crippling Cut", 70, (1, 1), 2, {"bleed": 2, "slow": 2}),
    Attack("Open Veins", 40, (1, 1), 3),
    Attack("Twin Fangs", 70, (1, 1), 2, targets=2),
    Attack("Phantom Rush", 70, (1, 3), 4, targets=4, ultimate=True),
    Attack("Venom Storm", 70, (1, 3), 4, {"bleed": 5}, area=2, ultimate=True),
    Attack("Crimson Waltz", 35, (1, 1), 4, hits=5, ultimate=True),
)
def test_attacks(attack):
    check_attack("Assassin", attack)


def test_the_level_of_each_skill():
    assert lessons("Assassin") == {
        **{"Stab": 1, "Venom Edge": 1, "Assassinate": 1, "Ambush": 3, "Fan of Knives": 6, "Shadowstep": 9},
        **{"Smoke Bomb": 12, "Garrote": 15, "Bait and Switch": 18, "Death Blossom": 20},
        **{"Crippling Cut": 21, "Open Veins": 24, "Twin Fangs": 27},
    }


@proves(skill="Assassinate", trait="finisher")
@pytest.mark.parametrize(("hp", "damage"), [(400, 180), (399, 270)])
def test_assassinate_hits_harder_under_two_fifths_of_max_hp(hp, damage):
    assert fight("H T", H=assassin(), T=dummy(hp=hp)).use("H", "Assassinate", "T").damage == damage


@proves(skill="Ambush", trait="opener")
def test_ambush_hits_an_unhurt_target_harder():
    assert fight("H T", H=assassin("Ambush"), T=dummy(defense=20)).use("H", "Ambush", "T").damage == 160


@rule("HIT-101")
@proves(skill="Shadowstep")
def test_shadowstep():
    """Shadowstep puts the Assassin on the far side of an enemy up to 4 tiles away, and the stab comes from
    there. That tile must be open."""
    battle = fight("H w w w T .", H=assassin("Shadowstep"), T=dummy(defense=20))
    outcome = battle.use("H", "Shadowstep", "T")
    assert [fact["fact"] for fact in outcome if fact["fact"] in ("placed", "hit")][:2] == ["placed", "hit"]
    assert (battle.tile("H"), outcome.hits(), cooldown(battle, "Shadowstep")) == ((5, 0), [("T", 80)], 3)


@rule("HIT-101")
@pytest.mark.parametrize("drawing", ["H T w U", "H T U", "U H T", "H . . . . T . U"])
def test_shadowstep_needs_room_and_range(drawing):
    battle = fight(drawing, H=assassin("Shadowstep"), T=dummy(), U=dummy())
    assert refusal(battle.use, "H", "Shadowstep", "T") == "bad_target"


@rule("HIT-101")
def test_behind_is_along_x_on_a_tie():
    battle = fight("H . .\n. T .\n. . .", H=assassin("Shadowstep"), T=dummy())
    battle.use("H", "Shadowstep", "T")
    assert battle.tile("H") == (2, 1)


@proves(skill="Smoke Bomb")
def test_smoke_bomb():
    battle = fight("H A . T", H=assassin("Smoke Bomb"), A=hero("Tank"), T=dummy())
    battle.use("H", "Smoke Bomb")
    assert (battle.statuses("H"), battle.statuses("A")) == ({"guard": 2, "haste": 2}, {})
    assert cooldown(battle, "Smoke Bomb") == 4


@rule("HIT-102")
@proves(skill="Garrote", trait="silence")
def test_garrote():
    """Garrote silences its target for 2 turns, in which every skill but Strike is refused, and so is the
    class ability."""
    battle = duel("H R", H=assassin("Garrote"), R=fighter("Warrior", side="red"))
    battle.use("H", "Garrote", "R")
    for _ in range(2):
        battle.end_turn()
        assert refusal(battle.use, "R", "Slash", "H") == refusal(battle.ability, "R") == "silenced"
        assert battle.attack("R", "H").hits() == [("H", 100)]
        battle.end_turn()
    battle.end_turn()
    assert battle.use("R", "Slash", "H").hits() == [("H", 100)]


@rule("HIT-103")
@proves(skill="Bait and Switch")
@pytest.mark.parametrize("other", [dummy(), hero("Tank")])
def test_bait_and_switch(other):
    """With Bait and Switch the Assassin and another unit up to 3 tiles away, friend or enemy, trade tiles."""
    user = assassin("Bait and Switch")
    battle = fight("H w w O . T", H=user, O=other, T=dummy())
    assert not battle.use("H", "Bait and Switch", "O").of("hit")
    assert (battle.tile("H"), battle.tile("O"), cooldown(battle, "Bait and Switch")) == ((3, 0), (0, 0), 3)
    assert reached(user, "Bait and Switch", other) == [1, 2, 3]


@rule("HIT-103")
def test_bait_and_switch_puts_nobody_in_the_water():
    battle = fight("H O:w T", H=assassin("Bait and Switch"), O=hero("Dragon Knight"), T=dummy())
    assert refusal(battle.use, "H", "Bait and Switch", "O") == "bad_target"


@rule("HIT-104")
@proves(skill="Crippling Cut", trait="slow")
def test_crippling_cut():
    """For its next 2 turns, a unit hit by Crippling Cut bleeds and has 2 less Move."""
    battle = duel("H R . . . . .", H=assassin("Crippling Cut"), R=fighter("Warrior", side="red"))
    battle.use("H", "Crippling Cut", "R")
    turns = []
    for _ in range(3):
        turns.append((battle.end_turn().of("hurt", "amount"), furthest_walk(battle, "R")))
        battle.end_turn()
    assert turns == [([60], 2), ([60], 2), ([], 4)]


@rule("HIT-105")
@proves(skill="Open Veins")
def test_open_veins():
    """After Open Veins hits, the target takes one turn's worth of its bleed and then of its poison, and each
    has twice as many turns left. A burn is untouched."""
    battle = fight("H T", H=assassin("Open Veins"), T=dummy(statuses={"bleed": 2, "poison": 3, "burn": 2}))
    assert battle.use("H", "Open Veins", "T").of("hurt", "cause", "amount") == [("bleed", 60), ("poison", 70)]
    assert (battle.hp("T"), battle.statuses("T")) == (810, {"bleed": 4, "poison": 6, "burn": 2})


@rule("HIT-105")
def test_open_veins_does_nothing_on_a_miss():
    battle = fight("H T", H=assassin("Open Veins"), T=dummy(statuses={"bleed": 2}), rolls=[MISS])
    battle.use("H", "Open Veins", "T")
    assert (battle.hp("T"), battle.statuses("T")) == (1000, {"bleed": 2})


@rule("HIT-105")
def test_a_death_by_open_veins_is_the_assassins_kill():
    dancer = assassin("Open Veins", ascension="Blade Dancer")
    battle = fight("H T . U", H=dancer, T=dummy(hp=100, statuses={"bleed": 1, "poison": 1}), U=dummy())
    assert battle.use("H", "Open Veins", "T").of("died", "unit", "by") == [("T", "H")]
    assert not battle["H"]["finished"]


@rule("HIT-106")
@proves(skill="Twin Fangs")
def test_twin_fangs():
    """Twin Fangs hits its target and one other adjacent enemy, drawn by lot. With no other, it hits once."""
    battle = fight("U H T V", H=assassin("Twin Fangs"), T=dummy(), U=dummy(), V=dummy())
    assert battle.use("H", "Twin Fangs", "T").hits() == [("T", 90), ("U", 90)]
    battle = fight("H T V", H=assassin("Twin Fangs"), T=dummy(), V=dummy())
    assert battle.use("H", "Twin Fangs", "T").hits() == [("T", 90)]


@proves(skill="Cloak", trait=["cloak", "cloaking"])
def test_cloak_hides_for_three_turns_and_then_cools():
    battle = fight("H T", H=assassin(), T=dummy())
    battle.use("H", "Cloak")
    assert (battle.statuses("H"), cooldown(battle, "Cloak")) == ({"cloak": 3}, 0)
    assert not battle.end_turn().of("hit")
    assert refusal(battle.use, "H", "Cloak") == "cloaked"
    assert not battle.end_turn().of("hit")
    assert battle.end_turn().hits() == [("H", 1)]
    assert refusal(battle.use, "H", "Cloak") == "on_cooldown"
    battle.end_turn()
    assert battle.use("H", "Cloak").of("status", "status") == ["cloak"]


@proves(trait="cloak")
def test_an_attack_ends_the_cloak_and_a_buff_does_not():
    battle = fight("H T", H=assassin("Smoke Bomb", statuses={"cloak": 3}), T=dummy())
    battle.use("H", "Smoke Bomb")
    battle.end_turn()
    assert "cloak" in battle.statuses("H")
    battle.attack("H", "T")
    assert ("cloak" in battle.statuses("H"), cooldown(battle, "Cloak")) == (False, 2)


@proves(trait="bloodlust")
@pytest.mark.parametrize(
    ("name", "who", "turns", "move", "chance", "crit", "cloak_after_kill"),
    [
        pytest.param(name, *rest, marks=proves(ability=name), id=name)
        for name, *rest in [
            ("Bloodlust", {"level": 4}, 3, 3, 50, 150, 2),
            ("Bloodlust+", {"level": 5}, 3, 3, 60, 175, 2),
            ("Bloodlust II", {"level": 20}, 4, 4, 70, 175, 0),
            ("Crimson Bloodlust", {"ascension": "Blade Dancer"}, 4, 5, 100, 200, 0),
        ]
    ],
)
def test_bloodlust(name, who, turns, move, chance, crit, cloak_after_kill):
    battle = fight(FIELD, H=assassin(move=5, **who), T=dummy())
    use_ability(battle, name, 5)
    assert (battle.statuses("H"), furthest_walk(battle)) == ({"bloodlust": turns}, 5 + move)

    user = assassin(cooldowns={"Cloak": 2}, **who)
    battle = fight("U H T", H=user, T=dummy(hp=1), U=dummy(), rolls=[roll(0.5), roll(0.5), roll(0.49)])
    battle.ability("H")
    assert battle.forecast("H", "Stab", "T")["hits"][0]["crit_chance"] == chance
    assert battle.use("H", "Stab", "T").damage == crit
    assert cooldown(battle, "Cloak") == cloak_after_kill
    assert battle.statuses("H") == {"bloodlust": turns + (name == "Crimson Bloodlust")}
    assert not battle.end_turn().of("hit")


@pytest.mark.parametrize(
    ("ascension", "numbers"),
    [
        ("Phantom", (134, 50, 12, 7, "dark", "Phantom Rush")),
        ("Viper", (134, 57, 12, 6, "lightning", "Venom Storm")),  # 50 x 1.15 is just under 57.5 in floats
        ("Blade Dancer", (134, 50, 12, 8, "fire", "Crimson Waltz")),
    ],
)
def test_ascensions(ascension, numbers):
    assert ascended("Assassin", ascension) == numbers


@proves(trait="phantom")
@pytest.mark.parametrize(("die", "hits"), [(0.59, [("H", 1)]), (0.61, [])])
def test_a_phantom_is_harder_to_hit(die, hits):
    battle = fight("H T", H=assassin(ascension="Phantom"), T=dummy(), rolls=[roll(die)])
    assert battle.end_turn().hits() == hits


@rule("HIT-005")
@proves(ability="Shadow Clones", trait="clone")
def test_shadow_clones():
    """Shadow Clones sets two decoys near the Phantom, each with 30% of its max HP. A monster within 8 tiles
    of a decoy attacks that rather than a hero."""
    battle = fight("T H .\n. . .", H=assassin(ascension="Phantom", hp=50), T=dummy())
    clones = use_ability(battle, "Shadow Clones", 5).of("summoned", "unit")
    assert [(battle.tile(each), battle.hp(each)) for each in clones] == [((2, 0), 300), ((1, 1), 300)]

    battle = fight(". H . .\n. T . .", H=assassin(ascension="Phantom", hp=50), T=dummy(move=3))
    clones = battle.ability("H").of("summoned", "unit")
    [(struck, _)] = battle.end_turn().hits()
    assert struck in clones


@rule("HIT-005")
@pytest.mark.parametrize(("gap", "heading"), [(8, -1), (9, 1)])
def test_a_clone_lures_from_eight_tiles(gap, heading):
    units = {"H": assassin(ascension="Phantom"), "A": hero("Tank"), "T": dummy(move=1)}
    battle = fight(". H ." + " ." * (gap - 1) + " T . . A", **units)
    battle.ability("H")
    battle.end_turn()
    assert battle.tile("T") == (2 + gap + heading, 0)


@rule("HIT-005")
def test_clones_take_no_orders_and_fade_quietly_after_three_turns():
    battle = fight(". H . T", H=assassin(ascension="Phantom", max_hp=10), T=dummy())
    clones = battle.ability("H").of("summoned", "unit")
    assert [battle.hp(each) for each in clones] == [5, 5]
    assert refusal(battle.attack, clones[1], "T") == "no_such_hero"
    assert [battle.end_turn().of("faded", "unit") for _ in range(3)] == [[], [], clones]
    assert battle.hp("T") == 1000


@rule("HIT-005")
@proves(trait="clone")
def test_a_destroyed_clone_bursts():
    battle = fight(". H . T U", H=assassin(ascension="Phantom"), T=dummy(atk=999, defense=50), U=dummy())
    battle.ability("H")
    battle.end_turn()
    assert (battle.hp("T"), battle.hp("U")) == (880, 1000)


@proves(trait="viper")
@pytest.mark.parametrize(("statuses", "damage"), [({}, 80), ({"bleed": 1}, 110)])
@pytest.mark.slow
def test_viper(statuses, damage):
    battle = fight("H T", H=assassin(ascension="Viper"), T=dummy(defense=20, statuses=statuses))
    assert (battle.use("H", "Stab", "T").damage, battle.statuses("T")) == (damage, {"bleed": 3})


@proves(ability="Death Mark", trait="death_mark")
def test_death_mark():
    units = {"T": dummy(hp=130, defense=20), "U": dummy(), "V": dummy()}
    battle = fight(
        "H . . . . . . A T V\n. . . . . . . . . U", H=assassin(ascension="Viper"), A=assassin(), **units
    )
    assert refusal(battle.ability, "H", "V") == "bad_target"
    use_ability(battle, "Death Mark", 4, "T")
    assert battle.statuses("T") == {"death_mark": 3}
    assert battle.attack("A", "T").hits() == [("T", 130)]
    assert [battle.statuses(each) for each in "UVA"] == [{"poison": 3}, {"poison": 3}, {}]


@proves(trait="death_mark")
def test_death_mark_spreads_no_further_than_two_tiles_and_only_after_a_hit():
    marked = dummy(hp=1, statuses={"death_mark": {"count": 3, "source": "H"}, "bleed": 1})
    battle = fight("H T . . U", H=assassin(ascension="Viper"), T=marked, U=dummy())
    battle.attack("H", "T")
    assert ("T" in battle, battle.statuses("U")) == (False, {})
    battle = fight("H T U", H=assassin(ascension="Viper"), T=marked, U=dummy())
    battle.end_turn()
    assert ("T" in battle, battle.statuses("U")) == (False, {})


@proves(trait="blade_dancer")
def test_a_blade_dancers_first_kill_of_a_turn_gives_back_its_move_and_action():
    battle = fight(
        "H . T U . V", H=assassin(ascension="Blade Dancer"), T=dummy(hp=1), U=dummy(hp=1), V=dummy()
    )
    battle.move("H", 1, 0)
    battle.attack("H", "T")
    battle.move("H", 2, 0)
    battle.attack("H", "U")
    assert ("U" in battle, battle["H"]["finished"]) == (False, True)
    battle.end_turn()
    battle.move("H", 4, 0)
    battle.attack("H", "V")
    assert battle["H"]["finished"]
