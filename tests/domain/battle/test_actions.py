"""What a hero can do with its turn."""

import pytest

from tests.domain.battle.stage import HIT, MIDDLE, dummy, fight, goblin, hero, monster, warrior
from tests.helpers import refused
from tests.rulebook import rule

EVERY_DEED = [
    ("move", {"to": [0, 0]}),
    ("use_skill", {"skill": "Slash", "picks": ["d"]}),
    ("use_ability", {}),
    ("defend", {}),
    ("potion", {}),
    ("wait", {}),
    ("undo", {}),
]


@rule("ACT-001")
@pytest.mark.parametrize(("do", "details"), EVERY_DEED)
def test_a_defender_does_nothing_more(do, details):
    """Defending is the last thing that a hero does in its turn."""
    battle = fight(". W d", W=warrior(hp=5), d=dummy())
    assert battle.do("defend", "W").of("finished", "unit") == ["W"]
    assert battle["W"]["defending"]
    with refused("finished"):
        battle.do(do, "W", **details)


@rule("ACT-002")
@pytest.mark.parametrize(("level", "hp", "after"), [(1, 1, 14), (4, 1, 23), (10, 1, 41), (1, 95, 100)])
def test_a_potion_heals_by_level(level, hp, after):
    """Drinking a potion restores 10 HP, and 3 more for each of the hero's levels, up to its max HP."""
    battle = fight("W . d", W=warrior(level=level, max_hp=100, hp=hp), d=dummy())
    assert battle.do("potion", "W").of("healed", "amount") == [after - hp]
    assert (battle.hp("W"), battle["W"]["potions"], battle["W"]["finished"]) == (after, 2, True)


@rule("ACT-003")
@pytest.mark.parametrize(("given", "code"), [({"hp": 5, "potions": 0}, "no_potions"), ({}, "full_hp")])
def test_a_potion_needs_a_potion_and_a_wound(given, code):
    """To drink, a hero must be hurt and still have a potion."""
    battle = fight("W . d", W=warrior(**given), d=dummy())
    before = battle["W"]
    with refused(code):
        battle.do("potion", "W")
    assert battle["W"] == before


@rule("ACT-013")
def test_three_potions_to_start_with():
    """A hero comes to a practice fight with three potions."""
    battle = fight("W . d", W=warrior(max_hp=100, hp=1), d=dummy())
    for _ in range(3):
        battle.do("potion", "W")
        battle.end_turn()
    assert battle.hp("W") == 1 + 3 * 13
    with refused("no_potions"):
        battle.do("potion", "W")


@rule("ACT-004")
def test_undo_gives_the_move_back():
    """A hero that has only walked can take the walk back, as often as it likes, and walk afresh."""
    battle = fight("W . . . . d", W=warrior(), d=dummy())
    for x in 4, 2, 3:
        battle.move("W", x, 0)
        assert battle["W"]["walked"] == x
        battle.do("undo", "W")
        assert (battle.tile("W"), battle["W"]["moved"], battle["W"]["walked"]) == ((0, 0), False, 0)
    with refused("nothing_to_undo"):
        battle.do("undo", "W")


@rule("ACT-005")
def test_undo_needs_the_old_tile():
    """A walk can't be taken back while another unit stands where it began."""
    battle = fight("A W . . d", A=warrior(), W=warrior(), d=dummy())
    battle.move("W", 2, 0)
    battle.move("A", 1, 0)
    with refused("tile_taken"):
        battle.do("undo", "W")
    battle.do("undo", "A")
    battle.do("undo", "W")
    assert battle.tile("W") == (1, 0)


def test_an_ability_forfeits_the_undo():
    battle = fight("W . . d", W=warrior(), d=dummy())
    battle.move("W", 1, 0)
    battle.ability("W")
    with refused("nothing_to_undo"):
        battle.do("undo", "W")


def test_last_turn_s_move_stays():
    battle = fight("W . . d", W=warrior(), d=dummy())
    battle.move("W", 1, 0)
    battle.end_turn()
    with refused("nothing_to_undo"):
        battle.do("undo", "W")


@rule("ACT-006")
def test_seizing_the_throne():
    """When a hero ends a walk on the throne, all the monsters run off and the battle is won."""
    battle = fight("W . T . a b", W=warrior(), a=dummy(), b=dummy(), scenario={"throne": [2, 0]})
    assert not battle.move("W", 3, 0).of("seized")
    battle.do("undo", "W")
    outcome = battle.move("W", 2, 0)
    assert (outcome.of("seized", "unit"), outcome.of("fled", "unit")) == (["W"], ["a", "b"])
    assert battle.match.result["winner"] == "player"


@rule("ACT-006")
def test_a_pet_seizes_nothing():
    pet = monster("Goblin", role="pet", owner="W")
    battle = fight("W p T . d", W=hero("Witch"), p=pet, d=dummy(), scenario={"throne": [2, 0]})
    battle.move("p", 2, 0)
    assert "d" in battle
    assert not battle.match.over


@rule("ACT-045")
@pytest.mark.parametrize("to", [(5, 0), (0, 1), (1, 1), (2, 1)], ids=["far", "water", "enemy", "ally"])
def test_a_move_beyond_reach(to):
    """A hero can walk only to a tile in its reach. Asking for any other costs nothing."""
    battle = fight("W . . . . .\nw d A . . .", W=warrior(), d=dummy(), A=warrior())
    before = battle.match.view(), battle.match.events
    with refused("too_far"):
        battle.move("W", *to)
    assert (battle.match.view(), battle.match.events) == before
    battle.move("W", 4, 0)


@rule("ACT-046")
@pytest.mark.parametrize("first", [0, 1])
def test_one_move_a_turn(first):
    """Each hero gets a single walk in a turn, however short it was."""
    battle = fight("W . . . d", W=warrior(), d=dummy())
    battle.move("W", first, 0)
    with refused("cannot_move"):
        battle.move("W", 2, 0)
    battle.end_turn()
    battle.move("W", 2, 0)
    assert battle.tile("W") == (2, 0)


@rule("ACT-047")
def test_range_has_two_ends():
    """A skill can't be aimed at a unit that is farther than its range, or nearer."""
    battle = fight("R a . . . . b c", R=hero("Ranger"), a=dummy(), b=dummy(), c=dummy())
    for target, gap in ("a", 1), ("c", 7):
        with refused("bad_target") as refusal:
            battle.use("R", "Shot", target)
        assert f"the distance is {gap}, and must be 2 to 6" in refusal.value.message
    assert battle.use("R", "Shot", "b").of("hit", "unit") == ["b"]


@rule("ACT-048")
@pytest.mark.parametrize(("do", "details"), EVERY_DEED)
def test_an_attacker_does_nothing_more(do, details):
    """An attack ends the hero's turn, and with it any move that it hadn't made."""
    battle = fight(". W d", W=warrior(hp=5), d=dummy())
    battle.use("W", "Slash", "d")
    with refused("finished"):
        battle.do(do, "W", **details)


@rule("ACT-049")
def test_the_monsters_take_their_turn():
    """Once the player ends the turn, the monsters act one after another, and the heroes start the next."""
    plain = goblin(skills=["Slash"], ultimate=None, max_hp=99)
    battle = fight("a . W . b", W=warrior(max_hp=99), a=plain, b=plain)
    battle.do("wait", "W")
    outcome = battle.end_turn()
    assert outcome.of("used_skill", "unit") == ["a", "b"]
    assert outcome.of("turn_began", "side", "turn") == [("monsters", 1), ("player", 2)]
    assert not battle["W"]["finished"]


@rule("ACT-050")
@pytest.mark.parametrize("action", [{"do": "end_turn"}, {"do": "wait", "unit": 2}, {"do": "concede"}])
def test_a_finished_battle_takes_no_action(action):
    """Once a battle is decided, no hero can act in it and no turn can be ended."""
    battle = fight("W d A", W=warrior(), A=warrior(), d=dummy(hp=1), rolls=[HIT, MIDDLE])
    battle.attack("W", "d")
    assert battle.match.actions("player") == []
    with refused("match_over"):
        battle.match.act("player", action)


@rule("ACT-064")
def test_no_fog_against_monsters():
    """A lone player sees the whole board and every monster on it."""
    battle = fight("W" + " ." * 30 + " d", W=warrior(), d=dummy())
    seen = battle.match.view("player")["position"]["battle"]
    assert (seen["seen"], seen["units"]["2"]["tile"]) == (None, [31, 0])
