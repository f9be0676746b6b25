"""From a log, a report or an incident to a small test that fails until its fault is mended."""

import json
from pathlib import Path

import pytest

import tactics
from tactics.domain.battle.interface import actions
from tests.application.debugging.stage import (
    DUEL,
    bot_log,
    crash,
    first_with,
    one_more,
    plant_in_battle,
    plant_in_sigil,
    play_scenario,
    saved,
    scenario_in,
)
from tests.helpers import next_step, refused


def shrunk(cli, *arguments):
    run = cli("extract", *arguments, "--shrink", "--out", "bug.toml", "--json")
    assert run.status == 0, run.err
    assert run.json["fails"]
    return scenario_in("bug.toml")


@pytest.mark.parametrize(
    ("fault", "failure"), [(crash, tactics.Incident), (one_more, tactics.ScenarioFailed)]
)
@pytest.mark.slow
def test_sixteen_units_shrink_to_the_three_that_matter(cli, fault, failure):
    lines = bot_log("versus")
    line, hit = first_with(lines, "hit")
    cli("extract", saved(lines), line["n"], "--out", "whole.toml")
    heroes = [unit["id"] for unit in scenario_in("whole.toml")["units"].values() if "owner" not in unit]
    assert len(heroes) == 16
    bystander = max(set(heroes) - {hit["by"], hit["unit"]})

    with pytest.MonkeyPatch.context() as patch:
        plant_in_battle(patch, fault, lambda hit: any(unit.id == bystander for unit in hit.battle.units))
        scenario = shrunk(cli, "match.jsonl")
        with pytest.raises(failure):
            play_scenario("bug.toml")
    play_scenario("bug.toml")

    units = {unit["id"]: unit for unit in scenario["units"].values()}
    assert units.keys() == {hit["by"], hit["unit"], bystander}
    assert not units[bystander].keys() & {"gear", "statuses", "ascension"}
    assert fault is one_more or not any("gear" in unit or "statuses" in unit for unit in units.values())


@pytest.mark.parametrize(
    ("fault", "failure"), [(crash, tactics.Incident), (one_more, tactics.ScenarioFailed)]
)
def test_a_sigil_position_shrinks_to_an_attacker_and_its_target(cli, fault, failure):
    lines = bot_log("sigil")
    _, attack = first_with(lines, "attacked")
    with pytest.MonkeyPatch.context() as patch:
        plant_in_sigil(patch, fault)
        scenario = shrunk(cli, saved(lines))
        with pytest.raises(failure):
            play_scenario("bug.toml")
    play_scenario("bug.toml")
    assert scenario["units"].keys() == {attack["unit"], attack["target"]}
    assert not scenario.keys() & {"hands", "decks"}


@pytest.mark.slow
def test_a_named_fact_is_kept_and_the_test_passes(cli):
    lines = bot_log("versus")
    line, hit = first_with(lines, "hit")
    fact = f"hit unit={hit['unit']}"
    run = cli("extract", saved(lines), line["n"], "--shrink", "--fact", fact, "--out", "hit.toml", "--json")
    assert (run.json["units"], run.json["fails"]) == (2, False)
    assert set(scenario_in("hit.toml")["map"]) == {".", "\n"}
    assert first_with(play_scenario("hit.toml").log(), "hit", unit=hit["unit"], by=hit["by"])


def test_an_action_that_the_rules_now_refuse_keeps_all_that_it_needs(cli):
    lines = bot_log("versus")
    line, hit = first_with(lines, "hit")
    real = actions.UseSkill.plan

    def plan(action, *rest):
        if action.skill == line["action"]["skill"] and action.unit == hit["by"]:
            raise tactics.Refusal("bad_target", "A planted fault.")
        return real(action, *rest)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(actions.UseSkill, "plan", plan)
        scenario = shrunk(cli, saved(lines))
        with pytest.raises(tactics.ScenarioFailed, match="A planted fault"):
            play_scenario("bug.toml")
    assert first_with(play_scenario("bug.toml").log(), "used_skill", unit=hit["by"])
    assert len(scenario["units"]) < 8


def test_a_report_of_a_refusal_becomes_a_test_that_the_action_is_accepted(cli, referee, tmp_path):
    match = referee.new("climb", scenario=DUEL | {"actions": []})
    wanted = DUEL["actions"][0]["action"]

    def plan(*_):
        raise tactics.Refusal("bad_target", "A planted fault.")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(actions.UseSkill, "plan", plan)
        with refused("bad_target"):
            match.act("player", wanted)
        match.act("player", {"do": "wait", "unit": 1})
        cli("report", match.id, "--as", "player", "--db", tmp_path / "matches.db", "--out", "report.gz")
        assert shrunk(cli, "report.gz")["actions"] == [{"seat": "player", "action": wanted}]
        with pytest.raises(tactics.ScenarioFailed, match="A planted fault"):
            play_scenario("bug.toml")
    assert first_with(play_scenario("bug.toml").log(), "hit", damage=9)
    assert "accept the report's last refused action" in cli("extract", "report.gz", "--out", "-").err


def incident_of(play):
    with pytest.raises(tactics.Incident) as caught:
        play()
    return caught.value.path


def test_an_incident_file_becomes_a_test(cli):
    with pytest.MonkeyPatch.context() as patch:
        plant_in_battle(patch, crash)
        file = incident_of(lambda: tactics.new("climb", scenario=DUEL))
        assert shrunk(cli, file)["actions"] == DUEL["actions"]
        pasted = f"```json\n{json.dumps(json.loads(file.read_text()), indent=2, sort_keys=True)}\n```\n"
        Path("pasted.txt").write_text(pasted, "utf-16", newline="\r\n")
        assert shrunk(cli, "pasted.txt")["actions"] == DUEL["actions"]
        assert "ZeroDivisionError in crash" in Path("bug.toml").read_text()
        incident_of(lambda: play_scenario("bug.toml"))
    assert first_with(play_scenario("bug.toml").log(), "hit")
    assert "doesn't fail on that incident" in cli("extract", file, "--out", "-").err


def test_an_incident_in_a_bots_reply_becomes_a_test_of_the_bots_action(cli):
    match = tactics.new("sigil", seed=3, bots={"b": "greedy"})

    def play_on():
        while not match.over:
            match.act(*next_step(match))

    with pytest.MonkeyPatch.context() as patch:
        plant_in_sigil(patch, crash, lambda attacker: attacker.side == "b")
        file = incident_of(play_on)
        assert json.loads(file.read_text())["seat"] == "a"
        scenario = shrunk(cli, file)
        incident_of(lambda: play_scenario("bug.toml"))
    assert ([move["seat"] for move in scenario["actions"]], len(scenario["units"])) == (["b"], 2)
    assert first_with(play_scenario("bug.toml").log(), "attacked")


def test_a_crash_in_the_draft_leaves_rolls_enough_for_the_mended_rules(cli):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("tactics.domain.sigil.actions.deploy", crash)
        file = incident_of(lambda: tactics.new("sigil", bots={"a": "random", "b": "random"}))
        assert len(shrunk(cli, file)["actions"]) == 10
        incident_of(lambda: play_scenario("bug.toml"))
    assert play_scenario("bug.toml").view()["position"]["round"] == 1


@pytest.mark.parametrize(
    ("change", "arguments", "words"),
    [
        (lambda text: text[:300], [], "not valid JSON"),
        (lambda text: json.dumps(json.loads(text) | {"log": 3}), [], "should hold a log"),
        (lambda text: text.replace('"atk":24', '"atk":25'), [], "tampered"),
        (lambda text: text, [2], "takes no N"),
    ],
)
def test_a_bad_incident_file_is_said_to_be(cli, monkeypatch, change, arguments, words):
    plant_in_battle(monkeypatch, crash)
    file = incident_of(lambda: tactics.new("climb", scenario=DUEL))
    file.write_text(change(file.read_text()))
    run = cli("extract", file, *arguments, "--out", "-")
    assert (bool(run.status), words in run.err) == (True, True), run.err
