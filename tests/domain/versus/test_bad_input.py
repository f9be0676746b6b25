"""Whatever can't be used is turned away with a sentence, and changes nothing."""

import pytest

import tactics
from tactics.domain.errors import BadInput
from tests.domain.battle.stage import duel, hero, warrior
from tests.domain.versus.opening import red
from tests.helpers import refused

HUGE = 10**30


def staged():
    gunner = hero("Gunslinger", skills=["Roll Out", "Powder Keg"])
    return duel("B R . G\nw . . .", B=warrior(), R=red(), G=gunner).match


def use(skill, *picks, unit=1, **more):
    return {"do": "use_skill", "unit": unit, "skill": skill, "picks": list(picks), **more}


def move(to, unit=1):
    return {"do": "move", "unit": unit, "to": to}


@pytest.mark.parametrize(
    ("action", "code", "words"),
    [
        (use("Slish", 2), "no_such_skill", "Did you mean Slash?"),
        (use("Fireball", 2), "no_such_skill", "on the Warrior's bar"),
        (use("Slash"), "bad_picks", "Slash takes an enemy in sight."),
        (use("Slash", 2, 2), "bad_picks", "Slash takes an enemy in sight."),
        (use("Roll Out", [3, 1], unit=3), "bad_picks", "an open tile in sight, then an enemy"),
        (use("Slash", [1, 0]), "bad_target", "given as its id"),
        (use("Powder Keg", 2, unit=3), "bad_target", "given as [x, y]"),
        (use("Powder Keg", [4, 0], unit=3), "bad_target", "off the map"),
        (use("Roll Out", [1, 0], 2, unit=3), "bad_target", "needs an open tile"),
        (use("Slash", 3), "bad_target", "the distance is 3, and must be 1"),
        (use("Slash", -1), "bad_target", "no unit with id -1"),
        (use("Slash", 2, set=9), "wrong_weapon", "set 9"),
        (use("Slash", 2, set=0), "wrong_weapon", "set 0"),
        (use("Slash", "2"), "bad_action", "picks[0]"),
        (use("Slash", True), "bad_action", "picks[0]"),
        (use("Slash", *[2] * 99), "bad_action", "at most 4"),
        (use(None, 2), "bad_action", "expected text"),
        (move([9, 0]), "off_map", "(9,0)"),
        (move([-1, 0]), "off_map", "(-1,0)"),
        (move([2**53 - 1, 0]), "off_map", "off the map"),
        (move([HUGE, 0]), "bad_action", ""),
        (move([1.5, 0]), "bad_action", ""),
        (move([1, 1, 1]), "bad_action", "a tile as [x, y]"),
        (move("1,1"), "bad_action", "a tile as [x, y]"),
        (move([1, 1], unit="B"), "bad_action", "a whole number"),
        (move([1, 1], unit=0), "no_such_hero", "id 0"),
        (move([1, 1], unit=HUGE), "bad_action", ""),
        ({"do": "move", "unit": 1}, "bad_action", "to is missing"),
        ({"do": "wait", "unit": 1, "to": [1, 1]}, "bad_action", '"to"'),
        ({"do": "use_ability", "unit": 1, "picks": [2]}, "bad_picks", "no picks"),
        ({"do": "decide", "choice": "keep"}, "no_decision", ""),
        ({"do": "drop", "item": -1}, "no_such_item", ""),
        ({"do": "choose_team", "team": []}, "team_chosen", ""),
    ],
)
def test_a_bad_action(action, code, words):
    match = staged()
    before = match.view(), match.events
    with refused(code) as refusal:
        match.act("blue", action)
    assert words in refusal.value.message
    assert refusal.value.message.endswith((".", "?"))
    assert (match.view(), match.events) == before


def test_a_taunted_hero_is_told_why():
    taunted = warrior(statuses={"taunted": {"count": 1, "source": "T"}})
    with refused("bad_target") as refusal:
        duel("T B R", B=taunted, T=red("Tank"), R=red()).attack("B", "R")
    assert "is made to attack another" in refusal.value.message


def forecast(**details):
    return {"ask": "forecast", "unit": 1, "skill": "Slash", "picks": [2]} | details


@pytest.mark.parametrize(
    ("question", "code"),
    [
        (None, "bad_question"),
        ({}, "bad_question"),
        ({"ask": "raech", "unit": 1}, "bad_question"),
        ({"ask": ["reach"]}, "bad_question"),
        ({"ask": "reach"}, "bad_question"),
        ({"ask": "reach", "unit": "1"}, "bad_question"),
        ({"ask": "guide", "unit": 1}, "bad_question"),
        ({"ask": "reach", "unit": 99}, "no_such_unit"),
        ({"ask": "tap", "unit": 1, "target": 99}, "no_such_unit"),
        ({"ask": "route", "unit": 1, "to": [9, 9]}, "off_map"),
        ({"ask": "aim", "unit": 1, "skill": "Slash", "picks": [2, 2]}, "bad_picks"),
        ({"ask": "aim", "unit": 1, "skill": "Slash", "set": 9}, "wrong_weapon"),
        (forecast(skill="Slish"), "no_such_skill"),
        (forecast(skill=""), "no_such_skill"),
        (forecast(picks=[]), "bad_picks"),
        (forecast(picks=[3]), "bad_target"),
        (forecast(at=[0, 1]), "too_far"),
        (forecast(at=[2**53 - 1, 1]), "off_map"),
        (forecast(at=[HUGE, 1]), "bad_question"),
    ],
)
def test_a_bad_question(question, code):
    with refused(code) as refusal:
        staged().ask("blue", question)
    assert refusal.value.message.endswith((".", "?"))


@pytest.mark.parametrize(
    ("unit", "table", "words"),
    [
        ({"hero": "Warior"}, {}, "Did you mean Warrior?"),
        ({"monster": "Goblin"}, {}, "either hero or monster"),
        ({"ascension": "Saint"}, {}, "Choose from Berserker, Paladin, Duelist."),
        ({"side": "green"}, {}, "Choose from blue, red."),
        ({"side": "red"}, {}, "Side blue needs a standing hero."),
        ({"level": 0}, {}, "level: expected at least 1"),
        ({"hp": 27}, {}, "at most its max_hp of 26"),
        ({"hp": "full"}, {}, "hp: expected a whole number"),
        ({"hp": HUGE}, {}, "hp: expected at most"),
        ({"tile": [HUGE, 0]}, {}, "too large"),
        ({"helth": 3}, {}, "helth"),
        ({"skills": ["Slish"]}, {}, "Did you mean Slash?"),
        ({"statuses": {"blead": 2}}, {}, "Did you mean bleed?"),
        ({"gear": {"helm": {"weapon": "axe"}}}, {}, "doesn't go in"),
        ({"at": [1, 0]}, {}, "takes no `at`"),
        ({}, {"map": "B . R\n. ."}, "rows of one length"),
        ({}, {"map": "B ? R"}, 'at (1,0), found "?"'),
        ({}, {"map": "B B R"}, "two tiles"),
        ({}, {"map": ". . R"}, "units.B is not on the map"),
        ({}, {"throne": [3, 0]}, "throne: (3,0) is off the map"),
        ({}, {"traps": [{"side": "red", "tile": [0, 5]}]}, "traps: (0,5) is off the map"),
        ({}, {"fields": [{"side": "red", "tile": [0, 0], "kind": "fyre", "life": 1}]}, "Did you mean fire?"),
    ],
)
def test_a_bad_scenario(unit, table, words):
    scenario = {"game": "versus", "map": "B . R", "units": {"B": warrior() | unit, "R": red()}} | table
    with pytest.raises(BadInput) as error:
        tactics.new("versus", scenario=scenario)
    assert words in str(error.value)


WARRIOR = "classes/warrior.toml"


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        ("versus.toml", "size = 32", 'size = "big"', "size: expected a whole number"),
        ("versus.toml", "size = 32", "size = 99999", "size: expected at most 64"),
        ("versus.toml", "size = 32", "size = ", "line"),
        ("versus.toml", "sight = 6", "site = 6", "site"),
        ("terrain.toml", "bridges = [2, 3]", "bridges = [3, 2]", "the least and then the most"),
        ("terrain.toml", "f = 3", "forest = 3", 'no ground "forest"'),
        ("rules.toml", '"Tank"', '"Warrior"', "Warrior already"),
        ("rules.toml", '"Tank"', '"Tonk"', "Did you mean Tank?"),
        (WARRIOR, "range = [2, 3]", "range = [3, 2]", "Crescent Wave: range: expected the least"),
        (WARRIOR, "bleed = 3", "blead = 3", "Did you mean bleed?"),
        (WARRIOR, 'do = "push"', 'do = "posh"', "Did you mean push?"),
        (WARRIOR, ', on = "struck", tiles = 2', ', on = "struck"', "tiles is missing"),
        (WARRIOR, 'name = "Rend"', 'name = "Slash"', "Slash already"),
        (WARRIOR, "below = 0.5, ", "", "numbers.below is missing"),
    ],
)
@pytest.mark.slow
def test_a_broken_data_file(cli, tmp_path, file, old, new, words):
    cli("data", "export", "mine")
    path = tmp_path / "mine/crusader" / file
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")
    run = cli("new", "versus", "--data", "mine")
    assert (run.status, run.out) == (2, "")
    assert file in run.err
    assert words in " ".join(run.err.split())
    assert cli("matches", "--json").json == []
