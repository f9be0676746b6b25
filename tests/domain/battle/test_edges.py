"""Edges of the damage pipeline and the fog, where a small slip in the code once passed every other test."""

import pytest

from tests.domain.battle.stage import HIT, duel, dummy, fight, hero, monster, roll, warrior
from tests.domain.versus.opening import red, shown

FIELD = "\n".join(["g" * 20] * 15)


def test_a_hit_of_exactly_the_last_hp_is_fatal_too():
    battle = fight("W d", W=warrior(atk=20), d=dummy(hp=20, statuses={"unbroken": 2}))
    assert battle.attack("W", "d").damage == 20
    assert battle.hp("d") == 1


def test_the_limit_on_reactions_does_not_count_earlier_hits():
    battle = fight("W d", W=warrior(atk=20, max_hp=1000), d=dummy())
    for _ in range(14):
        assert [target for target, _ in battle.attack("W", "d").hits()] == ["d"]
        battle.end_turn()


def test_a_monsters_plain_strike_has_no_element():
    """So it neither meets the wheel nor shocks."""
    sparks = monster("Goblin", element="lightning", skills=[], atk=20)
    battle = fight("W g", W=hero("Mage", element="fire", max_hp=1000), g=sparks)
    assert battle.end_turn().of("hit", "matchup")[0] == 1
    assert not battle.statuses("W")


@pytest.mark.parametrize(("x", "y"), [(9, 7), (0, 0), (19, 14), (2, 11)])
def test_the_tiles_in_sight_are_those_within_six_steps(x, y):
    match = duel(FIELD, B=warrior(at=[x, y]), R=red(at=[10, 0])).match
    due = ["".join(".#"[abs(x - across) + abs(y - down) <= 6] for across in range(20)) for down in range(15)]
    assert shown(match, "blue")["seen"] == due


def test_only_its_own_side_sees_where_a_unit_could_go_back_to():
    battle = duel(FIELD, B=warrior(at=[0, 0]), R=red(at=[4, 0]))
    battle.move("B", 1, 0)
    assert shown(battle.match, "blue")["units"]["1"]["undo"] == {"tile": [0, 0], "walked": 0}
    assert shown(battle.match, "red")["units"]["1"]["undo"] is None


def test_a_mark_is_shown_unless_it_tells_of_a_fall():
    match = duel(FIELD, B=warrior(at=[0, 0], marks={"aftershock": 9, "slain": 1}), R=red(at=[4, 0])).match
    assert shown(match, "red")["units"]["1"]["marks"] == {"aftershock": 9}


@pytest.mark.parametrize(("tile", "told"), [([9, 0], [9, 0]), ([1, 0], None)])
def test_an_enemy_learns_a_picked_tile_only_if_it_sees_it(tile, told):
    witch = hero("Witch", level=30, skills=["Bog of Despair"], at=[6, 0])
    battle = duel(FIELD, B=witch, R=red(at=[11, 0]))
    battle.use("B", "Bog of Despair", tile)
    for seat, due in ("blue", tile), ("red", told):
        facts = battle.match.log(seat)[-1]["facts"]
        assert [fact["picks"] for fact in facts if fact["fact"] == "used_skill"] == [[due]]


def test_even_the_first_summon_is_numbered_as_it_is_seen():
    def clone(at):
        return {"role": "clone", "hero": "Assassin", "owner": "R", "at": at}

    battle = duel(
        FIELD, B=warrior(at=[0, 0]), R=red("Assassin", at=[19, 14]), far=clone([8, 0]), near=clone([0, 3])
    )
    battle.move("B", 2, 0)
    units = shown(battle.match, "blue")["units"]
    assert (units["17"]["tile"], units["18"]["tile"]) == ([0, 3], [8, 0])


def test_a_skill_that_starts_beyond_two_tiles_is_ranged_too():
    """Barrage reaches from 3 to 7, so it hits 85 times in 100, and not 90."""
    gunner = dummy(ultimate="Barrage", atk=20)
    battle = fight("M . . d", M=hero("Mage", max_hp=1000), d=gunner, rolls=[HIT, HIT, roll(0.87)])
    assert battle.end_turn().of("missed", "skill") == ["Barrage"]


def test_a_heros_own_lightning_does_not_make_its_fire_shock():
    battle = fight("M . d", M=hero("Mage", element="lightning"), d=dummy())
    assert battle.use("M", "Fireball", "d").hits()
    assert "shock" not in battle.statuses("d")
