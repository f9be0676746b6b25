"""What a stranger typed stays text in the terminal, in CSV and in a scenario."""

import csv
import io
import sys

import pytest

import tactics
from tests.application.debugging.stage import DUEL, HOSTILE, lines_of, saved, scenario_in
from tests.application.logs.handling import edited
from tests.helpers import rechained

AS_SHOWN = [*HOSTILE[:3], r"\x1b[31mred\x1b]0;title\x07"]


@pytest.fixture(params=["a pipe", "a terminal"])
def cli(cli, request, monkeypatch):
    def run(*arguments):
        monkeypatch.setattr(sys.stdout, "isatty", lambda: request.param == "a terminal", raising=False)
        return cli(*arguments)

    monkeypatch.setenv("COLUMNS", "300")
    return run


@pytest.mark.slow
def test_names_in_the_list_of_matches(cli):
    for name in HOSTILE:
        assert cli("new", "climb", "--name", f"player={name}").status == 0
    table = cli("matches").out
    assert all(name in table for name in AS_SHOWN)
    rows = csv.DictReader(io.StringIO(cli("matches", "--csv").out))
    assert [row["Players"] for row in rows] == [*AS_SHOWN[:2], "'=1+1", AS_SHOWN[3]]
    assert [match["players"]["player"] for match in cli("matches", "--json").json] == HOSTILE


def test_a_reports_cover(cli):
    cli("report", cli("new", "climb", "--json").json["match"], "--as", "player", "--out", "report.jsonl")
    cover, *log = lines_of("report.jsonl")
    attempts = [{"at": text, "action": text, "answer": text} for text in HOSTILE]
    shown = cli("show", saved([cover | {"release": " ".join(HOSTILE), "attempts": attempts}, *log])).out
    assert [shown.count(text) for text in AS_SHOWN] == [4] * 4


def test_a_forged_fact_in_an_explanation_and_a_scenario(cli):
    text = " ".join(HOSTILE) + '\n[units.x]\n"""'
    log = saved(rechained(edited(tactics.new("climb", scenario=DUEL).log(), (2, "facts", 1, "how"), text)))
    for run in cli("explain", log, 2), cli("extract", log, "--out", "bug.toml"):
        assert (HOSTILE[0] in run.out, "\x1b[31mred" in run.out, "\x07" in run.out) == (True, False, False)
    scenario = scenario_in("bug.toml")
    assert (scenario["actions"][0]["facts"][1]["how"], len(scenario["units"])) == (text, 2)
