"""Several servers on one PostgreSQL database."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from unittest.mock import ANY

import psycopg
import pytest
from websockets.exceptions import ConnectionClosed

from tactics.application.storage.clock_and_outages import STALL, last_beat
from tactics.application.storage.clock_and_outages import outages as read_outages
from tactics.application.storage.online_queries import register_key
from tactics.application.storage.postgres import Postgres
from tactics.application.storage.store import Store
from tests.server.crowd import Crowd, checked_log, of_type, select
from tests.server.stage import PATIENCE, Seat, Server, eventually

CONCEDE = {"do": "concede"}
LISTENERS = (
    "FROM pg_stat_activity WHERE datname = current_database() AND query = 'SHOW transaction_read_only'"
)


@pytest.fixture(scope="module")
def pair(postgres, tmp_path_factory):
    """They start together, with no tables and no key yet."""
    home, db = tmp_path_factory.mktemp("pair"), postgres.new_database()
    one, other = (Server(home, db, warm=True) for _ in range(2))
    with closing(one.launch()), closing(other.launch()):
        yield one.ready(), other.ready()


def through(server, seat):
    return Seat(server, seat.match, seat.seat, seat.token)


def at_once(*calls):
    with ThreadPoolExecutor(len(calls)) as pool:
        return [each.result() for each in [pool.submit(call) for call in calls]]


def listeners(db):
    return {pid for (pid,) in select(db, f"SELECT pid {LISTENERS}")}


def subscribers(db, match):
    return {pid for (pid,) in select(db, "SELECT unnest(listeners) FROM matches WHERE id = $1", match)}


def test_servers_that_start_together_share_one_key(pair):
    one, other = (server.get("/api/keys").json() for server in pair)
    assert one == other == {"current": one["current"], "keys": [one["current"]]}


def test_a_seat_needs_no_sticky_routing(pair):
    seats = pair[0].seated("sigil")
    for turn in range(12):
        here, there = pair[turn % 2], pair[1 - turn % 2]
        player = seats[through(here, seats["a"]).view()["to_act"][0]]
        answer = through(there, player).act(through(here, player).actions()[0])
        assert through(here, player).log()[answer["n"]]["request"] == answer["request"]
    seats["a"].act(CONCEDE)
    assert len(of_type(checked_log(pair[0].db, seats["a"].match), "acted")) == 13


def test_one_request_sent_to_both_at_once_acts_once(pair):
    seats = pair[0].seated("sigil")
    for turn in range(6):
        player = seats[through(pair[1], seats["a"]).view()["to_act"][0]]
        action = player.actions()[0]
        first, second = at_once(*(partial(through(it, player).act, action, request=str(turn)) for it in pair))
        assert first == second
    seats["a"].act(CONCEDE, request="6")
    acted = of_type(checked_log(pair[0].db, seats["a"].match), "acted")
    assert [line["request"] for line in acted] == list("0123456")


def test_an_invite_used_at_both_at_once_seats_one_player(pair):
    match, invites = pair[0].open("sigil")
    route = f"/api/matches/{match}/join"
    answers = at_once(*(partial(server.post, route, invite=invites["a"], name="Ada") for server in pair))
    seated, refused = sorted(answers, key=lambda answer: answer.status_code)
    assert refused.json()["code"] == "invite_used"
    for server in pair:
        assert Seat(server, match, **seated.json()).view()["absent"] == ["b"]


def test_a_clock_runs_out_once(pair):
    players = [pair[each % 2].seated("climb", options={"clock": 1})["player"] for each in range(3)]
    for player in players:
        with through(pair[0], player).socket() as one, through(pair[1], player).socket() as other:
            assert one.next("sealed")["hash"] == other.next("sealed")["hash"]
        assert len(of_type(checked_log(pair[0].db, player.match), "timed_out")) == 1


class TestNews:
    @pytest.fixture
    def assert_arrives(self, pair, cli, monkeypatch):
        """A decision made elsewhere reaches a socket on each server, which has one way to learn of it."""
        db, announcing = pair[0].db, Postgres.announcing
        ways = {
            "the store": lambda self, summary: summary,
            # The summary falls behind, so that the poll finds nothing.
            "a notice": lambda self, summary: announcing(
                self, summary.replace("excluded.events", "excluded.events - 1")
            ).replace("|| events", "|| events + 1"),
        }

        def check(way):
            player = pair[0].seated("sigil")["a"]
            monkeypatch.setattr(Postgres, "announcing", ways[way])
            with player.socket() as one, through(pair[1], player).socket() as other:
                for live in (one, other):
                    live.next("saw")
                eventually(lambda: subscribers(db, player.match) == listeners(db))
                assert cli("operator", "void", player.match, "--reason", "A test", "--db", db).status == 0
                for live in (one, other):
                    assert live.next("sealed")["result"]["reason"] == "voided"
                    assert [line["n"] for line in live.lines] == list(range(len(live.lines)))

        eventually(lambda: len(listeners(db)) == 2)
        return check

    def test_comes_by_a_notice(self, assert_arrives):
        assert_arrives("a notice")

    def test_is_found_in_the_store_when_the_notice_is_missed(self, assert_arrives):
        assert_arrives("the store")

    def test_comes_by_a_notice_again_after_the_listeners_are_cut_off(self, pair, assert_arrives):
        db = pair[0].db
        lost = listeners(db)
        assert select(db, f"SELECT pg_terminate_backend(pid) {LISTENERS}") == [(True,), (True,)]
        eventually(lambda: len(listeners(db) - lost) == 2)
        assert_arrives("a notice")


def test_only_other_processes_that_hold_a_match_are_told_of_its_commits(pair, servers):
    db, seats = pair[0].db, pair[0].seated("sigil")
    visitor = servers(db, home=pair[0].home, limits={"idle_seconds": 1}, warm=True).start()
    match, channels = seats["a"].match, eventually(lambda: len(found := listeners(db)) == 3 and found)
    [holder] = eventually(lambda: subscribers(db, match))

    def told_of_an_action():
        seats[seats["a"].view()["to_act"][0]].act()
        spy.execute("NOTIFY marker")  # notices come in the order of their commits
        heard = []
        while "marker" not in heard:
            heard += [
                each.channel
                for each in spy.notifies(stop_after=1)
                if not each.payload or match in each.payload
            ]
        return set(heard) - {"marker"}

    with psycopg.connect(db, autocommit=True) as spy:
        for channel in "marker", *(f"tactics_{pid}" for pid in channels):
            spy.execute(f"LISTEN {channel}")
        assert not told_of_an_action()
        with through(visitor, seats["a"]).socket():
            [guest] = eventually(lambda: subscribers(db, match) - {holder})
            assert told_of_an_action() == {f"tactics_{guest}"}
        eventually(lambda: subscribers(db, match) == {holder})
        assert not told_of_an_action()
        with suppress(ConnectionClosed), through(visitor, seats["a"]).socket():
            eventually(lambda: guest in subscribers(db, match))
            visitor.kill()
        eventually(lambda: guest not in listeners(db))
        assert not told_of_an_action()


def test_one_server_s_restart_is_no_downtime_while_another_serves(pair, tmp_path):
    """It is stopped by SIGTERM, under the load of matches that have a player on each."""
    crowd = Crowd(tmp_path, *pair)
    crowd.play_on(30)
    with closing(Store(pair[0].db)) as store:
        pair[1].process.terminate()
        assert pair[1].process.wait(PATIENCE) == 0
        stopped = last_beat(store)
        eventually(lambda: last_beat(store) > stopped + STALL)
        restarted = last_beat(store)
        pair[1].start()
        crowd.play_on(10)
        logs, outages = crowd.check(), read_outages(store)
    # A busy machine may stall the other server for a while, and that is an outage of its own.
    assert not [outage for outage in outages if outage.began <= stopped and outage.ended > restarted]
    assert outages or not any(of_type(log, "credited") for log in logs)


def test_another_key_is_refused_and_a_rotated_one_is_not(pair, servers, cli, home):
    first = pair[0]
    stranger = servers(first.db, warm=True).launch()
    assert stranger.process.wait(PATIENCE) == 2
    assert "served under another key" in stranger.log_file.read_text()

    old, player = first.get("/api/keys").json()["current"], first.seated("sigil")["a"]
    shutil.copy(first.home / "referee.key", home)
    new = cli("key", "rotate", "--json").json["key"]
    heir = servers(first.db, warm=True).start()
    assert heir.get("/api/keys").json() == {"current": new, "keys": [old, new], "handovers": [ANY]}
    assert through(heir, player).log()[-1]["signature"]["key"] == new
    with closing(Store(first.db)) as store:
        assert register_key(store, old, []) is None  # a server with the old key can't start any more
