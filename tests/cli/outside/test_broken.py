"""A broken plug-in gets an error that names it, and stops nothing else."""

import json
import textwrap

import pytest

from tactics.application.content import registry
from tactics.game import Narrator

HEAD = """
import sys
from pathlib import Path
from typing import Literal
from pydantic import Field
from tactics.game import Model
from tests.cli.outside.games import Duel, DuelOptions
HERE = Path(__file__).parent
class Tables(Model):
    rules: dict[str, int]
"""
FAULTS = {
    "imports": ("import absent_module", "No module named 'absent_module'"),
    "syntax": ("def (", "SyntaxError"),
    "exits": ("sys.exit(3)", "SystemExit: 3"),
    "stranger": ("G = dict", "not a subclass of tactics.game.Game"),
    "lacks": ("from tactics.game import Game\nclass G(Game): pass", "lacks action_models, apply"),
    "untagged": ("class G(Duel): action_models = (Tables,)", "Tables needs a field like `do"),
    "undefined": (
        "class A(Model):\n do: Literal['a']\n at: 'Tile'\nclass G(Duel): action_models = (A,)",
        "'Tile' is not defined",
    ),
    "seats": ("class G(Duel): seats = ('a', 'A')", "must differ by more than letter case"),
    "defaults": (
        "class O(DuelOptions):\n size: int = Field(9, le=6)\nclass G(Duel): options_model = O",
        "size: expected at most 6",
    ),
    "narrator": ("class G(Duel): narrator = {}", "not a tactics.game.Narrator"),
    "nodata": ("class G(Duel): data_folder, tables_model = HERE / 'absent', Tables", "is missing"),
    "nofile": ("class G(Duel): data_folder, tables_model = HERE / 'empty', Tables", "rules.toml"),
    "nottoml": ("class G(Duel): data_folder, tables_model = HERE / 'garbled', Tables", "not valid TOML"),
    "badvalue": ("class G(Duel): data_folder, tables_model = HERE / 'wrong', Tables", "a whole number"),
    "Sigil": ("G = Duel", "tactics has a game of the same name"),
}


@pytest.fixture(autouse=True)
def _no_earlier_warnings():
    registry._warn_once.cache_clear()


@pytest.fixture
def broken(plugins):
    for folder, text in {"empty": None, "garbled": "size =", "wrong": "size = 'big'"}.items():
        (plugins.site / folder).mkdir()
        if text:
            (plugins.site / folder / "rules.toml").write_text(text)
    for name, (source, _) in FAULTS.items():
        plugins.source(name, HEAD + source, "G")
    plugins.source("chatty", HEAD + "print('Hello')\nclass G(Duel):\n routes = lambda: 1 / 0", "G")


def test_each_error_names_the_plug_in_and_the_cause(cli, broken):
    for name, (_, cause) in FAULTS.items():
        for run in cli("new", name), cli("simulate", name, "--out", "x"), cli("balance", name, "--jobs", 1):
            assert (run.status, run.out) == (2, "")
            assert run.err.startswith(f"Error: The game {name}, of the package {name}-game 1.0, is broken: ")
            assert cause in run.err


@pytest.mark.slow
def test_everything_else_works(cli, broken, caplog):
    assert cli("new", "chatty", "--json").json["seats"] == ["White", "Black"]
    assert "action" in cli("schema").json["sigil"]
    for line in "--help", "data export mine", "data check mine", "new sigil --data mine", "data approve so":
        assert cli(*line.split()).status == 0, line
    assert "The game nottoml" in caplog.text
    run = cli("data", "check")
    assert (run.status, "sigil: sound" in run.out, run.err.count("is broken")) == (2, True, 4)


def test_a_server_logs_a_line_for_each_and_serves_the_rest(broken, servers, tmp_path):
    server = servers(tmp_path / "server.db").start()
    assert server.seated("chatty")["White"].act()
    refused = server.post("/api/matches", game="imports").json()["message"]
    assert refused == "The game imports is broken. The server's log says why."
    logged = [json.loads(line) for line in server.log_file.read_text().splitlines() if line != "Hello"]
    causes = " ".join(line.get("cause", "") for line in logged if line["level"] == "warning")
    for name in *FAULTS, "chatty":
        assert f"The game {name}, " in causes


def test_two_plug_ins_of_one_name_name_each_other(cli, plugins, install):
    plugins.register("rival", {"duel": "tests.cli.outside.games:Duel"})
    err = cli("new", "duel").err
    assert "rival 1.0" in err
    assert "odd-games 1.0" in err
    assert cli("new", "bridge").status == 0


@pytest.mark.parametrize(
    "members",
    [
        {"narrator": Narrator(lambda fact, view: 1 / 0, endings={"limit": "{winner}"})},
        {"narrator": Narrator(lambda fact, view: 5)},
        {"narrator": Narrator({"Played": "{motto:d}"})},
        {"draw": staticmethod(lambda view: 1 / 0)},
        {"draw": staticmethod(lambda view: ["a row"])},
    ],
)
def test_a_fault_in_words_or_pictures_falls_back_on_plain_ones(cli, install, new, caplog, members):
    install(**members)
    run = cli("act", new("odd"), "--as", "white", "say", "text=hi")
    assert (run.status, "text: hi" in run.out) == (0, True)
    assert "White wins" in cli("simulate", "odd", "--out", "match.jsonl").out
    assert "played: 4\nSide White wins" in cli("show", "match.jsonl").out
    for line in "replay match.jsonl", "audit match.jsonl", "explain match.jsonl 6":
        assert cli(*line.split()).status == 0
    assert "The game odd, of the package odd-games 1.0, is broken" in caplog.text


@pytest.mark.parametrize(
    ("hook", "line"),
    [
        ("legal_actions", "actions ? --as white"),
        ("answer", "ask ? --as white Echo Text=x"),
        ("start", "new odd"),
    ],
)
def test_any_other_failure_of_its_code_names_it(cli, install, new, hook, line):
    match = new("odd")
    install(**{hook: lambda self, *_: 1 / 0})
    assert "odd-games 1.0, is broken: ZeroDivisionError" in cli(*line.replace("?", match).split()).err


@pytest.mark.slow
def test_a_failure_in_a_worker_process_names_the_game(cli, plugins):
    plugins.source("crashes", HEAD + "class G(Duel):\n apply = lambda *_: 1 / 0", "G")
    run = cli("balance", "crashes", "--matches", 2, "--jobs", 2)
    assert (run.status, "the game crashes, of the package crashes-game 1.0, failed" in run.err) == (1, True)


COMMAND = """
from typer import Typer
app = Typer()
@app.command()
def replay({parameters}):
    print("Displaced")
"""


@pytest.mark.parametrize(
    ("name", "source", "cause"),
    [
        ("extra", "import absent_module", "No module named"),
        ("extra", "raise SystemExit(3)", "SystemExit"),
        ("extra", "app = 5", "not a Typer app"),
        ("extra", COMMAND.format(parameters="odd: 'Tile'"), "'Tile' is not defined"),
        ("replay", COMMAND.format(parameters=""), "another command has that name"),
        ("campaign", COMMAND.format(parameters=""), "another command has that name"),
    ],
)
def test_a_broken_command_is_left_out(cli, plugins, name, source, cause):
    (plugins.site / "more_commands.py").write_text(textwrap.dedent(source))
    plugins.register("more", {name: "more_commands:app"}, group="tactics.commands")
    run = cli("--help")
    assert (run.status, "Verify logs" in run.out) == (0, True)
    assert f"The command {name}, of the package more 1.0, is broken" in run.err
    assert cause in run.err
    run = cli(name, "--help")
    assert (run.status, cause in run.err) == ((2, True) if name == "extra" else (0, False))


def test_a_plug_in_s_commands_are_under_its_own_name(cli, plugins):
    (plugins.site / "more_commands.py").write_text(COMMAND.format(parameters=""))
    plugins.register("more", {"extra": "more_commands:app"}, group="tactics.commands")
    assert cli("extra", "replay") == (0, "Displaced\n", "")
    (plugins.site / "one_command.py").write_text(COMMAND.format(parameters="").replace("replay", "single"))
    plugins.register("one", {"single": "one_command:app"}, group="tactics.commands")
    assert cli("single") == (0, "Displaced\n", "")
    assert "Verify logs" in cli("--help").out
