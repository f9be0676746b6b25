import pytest

from tactics import BadInput
from tests.domain.battle.classes.trials import fighter, refusal
from tests.domain.battle.stage import dummy, fight, goblin, monster
from tests.rulebook import rule

WOLF = {"kind": "Wolf", "element": "ice"}
GOBLIN = {"kind": "Goblin", "element": "fire"}


def wild(**more):
    return goblin(element="fire", hp=1, marks={"spirit": 1}, **more)


def tamer(**more):
    return fighter("Assassin", **more)


def spirits(battle):
    return [unit for unit in battle.battle["units"].values() if unit["role"] == "spirit"]


@rule("HIT-010")
@pytest.mark.parametrize(("choice", "kept"), [("keep", WOLF), ("replace", GOBLIN)])
def test_bonding(choice, kept):
    """The hero who kills a spirit gains it as a companion, of the same kind and element. A hero has room for
    one, so with a second the player must choose between them before play goes on."""
    battle = fight("H S . . T", H=tamer(), S=wild(), T=dummy())
    battle.attack("H", "S")
    assert (battle["H"]["spirit"], spirits(battle)) == (GOBLIN, [])

    battle = fight("H S . . T", H=tamer(spirit=WOLF), S=wild(), T=dummy())
    battle.attack("H", "S")
    assert refusal(battle.end_turn) == "decide_first"
    battle.do("decide", choice=choice)
    battle.end_turn()
    assert battle["H"]["spirit"] == kept


@rule("HIT-010")
def test_an_ordinary_monster_or_a_pets_kill_makes_no_bond():
    units = {"H": tamer(), "A": tamer(), "P": monster("Wolf", role="pet", owner="H")}
    battle = fight("H P S G A . T", **units, S=wild(), G=goblin(hp=1), T=dummy())
    outcomes = battle.attack("P", "S"), battle.attack("A", "G")
    assert [outcome.of("died", "unit") for outcome in outcomes] == [["S"], ["G"]]
    assert battle["H"]["spirit"] is battle["A"]["spirit"] is None


@rule("HIT-010")
def test_a_bursting_clone_makes_no_bond():
    spirit = wild(atk=999, move=0, skills=[], ultimate=None)
    battle = fight(". H . S . . T", H=tamer(ascension="Phantom"), S=spirit, T=dummy())
    battle.ability("H")
    battle.end_turn()
    assert ("S" in battle, battle["H"]["spirit"]) == (False, None)


@rule("HIT-010")
def test_an_elite_is_never_a_spirit():
    battle = fight("H S . T", H=tamer(), S=monster("Dire Wolf", hp=1, marks={"spirit": 1}), T=dummy())
    battle.attack("H", "S")
    assert ("S" in battle, battle["H"]["spirit"]) == (False, None)


@rule("HIT-011")
def test_a_companion():
    """A bonded spirit is on the board beside its hero when a battle begins. If it dies, the bond is lost."""
    battle = fight(". . T\n. H w", H=tamer(spirit=WOLF), T=dummy(atk=999))
    [spirit] = spirits(battle)
    assert (spirit["name"], spirit["element"], spirit["tile"]) == ("Wolf", "ice", [1, 0])
    assert battle.end_turn().of("died", "unit") == [spirit["id"]]
    assert (battle["H"]["spirit"], battle.battle["sides"][0]["fallen"]) == (None, [])


@rule("HIT-011")
@pytest.mark.parametrize(
    ("drawing", "tiles"),
    [
        (". w . T\n. H . .", [[2, 0]]),
        (". w w T\n. H . .", [[0, 0]]),
        ("w w w T\n. H . .", [[2, 1]]),
        ("w w w T\n. H w .", [[0, 1]]),
        ("w H w T\n. . . .", []),
    ],
)
def test_where_a_companion_starts(drawing, tiles):
    battle = fight(drawing, H=tamer(spirit=WOLF), T=dummy())
    assert ([each["tile"] for each in spirits(battle)], battle["H"]["spirit"]) == (tiles, WOLF)


@rule("HIT-011")
@pytest.mark.parametrize(("level", "numbers"), [(1, (1, 26, 9, 4)), (12, (10, 53, 18, 6))])
def test_a_companion_is_two_levels_below_its_hero_and_acts_before_the_monsters(level, numbers):
    battle = fight("H . . T", H=tamer(level=level, spirit=WOLF), T=dummy())
    [spirit] = spirits(battle)
    assert (spirit["level"], spirit["max_hp"], spirit["atk"], spirit["defense"]) == numbers
    assert refusal(battle.move, spirit["id"], 2, 0) == "no_such_hero"
    assert battle.end_turn().of("used_skill", "unit") == [spirit["id"], "T"]


@rule("HIT-011")
def test_the_death_of_a_replaced_companion_costs_no_bond():
    battle = fight("S H . T", H=tamer(spirit=WOLF), S=wild(), T=dummy(atk=999))
    battle.attack("H", "S")
    battle.do("decide", choice="replace")
    battle.end_turn()
    assert (spirits(battle), battle["H"]["spirit"]) == ([], GOBLIN)


@pytest.mark.parametrize("kind", ["Dire Wolf", "Unicorn"])
def test_only_a_normal_monster_can_be_a_companion(kind):
    with pytest.raises(BadInput):
        fight("H . T", H=tamer(spirit={"kind": kind, "element": "ice"}), T=dummy())
