"""Versus's bot `search`."""

import pytest

import tactics
from tactics.application.bots.registry import bot_playing_as
from tactics.application.bots.turns import BotTask
from tactics.application.content.registry import GAMES
from tactics.domain.battle.grid import distance
from tactics.domain.dice import Pcg32
from tactics.games.versus import search_trials
from tactics.games.versus.search_patrol import patrol
from tests.domain.battle.stage import hero
from tests.domain.versus.opening import BLUE, begun, choice, red, shown
from tests.games.test_imagined_battles import brawl_scenario
from tests.helpers import as_file


def played(units, drawing, **bots):
    """With `search` as Blue, whose first turn is over once this returns."""
    scenario = {"game": "versus", "map": drawing, "units": units}
    return tactics.new("versus", seed=1, scenario=scenario, bots={"blue": "search"} | bots)


def facts(match, kind):
    return [fact for line in match.log() for fact in line.get("facts", ()) if fact["fact"] == kind]


def choose(match, seat):
    return match.read(lambda live: BotTask.of(live.match, seat)._replace(bot="search").choose())


def game_of(match):
    return match.read(lambda live: live.match.game)


def idle(view, actions):
    return actions[0]


def test_it_walks_past_a_healthy_enemy_to_finish_a_wounded_one():
    units = {"W": hero("Warrior", at=[0, 0]), "A": red("Tank", at=[1, 0]), "B": red("Mage", at=[3, 1], hp=1)}
    match = played(units, "ggggg\nggggg")
    assert [fact["picks"] for fact in facts(match, "used_skill")] == [[3]]


def test_it_aims_an_area_attack_where_it_catches_most():
    crowd = {f"C{y}": red(at=[4, y]) for y in range(3)}
    units = {"M": hero("Mage", at=[0, 2], level=5, ultimate="Meteor"), "L": red(at=[0, 5])} | crowd
    [use] = facts(played(units, "\n".join(["gggggg"] * 6)), "used_skill")
    assert (use["skill"], use["picks"]) == ("Meteor", [4])


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_it_finishes_any_brawl_alike_each_time(seed):
    bots = dict.fromkeys(("blue", "red"), "search")
    one, other = (
        tactics.new("versus", seed=seed, scenario=brawl_scenario(seed), bots=bots) for _ in range(2)
    )
    assert one.result["reason"] == "last_standing"
    assert one.log() == other.log()
    assert tactics.replay(as_file(one.log())).verdict == "verified"


def test_its_trials_are_bounded_by_the_budget_however_many_options_there_are(monkeypatch):
    mages = {f"M{x}": hero("Mage", at=[x, 0], level=12) for x in range(4)}
    crowd = {f"C{x}-{y}": red(at=[x, y]) for x in range(4) for y in (3, 4)}
    scenario = {"game": "versus", "map": "\n".join(["gggg"] * 5), "units": mages | crowd}
    match = tactics.new("versus", seed=1, scenario=scenario)
    copies, copy_battle = [], search_trials.copy_battle
    monkeypatch.setattr(search_trials, "copy_battle", lambda *given: copies.append(1) or copy_battle(*given))
    counts = []
    for budget in 8, 120:
        monkeypatch.setattr(search_trials, "BUDGET", budget)
        while (action := choose(match, "blue"))["do"] == "bring":
            match.act("blue", action)
        counts.append(len(copies))
        copies.clear()
    assert counts[0] < 120 < counts[1] <= counts[0] + 120


def test_an_enemy_that_it_cannot_see_changes_none_of_its_actions():
    def first_turn(hidden):
        units = {"M": hero("Mage", at=[0, 0], level=5), "A": red("Tank", at=[4, 0]), "H": hidden}
        log = played(units, "g" * 30).log()
        return [line["action"] for line in log if line["type"] == "acted"]

    actions = first_turn(red("Healer", at=[20, 0], hp=1))
    assert "use_skill" in [action["do"] for action in actions]
    assert first_turn(red("Ranger", at=[29, 0])) == actions


@pytest.mark.parametrize("seed", [0, 4, 9])
def test_from_wherever_a_hero_joins_the_patrol_its_stops_show_the_whole_map(seed):
    """On these maps, water lies where a lookout would be."""
    board = begun(seed).read(lambda live: live.match.state.battle.board)
    walk = patrol(board, 6, 5)
    for first in range(10):
        stops = set(walk[first::10])
        assert not [tile for tile in board.tiles if all(distance(tile, stop) > 6 for stop in stops)]


def test_it_seeks_out_an_enemy_in_a_far_corner_before_its_clock_runs_out():
    units = {"A": hero("Ranger", at=[15, 31], level=20), "B": hero("Mage", at=[16, 31], level=20)}
    match = played(units | {"R": red(at=[31, 0])}, "\n".join(["g" * 32] * 32), red=idle)
    assert match.result == {"winner": "blue", "reason": "last_standing"}


def beats_greedy(seed, seat):
    """Both field the same team."""
    match = tactics.new("versus", seed=seed)
    for each in match.seats:
        match.act(each, choice(BLUE))
    game, dice = game_of(match), Pcg32(1, 1)
    while not match.over:
        [mover] = match.to_act
        bot = game.search_action if mover == seat else game.greedy_action
        match.act(mover, bot(match.view(mover), dice))
    return match.result["winner"] == seat


@pytest.mark.slow
def test_it_mostly_beats_greedy_with_the_same_team():
    assert sum(beats_greedy(seed, seat) for seed in (1, 2, 3) for seat in ("blue", "red")) >= 4


def test_it_chooses_a_team_and_in_balance_fields_every_ascension():
    match = tactics.new("versus", seed=1, bots={"red": "search"})
    match.act("blue", choice(BLUE))
    assert len(shown(match, "watcher")["units"]) == 16
    game, view = game_of(match), tactics.new("versus").view("blue")
    bot = GAMES["versus"].debug_tools().balance_search_bot
    fielded = {each["ascension"] for seed in range(40) for each in bot(game, view, Pcg32(seed, 0))["team"]}
    assert fielded == {
        each.name for hero_class in game.tables.roster.values() for each in hero_class.ascensions
    }


def test_greedy_plays_for_it_in_the_climb():
    assert (bot_playing_as("versus", "search"), bot_playing_as("climb", "search")) == ("search", "greedy")
