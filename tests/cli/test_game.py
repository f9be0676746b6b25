"""`tactics game new`, `list` and `check`, and `tactics.testing`."""

import subprocess
import sys

import pytest

import tactics
from tactics.application.conformance import determinism
from tactics.testing import conformance_tests

PLANTED = "tests.application.conformance.planted"


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("name", "module"),
    [
        ("my-game", "my_game"),
        ("My_Game", "my_game"),
        ("odd--one_", "odd_one"),
        *((name, name) for name in ("state", "game", "bid", "none", "result")),
    ],
)
def test_a_new_game_is_played_under_the_name_that_was_typed(cli, plugins, tmp_path, name, module):
    run = cli("game", "new", name, "--json")
    assert (run.status, run.json["game"]) == (0, name)
    written = {path.name for path in (tmp_path / name).iterdir()}
    assert written == {f"{module}.py", f"test_{module}.py", "pyproject.toml", "README.md"}

    plugins.project(tmp_path / name)
    match = tactics.new(name, seed=1, options={"players": 3}, bots=dict.fromkeys("abc", "random"))
    assert (match.game, match.result["reason"]) == (name, "points")


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("Sigil", "The game sigil is installed"),
        ("class", "keyword"),
        ("Import", "keyword"),
        *((name, "has a module") for name in ("random", "Random", "tactics", "test", "winreg", "pydantic")),
        *((name, "can't be a game's name") for name in ("", "2048", "my game", "a/b", "..", "é", "a" * 41)),
    ],
)
def test_a_name_that_would_not_work_is_refused(cli, tmp_path, name, why):
    run = cli("game", "new", name)
    assert run.status == 2
    assert why in run.err
    assert not list(tmp_path.iterdir())


def test_a_new_game_would_not_replace_an_installed_package(cli, plugins):
    plugins.register("tactics-duel", {"other": "duel_rules:Duel"})
    assert "tactics-duel, which is installed" in cli("game", "new", "duel").err


def test_a_new_game_writes_over_nothing(cli, tmp_path):
    (tmp_path / "full").mkdir()
    (tmp_path / "full" / "README.md").write_text("Mine")
    (tmp_path / "plain").write_text("Mine")
    before = files_in(tmp_path)
    for name in ("full", "plain"):
        run = cli("game", "new", name)
        assert (run.status, "exists already" in run.err) == (2, True)
    assert files_in(tmp_path) == before


@pytest.mark.slow
def test_a_new_game_passes_the_linters_and_its_own_tests(cli, plugins, tmp_path):
    assert "pip install -e ./my-game" in cli("game", "new", "my-game").out
    plugins.project(tmp_path / "my-game")
    for tool in (
        "ruff check --extend-select I,E,B,UP",
        "ruff format --check",
        "mypy --strict .",
        "pytest -q",
    ):
        command = [sys.executable, "-m", *tool.split()]
        done = subprocess.run(command, cwd=tmp_path / "my-game", capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
    assert "11 passed in" in done.stdout  # ten checks, none skipped, and its own test


def test_the_list_shows_each_game_and_what_is_wrong_with_a_broken_one(cli, plugins):
    plugins.example("liars-dice")
    plugins.source("typo", "import no_such_module", "Typo", version="0.3")
    plugins.example("nim")
    odd = "from nim import Nim\nclass Odd(Nim):\n    seats = property(lambda _: 1 / 0)"
    plugins.source("seatless", odd, "Odd")

    run = cli("game", "list", "--json")
    listed = {each.pop("game"): each for each in run.json}
    assert run.status == 0
    assert listed["liars_dice"] == {
        "package": "tactics-liars-dice",
        "version": "1.0.0",
        "seats": ["a", "b"],
        "players": [2, 6],
        "fault": None,
    }
    assert (listed["climb"]["package"], listed["climb"]["players"]) == ("tactics", [1, 1])
    assert (listed["typo"]["version"], "no_such_module" in listed["typo"]["fault"]) == ("0.3", True)
    assert "ZeroDivisionError" in listed["seatless"]["fault"]

    run = cli("game", "list")
    assert run.status == 0
    assert "liars_dice tactics-liars-dice 1.0.0 2-6 a, b" in " ".join(run.out.split())
    assert "The game typo, of the package typo-game 0.3, is broken" in run.out


@pytest.fixture
def one_process(monkeypatch):
    monkeypatch.setattr(determinism, "PROCESSES", 1)


@pytest.mark.slow
@pytest.mark.usefixtures("one_process")
def test_a_check_that_fails_says_what_to_mend_and_how_to_get_there(cli, plugins):
    plugins.register("planted", {"planted": f"{PLANTED}:ForfeitLeavesSeat"})
    arguments = ("game", "check", "Planted", "--seed", 7, "--matches", 1, "--set", "players=3")

    run = cli(*arguments)
    assert run.status == 1
    assert "Have `on_forfeit` take the seat out" in run.out
    assert "tactics.new('planted', seed=7, options={'players': 3})" in run.out

    run = cli(*arguments, "--json")
    [failure] = [each for each in run.json["checks"] if each["status"] == "failed"]
    assert (run.status, run.json["passed"], failure["check"], failure["seed"]) == (1, False, "forfeits", 7)
    assert [each["action"] for each in failure["actions"]] == [{"do": "concede"}]


@pytest.mark.slow
@pytest.mark.usefixtures("one_process")
def test_a_game_without_resample_passes_with_its_secrets_skipped(cli, plugins):
    plugins.register("votes", {"votes": "tests.games.api.votes:Votes"})
    run = cli("game", "check", "votes", "--matches", 1)
    assert run.status == 0
    assert "skipped secrets The game has no `resample`" in " ".join(run.out.split())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["liars_dic"], "Did you mean liars_dice?"),
        (["liars_dice", "--set", "players=7"], "players: expected at most 6"),
        (["liars_dice", "--set", "sides=8"], "sides"),
        (["typo"], "no_such_module"),
    ],
)
def test_a_game_that_can_not_be_tried_is_bad_input(cli, plugins, arguments, why):
    plugins.example("liars-dice")
    plugins.source("typo", "import no_such_module", "Typo")
    run = cli("game", "check", *arguments)
    assert (run.status, run.out) == (2, "")
    assert why in run.err


@pytest.mark.slow
@pytest.mark.usefixtures("one_process")
def test_the_checks_pass_fail_and_skip_as_pytest_tests(plugins):
    plugins.register("planted", {"planted": f"{PLANTED}:CheckRolls"})
    test = conformance_tests("planted", matches=1)
    test("views")
    with pytest.raises(pytest.fail.Exception, match="rolled dice"):
        test("purity")
    with pytest.raises(pytest.skip.Exception, match="resample"):
        test("secrets")
    with pytest.raises(pytest.fail.Exception, match="There is no game"):
        conformance_tests("not_installed")("views")


@pytest.mark.slow
def test_the_command_needs_neither_pytest_nor_hypothesis(plugins):
    plugins.example("nim")
    for name in ("pytest", "hypothesis"):
        (plugins.site / f"{name}.py").write_text("raise ImportError")
    code = "import tactics.game, tactics.testing, tactics.cli.main as cli; "
    code += f"import {determinism.__name__} as determinism; determinism.PROCESSES = 1; cli.main()"
    done = subprocess.run([sys.executable, "-c", code, "game", "check", "nim", "--matches", "1"], check=False)
    assert done.returncode == 0
