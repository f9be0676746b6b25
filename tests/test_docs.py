"""The examples in the README and the docs run as they stand, and their links lead somewhere."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import tactics
from tests import ROOT
from tests.server.stage import Server
from tests.test_tutorial import TUTORIAL

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def examples(language):
    return [
        pytest.param(code, id=f"{page.stem}-{number}")
        for page in PAGES
        if page != TUTORIAL  # its blocks build on each other, so it has a test of its own
        for number, code in enumerate(re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.S))
        if not re.search(r"^make ", code, re.M)  # CI itself runs make
    ]


@pytest.fixture(autouse=True)
def _in_a_checkout(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "logs", tmp_path / "logs")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


def shell(code):
    run = subprocess.run(["sh", "-ec", code], capture_output=True, encoding="utf-8", check=False)
    assert run.returncode == 0, run.stderr
    return run.stdout


def python(code, *arguments):
    command, env = [sys.executable, "-c", code, *arguments], os.environ | {"no_proxy": "127.0.0.1"}
    run = subprocess.run(command, capture_output=True, encoding="utf-8", env=env, check=False)
    assert run.returncode == 0, run.stderr


def takes_a_server(example):
    return "sys.argv[1]" in example.values[0]


@pytest.mark.slow
@pytest.mark.parametrize("code", [each for each in examples("python") if not takes_a_server(each)])
def test_python_example(code):
    python(code)


@pytest.mark.slow
@pytest.mark.parametrize("code", [each for each in examples("python") if takes_a_server(each)])
def test_online_example(code, home, cli):
    with closing(Server(home, home / "matches.db")) as server:
        python(code, server.start().url)
        earlier = set(Path().glob("receipt-*.jsonl"))
        python(code, server.url)  # a reader runs it more than once
    if "tactics.connect(" in code:
        [receipt] = set(Path().glob("receipt-*.jsonl")) - earlier
        ruling = cli("audit", "match.jsonl", receipt, "--json").json
        assert (ruling["verdict"], bool(ruling["log"]["result"])) == ("upheld", True)
        holding = {each["id"] for each in ruling["findings"] if each["finding"] == "holds"}
        assert {"dice", "receipts", "proofs"} <= holding


@pytest.mark.slow
@pytest.mark.parametrize("code", examples("sh"))
def test_shell_example(code):
    assert shell(code)


@pytest.mark.slow
@pytest.mark.parametrize("session", examples("console"))
def test_console_example(session):
    for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", session, re.M):
        assert [line.rstrip() for line in shell(f"{command} || true").splitlines()] == shown.splitlines()


@pytest.mark.parametrize("scenario", examples("toml"))
def test_scenario_example(scenario):
    Path("example.toml").write_text(scenario)
    game = re.search(r'^game = "(\w+)"', scenario, re.M)[1]
    accepted = scenario.count("[[actions]]") - scenario.count("refused =")
    match = tactics.new(game, scenario="example.toml")
    assert sum(line["type"] == "acted" for line in match.log()) == accepted


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links(page):
    for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]


def test_the_readme_lists_every_page():
    listed = {ROOT / file for file in re.findall(r"\]\((docs/[^)#]*\.md)", PAGES[0].read_text("utf-8"))}
    assert listed == set(PAGES[1:])
