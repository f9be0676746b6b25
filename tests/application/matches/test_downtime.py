"""What a seat is charged across outages and steps of the wall clock. Time here passes only when told to."""

import asyncio
from contextlib import closing
from types import SimpleNamespace

import pytest

from tactics.application.installation.keys import Key
from tactics.application.matches.blocking_runtime import Runtime
from tactics.application.matches.service import MatchService
from tactics.application.online import joining, operator
from tactics.application.referee.new_match import OnlineMatchRequest, online_match
from tactics.application.storage.clock_and_outages import BEAT, GRACE
from tactics.application.storage.sqlite import SQLite
from tactics.application.storage.store import Store
from tactics.projections import views
from tactics.server.metrics import Metrics
from tactics.server.runtime import heartbeat
from tactics.server.runtime.async_runtime import ServerRuntime
from tests.helpers import refused
from tests.server.crowd import checked_log, of_type

HOUR, YEARS = 3_600_000, 10**12
END_TURN = {"do": "end_turn"}


class World:
    """Server processes on one database, reduced to their heartbeat and one match."""

    def __init__(self, store, monkeypatch):
        self.store, self.ms, self.wall_offset, self.servers = store, 0, 2 * YEARS, []
        self.connected = []
        monkeypatch.setattr(heartbeat, "time", SimpleNamespace(monotonic=lambda: (self.ms + 0.5) / 1000))
        monkeypatch.setattr(
            heartbeat,
            "asyncio",
            SimpleNamespace(sleep=self.sleep, create_task=asyncio.create_task, shield=asyncio.shield),
        )
        monkeypatch.setattr(SQLite, "wall_clock", lambda _: self.wall_offset + self.ms)

    async def sleep(self, seconds):
        await self.wait(int(seconds * 1000))

    async def wait(self, ms):
        """Whichever servers are up beat meanwhile, and look at the match."""
        end = self.ms + ms
        while self.servers and (beat := (self.ms // BEAT + 1) * BEAT) <= end:
            self.ms = beat
            for server in self.servers:
                await server.runtime.heartbeat.beat()
                await server.run(lambda live: None)
        self.ms = end

    def open(self, **options):
        request = OnlineMatchRequest("versus", {"clock": 60, "setup_clock": "off"} | options)
        service, self.invites = online_match(request, lambda game: []).create_in(self.store)
        self.match = service.id

    async def serve(self):
        await (runtime := ServerRuntime(self.store, Metrics(), 1)).heartbeat.start()
        readers = SimpleNamespace(publish=lambda live: None, count=self.connected.count)
        self.servers.append(MatchService(self.match, runtime, is_online=True, readers=readers))
        return self.servers[-1]

    async def join(self, server):
        for seat, invite in self.invites.items():
            unused = dict.fromkeys(("key", "request", "proof"))
            await joining.join(server, Key.local(), invite=invite, name=seat, nonce="", **unused)

    async def act(self, server, seat, action=None):
        await server.heard_from(seat)
        action = action or await server.read(lambda live: views.actions(live.match, seat)[0])
        await server.act(seat, action, None, check=lambda live: None)

    async def battle(self, **options):
        """Blue's clock has just started, on a heartbeat."""
        self.open(**options)
        await self.join(server := await self.serve())
        await self.wait(GRACE + BEAT - self.ms % BEAT)
        for seat in "blue", "red":
            await self.act(server, seat)
        return server

    async def crash(self, ms):
        self.servers = []
        await self.wait(ms)

    async def left(self, server, seat):
        """After it has ended its turn."""
        await self.act(server, seat, END_TURN)
        return await server.read(lambda live: live.match.clocks.left[seat])


@pytest.fixture
def play(tmp_path, monkeypatch):
    with closing(Store(tmp_path / "matches.db")) as store:
        yield lambda story: asyncio.run(story(World(store, monkeypatch)))


STEPS = pytest.mark.parametrize("step", [-HOUR, HOUR, -1500, 1500, -YEARS, YEARS])


@STEPS
@pytest.mark.slow
def test_a_step_of_the_wall_clock_and_its_correction_change_no_charge(play, step):
    async def story(world):
        server = await world.battle()
        for change in step, -step:
            world.wall_offset += change
            await world.wait(4_000)
        return await world.left(server, "blue")

    assert play(story) == 52_000


@STEPS
@pytest.mark.slow
def test_nor_does_one_while_the_server_is_down(play, step):
    async def story(world):
        await world.battle()
        await world.wait(4_000)
        world.wall_offset += step
        await world.crash(10_000)
        await (server := await world.serve()).heard_from("blue")
        await world.wait(3_000)
        return await world.left(server, "blue")

    assert play(story) == 53_000


@STEPS
@pytest.mark.slow
def test_nor_one_before_the_first_server_or_a_second_starts(play, step):
    async def story(world):
        world.open()
        world.wall_offset += step
        await world.join(first := await world.serve())
        await world.wait(GRACE)
        for seat in "blue", "red":
            await world.act(first, seat)
        began = world.ms
        world.wall_offset += step
        second = await world.serve()
        await world.wait(began + 5_000 - world.ms)
        return await world.left(second, "blue")

    assert 0 <= play(story) - 55_000 <= 20  # it hears the other's heartbeat by polling


@pytest.mark.parametrize(("away", "charged"), [(0, 0), (6_000, 0), (GRACE, 0), (GRACE + 2_000, 2_000)])
@pytest.mark.slow
def test_after_an_outage_a_clock_waits_for_its_seat_or_the_grace(play, away, charged):
    async def story(world):
        await world.battle()
        await world.wait(57_000)
        await world.crash(5_000)
        server = await world.serve()
        await server.heard_from("red")
        await world.wait(away)
        return await world.left(server, "blue")

    assert play(story) == 3_000 - charged


def test_a_seat_that_never_comes_back_loses_after_the_grace(play, tmp_path):
    async def story(world):
        await world.battle(clock=3)
        await world.crash(5_000)
        server = await world.serve()
        await world.wait(GRACE + 2_500)
        assert not server.live.match.result
        await world.wait(500)
        return world.match

    log = checked_log(tmp_path / "matches.db", play(story))
    assert log[-1]["result"] == {"winner": "red", "reason": "time"}
    assert sum(line["amount"] for line in of_type(log, "credited")) == 6_000 + GRACE


def test_a_clock_that_starts_during_the_grace_waits_too(play):
    async def story(world):
        await world.battle()
        await world.crash(5_000)
        await world.left(server := await world.serve(), "blue")
        await world.wait(8_000)
        await server.heard_from("red")
        await world.wait(2_000)
        return await world.left(server, "red")

    assert play(story) == 58_000


def test_every_server_knows_when_a_seat_came_back(play):
    async def story(world):
        await world.battle()
        await world.crash(5_000)
        one, other = await world.serve(), await world.serve()
        await one.heard_from("blue")
        await world.wait(GRACE + 5_000)
        return await world.left(other, "blue")

    assert abs(play(story) - 25_000) <= 20


def test_a_second_crash_within_the_grace_costs_nothing(play):
    async def story(world):
        await world.battle()
        for _ in range(2):
            await world.crash(5_000)
            server = await world.serve()
            await world.wait(4_000)
        await server.heard_from("blue")
        await world.wait(GRACE)
        return await world.left(server, "blue")

    assert play(story) == 60_000 - GRACE


def test_both_setup_clocks_are_stopped(play):
    async def story(world):
        world.open(setup_clock=10)
        await world.join(await world.serve())
        await world.crash(HOUR)
        await world.act(server := await world.serve(), "blue")
        await world.wait(15_000)
        await world.act(server, "red")
        return await world.left(server, "blue")

    assert play(story) == 60_000


def test_the_operator_cannot_lose_an_outage_its_credit(play):
    """Its command comes when the outage is over by the wall clock, but not yet recorded."""

    async def story(world):
        await world.battle()
        await world.crash(HOUR)
        world.wall_offset += HOUR
        await operator.credit(
            MatchService(world.match, Runtime(world.store), is_online=True), "red", 1, "late"
        )
        world.wall_offset -= HOUR
        return await world.left(await world.serve(), "blue")

    assert play(story) == 60_000


def test_a_seat_whose_socket_comes_after_the_grace_is_still_credited_for_it(play):
    async def story(world):
        await world.battle()
        await world.crash(5_000)
        await world.left(server := await world.serve(), "blue")
        await world.wait(GRACE + 3_000)
        await server.heard_from("red")
        world.connected.append("red")
        return await world.left(server, "red")

    assert play(story) == 57_000


def test_a_used_invite_does_not_end_its_seats_grace(play):
    async def story(world):
        await world.battle()
        await world.crash(5_000)
        with refused("invite_used"):
            await world.join(server := await world.serve())
        await world.wait(10_000)
        return await world.left(server, "blue")

    assert play(story) == 60_000
