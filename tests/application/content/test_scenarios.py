"""Scenario files. Every one in `tests/scenarios/` is played, so a new file there is a new test."""

import json
import tomllib

import pytest

import tactics
from tests import ROOT
from tests.application.logs.handling import judge

EXAMPLES = sorted((ROOT / "tests" / "scenarios").glob("*.toml"))

GOOD = '''
game = "sigil"
rolls = [7, 4294967295]
round = 3
map = """
.  .  b1 .  .
.  .  a1 .  ^
.  .  .  .  .
.  .  .  .  .
"""

[options]
round_limit = 5

[units]
a1 = { hero = "Paladin", atk = 3 }
b1 = { hero = "Druid", hp = 5 }

[hands]
a = ["Cleave"]

[[actions]]
seat = "a"
action = { do = "activate", unit = "a1" }

[[actions]]
seat = "b"
action = { do = "end_turn" }
refused = "not_your_go"

[[actions]]
seat = "a"
action = { do = "attack", target = "b1" }
facts = [{ fact = "attacked", arc = "front" }, { fact = "damaged", amount = 3, hp = 2 }]
'''


@pytest.fixture
def saved(tmp_path):
    """Writes the good scenario, with `old` retyped as `new`."""

    def save(old="", new="", **how):
        assert old in GOOD
        (tmp_path / "fight.toml").write_text(GOOD.replace(old, new, 1), **how)
        return tmp_path / "fight.toml"

    return save


@pytest.mark.parametrize("file", EXAMPLES, ids=lambda file: file.stem)
def test_an_example_plays_out_and_its_log_verifies(file):
    written = tomllib.loads(file.read_text(encoding="utf-8"))
    lines = tactics.new(written["game"], scenario=file).log()
    accepted = [move["action"] for move in written["actions"] if "refused" not in move]
    assert [line["action"] for line in lines if line["type"] == "acted"] == accepted
    assert judge(lines).verdict == "verified"


def test_there_are_examples():
    assert EXAMPLES


def test_a_match_goes_on_from_where_its_scenario_ends(saved):
    match = tactics.new("sigil", scenario=saved())
    view = match.view("a")
    position, units = view["position"], view["position"]["units"]
    assert (view["options"]["high_ground"], view["options"]["round_limit"]) == ([[1, 4]], 5)
    assert (position["round"], position["a"]["hand"]) == (3, ["Cleave"])
    assert (units["a1"]["tile"], units["a1"]["atk"], units["a1"]["hp"]) == ([1, 2], 3, 10)
    assert (units["b1"]["tile"], units["b1"]["max_hp"], units["b1"]["hp"]) == ([0, 2], 8, 2)
    match.act("a", {"do": "end_turn"})
    assert match.to_act == ["b"]


def test_the_log_needs_no_file_and_says_that_it_was_staged(saved):
    lines = tactics.new("sigil", scenario=(file := saved())).log()
    file.unlink()
    assert lines[0]["setup"]["rolls"] == [7, 2**32 - 1]
    assert (judge(lines).verdict, judge(lines).staged) == ("verified", True)
    assert not judge(tactics.new("sigil").log()).staged


def test_edits_to_the_data_are_played_with(saved):
    edit = 'edits = [{ op = "replace", path = "/rules/arcs/front", value = "0.4" }]'
    with pytest.raises(tactics.ScenarioFailed, match='"amount": 1'):
        tactics.new("sigil", scenario=saved("round = 3", edit))


def test_a_record_gives_the_same_world_under_any_dice():
    def floor(world, seed):
        match = tactics.new("climb", seed=seed, scenario={"game": "climb", "world": world * 64})
        assert judge(match.log()).staged
        return match.view()["position"]["battle"]["map"]

    assert floor("a", seed=1) == floor("a", seed=2) != floor("b", seed=1)


def test_the_callers_options_win(saved):
    match = tactics.new("sigil", scenario=saved(), options={"round_limit": 9})
    assert match.view()["options"]["round_limit"] == 9


@pytest.mark.parametrize(
    ("old", "new", "how"),
    [
        ("", "", {"newline": "\r\n", "encoding": "utf-8-sig"}),
        ("", "", {"newline": "\r\n", "encoding": "utf-16"}),
        ("round = 3", "round = 3  # dernière chance", {"encoding": "cp1252"}),
        (".  .  b1 .  .\n", "\n\t.\t.\tB1\t.\t.  \n\n", {}),
        ('"Paladin"', '"paladin"', {}),
        ('"Cleave"', '"CLEAVE"', {}),
    ],
)
def test_a_file_as_people_type_and_save_it(saved, old, new, how):
    tidy = tactics.new("sigil", seed=1, scenario=saved()).log()
    assert tactics.new("sigil", seed=1, scenario=saved(old, new, **how)).log() == tidy


@pytest.mark.parametrize(
    ("old", "new", "parts"),
    [
        ("amount = 3", "amount = 4", ["Action 3", '"amount": 4', '"amount": 3']),
        ("hp = 2 }", 'hp = "2" }', ["Action 3", '"hp": "2"', '"hp": 2']),
        ("hp = 2 }", "health = 2 }", ["Action 3", "health"]),
        ("hp = 2 }", 'hp = 2 }, { fact = "died" }', ["Action 3", "died"]),
        ("hp = 2 }", 'hp = 2 }, { fact = "damaged" }', ["Action 3", "damaged"]),
        ("facts = [", 'facts = [{ fact = "damaged" }, ', ["Action 3", "attacked"]),
        ("facts = [", "never = [{ amount = 3 }]\nfacts = [", ["Action 3", "never give", "damaged"]),
        ('refused = "not_your_go"', "", ["Action 2", "refused (not_your_go)"]),
        ('"not_your_go"', '"action_spent"', ["Action 2", "refused (not_your_go)"]),
        ('seat = "b"', 'seat = "a"', ["Action 2", "was accepted", "not_your_go"]),
        ('do = "attack"', 'do = "atack"', ["Action 3", "Did you mean attack?"]),
    ],
)
def test_an_action_that_gives_something_else_fails_the_scenario(saved, old, new, parts):
    with pytest.raises(tactics.ScenarioFailed) as failure:
        tactics.new("sigil", scenario=saved(old, new))
    for part in parts:
        assert part in str(failure.value)


@pytest.mark.parametrize(
    ("old", "new", "parts"),
    [
        ("round = 3", "round = three", ["fight.toml", "line 4", "round = three"]),
        ("round = 3", "rounds = 3", ["fight.toml", "Did you mean round?"]),
        ("round = 3", "round = 6", ["round", "expected 1 to 5"]),
        ('game = "sigil"', 'game = "chess"', ["no game", "chess"]),
        ('game = "sigil"', "", ["fight.toml", "game is missing"]),
        ("4294967295", "4294967296", ["fight.toml", "rolls[1]", "4294967296"]),
        ("[7, ", "[0.5, ", ["fight.toml", "rolls[0]", "expected a whole number"]),
        (".  .  .  .  .\n", "", ["map", "4 rows of 5 tiles"]),
        ("^", "#", ["map", "(1,4)", '"#"']),
        ("^", "a1", ["a1 stands on two tiles"]),
        ("^", "a2", ["a2 has no entry under units"]),
        ("b1 .", ".  .", ["b1", "needs a tile"]),
        ('"Druid"', '"Driud"', ["Did you mean Druid?"]),
        ("hp = 5", "hp = 9", ["b1", "hp", "at most its max_hp of 8"]),
        ("hp = 5", "hp = -1", ["fight.toml", "units.b1.hp", "at least 0"]),
        ("atk = 3", "attack = 3", ["fight.toml", "units.a1.attack"]),
        ('"Cleave"', '"Cleeve"', ["Did you mean Cleave?"]),
        ("round_limit = 5", "round_limt = 5", ["Did you mean round_limit?"]),
        ("round = 3", 'edits = [{ op = "remove", path = "/nothing" }]', ["/nothing"]),
        ("round = 3", 'world = "flat"', ["fight.toml", "world"]),
        ('seat = "b"', 'seat = "c"', ["no seat", '"c"']),
        ('seat = "b"', "", ["fight.toml", "actions[1].seat is missing"]),
    ],
)
def test_a_bad_scenario_says_what_is_wrong(saved, old, new, parts):
    with pytest.raises(tactics.BadInput) as error:
        tactics.new("sigil", scenario=saved(old, new))
    for part in parts:
        assert part in str(error.value)


def test_the_command_tells_a_failed_scenario_from_a_bad_file(cli, saved):
    match = cli("new", "sigil", "--scenario", saved(), "--json").json["match"]
    assert cli("view", match, "--json").json["position"]["units"]["b1"]["hp"] == 2
    assert cli("new", "sigil", "--scenario", saved("amount = 3", "amount = 4")).status == 1
    assert cli("new", "sigil", "--scenario", saved("[units]", "[unit]")).status == 2
    assert cli("new", "sigil", "--scenario", "missing.toml").status == 2


@pytest.mark.parametrize(
    ("game", "seat", "part"), [("sigil", "a", "the deck of side a"), ("versus", "blue", "what is in the fog")]
)
def test_a_view_is_refused_as_a_records_position(game, seat, part):
    match = tactics.new(game, seed=1)
    for _ in range(10 if game == "sigil" else 2):
        match.act(match.to_act[0], match.actions(match.to_act[0])[0])
    record = {"game": game, "world": "a" * 64, "position": json.dumps(match.view(seat)["position"])}
    with pytest.raises(tactics.BadInput, match=f"this is a view, which lacks {part}"):
        tactics.new(game, scenario=record)


@pytest.mark.parametrize("revision", [0, 999])
def test_a_revision_that_the_game_lacks_is_refused(saved, revision):
    with pytest.raises(tactics.BadInput, match=f"revision: expected .*{revision}"):
        tactics.new("sigil", scenario=saved("round = 3", f"revision = {revision}"))
