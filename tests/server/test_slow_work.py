"""One client's slow work keeps no player waiting. It is held up here until the test lets it go on."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.server.stage import OPERATOR, ROOMY, eventually

GAME = """
    import time
    from pathlib import Path
    from typing import Literal

    from tactics.game import Model
    from tests.games.api.votes import Votes

    class Ponder(Model):
        ask: Literal["ponder"]

    class Slow(Votes):
        question_models = (Ponder,)

        def answer(self, view, question):
            Path({folder!r}, "begun").touch()
            while not Path({folder!r}, "may-end").exists():
                time.sleep(0.01)
            return view["position"]

        def watcher_delay(self):
            return 0

        def view(self, state, seat):
            if seat == "watcher" and state.round > 1:
                Path({folder!r}, "begun").touch()
                time.sleep(0 if Path({folder!r}, "may-end").exists() else 0.2)
            return super().view(state, seat)
"""
VOTE = {"do": "vote", "number": 1}


@pytest.fixture
def slow(plugins, servers, tmp_path):
    plugins.source("slow", GAME.format(folder=str(tmp_path)), "Slow")
    return servers(tmp_path / "db").start()


def test_a_match_goes_on_while_its_own_question_is_being_answered(slow, tmp_path):
    a, b, _ = slow.seated("slow").values()
    with ThreadPoolExecutor() as threads:
        asked = threads.submit(a.post, "ask", question={"ask": "ponder"})
        eventually((tmp_path / "begun").exists)
        a.act(VOTE)
        b.act(VOTE)
        assert not asked.done()
        (tmp_path / "may-end").touch()
        assert asked.result().json()["vote"] is None  # as the view stood when it was asked


def test_an_action_is_not_held_up_by_a_question_before_it_and_the_replies_keep_their_order(slow, tmp_path):
    seat = slow.seated("slow")["a"]
    with seat.socket() as live:
        live.send(type="ask", request="first", question={"ask": "ponder"})
        live.send(type="act", request="second", action=VOTE)
        assert live.next("acted")["request"] == "second"
        (tmp_path / "may-end").touch()
        first, second = (live.next("answer", "accepted") for _ in range(2))
    assert (first["answer"]["vote"], second["request"]) == (None, "second")


def test_a_match_goes_on_while_its_first_watcher_catches_up(slow, tmp_path):
    seats = slow.seated("slow", options={"players": 2, "rounds": 1000}, watchers=True)
    for _ in range(150):
        for seat in seats.values():
            seat.act(VOTE)
    with ThreadPoolExecutor() as threads:
        watched = threads.submit(slow.get, f"{seats['a'].route}/log")
        eventually((tmp_path / "begun").exists)
        seats["a"].act(VOTE)
        assert not watched.done()
        (tmp_path / "may-end").touch()
        assert len(watched.result().content.splitlines()) == 3 + 301


def test_readiness_follows_whether_the_database_takes_writes(servers, tmp_path):
    server = servers(tmp_path / "db").start()
    seat = server.seated("sigil")["a"]
    assert server.get("/readyz").json()["ok"]
    with closing(sqlite3.connect(tmp_path / "db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        eventually(lambda: server.get("/readyz").status_code == 503)
        assert (server.get("/healthz").status_code, seat.view()["as"]) == (200, "a")
    eventually(lambda: server.get("/readyz").status_code == 200)


def test_matches_of_bots_alone_are_capped(servers, tmp_path):
    server = servers(tmp_path / "db", limits=ROOMY | {"bot_matches": 3, "bot_matches_per_client": 2}).start()
    endless = {"game": "versus", "bots": {"blue": "random", "red": "random"}, "options": {"clock": "off"}}
    opened = [
        server.post("/api/matches", token, **endless) for token in (None, None, None, OPERATOR, OPERATOR)
    ]
    assert [each.status_code for each in opened] == [201, 201, 429, 201, 429]
    assert server.post("/api/matches", game="versus", bots={"red": "random"}).status_code == 201
    server.post(f"/api/matches/{opened[0].json()['match']}/void", OPERATOR, reason="Enough")
    assert server.post("/api/matches", **endless).status_code == 201


def test_and_so_are_those_that_their_people_have_left(plugins, servers, tmp_path):
    plugins.register("vote-games", {"votes": "tests.games.api.votes:PlayOn"})
    server = servers(tmp_path / "db", limits=ROOMY | {"bot_matches_per_client": 1}).start()
    wanted = {"bots": {"b": "random", "c": "random"}, "options": {"rounds": 10**6}}
    first, _ = (server.seated("votes", **wanted)["a"] for _ in range(2))
    first.act({"do": "concede"})
    assert server.post("/api/matches", game="votes", **wanted).status_code == 429


COUNTING = """
import gc, sys
from pathlib import Path
from httptools import HttpRequestParser
from websockets.server import ServerProtocol
from tactics.cli.main import main
from tactics.domain.match import Match
from tactics.server.cache.garbage_collection import GarbageCollector

def count(*_):
    Path({file!r}).write_text(str(sum(type(each) is {kind} for each in gc.get_objects())))

GarbageCollector.sweep = count
gc.disable()
main()
"""


def test_a_match_leaves_memory_without_a_search_for_garbage(servers, tmp_path):
    program = "-c", COUNTING.format(file=str(count := tmp_path / "count"), kind="Match")
    server = servers(tmp_path / "db", program=program, limits={"idle_seconds": 1}).start()
    blue, red = server.seated("versus", watchers=True).values()
    with blue.socket(story=True) as live, blue.socket(token=None) as watcher:
        watcher.next("welcome")
        for seat in blue, red:
            seat.act()
        for message in {"type": "actions"}, {"type": "act", "action": {"do": "fly"}}:
            live.send(request="1", **message)
            live.next("answer", "error")
        eventually(lambda: count.exists() and count.read_text() == "2")  # the players', and the watcher's
    eventually(lambda: count.read_text() == "0")


@pytest.mark.parametrize("kind", ["HttpRequestParser", "ServerProtocol"])
def test_and_so_does_a_closed_socket(servers, tmp_path, kind):
    program = "-c", COUNTING.format(file=str(count := tmp_path / "count"), kind=kind)
    server = servers(tmp_path / "db", program=program).start()
    with server.seated("sigil")["a"].socket() as live:
        live.next("welcome")
    server.http.close()
    count.unlink(missing_ok=True)
    eventually(lambda: count.exists() and count.read_text() == "0")
