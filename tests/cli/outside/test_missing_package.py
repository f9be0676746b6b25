"""Logs and stored matches of a game whose package is gone, or is another version."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import tactics
from tests.cli.outside import games
from tests.cli.outside.conftest import PACKAGE
from tests.helpers import as_file
from tests.server.stage import eventually


@pytest.fixture
def log(cli, install):
    cli("simulate", "odd", "--out", "match.jsonl")
    return Path("match.jsonl")


def test_replay_names_the_package(cli, log):
    assert "from the package odd-games 1.0" in cli("replay", log).out


def test_replay_says_how_the_chain_and_the_signature_stand(cli, plugins, log):
    plugins.uninstall(PACKAGE)
    run = cli("replay", log)
    assert (run.status, run.out.split()[0]) == (2, "unsupported")
    for words in '"odd"', "odd-games 1.0", "chain of 7 events is intact", "Signed by a trusted key":
        assert words in run.out
    assert {"chain": "intact", "trusted": True}.items() <= cli("replay", log, "--json").json.items()

    log.write_text("".join(log.read_text().splitlines(keepends=True)[:-1]))
    assert "stops before its seal.\n            Not signed" in cli("replay", log).out
    assert {"chain": "incomplete", "signer": None}.items() <= cli("replay", log, "--json").json.items()


@pytest.mark.parametrize(
    "line",
    [
        *("show match.jsonl", "audit match.jsonl", "import match.jsonl", "explain match.jsonl 3"),
        *("extract match.jsonl 3 --out x", "export match.jsonl --out x", "replay match.jsonl --latest-rules"),
        *("view ?", "actions ? --as white", "act ? --as white say text=hi", "ask ? --as white Echo Text=hi"),
        *("export ? --as white --out x", "save ? --out x"),
    ],
)
def test_a_command_that_needs_the_rules_names_what_is_missing(cli, plugins, log, new, line):
    match = new("odd")
    plugins.uninstall(PACKAGE)
    run = cli(*line.replace("?", match).split())
    assert run.status == 2
    assert '"odd", which is not installed. The log names the package "odd-games 1.0"' in run.out + run.err


def test_a_stored_match_is_listed_exported_and_voided(cli, plugins, install, new):
    match = new("odd")
    plugins.uninstall(PACKAGE)
    assert "running" in cli("matches").out
    assert cli("export", match, "--full", "--out", "before.jsonl").status == 0
    assert cli("operator", "void", match, "--reason", "Gone").status == 0
    assert cli("export", match, "--out", "after.jsonl").status == 0
    install()
    assert "2 of 2 logs are sound" in cli("replay", "before.jsonl", "after.jsonl").out


def test_another_version_is_named_and_nobody_is_blamed(cli, install, log, new):
    cli("act", match := new("odd"), "--as", "white", "say", "text=hi")
    install(version="1.1")
    assert cli("replay", log).status == 0
    install(version="1.1", apply=lambda self, state, *_: games.Duel.start(self, None).clear())
    for run in cli("replay", log), cli("import", log), cli("view", match):
        assert "played with odd-games 1.0, and odd-games 1.1 is installed" in run.out + run.err
    ruling = cli("audit", log, "--json").json
    assert (ruling["verdict"], ruling["log"]["installed"]["version"]) == ("failed", "1.1")
    assert "at fault" not in ruling["summary"]


def test_a_server_goes_on_past_matches_that_it_cannot_play(cli, plugins, install, servers, tmp_path):
    server = servers(db := tmp_path / "server.db").start()
    north = server.seated("bridge", options={"clock": 5})["North"]
    north.act()
    told = north.log()
    server.kill()
    plugins.uninstall(PACKAGE)

    server.start()
    eventually(lambda: "odd-games 1.0" in server.log_file.read_text())
    assert north.get("view").json()["code"] == "damaged"
    blue, red = server.seated("versus", options={"clock": 1}).values()
    blue.act(), red.act()
    assert (
        eventually(lambda: cli("matches", "--db", db, "--status", "over", "--json").json)[0]["game"]
        == "versus"
    )
    assert cli("export", north.match, "--as", "north", "--db", db, "--out", "north.jsonl").status == 0
    assert cli("replay", "north.jsonl", "--json").json["events"] >= len(told)


def test_nobody_is_charged_for_the_time_in_which_a_server_lacks_the_game(plugins, servers, tmp_path):
    plugins.example("nim")
    server = servers(db := tmp_path / "server.db").start()
    first = server.seated("nim", options={"clock": 600})["a"]
    server.kill()
    plugins.uninstall("tactics-nim")
    server.start().kill()
    with closing(sqlite3.connect(db)) as database, database:  # as if it had served for an hour
        database.execute("UPDATE heartbeat SET beat = beat + 3600000")
    plugins.example("nim")

    server.start()
    first.act()
    assert first.view()["clock"]["left"]["a"] > 500_000
    first.act({"do": "concede"})
    assert tactics.replay(as_file(first.log("full-log"))).verdict == "verified"


def test_but_it_is_no_outage_while_another_server_has_the_game(plugins, servers, tmp_path):
    plugins.example("nim")
    servers(db := tmp_path / "server.db").start().seated("nim", options={"clock": 600})
    with closing(sqlite3.connect(db)) as database:
        with database:
            database.execute("INSERT INTO game_outages VALUES ('nim', 1, NULL), ('lacking', 1, NULL)")
        eventually(lambda: database.execute("SELECT game FROM game_outages").fetchall() == [("lacking",)])
