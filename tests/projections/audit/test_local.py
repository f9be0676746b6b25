"""Logs that no server made: their standing, sight and luck."""

from itertools import product
from math import prod
from pathlib import Path

import pytest

import tactics
from tactics.games.versus.game import Versus
from tactics.projections.audit.visibility_and_luck import chance_of_luck
from tests import ROOT
from tests.projections.audit.cases import Ruling, read
from tests.projections.audit.cases import refolded as unsigned

LOW, MIDDLE, HIGH = 0, 2**31, 2**32 - 1


@pytest.fixture
def rule(cli):
    def run(match, *more):
        match.export("log")
        return Ruling(cli("audit", "log", *more, "--json"))

    return run


def bog_at(x, **wishes):
    """The Warrior is one step beyond the Witch's sight."""
    units = {
        "W": {"hero": "Witch", "level": 30, "skills": ["Bog of Despair"]},
        "R": {"hero": "Warrior", "side": "red"},
    }
    scenario = {"game": "versus", "map": "W . . . . . . R .", "units": units}
    match = tactics.new("versus", scenario=scenario, **wishes)
    match.act("blue", {"do": "use_skill", "unit": 1, "skill": "Bog of Despair", "picks": [[x, 0]]})
    return match


def test_a_simulated_match_is_cleared_of_nothing_that_needs_a_server(cli, audit, honest):
    cli("simulate", "sigil", "--seed", 7, "--set", "round_limit=1", "--out", "log")
    ruling = Ruling(cli("audit", "log", "--json"))
    assert (ruling.verdict, ruling.failing) == ("upheld", set())
    for question in "names", "dice", "receipts", "proofs", "operator":
        assert ruling[question] == "cannot tell"
    assert "seed" in ruling.says("dice")
    ruling = audit(type(honest)(unsigned(read(Path("log"))), {}, honest.key))
    assert (ruling.verdict, ruling["authentic"], ruling["rules"]) == ("unproven", "cannot tell", "holds")


def test_at_gives_the_view_that_the_seat_had_then(rule):
    match = tactics.new("sigil", seed=7, bots={"b": "greedy"})
    while not match.view("a")["position"]["a"]["hand"]:
        match.act("a", match.actions("a")[0])
    n, then = match.events - 1, match.view("a")
    match.act("a", {"do": "concede"})
    ruling = rule(match, "--at", n, "--as", "a")
    assert {seat: each["view"] for seat, each in ruling.figures("sight").items()} == {"a": then}
    assert f"own hand ({', '.join(then['position']['a']['hand'])}), but not" in ruling.says("sight")


@pytest.mark.parametrize("game", ["sigil", "versus", "climb"])
def test_at_works_before_anybody_has_joined(rule, game):
    match = tactics.new(game, seed=1)
    assert rule(match, "--at", 0).places("sight") == [0] * len(match.seats)


def test_an_aim_that_reaches_a_hidden_enemy_is_listed(rule):
    ruling = rule(bog_at(6), "--at", 2)
    assert (ruling["sight"], ruling.places("sight")) == ("cannot tell", [2, 2, 3])
    assert "could see no enemy, with 1 more in the fog" in ruling.says("sight")
    assert "aimed at (6,0), and caught the Warrior at (7,0), which it could not see" in ruling.says("sight")
    assert rule(bog_at(5)).places("sight") == []


def test_edited_data_is_listed_and_may_allow_an_aim_into_the_fog(cli, rule):
    cli("data", "export", "mine")
    file = Path("mine/crusader/versus.toml")
    file.write_text(file.read_text().replace("sight = 6", "sight = 3"))
    ruling = rule(bog_at(4, data="mine"))
    assert (ruling.verdict, ruling.failing) == ("upheld", {"data"})
    assert "/versus/sight is 3." in ruling.says("data")
    assert "aimed at (4,0) in the fog, and caught no hidden enemy" in ruling.says("sight")


def test_luck_counts_each_sides_rolls_against_the_forecast(rule):
    units = {"W": {"hero": "Warrior", "atk": 24}, "g": {"monster": "Goblin", "hp": 99, "max_hp": 99}}
    scenario = {"game": "climb", "map": "W g:f", "units": units, "rolls": [LOW, MIDDLE, HIGH, HIGH]}
    match = tactics.new("climb", scenario=scenario)
    aim = {"unit": 1, "skill": "Slash", "picks": [2]}
    odds = float(match.ask("player", {"ask": "forecast"} | aim)["hits"][0]["hit_chance"]) / 100
    assert 0.5 < odds < 1
    match.act("player", {"do": "use_skill"} | aim)
    ruling = rule(match)
    heroes, monsters = sorted(
        (each["hit"] for each in ruling.figures("luck").values()), key=lambda h: -h["got"]
    )
    assert heroes == {"rolls": 1, "got": 1, "expected": pytest.approx(odds), "chance": pytest.approx(1)}
    assert (monsters["rolls"], monsters["got"]) == (1, 0)
    assert monsters["chance"] == pytest.approx(1 - monsters["expected"])  # only a miss is that far out
    assert (ruling["luck"], ruling["dice"]) == ("cannot tell", "cannot tell")


@pytest.mark.parametrize(
    ("odds", "got", "chance"),
    [
        ([0.5] * 10, 10, 2 / 1024),
        ([0.5] * 10, 8, 2 * (45 + 10 + 1) / 1024),
        ([0.5] * 10, 5, 1),
        ([0.1] * 3, 2, 3 * 0.01 * 0.9 + 0.001),
        ([0.9, 0.8], 0, 0.1 * 0.2),
        ([1, 1, 0], 2, 1),
    ],
)
def test_the_chance_of_luck(odds, got, chance):
    assert chance_of_luck(odds, got) == pytest.approx(chance)


def test_the_chance_of_luck_is_that_of_every_outcome_as_far_out():
    odds = [0.95, 0.7, 0.25, 0.25, 0.1, 0.6]  # 2.85 expected, so 5 is 2.15 away, and 1 is nearer
    outcomes = [each for each in product((0, 1), repeat=6) if sum(each) in (0, 5, 6)]
    due = sum(prod(p if came else 1 - p for p, came in zip(odds, each, strict=True)) for each in outcomes)
    assert chance_of_luck(odds, 5) == pytest.approx(due)


def test_it_says_what_was_mended_since_an_old_log(cli):
    log = ROOT / "logs" / "versus-hosted.jsonl.gz"
    said = Ruling(cli("audit", log, "--json")).says("rules")
    assert Versus.mends
    assert all(mend.sentence in said for mend in Versus.mends)
