"""A hostile log gets its verdict from a process that has 512 MB and a bounded share of the CPU."""

import json
import subprocess
import sys

import pytest

import tactics
from tests.application.logs.handling import jsonl
from tests.fuzz.hostile import CASES, END_TURN, STRIKE, UNDYING, fight, put, strike

pytestmark = pytest.mark.slow

pytest.importorskip("resource")

CAPPED = """
import resource, runpy
resource.setrlimit(resource.RLIMIT_AS, (512 * 10**6,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (120,) * 2)
runpy.run_module("tactics", run_name="__main__")
"""


def capped(*words, **streams):
    command = [sys.executable, "-c", CAPPED, *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, check=False, **streams)


def test_each_gets_its_verdict(tmp_path):
    for name, (build, _, _) in CASES.items():
        content = build()
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else jsonl(content))
    run = capped("replay", "--json", "--jobs", 1, *CASES, cwd=tmp_path)
    assert not run.stderr
    reports = [json.loads(line) for line in run.stdout.splitlines()]
    for report, (_, verdict, words) in zip(reports, CASES.values(), strict=True):
        assert (report["verdict"], words in report["reason"]) == (verdict, True), report
        assert "a failure" not in report["reason"]


def test_an_incident_file_of_nonsense(tmp_path):
    (tmp_path / "incident.json").write_bytes(b'{"log":[' + b"[]," * 5 * 10**6 + b"[]]}")
    run = capped("extract", tmp_path / "incident.json", "--out", "-")
    assert run.returncode == 2
    assert "past the limit" in run.stderr


def test_an_action_that_runs_past_a_limit_leaves_the_match_as_it_was(home):
    edits = [*strike(), put("/rules/experience/per_level", 1)]
    match = tactics.new("climb", scenario=fight(hero={"xp": 10**9}, level_cap=10**5, edits=edits))
    before = match.view()
    with pytest.raises(tactics.BadInput, match="10,000 facts"):
        match.act("player", STRIKE)
    assert match.view() == before
    assert match.act("player", END_TURN)["facts"]
    assert not (home / "incidents").exists()


def test_aims_that_can_never_be_finished_are_not_searched_for_ever():
    picks = [*[{"pick": "tile"}] * 3, {"pick": "ally"}]
    match = tactics.new("climb", scenario=fight(size=30, hero=UNDYING, edits=strike(picks=picks)))
    with pytest.raises(tactics.BadInput, match="tiles weighed"):
        match.actions("player")
