"""What a seat is charged across outages and steps of the wall clock. Time here passes only when told to."""

import asyncio
from contextlib import closing
from types import SimpleNamespace

import pytest

from tactics.hosting import operating
from tactics.hosting.founding import Wish
from tactics.hosting.outages import BEAT, GRACE
from tactics.hosting.records import read_places
from tactics.keys import Key
from tactics.server import pulse as pulse_module
from tactics.server.desk import Desk
from tactics.server.metrics import Metrics
from tactics.server.pulse import Pulse
from tactics.server.table import Table
from tactics.store import Store
from tests.server.crowd import checked_log, of_type

HOUR, YEARS = 3_600_000, 10**12
END_TURN = {"do": "end_turn"}


class World:
    """Server processes on one database, reduced to their heartbeat and one match."""

    def __init__(self, store, monkeypatch):
        self.store, self.ms, self.wall_offset, self.servers = store, 0, 2 * YEARS, []
        monkeypatch.setattr(pulse_module, "time", SimpleNamespace(monotonic=lambda: (self.ms + 0.5) / 1000))
        monkeypatch.setattr(
            pulse_module,
            "asyncio",
            SimpleNamespace(sleep=self.sleep, create_task=asyncio.create_task, shield=asyncio.shield),
        )
        monkeypatch.setattr(Store, "now", lambda _: self.wall_offset + self.ms)

    async def sleep(self, seconds):
        await self.wait(int(seconds * 1000))

    async def wait(self, ms):
        """Whichever servers are up beat meanwhile, and look at the match."""
        end = self.ms + ms
        while self.servers and (beat := (self.ms // BEAT + 1) * BEAT) <= end:
            self.ms = beat
            for pulse, table in self.servers:
                await pulse.beat()
                await table.run(lambda hosted: None)
        self.ms = end

    def open(self, **options):
        wish = Wish("versus", {"clock": 60, "setup_clock": "off"} | options)
        self.match, _ = operating.open_for_players(self.store, wish)

    async def serve(self):
        desk = Desk(self.store, Metrics())
        await (pulse := Pulse(desk)).start()
        self.servers.append((pulse, table := Table(self.match, desk, pulse, Key.local())))
        return table

    async def join(self, table):
        for place in read_places(self.store, self.match):
            await table.greet(place.seat)
            await table.run(lambda hosted, at=place: hosted.join(at, at.seat, at.seat, "", None, []))

    async def act(self, table, seat, action=None):
        def play(hosted):
            position = hosted.heralds[seat].view["position"]
            hosted.act(seat, str(hosted.live.version), action or hosted.live.game.actions(position, seat)[0])

        await table.greet(seat)
        await table.run(play)

    async def battle(self, **options):
        """Blue's clock has just started, on a heartbeat."""
        self.open(**options)
        await self.join(table := await self.serve())
        await self.wait(GRACE + BEAT - self.ms % BEAT)
        for seat in "blue", "red":
            await self.act(table, seat)
        return table

    async def crash(self, ms):
        self.servers = []
        await self.wait(ms)

    async def left(self, table, seat):
        """After it has ended its turn."""
        await self.act(table, seat, END_TURN)
        return await table.read(lambda hosted: hosted.live.clocks.left[seat])


@pytest.fixture
def play(tmp_path, monkeypatch):
    with closing(Store(tmp_path / "matches.db")) as store:
        yield lambda story: asyncio.run(story(World(store, monkeypatch)))


STEPS = pytest.mark.parametrize("step", [-HOUR, HOUR, -1500, 1500, -YEARS, YEARS])


@STEPS
def test_a_step_of_the_wall_clock_and_its_correction_change_no_charge(play, step):
    async def story(world):
        table = await world.battle()
        for change in step, -step:
            world.wall_offset += change
            await world.wait(4_000)
        return await world.left(table, "blue")

    assert play(story) == 52_000


@STEPS
def test_nor_does_one_while_the_server_is_down(play, step):
    async def story(world):
        await world.battle()
        await world.wait(4_000)
        world.wall_offset += step
        await world.crash(10_000)
        await (table := await world.serve()).greet("blue")
        await world.wait(3_000)
        return await world.left(table, "blue")

    assert play(story) == 53_000


@STEPS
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
def test_after_an_outage_a_clock_waits_for_its_seat_or_the_grace(play, away, charged):
    async def story(world):
        await world.battle()
        await world.wait(57_000)
        await world.crash(5_000)
        table = await world.serve()
        await table.greet("red")
        await world.wait(away)
        return await world.left(table, "blue")

    assert play(story) == 3_000 - charged


def test_a_seat_that_never_comes_back_loses_after_the_grace(play, tmp_path):
    async def story(world):
        await world.battle(clock=3)
        await world.crash(5_000)
        table = await world.serve()
        await world.wait(GRACE + 2_500)
        assert not table.feed.over
        await world.wait(500)
        return world.match

    log = checked_log(tmp_path / "matches.db", play(story))
    assert log[-1]["result"] == {"winner": "red", "reason": "time"}
    assert sum(line["amount"] for line in of_type(log, "credited")) == 6_000 + GRACE


def test_a_clock_that_starts_during_the_grace_waits_too(play):
    async def story(world):
        await world.battle()
        await world.crash(5_000)
        await world.left(table := await world.serve(), "blue")
        await world.wait(8_000)
        await table.greet("red")
        await world.wait(2_000)
        return await world.left(table, "red")

    assert play(story) == 58_000


def test_every_server_knows_when_a_seat_came_back(play):
    async def story(world):
        await world.battle()
        await world.crash(5_000)
        one, other = await world.serve(), await world.serve()
        await one.greet("blue")
        await world.wait(GRACE + 5_000)
        return await world.left(other, "blue")

    assert abs(play(story) - 25_000) <= 20


def test_a_second_crash_within_the_grace_costs_nothing(play):
    async def story(world):
        await world.battle()
        for _ in range(2):
            await world.crash(5_000)
            table = await world.serve()
            await world.wait(4_000)
        await table.greet("blue")
        await world.wait(GRACE)
        return await world.left(table, "blue")

    assert play(story) == 60_000 - GRACE


def test_both_setup_clocks_are_stopped(play):
    async def story(world):
        world.open(setup_clock=10)
        await world.join(await world.serve())
        await world.crash(HOUR)
        await world.act(table := await world.serve(), "blue")
        await world.wait(15_000)
        await world.act(table, "red")
        return await world.left(table, "blue")

    assert play(story) == 60_000


def test_the_operator_cannot_lose_an_outage_its_credit(play):
    """Its command comes when the outage is over by the wall clock, but not yet recorded."""

    async def story(world):
        await world.battle()
        await world.crash(HOUR)
        world.wall_offset += HOUR
        operating.operate(world.store, world.match, lambda hosted: hosted.credit("red", 1, "a late start"))
        world.wall_offset -= HOUR
        return await world.left(await world.serve(), "blue")

    assert play(story) == 60_000
