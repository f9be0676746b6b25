"""`explain` and `extract` on an outside game's logs."""

import json
from pathlib import Path

import pytest

import tactics
from tests.application.debugging.stage import lines_of, scenario_in
from tests.cli.outside import games


def reproduces(cli, n, *more):
    """Extracts line `n` of match.jsonl, and plays the scenario to the same facts."""
    run = cli("extract", "match.jsonl", n, "--out", "x.toml", *more)
    assert run.status == 0, run.err
    scenario = scenario_in("x.toml")
    *_, last, _ = tactics.new(scenario["game"], scenario="x.toml").log()
    return scenario, last["facts"]


@pytest.fixture
def after_forfeits(cli, new, bid):
    """North concedes, and West runs out of time while East's clock runs too. Lines 5 to 11."""
    match = new("bridge", "--set", "rounds=3")
    bid(match, 10_000, east=1, south=2, north=None)
    bid(match, 50_000, west=3)
    bid(match, 70_000, south=1, east=1)
    cli("export", match, "--full", "--out", "match.jsonl")
    return lines_of("match.jsonl")


def test_a_scenario_reproduces_an_action_after_a_concession_and_a_time_out(cli, after_forfeits):
    assert after_forfeits[9]["type"] == "timed_out"
    scenario, facts = reproduces(cli, 11)
    assert facts == after_forfeits[11]["facts"]
    assert facts[0]["out"] == {"North": "conceded", "West": "time"}
    assert {"seat": "West", "times_out": True} in scenario["actions"]


def test_shrinking_keeps_only_the_actions_that_matter(cli, after_forfeits):
    omen = after_forfeits[11]["facts"][0]["omen"]
    scenario, facts = reproduces(cli, 11, "--shrink", "--fact", f"bid omen={omen}")
    assert (len(scenario["actions"]), len(scenario["rolls"]), facts[0]["omen"]) == (1, 1, omen)
    wanted = json.dumps({"fact": "bid", "out": {"West": "time"}})
    assert cli("extract", "match.jsonl", 11, "--out", "x.toml", "--shrink", "--fact", wanted).status == 2
    wanted = json.dumps({"fact": "bid", "out": {"North": "conceded", "West": "time"}})
    scenario, _ = reproduces(cli, 11, "--shrink", "--fact", wanted)
    assert [move["seat"] for move in scenario["actions"]] == ["North", "West", "East"]


@pytest.mark.parametrize("base", [games.Duel, games.SavedDuel])
def test_nulls_in_options_actions_and_facts_survive_toml(cli, install, new, base):
    install(base)
    match = new("odd", "--set", "motto=null")
    for seat in "White", "Black":
        cli("act", match, "--as", seat, "say", "text=null")
    cli("export", match, "--full", "--out", "match.jsonl")
    told = [{"fact": "Played", "Sent": {"do": "say", "text": None}, "motto": [None]}]
    assert reproduces(cli, 4)[1] == told
    assert reproduces(cli, 4, "--shrink", "--fact", "Played MOTTO=[null]")[1] == told


def test_a_crash_names_the_game_and_is_extracted_from_its_incident(cli, install, new, home):
    def apply(self, state, seat, action, context):
        games.Duel.apply(self, state, seat, action, context)
        return {"ok": None}[action.text]

    install(apply=apply)
    match = new("odd")
    for seat in "White", "Black":
        cli("act", match, "--as", seat, "say", "text=ok")
    run = cli("act", match, "--as", "White", "say", "text=boom")
    assert (run.status, "The game odd, of the package odd-games 1.0, is broken: KeyError" in run.err) == (
        1,
        True,
    )
    [incident] = (home / "incidents").iterdir()
    assert cli("extract", incident, "--shrink", "--out", "x.toml", "--json").json["fails"]
    assert [move["action"]["text"] for move in scenario_in("x.toml")["actions"]] == ["boom"]


@pytest.mark.parametrize(
    "move", ['seat = "North"', 'seat = "North"\ntimes_out = true\naction = {do = "bid"}']
)
def test_a_move_does_one_thing(cli, install, move):
    Path("x.toml").write_text(f'game = "bridge"\n[[actions]]\n{move}')
    assert "either `action` or `times_out" in cli("new", "bridge", "--scenario", "x.toml").err


def test_explain_shows_secret_facts_and_any_note(cli, install):
    def apply(self, state, seat, action, context):
        games.Bridge.apply(self, state, seat, action, context)
        for kind in "chance", "odds", "reason", "working", "factor":
            context.note(kind, of_rain=3)

    install(games.Bridge, apply=apply)
    cli("simulate", "odd", "--out", "match.jsonl")
    out = cli("explain", "match.jsonl", 5).out
    assert "Not told to watchers\n  To North: Bid: number" in out
    assert out.count(": of rain 3.") == 5
    assert cli("audit", "match.jsonl").status == 0
