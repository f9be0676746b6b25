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
    refusal,
    tiles_offered,
    use_ability,
)
from tests.domain.battle.stage import HIT, MIDDLE, MISS, duel, dummy, fight, roll
from tests.rulebook import proves, rule

rider = partial(fighter, "Dragon Knight")


@attacks(
    Attack("Spear Thrust", 80, (1, 1)),
    Attack("Dragon Claw", 90, (1, 1), gives={"bleed": 2}),
    Attack("Impale", 140, (1, 2), 3, pierce=1, ultimate=True),
    Attack("Dragonfire", 80, (1, 3), 2, area=1, element="fire"),
    Attack("Wing Gust", 50, (1, 2), 2, {"snare": 1}, area=1),
    Attack("Sky Dive", 130, (2, 4), 3),
    Attack("Dragon's Fury", 190, (1, 4), 5, area=2, element="fire", ultimate=True),
    Attack("Skewer", 100, (2, 2), 3),
    Attack("Hellfire Dive", 210, (2, 5), 5, area=2, element="fire", ultimate=True),
    Attack("Glacial Breath", 150, (1, 4), 5, {"stun": 1}, area=2, element="ice", ultimate=True),
    Attack("Thunder Lance", 180, (1, 6), 4, {"shock": 1}, pierce=3, element="lightning", ultimate=True),
)
def test_attacks(attack):
    check_attack("Dragon Knight", attack)


def test_the_level_of_each_skill():
    assert lessons("Dragon Knight") == {
        **{"Spear Thrust": 1, "Dragon Claw": 1, "Impale": 1, "Dragonfire": 3, "Wing Gust": 6, "Sky Dive": 9},
        **{"Tail Sweep": 12, "Dragon Scales": 15, "Wyrm Roar": 18, "Dragon's Fury": 20, "Ember Trail": 21},
        **{"Skewer": 24, "Wyrmbond": 27},
    }


@proves(trait="breath_or_dive")
@pytest.mark.parametrize(
    ("skill", "caught"),
    [("Sky Dive", 2), ("Dragonfire", 3), ("Wing Gust", 2), ("Skewer", 1)]
    + [(name, 4) for name in ("Dragon's Fury", "Hellfire Dive", "Glacial Breath")],
)
def test_the_class_set_widens_only_breaths_and_dives(skill, caught):
    bar = {"ultimate": skill} if caught == 4 else {"skills": [skill]}
    user = rider(powers=["dragon_knight_set"], **bar)
    battle = fight("H . T U V W X", H=user, **{label: dummy() for label in "TUVWX"})
    assert len(battle.use("H", skill, "T").hits()) == caught


@rule("HIT-119")
@proves(skill="Tail Sweep")
def test_tail_sweep():
    """Tail Sweep attacks all the enemies adjacent to the Dragon Knight, and each one that it hits is pushed
    back a tile if there is room."""
    drawing = """
        . . . . . .
        . F U . . .
        . T H V . .
        . . W . . .
        . . w . . .
    """
    foes = {label: dummy(defense=20) for label in "TUVWF"}
    battle = fight(drawing, H=rider("Tail Sweep"), **foes, rolls=[MISS])
    assert battle.use("H", "Tail Sweep").of("hit", "unit", "damage") == [("U", 60), ("V", 60), ("W", 60)]
    assert [battle.tile(each) for each in "TUVWF"] == [(1, 2), (2, 0), (4, 2), (2, 3), (1, 1)]
    assert cooldown(battle, "Tail Sweep") == 2


@rule("HIT-120")
@proves(skill="Dragon Scales", trait="dragon_scales")
def test_dragon_scales():
    """For 2 turns of Dragon Scales, magic does 70% of its damage to the Dragon Knight, and an adjacent
    attacker takes back a fifth of what it deals."""
    rivals = {"A": fighter("Assassin"), "M": fighter("Witch", "Miasma"), "G": fighter("Gunslinger")}
    battle = duel("H A M G", H=rider("Dragon Scales"), **{k: v | {"side": "red"} for k, v in rivals.items()})
    battle.use("H", "Dragon Scales")
    assert (battle.statuses("H"), cooldown(battle, "Dragon Scales")) == ({"dragon_scales": 2}, 4)
    battle.end_turn()
    assert battle.use("M", "Miasma", "H").of("hit", "unit", "damage") == [("H", 49)]
    assert battle.use("G", "Quick Shot", "H").of("hit", "unit", "damage") == [("H", 100)]
    assert battle.attack("A", "H").of("hit", "unit", "damage") == [("H", 100), ("A", 20), ("A", 100)]


@rule("HIT-120")
def test_dragon_scales_throw_nothing_back_at_a_counter():
    battle = fight("H T", H=rider(statuses={"dragon_scales": 2}), T=dummy(atk=50))
    assert battle.attack("H", "T").of("hit", "unit", "damage") == [("T", 100), ("H", 50)]


@rule("HIT-121")
@proves(skill="Wyrm Roar")
def test_wyrm_roar():
    """Wyrm Roar does no damage and cannot miss. Each enemy up to 2 tiles from the Dragon Knight is weak for
    2 turns and is pushed back a tile."""
    units = {"A": rider(), "T": dummy(), "U": dummy(), "V": dummy()}
    battle = fight(". . T H . U . .\n. . . A . V . .", H=rider("Wyrm Roar"), **units)
    assert not battle.use("H", "Wyrm Roar").of("hit")
    assert not battle.rolled
    assert [battle.tile(each) for each in "TUVA"] == [(1, 0), (6, 0), (5, 1), (3, 1)]
    assert [battle.statuses(each) for each in "TUVA"] == [{"weak": 2}, {"weak": 2}, {}, {}]
    assert cooldown(battle, "Wyrm Roar") == 4


@rule("HIT-122")
@proves(skill="Ember Trail")
def test_ember_trail():
    """Ember Trail carries the Dragon Knight over anything to an open tile up to 4 away in its row or column.
    Each tile entered is on fire for 2 turns, and burns enemies who stand there."""
    battle = fight("H T m A . .\n. U . . . .", H=rider("Ember Trail"), A=rider(), T=dummy(), U=dummy())
    assert tiles_offered(battle, "Ember Trail") == [(2, 0), (4, 0), (0, 1)]
    outcome = battle.use("H", "Ember Trail", (4, 0))
    assert [tuple(tile) for tile in outcome.of("field_laid", "tile")] == [(1, 0), (2, 0), (3, 0), (4, 0)]
    assert (battle.tile("H"), cooldown(battle, "Ember Trail"), outcome.hits()) == ((4, 0), 3, [])
    burns = [battle.end_turn().of("status", "unit", "status", "count") for _ in range(3)]
    assert burns == [[("T", "burn", 2)], [("T", "burn", 2)], []]


@rule("HIT-123")
@proves(skill="Skewer")
@pytest.mark.parametrize(
    ("drawing", "rolls", "tile"),
    [("H . T", [], (1, 0)), ("H . T", [MISS], (2, 0)), ("H w T", [], (2, 0)), ("H .\nw T", [], (1, 0))],
)
def test_skewer(drawing, rolls, tile):
    """Skewer reaches an enemy exactly 2 tiles away, and a hit pulls it onto an open tile between the two."""
    battle = fight(drawing, H=rider("Skewer"), T=dummy(), rolls=rolls)
    battle.use("H", "Skewer", "T")
    assert (battle.tile("T"), battle.hp("T")) == (tile, 1000 if rolls else 880)


@rule("HIT-124")
@proves(skill="Wyrmbond", trait="wyrmbond")
def test_wyrmbond():
    """As each of 3 turns ends, from the one in which Wyrmbond is used, the Dragon Knight gets a free hit on
    whichever adjacent enemy has the least HP."""
    held = {"statuses": {"stun": 9}, "defense": 20}
    units = {"T": dummy(**held), "U": dummy(hp=900, **held), "V": dummy(hp=5)}
    battle = fight("T H U V", H=rider("Wyrmbond"), **units, scenario={"level_cap": 10})
    outcome = battle.use("H", "Wyrmbond")
    assert (outcome.hits(), outcome.of("gained_xp"), cooldown(battle, "Wyrmbond")) == ([], [], 5)
    battle = fight("T H U V", H=rider("Wyrmbond"), **units)
    battle.use("H", "Wyrmbond")
    assert [battle.end_turn().hits() for _ in range(4)] == [[("U", 70)]] * 3 + [[]]


@proves(trait="beast_mode")
@pytest.mark.parametrize(
    ("name", "who", "turns", "move", "fire", "chance", "ring"),
    [
        pytest.param(name, *rest, marks=proves(ability=name), id=name)
        for name, *rest in [
            ("Beast Mode", {"level": 4}, 3, 7, 25, 0.35, []),
            ("Beast Mode+", {"level": 5}, 3, 7, 30, 0.45, []),
            ("Beast Mode II", {"level": 20}, 4, 7, 35, 0.55, [("U", 50)]),
            ("Inferno Beast", {"ascension": "Inferno Rider"}, 4, 8, 50, 1, [("U", 50)]),
        ]
    ],
)
def test_beast_mode(name, who, turns, move, fire, chance, ring):
    battle = fight(FIELD, H=rider(move=5, **who), T=dummy())
    use_ability(battle, name, 5)
    assert (battle.statuses("H"), furthest_walk(battle)) == ({"beast_mode": turns}, 5 + move)
    assert bool(battle.move("H", 3, 0).of("field_laid")) == (name == "Inferno Beast")

    for die in (chance - 0.01, min(chance + 0.01, 0.999)):
        foes = {"T": dummy(shield=500), "U": dummy(), "V": dummy()}
        battle = fight("H T U V", H=rider(**who), **foes, rolls=[HIT, MIDDLE, roll(die)])
        battle.ability("H")
        assert battle.attack("H", "T").hits() == [("T", 100), *ring]
        assert (battle.hp("T"), battle.statuses("T")) == (1000 - fire, {"burn": 3} if die < chance else {})


@proves(trait="beast_mode")
@pytest.mark.parametrize(("element", "added"), [("ice", 38), ("lightning", 19)])
def test_beast_modes_fire_follows_the_wheel(element, added):
    battle = fight("H T", H=rider(), T=dummy(element=element))
    battle.ability("H")
    assert battle.attack("H", "T").of("hurt", "amount") == [added]


@proves(ability="Inferno Beast")
def test_inferno_beast_sets_fire_to_the_tile_where_a_walk_ends():
    battle = fight(FIELD, H=rider(ascension="Inferno Rider"), T=dummy())
    battle.ability("H")
    battle.move("H", 3, 0)
    [field] = battle.battle["fields"]
    assert (field["kind"], field["tile"], field["radius"], field["life"]) == ("fire", [3, 0], 0, 2)


@pytest.mark.parametrize(
    ("ascension", "numbers"),
    [
        ("Inferno Rider", (151, 56, 16, 6, "fire", "Hellfire Dive")),
        ("Frost Wyrm", (181, 51, 16, 6, "ice", "Glacial Breath")),
        ("Storm Dragoon", (151, 51, 16, 8, "lightning", "Thunder Lance")),
    ],
)
def test_ascensions(ascension, numbers):
    assert ascended("Dragon Knight", ascension) == numbers


@proves(trait="inferno_rider")
@pytest.mark.parametrize(
    ("skill", "damage", "gives"), [("Dragonfire", 116, {"bleed": 2}), ("Strike", 80, {})]
)
def test_inferno_rider(skill, damage, gives):
    battle = fight("H T", H=rider(ascension="Inferno Rider"), T=dummy(defense=20))
    assert (battle.use("H", skill, "T").damage, battle.statuses("T")) == (damage, gives)


@proves(trait="frost_wyrm")
def test_a_frost_wyrm_snares_and_is_never_snared():
    battle = duel("H R", H=rider(ascension="Frost Wyrm"), R=rider("Wing Gust", side="red"))
    battle.attack("H", "R")
    assert battle.statuses("R") == {"snare": 1}
    battle.end_turn()
    assert (battle.use("R", "Wing Gust", "H").hits(), battle.statuses("H")) == ([("H", 70)], {})


@proves(ability="Glacial Scales", trait="glacial_scales")
def test_glacial_scales():
    rivals = {"A": fighter("Assassin", side="red"), "W": fighter("Witch", side="red")}
    battle = duel("H A W", H=rider(ascension="Frost Wyrm"), **rivals)
    use_ability(battle, "Glacial Scales", 5)
    assert battle.statuses("H") == {"glacial_scales": 3}
    battle.end_turn()
    battle.use("W", "Toxic Bolt", "H")
    assert (battle.hp("H"), battle.statuses("H"), battle.statuses("W")) == (1000, {"glacial_scales": 2}, {})
    assert (battle.attack("A", "H").damage, battle.statuses("A")) == (60, {"snare": 2})


@proves(trait=["storm_dragoon", "sky_dive"])
@pytest.mark.parametrize("gear", [{}, {"powers": ["overflow"]}, {"bonuses": {"cooldown": 1}}])
def test_a_storm_dragoons_sky_dive_never_cools(gear):
    battle = fight("H . T", H=rider("Sky Dive", "Skewer", ascension="Storm Dragoon", **gear), T=dummy())
    battle.use("H", "Sky Dive", "T")
    assert cooldown(battle, "Sky Dive") == 0
    battle.end_turn()
    battle.use("H", "Skewer", "T")
    assert cooldown(battle, "Skewer") == 3 - len(gear)


@proves(ability="Sky Lord", skill="Crash Down", trait=["sky_lord", "from_the_sky"])
def test_sky_lord_and_crash_down():
    foes = {"N": dummy(), "T": dummy(defense=20), "U": dummy(element="fire"), "V": dummy()}
    battle = fight("H N . . . . T . . . U V", H=rider(ascension="Storm Dragoon"), **foes, rolls=[MISS])
    assert refusal(battle.use, "H", "Crash Down", (8, 0)) == "no_such_skill"
    use_ability(battle, "Sky Lord", 5)
    assert refusal(battle.use, "H", "Crash Down", (8, 0)) == "on_cooldown"
    assert not battle.end_turn().of("used_skill")

    soaring = rider(ascension="Storm Dragoon", statuses=battle.statuses("H"))
    battle = fight("H N . . . . T . . . U V", H=soaring, **foes, rolls=[MISS])
    assert refusal(battle.use, "H", "Crash Down", (9, 0)) == "bad_target"
    assert battle.use("H", "Crash Down", (8, 0)).hits() == [("T", 230), ("U", 375)]
    assert (battle.tile("H"), battle.statuses("H"), battle.statuses("T")) == ((8, 0), {}, {"shock": 1})
    assert battle["H"]["finished"]


@proves(trait="sky_lord")
def test_sky_lord_lapses_if_it_is_not_used():
    battle = fight("H . . T", H=rider(ascension="Storm Dragoon"), T=dummy())
    battle.ability("H")
    battle.end_turn()
    battle.end_turn()
    assert refusal(battle.use, "H", "Crash Down", (2, 0)) == "no_such_skill"
