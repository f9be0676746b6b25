"""A stored match that no longer refolds can be listed, exported, reported and voided."""

import json
from pathlib import Path

import pytest

import tactics
from tactics.games.sigil.game import Sigil
from tests.helpers import as_file, play
from tests.server.answers import refusal
from tests.server.crowd import checked_log, execute, select
from tests.server.stage import OPERATOR, Seat

VOID = {"winner": None, "reason": "voided"}


@pytest.fixture(params=["apply", "start"])
def break_rules(request):
    """As a careless change to the rules would, until the `with` block ends."""

    def broken(patch):
        patch.setattr(Sigil, request.param, lambda *_: None if request.param == "apply" else 1 / 0)

    return broken


def lines(file):
    return [json.loads(line) for line in Path(file).read_text().splitlines()]


@pytest.mark.parametrize("online", [False, True])
def test_through_the_commands(server, cli, monkeypatch, break_rules, online):
    if online:
        seats = server.seated("sigil", options={"clock": 600})
        seats[seats["a"].view()["to_act"][0]].act()
        match, told = seats["a"].match, seats["a"].log()
    else:
        with tactics.Referee(server.db) as referee:
            match = play(referee.new("sigil", seed=1, options={"clock": 600}), 1).id

    def run(*arguments):
        return cli(*arguments, "--db", server.db)

    with monkeypatch.context() as patch:
        break_rules(patch)
        assert "damaged" in run("view", match, "--as", "a").err
        assert match in [row["match"] for row in run("matches", "--json").json]
        assert "still running" in run("export", match, "--out", "log").err
        assert run("export", match, "--full", "--out", "log").status == 0
        assert run("report", match, "--as", "a", "--out", "report").status == 0
        assert run("operator", "void", match, "--reason", "It broke", "--json").json["result"] == VOID
        assert run("operator", "void", match, "--reason", "Again", "--json").json["code"] == "match_over"
        assert match in [row["match"] for row in run("matches", "--status", "void", "--json").json]
        assert run("export", match, "--out", "voided").status == 0

    # With the rules repaired, all that was written meanwhile is sound.
    assert [tactics.replay(file).verdict for file in ("log", "voided")] == ["verified"] * 2
    assert tactics.replay("voided").result == VOID
    assert ("looked" in [line["type"] for line in lines("log")]) == online
    if online:
        assert lines("report")[1:] == told
        assert seats["a"].log()[-1]["result"] == VOID
        assert run("export", match, "--as", "b", "--out", "b").status == 0
        checked_log(server.db, match)
    else:
        assert tactics.replay("report").verdict == "verified"


def test_through_the_server(servers, home):
    server = servers(home / "matches.db", warm=True).start()
    seats = server.seated("sigil")
    (mover := seats[seats["a"].view()["to_act"][0]]).act()
    told = mover.log()
    server.kill()
    where = "WHERE originator_id = $1 AND originator_version = 3"
    [(state,)] = select(server.db, f"SELECT state FROM stored_events {where}", mover.match)
    state = json.dumps(json.loads(state) | {"check": "0" * 16}).encode()
    execute(server.db, (f"UPDATE stored_events SET state = $2 {where}", (mover.match, state)))
    server.start()

    operator = Seat(server, mover.match, "watcher", OPERATOR)
    assert refusal(mover.get("view")) == (500, "damaged")
    assert refusal(mover.get("full-log")) == (403, "still_running")
    assert mover.log("report")[1:] == told
    assert tactics.replay(as_file(told)).verdict == "intact"
    assert [line["type"] for line in operator.log("full-log")[-2:]] == ["looked", "sealed"]
    assert operator.post("void", reason="It broke").json()["result"] == VOID
    assert mover.log("full-log")[-1]["result"] == mover.log("report")[-1]["result"] == VOID


@pytest.mark.parametrize(
    "damage", ["UPDATE stored_events SET state = '{\"n\":3,'", "DELETE FROM stored_events"]
)
def test_an_event_that_cannot_be_read_loses_only_itself(referee, cli, damage):
    match = play(referee.new("sigil", seed=1), 3)
    whole, db = match.log(), referee.store.database.place
    execute(db, (f"{damage} WHERE originator_version = 3", ()))
    assert cli("operator", "void", match.id, "--reason", "Broken", "--db", db).status == 0
    assert cli("report", match.id, "--as", "a", "--out", "report", "--db", db).status == 0
    assert cli("export", match.id, "--out", "log", "--db", db).status == 0
    assert [n for n, line in enumerate(whole[:-1]) if line != lines("log")[n]] == [3]
    assert (tactics.replay("log").at, lines("log")[-1]["result"]) == (3, VOID)
