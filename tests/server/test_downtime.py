"""Clocks run out by themselves, and nobody is charged while the server is away."""

import asyncio
import time
from contextlib import closing
from types import SimpleNamespace

import pytest

from tactics.application.matches.blocking_runtime import Runtime
from tactics.application.storage import clock_and_outages
from tactics.application.storage.clock_and_outages import STALL
from tactics.application.storage.records import Outage
from tactics.application.storage.sqlite import SQLite
from tactics.application.storage.store import Store
from tactics.server.runtime.heartbeat import Heartbeat
from tests.server.crowd import checked_log, execute, of_type, select
from tests.server.stage import Server, eventually
from tests.server.system import frozen

CLOCK = 600_000
HOUR = 3_600_000
TIMED = {"clock": CLOCK // 1000}


def running(server, **options):
    """A climb's clock runs from the join."""
    return server.seated("climb", options=TIMED | options)["player"]


def aged(match, ms):
    return "UPDATE matches SET opened_at = opened_at - $1, due = due - $2 WHERE id = $3", (ms, ms, match)


def await_summary(server, match, condition):
    """Without a word to the server."""
    with closing(Store(server.db)) as store:
        eventually(
            lambda: store.database.select(f"SELECT 1 FROM matches WHERE id = $1 AND {condition}", match)
        )


def conceded(player):
    player.act({"do": "concede"})
    return checked_log(player.server.db, player.match)


def credited(log):
    return sum(line["amount"] for line in of_type(log, "credited"))


def test_a_clock_runs_out_with_nobody_connected(server):
    player = running(server, clock=1)
    await_summary(server, player.match, "status = 'over'")
    log = checked_log(server.db, player.match)
    (joined,), (timed_out,) = of_type(log, "joined"), of_type(log, "timed_out")
    assert timed_out["ms"] == joined["ms"] + 1000 + credited(log)
    assert log[-1]["result"] == {"winner": None, "reason": "time"}


def test_a_player_who_stalls_in_setup_wins_nothing(server):
    blue, red = server.seated("versus", options={"setup_clock": 1}).values()
    await_summary(server, blue.match, "status = 'over'")
    assert checked_log(server.db, red.match)[-1]["result"] == {"winner": None, "reason": "aborted"}


@pytest.fixture(scope="module")
def after_an_hour(new_db, tmp_path_factory):
    """A server that was killed an hour ago, as far as its database can tell, and has just started again."""
    with closing(Server(tmp_path_factory.mktemp("server"), new_db(), warm=True).start()) as server:
        playing, late, damaged = (running(server) for _ in range(3))
        untimed = running(server, clock="off")
        waiting, invites = server.open("climb", options=TIMED)
        server.kill()
        execute(
            server.db,
            ("UPDATE heartbeat SET beat = beat - $1", [HOUR]),
            ("UPDATE outages SET began = began - $1, ended = ended - $2", [HOUR, HOUR]),
            *(aged(match, HOUR) for match in (playing.match, untimed.match, waiting)),
            aged(late.match, HOUR + 2 * CLOCK),
            aged(damaged.match, 2 * HOUR),  # so it is the first that is due
            ("DELETE FROM stored_events WHERE originator_id = $1", [damaged.match]),
            ("UPDATE matches SET events = 0 WHERE id = $1", [damaged.match]),
        )
        server.start()
        yield SimpleNamespace(
            server=server, playing=playing, late=late, untimed=untimed, waiting=(waiting, invites["player"])
        )


def test_downtime_is_credited_unasked_by_an_event_that_says_why(after_an_hour):
    server, player = after_an_hour.server, after_an_hour.playing
    [(ended,)] = select(server.db, "SELECT ended FROM outages WHERE ended - began >= $1", HOUR)
    await_summary(server, player.match, f"due > {ended}")
    log = conceded(player)
    (credit,) = [line for line in of_type(log, "credited") if line["amount"] > HOUR - CLOCK]
    assert (credit["seat"], credit["by"], credit["reason"]) == ("player", "server", "the server was down")
    assert credited(log) <= log[-2]["ms"] - of_type(log, "joined")[0]["ms"]
    assert credit["facts"] in [line.get("facts") for line in player.log()]


def test_a_clock_that_ran_out_before_the_crash_still_loses(after_an_hour):
    """Though a match that can't be read stands before it in the queue."""
    server, player = after_an_hour.server, after_an_hour.late
    await_summary(server, player.match, "status = 'over'")
    log = checked_log(server.db, player.match)
    assert log[-2]["type"] == "timed_out"
    assert credited(log) < CLOCK  # none of the hour, though a busy machine may have stalled the server
    assert log[-2]["ms"] == log[1]["ms"] + CLOCK + credited(log)


def test_a_match_without_clocks_gets_no_credit(after_an_hour):
    assert not of_type(conceded(after_an_hour.untimed), "credited")


def test_waiting_for_a_join_is_not_charged(after_an_hour):
    player = after_an_hour.server.join(*after_an_hour.waiting)
    clock = player.log()[1]
    log = conceded(player)
    (joined,) = of_type(log, "joined")
    assert joined["ms"] >= HOUR
    assert {"op": "replace", "path": "/clock/since", "value": joined["ms"]} in clock["patch"]
    assert log[-1]["result"]["reason"] == "conceded"
    assert credited(log) < CLOCK


def test_a_server_that_freezes_is_down_too(after_an_hour):
    player = running(after_an_hour.server)
    with frozen(after_an_hour.server.process.pid):
        time.sleep(STALL / 1000 + 0.2)
    assert credited(conceded(player)) > STALL


class TestASlowDatabase:
    """Here time passes only when the database dawdles."""

    @pytest.fixture
    def heartbeat(self, tmp_path, monkeypatch):
        self.ms = 0
        monkeypatch.setattr(
            "tactics.server.runtime.heartbeat.time", SimpleNamespace(monotonic=lambda: self.ms / 1000)
        )
        monkeypatch.setattr(SQLite, "wall_clock", lambda _: HOUR + self.ms)
        with closing(Store(tmp_path / "matches.db")) as store:
            heartbeat = Heartbeat(Runtime(store))
            asyncio.run(heartbeat.start())
            yield heartbeat

    def dawdle(self, monkeypatch, owner, name):
        """Its next call takes ten seconds."""
        prompt = getattr(owner, name)

        def slow(*arguments):
            self.ms += 10_000
            monkeypatch.setattr(owner, name, prompt)
            return prompt(*arguments)

        monkeypatch.setattr(owner, name, slow)

    def test_does_not_set_the_time_ahead(self, heartbeat, monkeypatch):
        self.dawdle(monkeypatch, clock_and_outages, "beat")
        asyncio.run(heartbeat.beat())
        assert heartbeat.time == HOUR + 10_000

    def test_is_an_outage_that_is_known_before_any_clock_is_judged(self, heartbeat, monkeypatch):
        self.ms = 3000
        self.dawdle(monkeypatch, clock_and_outages, "beat")
        assert asyncio.run(heartbeat.now()) == HOUR + 13_000
        assert heartbeat.outages == [Outage(HOUR, HOUR + 3000), Outage(HOUR + 3000, HOUR + 13_000)]
