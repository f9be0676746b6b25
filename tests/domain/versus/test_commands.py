"""Versus through the commands."""

import json

import pytest

from tests.domain.versus.opening import BLUE, RED, choice

SKIRMISH = '''
game = "versus"
rolls = [0, 2147483648, 0, 2147483648]
map = """
B . . R . . . . . . . . S
. f . . . . . . . . . . .
"""

[units]
B = { hero = "Warrior", cooldowns = { "Power Strike" = 2 } }
R = { hero = "Warrior", side = "red" }
S = { hero = "Mage", side = "red" }
'''


@pytest.fixture
def play(cli, tmp_path):
    """Runs a command on the skirmish, as Blue unless told."""
    (tmp_path / "skirmish.toml").write_text(SKIRMISH)
    match = cli("new", "versus", "--scenario", "skirmish.toml", "--json").json["match"]
    return lambda command, *words, seat="blue": cli(command, match, "--as", seat, *words)


def test_choosing_teams(cli):
    match = cli("new", "versus", "--seed", 1, "--json").json["match"]

    def run(command, seat, *words):
        return cli(command, match, "--as", seat, *words).out

    assert "- name: Berserker" in run("ask", "blue", "picker")
    assert "Blue has chosen a team." in run("act", "blue", json.dumps(choice(BLUE)))
    assert "blue: Warrior (Berserker)" in run("view", "blue")
    assert "blue: chosen, and hidden until the battle starts\nred: no team yet" in run("view", "red")
    assert "The battle begins" in run("act", "red", json.dumps(choice(RED)))
    board = run("view", "red")
    assert "r16r15r14" in board
    assert "b1" not in board
    assert "blue 5:00 (running), red 5:00." in board


def test_the_view_draws_what_the_seat_sees(play):
    lines = play("view").out.splitlines()
    assert lines[2] == " 0 b1  ·  · r2  ·  ·  ·" + "░" * 18
    assert lines[3] == " 1  ·  ♣  ·  ·  ·  ·" + "░" * 21
    assert lines[6].split() == ["1", "Warrior", "Lv", "1", "(0,0)", "26/26"]
    assert lines[7].strip() == "Slash, Rend, Power Strike (in 2)"
    assert "Mage" not in play("view").out
    assert "Mage" in play("view", seat="watcher").out


def test_asking(play):
    assert play("ask", "tap", "unit=1", "target=2").out == 'plan: {"move": [2, 0], "skill": "Slash"}\n'
    forecast = ("ask", "forecast", "unit=1", "skill=Slash", "picks=[2]", "at=[2,0]")
    assert play(*forecast, "--json").json["hits"][0]["damage"] == [5, 5, 6]
    assert "hits:\n  - target: 2\n    instead_of: null\n    hit_chance: 95\n" in play(*forecast).out
    unseen = play("ask", "danger", "unit=3", "--json")
    assert (unseen.status, unseen.json["code"]) == (1, "no_such_unit")


def test_acting_and_the_story_afterwards(play, cli):
    assert play("act", "move", "unit=1", "to=[2,0]").out == "Blue's Warrior walks to (2,0).\nTo act: blue.\n"
    told = [
        "Blue's Warrior uses Slash on Red's Warrior.",
        "Slash hits Red's Warrior for 5, leaving 21 HP.",
        "The counter of Red's Warrior hits Blue's Warrior for 5, leaving 21 HP.",
    ]
    assert play("act", "use_skill", "unit=1", "skill=Slash", "picks=[2]").out.splitlines()[:-1] == told
    again = play("act", "wait", "unit=1")
    assert (again.status, again.err) == (1, "Refused (finished): The Warrior can do no more this turn.\n")
    play("act", "end_turn")
    play("act", "defend", "unit=3", seat="red")
    for seat in "blue", "red":
        assert play("export", "--out", f"{seat}.jsonl", seat=seat).status == 0
        story = cli("show", f"{seat}.jsonl").out
        assert all(sentence in story for sentence in told)
        assert ("Red's Mage defends." in story) is (seat == "red")
    assert "Red wins" in play("act", "concede").out


@pytest.mark.slow
def test_a_whole_match_is_told(cli):
    cli("simulate", "versus", "--seed", 3, "--bot", "random", "--set", "clock=40", "--out", "m.jsonl")
    for seat in "watcher", "red":
        run = cli("show", "m.jsonl", "--as", seat)
        assert (run.status, run.err) == (0, "")
        assert "runs out of time" in run.out
