from functools import partial

import pytest

from tests.domain.battle.classes.drill import (
    Attack,
    adept,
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

ranger = partial(adept, "Ranger")
sniper, trapper, tempest_archer = (
    partial(ranger, ascension=name) for name in ("Sniper", "Trapper", "Tempest Archer")
)
shot = partial(Attack, range=(2, 6))


def test_lessons():
    later = ["Multishot", "Poison Arrow", "Pinning Shot", "Piercing Shot", "Steady Aim"]
    later += ["Disengage", "Hunter's Mark", "Concussive Arrow", "Flaming Volley"]
    check_lessons("Ranger", ["Shot", "Snaring Shot", "Power Shot"], later, "Rain of Arrows")


@attacks(
    shot("Shot", 1),
    shot("Snaring Shot", 0.6, gives={"snare": 1}),
    shot("Power Shot", 1.6, cooldown=3, ultimate=True),
    shot("Multishot", 0.7, area=1),
    shot("Poison Arrow", 0.8, gives={"bleed": 4}),
    shot("Pinning Shot", 0.7, cooldown=3, gives={"stun": 1}),
    shot("Piercing Shot", 1.4, cooldown=2),
    shot("Disengage", 0.8, cooldown=3),
    shot("Rain of Arrows", 1.2, area=2, cooldown=4, ultimate=True),
    shot("Hunter's Mark", 0.5, cooldown=3, gives={"mark": 3}),
    shot("Concussive Arrow", 0.9, cooldown=2),
    shot("Flaming Volley", 0.7, area=1, cooldown=3, element="fire"),
    shot("Snare Field", 0.8, area=2, cooldown=4, gives={"snare": 2}, ultimate=True),
    shot("Gale Volley", 1, cooldown=3, element="lightning", gives={"shock": 1}, ultimate=True),
)
@pytest.mark.slow
def test_attacks(attack):
    check_attack("Ranger", attack)


@pytest.mark.parametrize(
    "row",
    [
        ("Sniper", "ice", (134, 49, 12, 5), "Deadeye", "Deadeye Focus"),
        ("Trapper", "dark", (134, 49, 12, 5), "Snare Field", "Snare Field"),
        ("Tempest Archer", "lightning", (134, 49, 12, 7), "Gale Volley", "Storm Eye"),
    ],
)
def test_ascensions(row):
    check_ascension("Ranger", *row)


# Skills


@proves(skill="Piercing Shot")
@pytest.mark.parametrize(
    ("drawing", "struck"),
    [("H F T A B C", "TAB"), ("H A T F B C", "TB"), ("H F . .\n. T A B\n. C . .", "TAB")],
)
def test_piercing_shot_hits_two_tiles_behind(drawing, struck):
    battle = fight(drawing, H=ranger("Piercing Shot"), F=friend(), **dummies("TABC"))
    assert battle.use("H", "Piercing Shot", "T").hits() == [(label, 140) for label in struck]


@rule("HIT-096")
@proves(skill="Steady Aim", trait="steady_aim")
def test_steady_aim():
    """Steady Aim takes the place of the Ranger's move and leaves its action. Its next attack, in this turn
    or a later one, can't miss and reaches 2 tiles further."""
    battle = fight("H . . . . . . . T B", rolls=[MISS], H=ranger("Steady Aim", "Shot"), **dummies("TB"))
    battle.use("H", "Steady Aim")
    assert battle["H"]["cooldowns"] == {"Steady Aim": 3}
    with refused("cannot_move"):
        battle.move("H", 1, 0)
    with refused("bad_target"):
        battle.use("H", "Shot", "B")
    assert battle.use("H", "Shot", "T").hits() == [("T", 100)]
    assert listed(battle, "H", "Shot")["range"] == [2, 6]


@rule("HIT-096")
def test_steady_aim_keeps_until_an_attack():
    battle = fight("H T", H=ranger("Steady Aim", "Shot"), T=dummy())
    battle.use("H", "Steady Aim")
    for _ in range(3):
        assert blows(battle.end_turn(), "counter")
    assert listed(battle, "H", "Shot")["range"] == [2, 8]


@rule("HIT-096")
def test_steady_aim_comes_before_moving():
    battle = fight("H . . T", H=ranger("Steady Aim"), T=dummy())
    battle.move("H", 1, 0)
    with refused("moved"):
        battle.use("H", "Steady Aim")


@rule("HIT-097")
@pytest.mark.parametrize(
    ("drawing", "dice", "x"),
    [(". . . H . T", HIT, 1), (". . . H . T", MISS, 1), (". w . H . T", HIT, 2), (". . w H . T", HIT, 3)],
)
def test_disengage(drawing, dice, x):
    """After the shot of Disengage, hit or miss, the Ranger springs back up to 2 tiles, straight away from
    its target."""
    battle = fight(drawing, rolls=[dice], H=ranger("Disengage"), T=dummy())
    assert bool(battle.use("H", "Disengage", "T").hits()) == (dice == HIT)
    assert battle.tile("H") == (x, 0)


@rule("HIT-097")
def test_disengage_follows_a_kill_too():
    battle = fight(". . H . T B", H=ranger("Disengage"), T=dummy(hp=1), B=dummy())
    battle.use("H", "Disengage", "T")
    assert battle.tile("H") == (0, 0)


@rule("HIT-098")
@proves(trait="mark")
def test_hunters_mark():
    """For 3 turns, attacks on a unit bearing Hunter's Mark are 1.2 times as strong, before its DEF is taken
    off, whichever of its enemies makes them."""
    battle = fight("H . T A", H=ranger("Hunter's Mark"), A=friend(), T=dummy(defense=20))
    assert battle.use("H", "Hunter's Mark", "T").damage == 30
    for damage in (100, 100, 100, 80):
        assert battle.attack("A", "T").damage == damage
        battle.end_turn()


@rule("HIT-099")
@pytest.mark.parametrize(
    ("drawing", "dice", "tile"),
    [
        ("H . T . . .", HIT, (4, 0)),
        ("H . T . w .", HIT, (3, 0)),
        ("H . T . . .", MISS, (2, 0)),
        ("H .\n. .\n. T\n. .\n. .", HIT, (1, 4)),
    ],
)
def test_concussive_arrow(drawing, dice, tile):
    """A Concussive Arrow that lands drives its target 2 tiles away from the Ranger, or as far as there is
    room."""
    battle = fight(drawing, rolls=[dice], H=ranger("Concussive Arrow"), T=dummy())
    battle.use("H", "Concussive Arrow", "T")
    assert (battle.tile("T"), battle.statuses("T")) == (tile, {})


@rule("HIT-100")
def test_flaming_volley():
    """Flaming Volley sets fire to the target's tile and the four beside it. Enemies standing there get a
    burn as this turn of the Ranger's ends, and again as its next does."""
    battle = fight("H . F T A B", H=ranger("Flaming Volley"), F=friend(atk=0), **dummies("TAB"))
    battle.use("H", "Flaming Volley", "T")
    burnt = [battle.end_turn().of("status", "unit", "status", "count") for _ in range(3)]
    assert burnt == [[("T", "burn", 2), ("A", "burn", 2)]] * 2 + [[]]


@proves(skill="Deadeye", trait="ignores_defense")
def test_deadeye():
    battle = fight("H" + " ." * 11 + " T", H=ranger(ultimate="Deadeye"), T=dummy(defense=90))
    assert listed(battle, "H", "Deadeye")["range"] == [2, 12]
    assert battle.use("H", "Deadeye", "T").hits() == [("T", 320)]
    assert battle["H"]["cooldowns"] == {"Deadeye": 4}


@proves(skill="Gale Volley")
def test_gale_volley_strikes_three():
    battle = fight("H A T B C", H=ranger(ultimate="Gale Volley"), **dummies("TABC"))
    hits = dict(battle.use("H", "Gale Volley", "T").hits())
    assert list(hits.values()) == [100] * 3
    assert "T" in hits


# The ability


@proves(trait="hunters_eye")
@pytest.mark.parametrize(
    ("overrides", "most", "struck", "damage", "left"),
    [
        pytest.param({"level": 1}, 9, "TAB", 110, {}, marks=proves(ability="Hunter's Eye")),
        pytest.param({"level": 5}, 9, "TABC", 115, {}, marks=proves(ability="Hunter's Eye+")),
        pytest.param({"level": 20}, 10, "TABCD", 126, {}, marks=proves(ability="Hunter's Eye II")),
        pytest.param(
            {"ascension": "Tempest Archer"},
            11,
            "TABCDE",
            136,
            {"hunters_eye": 2},
            marks=proves(ability="Storm Eye"),
        ),
    ],
)
def test_stages_of_hunters_eye(overrides, most, struck, damage, left):
    battle = fight("H . F E D C B . A T . . Z", H=ranger(**overrides), **dummies("ZABCDEFT", defense=20))
    battle.ability("H")
    assert listed(battle, "H", "Shot")["range"] == [2, most]
    assert battle.use("H", "Shot", "T").hits() == [(label, damage) for label in struck]
    assert battle.statuses("H") == left


@proves(trait="hunters_eye")
@pytest.mark.parametrize(("skill", "damage"), [("Multishot", 91), ("Piercing Shot", 182)])
def test_hunters_eye_adds_no_targets_to_an_area_or_a_pierce(skill, damage):
    battle = fight("H . A . T", H=ranger(skill), **dummies("TA"))
    battle.ability("H")
    assert battle.use("H", skill, "T").hits() == [("T", damage)]


@proves(trait="hunters_eye")
@pytest.mark.parametrize(("level", "damage"), [(1, 140), (5, 140), (20, 146)])
def test_hunters_eye_gives_an_ultimate_only_its_pierce_and_lasts_a_turn(level, damage):
    battle = fight("H . A . T", H=ranger(level=level, ultimate="Power Shot"), **dummies("TA", defense=20))
    battle.ability("H")
    assert listed(battle, "H", "Power Shot")["range"] == [2, 6]
    assert battle.use("H", "Power Shot", "T").hits() == [("T", damage)]
    assert battle.statuses("H") == {"hunters_eye": 1}
    battle.end_turn()
    assert battle.statuses("H") == {}


# Ascensions


@proves(trait="sniper")
@pytest.mark.parametrize(("first", "damage"), [(None, 121), ("walk", 86), ("Steady Aim", 86)])
def test_a_sniper_reaches_pierces_and_hits_harder_unmoved(first, damage):
    battle = fight("H . . . . . . . T", H=sniper("Shot", "Steady Aim"), T=dummy(defense=20))
    assert listed(battle, "H", "Shot")["range"] == [2, 8]
    if first == "walk":
        battle.move("H", 1, 0)
    elif first:
        battle.use("H", first)
    assert battle.use("H", "Shot", "T").damage == damage


@rule("ACT-016")
@proves(trait="before_moving")
def test_deadeye_focus_takes_the_place_of_the_move():
    """A Sniper that has moved this turn can't use Deadeye Focus, and one that has used it can't move."""
    battle = fight("H . . T", H=sniper(), T=dummy())
    battle.move("H", 1, 0)
    with refused("moved"):
        battle.ability("H")
    battle.do("undo", "H")
    battle.ability("H")
    with refused("cannot_move"):
        battle.move("H", 1, 0)


@proves(ability="Deadeye Focus", trait="deadeye_focus")
@pytest.mark.parametrize(("dice", "hits"), [(HIT, [("T", 300, True)]), (MISS, [])])
def test_deadeye_focus(dice, hits):
    battle = fight(
        "H" + " ." * 28 + " T", rolls=[dice], H=sniper(bonuses={"crit_damage": 50}), T=dummy(defense=90)
    )
    battle.ability("H")
    assert battle.statuses("H") == {"deadeye_focus": 2}
    assert battle.use("H", "Shot", "T").of("hit", "unit", "damage", "crit") == hits
    assert battle.statuses("H") == {}


@proves(trait="trapper")
@pytest.mark.parametrize(
    ("skill", "before", "damage", "after"),
    [
        ("Snaring Shot", {}, 60, {"snare": 2}),
        ("Shot", {}, 100, {}),
        ("Shot", {"snare": 1}, 130, {"snare": 1}),
        ("Shot", {"stun": 1}, 130, {"stun": 1}),
        ("Shot", {"snare": 1, "stun": 1}, 130, {"snare": 1, "stun": 1}),
    ],
)
def test_a_trapper_snares_for_longer_and_punishes_the_held(skill, before, damage, after):
    battle = fight("H . T", H=trapper(), T=dummy(statuses=before))
    assert (battle.use("H", skill, "T").damage, battle.statuses("T")) == (damage, after)


@rule("HIT-006")
@proves(ability="Snare Field")
def test_a_trap_springs_where_a_walk_ends():
    """An enemy that ends a walk on one of a Trapper's unseen traps uses it up, and is snared, poisoned and
    marked for 3 turns. Walking across a trap is safe."""
    battle = fight("H . . . . . T", H=trapper(), T=dummy(move=3))
    battle.ability("H", (1, 0), (3, 0), (5, 0))
    outcome = battle.end_turn()
    assert battle.tile("T") == (3, 0)
    assert outcome.of("status", "status", "count") == [("poison", 3), ("snare", 3), ("trap_mark", 3)]
    assert [trap["tile"] for trap in battle.battle["traps"]] == [[1, 0], [5, 0]]


@rule("HIT-006")
def test_traps_spare_their_own_side_and_are_kept_from_the_other():
    battle = duel("H . . . R", H=trapper(), R=friend(side="red"))
    battle.ability("H", (1, 0), (2, 0), (3, 0))
    battle.move("H", 1, 0)
    assert battle.statuses("H") == {}
    assert [len(battle.match.view(seat)["position"]["battle"]["traps"]) for seat in ("blue", "red")] == [3, 0]


@proves(ability="Snare Field")
def test_snare_field_takes_three_different_tiles():
    battle = fight("H . . . T", H=trapper(), T=dummy())
    with refused("bad_picks"):
        battle.ability("H", (1, 0), (2, 0))
    with refused("bad_target"):
        battle.ability("H", (1, 0), (2, 0), (1, 0))


@rule("HIT-006")
@proves(trait="trap_mark")
def test_only_trappers_gain_from_a_traps_mark():
    battle = fight("H . T . R", H=trapper(), R=ranger(), T=dummy(statuses={"trap_mark": 3}))
    assert [battle.use(label, "Shot", "T").damage for label in "HR"] == [130, 100]


@proves(trait="tempest_archer")
def test_a_tempest_archer_may_walk_after_attacking():
    battle = fight(". . . . . . . H . T", H=tempest_archer(), T=dummy())
    battle.use("H", "Shot", "T")
    with refused("finished"):
        battle.use("H", "Shot", "T")
    battle.move("H", 0, 0)
    assert (battle.tile("H"), battle["H"]["finished"]) == ((0, 0), True)


@proves(trait="tempest_archer")
def test_a_tempest_archer_that_has_walked_is_finished_by_its_attack():
    battle = fight(". H . T", H=tempest_archer(), T=dummy())
    battle.move("H", 0, 0)
    battle.use("H", "Shot", "T")
    assert battle["H"]["finished"]
