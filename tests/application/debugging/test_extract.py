"""An event of a log, written as a scenario, plays as it did in its match."""

import tomllib

import pytest

import tactics
from tactics.application.content.tables import ledger, released
from tactics.application.debugging.extract import extract
from tactics.application.debugging.log_position import position_before
from tactics.application.debugging.scenario_toml import scenario_text
from tactics.projections.json_patch import patched
from tests.application.debugging.stage import (
    DUEL,
    bot_log,
    edited_data,
    first_with,
    golden,
    play_scenario,
    saved,
    scenario_in,
)
from tests.application.logs.handling import edited
from tests.helpers import rechained

IN_A_FIGHT = {
    *("activate", "attack", "cast", "step", "stop", "undo", "move", "end_turn"),
    *("use_skill", "use_ability", "defend", "potion", "wait", "decide", "drop"),
}


def sampled(lines):
    """Each action that is the first of its kind, or gives the first fact of some kind."""
    seen = set()
    for line in lines:
        if line["type"] == "acted":
            kinds = {line["action"]["do"], *(("fact", fact["fact"]) for fact in line["facts"])}
            if not kinds <= seen:
                seen |= kinds
                yield line


def played_from_toml(lines, n):
    made = extract(position_before(lines, n))
    assert not made.fails, made.about
    scenario = tomllib.loads(scenario_text(made.scenario, made.about))
    *_, last, _ = tactics.new(scenario["game"], scenario=scenario).log()
    return scenario, last


def levelling_up():
    units = {"W": {"hero": "Warrior", "level": 6, "xp": 3000, "atk": 999}, "g": {"monster": "Goblin"}}
    fight = {"game": "climb", "map": "W g", "level_cap": 30, "units": units}
    return tactics.new("climb", seed=1, scenario=fight, bots={"player": "greedy"}).log()


def but_the_end(facts):
    """A fight on its own ends its match, where a climb goes on."""
    return [fact for fact in facts if fact["fact"] != "ended"]


@pytest.mark.parametrize(
    ("log", "kinds"),
    [
        (lambda: bot_log("sigil", "random"), "pick activate move undo cast attack step stop end_turn"),
        (lambda: bot_log("versus"), "choose_team bring move use_skill use_ability defend potion end_turn"),
        (lambda: bot_log("versus", "random", 2, clock=35), "equip unequip drop switch_set undo"),
        (lambda: golden("climb.jsonl.gz"), "choose_team start travel continue equip buy sell end_turn"),
        (levelling_up, "decide"),
        (lambda: bot_log("climb", "random", floors=1, tries=2), "place bring switch_set wait"),
    ],
    ids=["sigil", "versus", "versus at random", "climb", "levelling up", "climb at random"],
)
@pytest.mark.slow
def test_sampled_events_give_the_same_facts(log, kinds):
    lines, done = log(), set()
    for line in sampled(lines):
        scenario, again = played_from_toml(lines, line["n"])
        assert (again["action"], but_the_end(again["facts"])) == (line["action"], but_the_end(line["facts"]))
        # Loot may go by the order in which a run's team was chosen, which a fight on its own doesn't have.
        has_loot = any(fact["fact"] == "found" for fact in line["facts"])
        assert "map" in scenario or has_loot or line["action"]["do"] not in IN_A_FIGHT, line
        done.add(line["action"]["do"])
    assert done >= set(kinds.split())


def test_a_summon_keeps_the_id_by_which_the_other_side_knows_it_under_fog():
    lines = bot_log("versus")
    _, summon = first_with(lines, "summoned")
    line, _ = first_with(lines, "hit", unit=summon["unit"])
    scenario, again = played_from_toml(lines, line["n"])
    assert again["facts"] == line["facts"]
    assert any(str(summon["unit"]) in known for known in scenario["aliases"].values())
    assert summon["unit"] in [unit["id"] for unit in scenario["units"].values() if "owner" in unit]


def test_a_match_from_a_save():
    lines = golden("climb-from-a-save.jsonl.gz")
    line, _ = first_with(lines, "hit")
    assert played_from_toml(lines, line["n"])[1]["facts"] == line["facts"]


def test_a_log_of_an_older_release_is_played_with_the_data_of_its_day(monkeypatch):
    first = next(iter(ledger("climb").versions()))
    with monkeypatch.context() as patch:
        patch.setattr("tactics.application.referee.first_event.released", lambda game: first)
        lines = tactics.new("climb", seed=1, scenario=DUEL).log()
    scenario, again = played_from_toml(lines, 2)
    assert again["facts"] == lines[2]["facts"]
    assert patched(released("climb").raw, scenario["edits"]) == first.raw != released("climb").raw


def test_edited_data_goes_with_the_scenario_for_as_long_as_it_matters(cli):
    data = edited_data("mine", "crusader/rules.toml", "lowest_roll = 0.9", "lowest_roll = 1.9")
    log = saved(tactics.new("climb", scenario=DUEL, data=data).log())
    for fact, is_kept in (("hit damage=17", True), ("missed", False)):  # 8.5 x (1.9 + 0.1)
        assert cli("extract", log, 2, "--shrink", "--fact", fact, "--out", "bug.toml").status == 0
        assert ("edits" in scenario_in("bug.toml")) == is_kept
        play_scenario("bug.toml")


def test_the_file_has_the_action_its_rolls_and_what_it_gave(cli):
    lines = tactics.new("climb", scenario=DUEL).log()
    run = cli("extract", saved(lines), 2, "--out", "duel.toml", "--json")
    assert (run.json["units"], run.json["fails"]) == (2, False)
    scenario = scenario_in("duel.toml")
    assert (scenario["map"], scenario["rolls"]) == ("gfg\nghw\n", DUEL["rolls"])
    assert scenario["actions"] == [DUEL["actions"][0] | {"facts": lines[2]["facts"]}]
    assert tomllib.loads(cli("extract", "match.jsonl", 2, "--out", "-").out) == scenario


def test_a_line_that_differs_only_in_its_check_is_not_said_to_fail(cli):
    lines = rechained(edited(tactics.new("climb", scenario=DUEL).log(), (2, "check"), "0" * 16))
    run = cli("extract", saved(lines), "--out", "bug.toml")
    assert "The position after it differs" in run.out
    assert "passes today" in run.out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("match.jsonl", "Name the line"),
        ("match.jsonl 0", "only opens the match"),
        ("match.jsonl 1", "line 1 is of type joined"),
        ("match.jsonl 3", "last event of the log has n=2"),
        ("match.jsonl 99", "last event of the log has n=2"),
        ("match.jsonl 2 --shrink", "--fact used_skill"),
        ("match.jsonl 2 --fact hit", "Add --shrink"),
        ("match.jsonl 2 --shrink --fact healed", "It gives: used_skill, hit"),
        ("match.jsonl 2 --shrink --fact []", "--fact: expected"),
        ("match.jsonl 2 --full match.jsonl", "must be a seat log"),
        ("seat.jsonl 2", "with --full"),
        ("seat.jsonl", "with --full"),
        ("missing.jsonl", "Can't read the file"),
        ("missing.jsonl 2", "Can't read the file"),
    ],
)
def test_what_cannot_be_extracted_is_said(cli, tmp_path, arguments, words):
    match = tactics.new("climb", scenario=DUEL)
    saved(match.log())
    saved(match.log("player"), "seat.jsonl")
    run = cli("extract", *arguments.split(), "--out", "bug.toml")
    assert (run.status, words in run.err) == (2, True), run.err
    assert not (tmp_path / "bug.toml").exists()


def test_the_log_is_never_written_over(cli):
    log = saved(tactics.new("climb", scenario=DUEL).log())
    assert cli("extract", log, 2, "--out", log).status == 2
    assert tactics.replay(log).ok


@pytest.mark.parametrize("game", ["versus", "climb"])
@pytest.mark.parametrize("revision", [1, 2])
@pytest.mark.slow
def test_every_line_plays_under_the_rules_of_its_log(game, revision):
    lines = golden(f"{game}-revision-{revision}.jsonl.gz")
    for line in lines:
        if line["type"] == "acted":
            scenario, again = played_from_toml(lines, line["n"])
            assert but_the_end(again["facts"]) == but_the_end(line["facts"])
            assert scenario.get("revision") == (1 if revision == 1 else None)


def test_a_shrunk_line_of_older_rules_fails_under_todays(cli):
    lines = golden("versus-revision-1.jsonl.gz")
    line, _ = first_with(lines, "ended", winner="blue")
    run = cli("extract", saved(lines), line["n"], "--shrink", "--fact", "ended", "--out", "wipe.toml")
    assert "older rules" in run.out
    assert play_scenario("wipe.toml").result["winner"] == "blue"
    with pytest.raises(tactics.ScenarioFailed, match="mutual_wipe"):
        tactics.new("versus", scenario=scenario_in("wipe.toml") | {"revision": None})


def test_what_a_hero_owes_goes_with_the_scenario():
    lines = golden("versus-revision-2.jsonl.gz")
    line, _ = first_with(lines, "equipped")
    scenario, _ = played_from_toml(lines, line["n"])
    assert tactics.new("versus", scenario=scenario).view()["position"]["battle"]["units"]["1"]["hp"] == 30
