"""`tactics balance`."""

import csv
import io
import re

import pytest

from tactics.application.balance.chart import chart
from tactics.application.balance.win_rates import paired_change, wilson_interval, win_rates
from tests.application.debugging.stage import bot_log, edited_data, first_with

QUICK = ("--jobs", 1, "--set", "round_limit=2")


def by_name(rows, kind):
    return {row["name"]: row for row in rows if row["kind"] == kind}


@pytest.mark.parametrize(
    ("wins", "matches", "low", "high"),
    [
        (50, 100, 0.4038, 0.5962),  # 0.5 +- 1.96 x sqrt(0.0025 + 0.000096) / 1.0384
        (0, 10, 0, 0.2775),  # 3.8415 / 13.8415
        (10, 10, 0.7225, 1),
        (8, 10, 0.4902, 0.9433),  # (9.9207 +- 1.96 x sqrt(1.6 + 0.9604)) / 13.8415
    ],
)
def test_a_rate_has_wilsons_interval(wins, matches, low, high):
    assert wilson_interval(wins, matches) == {"rate": wins / matches, "low": low, "high": high}


def test_a_change_has_the_interval_of_its_pairs_differences():
    """Three differences of 1 and seven of 0: a mean of 0.3, with an error of sqrt(2.1 / 9 / 10)."""
    pairs = [(0, 1)] * 3 + [(1, 1)] * 4 + [(0, 0)] * 3
    assert paired_change(pairs) == {"change": 0.3, "change_low": 0.0006, "change_high": 0.5994}


def test_a_row_with_no_part_in_some_matches_is_rated_on_the_rest():
    mage = ("hero", "Mage")
    (row,) = win_rates([[{mage: 0}, {mage: 1}], [{}, {mage: 0.5}], [{mage: 1}, {}], [{}, {mage: 1}]])
    assert (row["matches"], row["rate"], row["shipped_rate"], row["change"]) == (3, 0.8333, 0.5, 0.3333)
    assert paired_change([(1, 1)])["change"] is None


@pytest.mark.slow
def test_the_rates_are_those_of_the_logs_with_the_same_seeds(cli):
    rows = cli("balance", "sigil", "--matches", 3, "--seed", 5, "--jobs", 2, "--json").json["rows"]
    logs = [bot_log("sigil", seed=seed) for seed in (5, 6, 7)]
    winners = [lines[-1]["result"]["winner"] for lines in logs]
    openers = [first_with(lines, "round_began")[1]["side"] for lines in logs]
    assert by_name(rows, "seat")["a"]["rate"] == round(winners.count("a") / 3, 4)
    first_won = sum(map(str.__eq__, winners, openers))
    assert by_name(rows, "first move")["first"]["rate"] == round(first_won / 3, 4)


@pytest.mark.slow
def test_no_edit_gives_no_change_and_the_drafts_vary(cli):
    cli("data", "export", "same")
    rows = cli("balance", "sigil", "--matches", 8, "--data", "same", "--json", *QUICK).json["rows"]
    assert {(row["change"], row["change_low"], row["change_high"]) for row in rows} == {(0, 0, 0)}
    heroes = by_name(rows, "hero")
    assert len(heroes) == 11
    assert all(2 <= row["matches"] <= 8 for row in heroes.values())


@pytest.mark.slow
def test_a_huge_buff_shows(cli):
    buff = r"\1\nmax_hp = 99\natk = 50\nmove = 3"
    data = edited_data("buff", "sigil/heroes.toml", r"(\[Scout\])\nmax_hp.*\natk.*\nmove.*", buff)
    rows = cli("balance", "sigil", "--matches", 12, "--data", data, "--json", *QUICK).json["rows"]
    scout = by_name(rows, "hero")["Scout"]
    assert scout["rate"] > 0.7
    assert scout["change_low"] > 0


def test_versus_is_rated_by_class_and_ascension_without_what_both_sides_field(cli):
    rows = cli("balance", "versus", "--matches", 1, "--set", "clock=1", "--json").json["rows"]
    lines = bot_log("versus", clock=1)
    teams = {line["seat"]: line["action"]["team"] for line in lines if "team" in line.get("action", ())}
    winner = lines[-1]["result"]["winner"]
    for kind, key in ("class", "hero"), ("ascension", "ascension"):
        blue, red = ({member[key] for member in teams[seat]} for seat in ("blue", "red"))
        due = {name: (name in blue) == (winner == "blue") for name in blue ^ red}
        assert {name: row["rate"] for name, row in by_name(rows, kind).items()} == due


@pytest.mark.slow
def test_the_climbs_teams_vary_and_too_easy_a_goal_is_pointed_out(cli):
    run = cli("balance", "climb", "--matches", 4, "--set", "floors=1", "--jobs", 1, "--json")
    assert len(by_name(run.json["rows"], "class")) > 6
    assert "Every match was won" in run.err


def test_the_table_json_and_csv_agree(cli):
    command = ("balance", "sigil", "--matches", 2, *QUICK)
    rows = cli(*command, "--json").json["rows"]
    spreadsheet = list(csv.DictReader(io.StringIO(cli(*command, "--csv").out)))
    assert spreadsheet == [
        {key: str(value) for key, value in row.items()} | {"bot": "greedy"} for row in rows
    ]
    table = [" ".join(line.split()) for line in cli(*command).out.splitlines()]
    for row in rows:
        assert "{kind} {name} {matches} {rate:.1%} {low:.1%} to {high:.1%}".format(**row) in table


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("sigel", "Did you mean sigil?"),
        ("sigil --bot clever", "clever"),
        ("sigil --json --csv", "Choose one"),
        ("sigil --set rounds=1", "rounds"),
        ("sigil --data nowhere", "holds no data files"),
    ],
)
def test_a_bad_request_is_said_to_be(cli, arguments, words):
    run = cli("balance", *arguments.split(), "--jobs", 1)
    assert (run.status, words in run.err, run.out) == (2, True, "")


def test_every_output_says_which_bots_played(cli, tmp_path, monkeypatch):
    (tmp_path / "quitter.py").write_text("def quits(view, actions): return actions[-1]")
    monkeypatch.syspath_prepend(tmp_path)
    command = ("balance", "sigil", "--matches", 2, "--bot", "a=quitter:quits", "--bot", "search", *QUICK)
    found, named = cli(*command, "--json", "--html", "rates.html").json, "a=quitter:quits, b=search"
    assert (found["bot"], by_name(found["rows"], "seat")["b"]["rate"]) == (named, 1)
    assert {row["bot"] for row in csv.DictReader(io.StringIO(cli(*command, "--csv").out))} == {named}
    assert f"By {named} bots." in cli(*command).out
    assert f"By {named} bots." in (tmp_path / "rates.html").read_text("utf-8")


def test_the_chart_draws_both_intervals_and_escapes_names():
    name = "<script>&"
    played = [[{(name, name): before}, {(name, name): 1, ("hero", "New"): 0}] for before in (0, 1) * 5]
    page = chart(name, name, win_rates(played), 0.5)
    assert "<script" not in page
    assert page.count("&lt;script&gt;&amp;") == 5
    # The Wilson intervals of 5, 10 and 0 wins in 10.
    bars = re.findall(r'<g class="(\w+)"><line x1="(.*?)" x2="(.*?)"', page)
    assert bars == [("was", "23.7%", "76.3%"), ("now", "72.2%", "100.0%"), ("now", "0.0%", "27.8%")]
    assert "<b>+50.0%</b>" in page
