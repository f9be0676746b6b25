"""A server takes every save that play can reach, and none that holds more."""

from pathlib import Path

import pytest

import tactics
from tactics.application.content.scenarios import bundled_scenarios
from tactics.application.installation.files import read_toml
from tactics.application.logs.reading import read_log
from tactics.application.verification.replay import replay_events
from tactics.domain.canonical_json import plain
from tactics.domain.climb.save_limits import exceeded_save_limit
from tactics.domain.context import Context
from tactics.projections.json_patch import patched

ROOT = Path(__file__).parents[3]
FIGHTS = [name for name, path in bundled_scenarios().items() if read_toml(path)["game"] == "climb"]


def faults_in(lines):
    return {exceeded_save_limit(match.state) for match, _ in replay_events(lines) if not match.absent}


def state_of(match):
    return match.read(lambda live: live.match.state)


@pytest.mark.parametrize("name", ["climb.jsonl.gz", "climb-from-a-save.jsonl.gz"])
def test_every_position_of_a_real_climb_is_within_the_limits(name):
    assert faults_in(read_log(ROOT / "logs" / name)) == {None}


@pytest.mark.parametrize("name", FIGHTS)
def test_so_is_every_position_of_a_practice_fight(name):
    assert faults_in(tactics.new("climb", scenario=name, seed=1, bots={"player": "greedy"}).log()) == {None}


@pytest.mark.parametrize("floor", [1, 50, 100, 20_000])
def test_so_is_a_practice_fight_on_any_floor(floor):
    assert exceeded_save_limit(state_of(tactics.new("climb", seed=1, options={"practice": floor}))) is None


def test_so_is_a_save_that_the_first_release_wrote():
    assert exceeded_save_limit(state_of(tactics.load(ROOT / "tests/old_data/0.1.0/climb.save.gz"))) is None


@pytest.fixture(scope="module")
def begun():
    match = tactics.new("climb", seed=1)
    match.act("player", {"do": "start"})
    return match.read(lambda live: (live.match.game, plain(live.match.game.saved_position(live.match.state))))


HERO, MONSTER, BAG = "/battle/units/1", "/battle/units/11", "/battle/sides/0/bag"
CHARM = {"name": "x", "piece": "charm"}
FIELD = {"side": "player", "tile": [0, 0], "kind": "fire", "life": 1}
KEG = {"side": "player", "tile": [0, 0], "skill": "Powder Keg"}


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        (f"{HERO}/xp", 6, "6 XP for Warrior 1, where the limit is 5"),
        ("/run/bench/0/xp", 10**9, "XP for"),
        ("/battle/level_cap", 20_000, "level cap"),
        (f"{HERO}/level", 20_000, "level of Warrior 1"),
        (f"{MONSTER}/level", 20_000, "as the level of"),
        ("/run/floors/1/level", 20_000, "floor's level"),
        *(
            (f"{unit}/{key}", 999, words)
            for unit in (HERO, MONSTER)
            for key, words in [("atk", "ATK"), ("defense", "DEF"), ("max_hp", "max HP"), ("move", "move")]
        ),
        (f"{HERO}/shield", 10**9, "shield"),
        (f"{HERO}/potions", 999, "potions"),
        (f"{HERO}/walked", 10**9, "tiles walked"),
        (f"{MONSTER}/marks", {"aftershock": 10**9}, "as a mark"),
        (f"{HERO}/turn_marks", {f"m{n}": 1 for n in range(999)}, "999 marks"),
        (f"{HERO}/cooldowns", {"Nothing": 1}, "don't exist"),
        (f"{HERO}/uses", {"Strike": 10**9}, "uses of a skill"),
        (f"{HERO}/known", ["Slash"] * 99, "99 skills known"),
        (f"{MONSTER}/skills", ["Powder Keg"], "can't learn"),
        (f"{MONSTER}/side", "player", "wrong side"),
        (f"{HERO}/statuses", {"bloodlust": {"count": 1, "numbers": {"crit_factor": 999}}}, "crit_factor"),
        (f"{HERO}/statuses", {"bloodlust": {"count": 1, "numbers": {"crit": -1}}}, "below zero"),
        (f"{HERO}/gear", {"charm": CHARM | {"hp": 10**6}}, "HP on an item"),
        (BAG, [CHARM | {"bonuses": {"damage": 999}}], "bonus to damage"),
        (BAG, [CHARM | {"powers": ["unbowed"] * 40}], "40 powers"),
        ("/battle/sides/1/bag", [CHARM], "monsters' bag"),
        ("/run/floors/1/stock", [CHARM | {"atk": 999}], "ATK on an item"),
        ("/run/floors/1/stock", [CHARM] * 99, "items in a shop"),
        ("/run/floors/1/opened", ["wood"] * 99, "chests on a floor"),
        ("/battle/fields", [FIELD] * 101, "101 fields"),
        ("/battle/fields", [FIELD | {"radius": 99}], "radius"),
        ("/battle/fields", [FIELD | {"life": 999}], "turns left"),
        ("/battle/kegs", [KEG] * 99, "99 kegs"),
        ("/battle/kegs", [KEG | {"skill": "Slash"}], "sets none"),
        ("/battle/choices", [{"unit": 1, "kind": "ascension"}] * 999, "choices"),
        ("/battle/map", ["g" * 64] * 16, "along a side"),
        ("/battle/turn", 2**53 - 1, "turns"),
        ("/battle/floor", 99, "as its floor"),
        ("/next_id", 10**6, "next id"),
        ("/gold", 10**15, "gold"),
        ("/chests", [{"tile": [x, 5], "kind": "wood"} for x in range(14)], "14 chests"),
        ("/run/highest", 20_000, "19,998 floors that were skipped"),
        ("/run/last_shop", 7, "last shop"),
        ("/run/tries", 10**9, "battles"),
        ("/run/haul/gold", 10**9, "gold from one battle"),
        ("/run/haul/items", ["x"] * 9999, "items from one battle"),
        ("/run/haul/items", ["x" * 9999], "letters"),
        ("/run/ascended", ["Mage"] * 99, "list of heroes"),
    ],
)
def test_what_play_cannot_reach_is_named(begun, path, value, words):
    game, position = begun
    edited = patched(position, [{"op": "replace", "path": path, "value": value}])
    assert words in exceeded_save_limit(game.load(edited, Context.without_dice()))
