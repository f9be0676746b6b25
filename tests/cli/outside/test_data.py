"""`tactics data` for outside games."""

import shutil
from pathlib import Path

import pytest

from tactics.application.content import tables
from tests.plugins import EXAMPLES

SOURCE = """
from pathlib import Path
from tactics.game import Model
from tests.cli.outside.games import Duel
class Tables(Model):
    rules: dict[str, int]
class G(Duel):
    data_folder, tables_model = Path(__file__).parent / {name!r} / "data", Tables
    def view(self, state, seat):
        return self.tables.rules
"""


@pytest.fixture
def sized(plugins):
    """Installs a game whose view is its one table, or edits that table as its author would."""

    def write(name, size):
        (rules := plugins.site / name / "data/rules.toml").parent.mkdir(parents=True, exist_ok=True)
        rules.write_text(f"size = {size}")
        plugins.source(name, SOURCE.format(name=name), "G")
        tables._released.cache_clear()
        tables._approved.cache_clear()
        return plugins.site / name

    return write


def stamps(*folders):
    return {path: path.stat().st_mtime_ns for folder in folders for path in folder.glob("ledger/*")}


def test_the_grid_example_has_its_ledger_and_can_be_edited(cli, plugins):
    plugins.example("grid")
    assert tables.ledger("grid").exists
    assert cli("data", "check", "--game", "grid").out == "grid: sound, as released.\n"
    rules = Path("mine/grid/rules.toml")
    assert cli("data", "export", "mine", "--game", "grid", "--json").json["files"] == [str(rules)]
    rules.write_text(rules.read_text().replace("moves = 600", "moves = 5"))
    assert cli("simulate", "grid", "--data", "mine", "--out", "x.jsonl", "--json").json["events"] == 8
    assert "edited data" in cli("replay", "x.jsonl").out


def test_what_if_takes_logs_of_games_with_and_without_data(cli, plugins):
    plugins.example("nim", "grid")
    for game in "nim", "grid":
        cli("simulate", game, "--seed", 1, "--out", f"logs/{game}.jsonl")
    cli("data", "export", "mine", "--game", "grid")
    rules = Path("mine/grid/rules.toml")
    rules.write_text(rules.read_text().replace("moves = 600", "moves = 5"))
    run = cli("replay", "logs", "--what-if", "mine")
    assert (run.status, "differently at n=7" in run.out, "goes the same way" in run.out) == (0, True, True)


def test_approving_writes_only_where_the_data_changed(cli, plugins, sized):
    plugins.example("grid")
    theirs, mine = sized("theirs", 1), sized("mine", 1)
    cli("simulate", "theirs", "--out", "x.jsonl")
    cli("data", "approve", "First", "--game", "mine")
    sized("mine", 2)
    assert "1 change(s) that its ledger lacks" in cli("data", "check").err
    untouched = theirs, EXAMPLES / "grid/grid_game", tables.FOLDER
    before = stamps(*untouched)
    run = cli("data", "approve", "Bigger")
    assert "mine: 1 change(s) recorded" in run.out
    assert "start one with --game theirs" in run.out
    assert stamps(*untouched) == before
    assert len(stamps(mine)) == 2
    assert cli("data", "check").status == 0


def test_logs_from_before_the_ledger_outlive_edits(cli, sized, home):
    for size in 1, 2:
        sized("mine", size)
        cli("simulate", "mine", "--out", f"logs/{size}.jsonl")
    match = cli("new", "mine", "--json").json["match"]
    sized("mine", 3)
    assert cli("replay", "logs").status == 0
    assert cli("view", match, "--json").json["position"] == {"size": 2}

    shutil.move(home / "tables", "aside")
    assert "which the installed mine-game 1.0 lacks" in cli("replay", "logs").out
    shutil.move("aside", home / "tables")
    cli("data", "approve", "Bigger")
    shutil.rmtree(home / "tables")
    sized("mine", 3)
    assert cli("replay", "logs").status == 0


def test_no_game_takes_another_s_data(cli, sized):
    names = "one", "two", "crusader", "rules", "classes"
    for size, name in enumerate(names):
        sized(name, size)
    cli("data", "export", "all")
    Path("all/one/rules.toml").write_text("size = 50")
    edited = {name for name, each in cli("data", "check", "all", "--json").json.items() if each["edits"]}
    assert edited == {"one"}
    for name, size in zip(names, (50, 1, 2, 3, 4), strict=True):
        match = cli("new", name, "--data", "all", "--json").json["match"]
        assert cli("view", match, "--json").json["position"] == {"size": size}
    assert "holds no data files of two" in cli("new", "two", "--data", "all/one").err
    for game, folder in ("sigil", "all/sigil"), ("climb", "all/crusader"):
        assert cli("new", game, "--data", folder).status == 0

    shutil.copytree("all/one", "loose")
    assert "could be the data of" in cli("data", "check", "loose").err
    shutil.copy("all/sigil/rules.toml", "loose")
    assert list(cli("data", "check", "loose", "--json").json) == ["sigil"]
