"""What changes of gear do to HP."""

import pytest

from tests.domain.battle.stage import duel, hero
from tests.domain.versus.opening import red, shown
from tests.rulebook import rule


def helm(hp):
    return {"name": f"Helm {hp}", "piece": "helm", "weight": "heavy", "hp": hp}


def tank(hp, worn=None, bag=(), **scenario):
    """At level 10 it has 68 HP, and 111 in a helm of 40, since its form multiplies them."""
    unit = hero("Tank", level=10, hp=hp, gear={"helm": helm(worn)} if worn else {})
    return duel("a . x", a=unit, x=red(), scenario={"bags": {"blue": [*map(helm, bag)]}} | scenario)


def take_off(board):
    board.do("unequip", "a", slot="helm")
    return board.hp("a")


def put_on(board):
    board.do("equip", "a", item=0)
    board.end_turn()
    board.end_turn()
    return board.hp("a")


@rule("ACT-065")
@pytest.mark.parametrize("hp", [1, 30, 68, 90, 111])
def test_taking_gear_off_and_putting_it_back_changes_nothing(hp):
    board = tank(hp, worn=40)
    for _ in range(2):
        assert (take_off(board), put_on(board)) == (min(hp, 68), hp)


@rule("ACT-065")
@pytest.mark.parametrize("hp", [1, 30, 68])
def test_a_first_upgrade_gives_its_gain_for_as_long_as_it_is_worn(hp):
    board = tank(hp, bag=[40])
    assert (put_on(board), take_off(board), put_on(board)) == (hp + 43, hp, hp + 43)


@rule("ACT-065")
def test_an_upgrade_gives_the_same_whether_or_not_the_old_item_comes_off_first():
    at_once, in_two_steps = tank(1, worn=40, bag=[80]), tank(1, worn=40, bag=[80])
    take_off(in_two_steps)
    assert put_on(at_once) == put_on(in_two_steps) == 1 + at_once["a"]["max_hp"] - 111


@rule("ACT-065")
def test_a_gain_that_was_lost_to_a_blow_is_not_given_again():
    wounded = hero("Tank", level=10, hp=1, gear={"helm": helm(40)}, marks={"gear_hp_gained": 43})
    board = duel("a . x", a=wounded, x=red())
    assert (take_off(board), put_on(board)) == (1, 1)


def test_revision_1_still_heals():
    board = tank(30, worn=40, revision=1)
    assert (take_off(board), put_on(board), board["a"]["marks"]) == (30, 73, {})


def test_the_other_side_is_not_shown_what_a_hero_owes():
    board = tank(30, worn=40)
    take_off(board)
    marks = {seat: shown(board.match, seat)["units"]["1"]["marks"] for seat in ("blue", "red")}
    assert marks == {"blue": {"gear_hp_owed": 43}, "red": {}}


def test_a_revived_hero_owes_nothing():
    fallen = hero("Tank", level=10, fallen=True, marks={"gear_hp_owed": 43})
    board = duel("h . . x", h=hero("Healer", level=24, skills=["Resurrection"]), a=fallen, x=red())
    board.use("h", "Resurrection")
    assert board["a"]["marks"] == {}
