"""Whatever fails, an acknowledged action is kept, and kept once."""

import random
import sqlite3
import time
from contextlib import closing

import pytest

from tests.server.cluster import Cluster
from tests.server.crowd import Crowd, checked_log, execute, of_type, unsigned
from tests.server.stage import OPERATOR, PATIENCE, eventually
from tests.server.system import children, limit_files

CONCEDE = {"do": "concede"}


def random_moments(crowd, count):
    dice = random.Random(5)
    for _ in range(count):
        crowd.play_on(dice.randint(10, 30))
        time.sleep(dice.uniform(0, 0.01))
        yield


def assert_unavailable(answer):
    assert (answer.status_code, answer.json()["code"]) == (503, "store_unavailable")
    assert answer.headers["Retry-After"]


def to_act(seats):
    return seats[seats["a"].view()["to_act"][0]]


@pytest.fixture(scope="module")
def cluster(postgres_programs):
    cluster = Cluster(postgres_programs)
    cluster.start()
    yield cluster
    cluster.remove()


def test_a_server_killed_under_load_loses_nothing_and_repeats_nothing(servers, new_db, tmp_path):
    server = servers(new_db(), warm=True).start()
    crowd = Crowd(tmp_path, server)
    for _ in random_moments(crowd, 3):
        server.kill()
        server.start()
    crowd.play_on(10)
    crowd.check()


def test_nor_does_a_crash_or_a_restart_of_postgresql(servers, cluster, tmp_path):
    server = servers(cluster.new_database(), warm=True).start()
    crowd = Crowd(tmp_path, server)
    for mode, _ in zip(("immediate", "fast"), random_moments(crowd, 2), strict=True):
        cluster.stop(mode)
        cluster.start()
    crowd.play_on(10)
    crowd.check()


class TestAFullDisk:
    def ride_out(self, server, tmp_path, fill, free):
        crowd, seats = Crowd(tmp_path, server), server.seated("sigil", options={"clock": 3600})
        player = to_act(seats)
        action, told = player.actions()[0], player.log()
        crowd.play_on(20)

        fill()
        assert_unavailable(player.send(action, "the-one"))
        assert_unavailable(server.post("/api/matches", game="sigil"))
        assert server.get("/healthz").status_code == 200
        free()

        eventually(lambda: player.get("log").status_code == 200)
        assert not of_type(player.log(), "acted")
        eventually(lambda: player.send(action, "the-one").status_code == 200)
        assert unsigned(player.log())[: len(told)] == unsigned(told)
        player.act(CONCEDE, request="the-end")
        acted = of_type(checked_log(server.db, player.match), "acted")
        assert [line["request"] for line in acted] == ["the-one", "the-end"]
        crowd.play_on(10)
        crowd.check()

    def test_under_sqlite_refuses_cleanly_and_is_got_over(self, servers, tmp_path):
        server = servers(str(tmp_path / "matches.db"), warm=True).start()
        pid = server.process.pid

        def fill():
            # First a little room, so that some commit is cut short in mid-write.
            with closing(sqlite3.connect(server.db, timeout=PATIENCE)) as connection:
                connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            limit_files(pid, 300_000)
            eventually(lambda: "store_unavailable" in server.get("/metrics", OPERATOR).text)
            limit_files(pid, 0)

        self.ride_out(server, tmp_path, fill, lambda: limit_files(pid, "unlimited"))

    def test_under_postgresql_too(self, servers, cluster, tmp_path):
        """PostgreSQL shuts down when it can't write its journal, and has to be started again."""

        def fill():
            postmaster = cluster.pid
            limit_files(postmaster, 0, cluster.user)
            for pid in children(postmaster):
                limit_files(pid, 0, cluster.user)

        def free():
            eventually(lambda: not cluster.pid)
            cluster.start()

        self.ride_out(servers(cluster.new_database(), warm=True).start(), tmp_path, fill, free)


@pytest.mark.parametrize("lost", ["n >= 0", "n = 2", "seat = 'b' AND n > 3"])
class TestDeletedSeatLines:
    @pytest.fixture
    def seats(self, server, lost):
        seats = server.seated("sigil", options={"clock": 3600})
        for _ in range(10):
            to_act(seats).act()
        self.told = seats["b"].log()
        execute(server.db, (f"DELETE FROM seat_lines WHERE match = $1 AND {lost}", [seats["b"].match]))
        return seats

    def test_are_rebuilt_when_the_match_is_loaded(self, server, seats, cli):
        match = seats["a"].match
        assert cli("operator", "void", match, "--reason", "A test", "--db", server.db).status == 0
        checked_log(server.db, match)

    def test_are_rebuilt_when_a_reader_wants_them(self, server, seats):
        assert unsigned(seats["b"].log())[: len(self.told)] == unsigned(self.told)
        seats["a"].log()
        seats["a"].act(CONCEDE)
        checked_log(server.db, seats["a"].match)
