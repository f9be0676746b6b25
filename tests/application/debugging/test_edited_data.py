"""`replay --what-if`, and `--data` on `serve` and `play`."""

import json
import subprocess
import sys

import httpx
import pytest

import tactics
from tests.application.debugging.stage import DUEL, bot_log, edited_data, first_with, saved
from tests.application.logs.handling import ATTACK, MOVE, edited, play_duel
from tests.server.stage import PATIENCE


def what_if(cli, lines, file, pattern, replacement):
    data = edited_data("mine", file, pattern, replacement)
    run = cli("replay", saved(lines), "--what-if", data, "--json")
    assert run.json["verdict"] == "verified"
    return run.json["what_if"]


def test_the_first_other_fact_is_shown_with_both_stories(cli):
    found = what_if(cli, play_duel().log(), "sigil/rules.toml", "front = 1,", "front = 3,")["parting"]
    assert [found[key] for key in ("n", "field", "was", "now")] == [ATTACK, "facts[1].amount", 2, 6]
    was, now = cli("replay", "match.jsonl", "--what-if", "mine").out.splitlines()[-2:]
    assert ("Was: " in was, "takes 2 damage" in was, "Now: " in now, "takes 6 damage" in now) == (True,) * 4


def test_a_battle_is_refolded_on_the_same_rolls(cli):
    lines = tactics.new("climb", scenario=DUEL).log()
    found = what_if(cli, lines, "crusader/rules.toml", "lowest_roll = 0.9", "lowest_roll = 1.9")["parting"]
    assert (found["field"], found["was"], found["now"]) == ("facts[1].damage", 9, 17)


def test_a_position_may_differ_before_anything_goes_differently(cli):
    lines = bot_log("sigil")
    deployed, _ = first_with(lines, "round_began")
    found = what_if(cli, lines, "sigil/heroes.toml", r"(\[Knight\]\nmax_hp =) 10", r"\1 30")
    assert [found["position"][key] for key in ("n", "was", "now")] == [deployed["n"], 10, 30]
    assert found["parting"]["n"] > deployed["n"]


def test_an_action_that_is_no_longer_allowed(cli):
    lines = bot_log("sigil", "random")
    undo = next(line for line in lines if line.get("action") == {"do": "undo"})
    found = what_if(cli, lines, "sigil/rules.toml", "undos = 3", "undos = 0")["parting"]
    assert (found["n"], found["field"], found["now"].startswith("a refusal")) == (undo["n"], "action", True)


def test_an_edit_that_never_matters_changes_nothing(cli):
    found = what_if(cli, play_duel().log(), "sigil/rules.toml", "rear = 2", "rear = 5")
    assert (found["position"], found["parting"]) == (None, None)
    bad = cli("replay", saved(edited(play_duel().log(), (MOVE, "ms"), 1)), "--what-if", "mine")
    assert (bad.status, "every event of the good part goes the same way" in bad.out) == (1, True)
    of_a_seat = cli("replay", saved(play_duel().log("a")), "--what-if", "mine")
    assert (of_a_seat.status, "needs the match's full log" in of_a_seat.err) == (2, True)


@pytest.mark.parametrize("command", [["serve"], ["play", "sigil", "--no-browser"]], ids=["serve", "play"])
@pytest.mark.slow
def test_a_server_plays_with_edited_data(cli, command):
    data = edited_data("mine", "sigil/rules.toml", "round_limit = 30", "round_limit = 7")
    words = [sys.executable, "-m", "tactics", *command, "--port=0", "--json", "--data", data]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            url = json.loads(server.stdout.readline())["url"].partition("/#")[0]
            with httpx.Client(base_url=url, timeout=PATIENCE, trust_env=False) as http:
                match = http.post("/api/matches", json={"game": "sigil"}).json()["match"]
        finally:
            server.kill()
    with tactics.Referee() as referee:
        opened = referee.match(match).log()[0]
    assert [edit["value"] for edit in opened["edits"]] == [opened["setup"]["options"]["round_limit"]] == [7]
    assert "holds no data files" in cli(*command, "--port=0", "--data", "nowhere").err
