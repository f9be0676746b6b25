"""The match service behaves alike through the Python API, the commands and the server, on each store."""

import json
from contextlib import closing

import pytest

import tactics
from tactics.projections.logs import sealed
from tests.application.matches import faults
from tests.application.matches.clients import Api, Commands, Http
from tests.helpers import as_file
from tests.server.stage import Server

KNIGHT, MAGE = ({"do": "pick", "hero": hero} for hero in ("Knight", "Mage"))
CONCEDE = {"do": "concede"}


def picked(side, hero):
    return {"fact": "picked", "side": side, "hero": hero}


@pytest.fixture(scope="module")
def faulty_server(new_db, tmp_path_factory):
    with closing(
        Server(tmp_path_factory.mktemp("server"), new_db(), program=faults.PROGRAM).start()
    ) as server:
        yield server


@pytest.fixture(params=["api", "commands", "server"])
def client(request, new_db, cli, monkeypatch, home):
    faults.install(monkeypatch.setattr)
    if request.param == "server":
        client = Http(request.getfixturevalue("faulty_server"))
    else:
        client = Api(new_db()) if request.param == "api" else Commands(new_db(), cli)
    client.home = client.server.home if request.param == "server" else home
    yield client
    assert tactics.replay(as_file(sealed(client.log()))).verdict == "verified"
    if request.param == "api":
        client.close()


class TestRepeats:
    def test_get_the_first_reply_even_after_the_end_and_a_restart(self, client):
        client.open()
        first = client.act("a", KNIGHT, "r")
        assert first == {"request": "r", "facts": [picked("a", "Knight")]}
        assert client.act("a", KNIGHT, "r") == first
        client.act("b", CONCEDE, "end")
        client.restart()
        assert client.act("a", KNIGHT, "r") == first
        assert client.requests() == ["r", "end"]

    def test_with_another_action_are_refused(self, client):
        client.open()
        client.act("a", KNIGHT, "r")
        assert client.act("a", CONCEDE, "r") == {"code": "request_reused"}
        assert client.act("b", MAGE, "r")["facts"] == [picked("b", "Mage")]

    def test_of_a_refused_request_are_judged_afresh(self, client):
        client.open()
        assert client.act("b", MAGE, "early") == {"code": "not_your_go"}
        client.act("a", KNIGHT, "r")
        assert client.act("b", MAGE, "early")["facts"] == [picked("b", "Mage")]


class TestConflicts:
    def test_an_action_that_is_still_legal_goes_in_after_the_other_writers(self, client):
        client.open()
        assert client.act("a", CONCEDE, faults.OVERTAKEN)["facts"][-1]["winner"] == "b"
        assert client.requests() == ["rival", faults.OVERTAKEN]

    def test_one_that_is_legal_no_longer_is_refused(self, client):
        client.open()
        assert client.act("a", KNIGHT, faults.OVERTAKEN) == {"code": "not_your_go"}
        assert client.requests() == ["rival"]

    def test_the_same_request_from_two_writers_acts_once(self, client):
        client.open()
        assert client.act("a", MAGE, faults.TWIN)["facts"] == [picked("a", "Mage")]
        assert client.requests() == [faults.TWIN]


def test_a_time_out_is_stored_and_the_late_seat_is_told_so_however_often_it_asks(client):
    client.open({"setup_clock": 1})
    client.wait(1)
    assert [client.act("a", KNIGHT, "late") for _ in range(2)] == [{"code": "out_of_time"}] * 2
    assert client.act("b", CONCEDE, "after") == {"code": "match_over"}
    assert (client.requests(), client.log()[-1]["type"], client.log()[-1]["seat"]) == ([], "timed_out", "a")


def test_a_bot_replies_once_however_often_it_is_given_the_go(client):
    client.open(bots={"b": "greedy"})
    first = client.act("a", KNIGHT, "r")
    assert client.await_requests(2)[:2] == ["r", "auto-1"]
    assert client.act("a", KNIGHT, "r") == first
    assert client.requests().count("auto-1") == 1


def test_an_incident_stores_nothing_and_the_match_goes_on(client):
    client.open()
    before = client.log()
    assert client.act("a", KNIGHT, faults.CRASH) == {"code": "incident"}
    assert client.log() == before
    [file] = (client.home / "incidents").glob(f"{client.match}*")
    incident = json.loads(file.read_text())
    assert (incident["seat"], incident["action"], incident["log"]) == ("a", KNIGHT, sealed(before))
    assert "ZeroDivisionError" in incident["error"]
    assert client.act("a", KNIGHT, "again")["facts"] == [picked("a", "Knight")]
