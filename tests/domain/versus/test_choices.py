"""A scenario with a level cap turns experience on, so a counterattack can leave its side a choice."""

import pytest

import tactics
from tests.domain.battle.stage import duel, warrior
from tests.domain.versus.opening import red
from tests.helpers import refused

UNITS = {"a": warrior(max_hp=999), "x": red(level=29, xp=29 * 6 - 1)}


def test_the_heros_own_side_answers_on_its_own_clock_and_the_turn_goes_on():
    board = duel("a x", **UNITS, scenario={"level_cap": 40})
    board.attack("a", "x")
    match = board.match
    assert (match.to_act, match.view("red")["clock"]["running"]) == (["red"], "red")
    answer = match.actions("red")[0]
    with refused("not_your_turn"):
        match.act("blue", answer)
    while match.to_act == ["red"]:
        match.act("red", match.actions("red")[0])
    assert board["x"]["ascension"] == answer["choice"]
    match.act("blue", {"do": "end_turn"})


@pytest.mark.parametrize("bot", ["greedy", "random"])
def test_a_bot_answers(bot):
    scenario = {"game": "versus", "map": "a x", "units": UNITS, "level_cap": 40, "rolls": [0] * 9}
    match = tactics.new("versus", scenario=scenario, bots={"red": bot})
    match.act("blue", {"do": "use_skill", "unit": 1, "skill": "Strike", "picks": [2]})
    assert match.to_act == ["blue"]
    assert match.view()["position"]["battle"]["units"]["2"]["ascension"]
