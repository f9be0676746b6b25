"""A seat is charged up to the moment that its action arrived. Here the referee's time is moved by hand."""

import asyncio
from contextlib import closing

import pytest

import tactics
from tactics.application.matches import exporting
from tactics.application.matches.blocking_runtime import Runtime, Time
from tactics.application.matches.service import MatchService
from tactics.application.referee.new_match import OnlineMatchRequest, online_match
from tactics.application.storage.store import Store
from tactics.domain.events import Player
from tactics.server.arrivals import Arrivals
from tests.helpers import as_file, refused

MOVE = {"do": "move", "unit": 0, "x": 5, "y": 2}
BACK = MOVE | {"x": 4}


class Table(Runtime):
    """A match of the grid game with ten seconds a seat, in which seat 0 has eight actions to play."""

    now = 0

    def __init__(self, store):
        super().__init__(store)
        self.arrivals = Arrivals(lambda: self.now)
        self.opening = online_match(OnlineMatchRequest("grid", {"clock": 10}), lambda game: [])
        self.service = MatchService(self.opening.match.id, self, is_online=True)

    async def time(self):
        return Time(self.now, [])

    def earlier_action(self, match, time):
        return (answered := self.arrivals.before(match, time)) and answered.wait()

    async def begin(self):
        def join(live):
            for seat in "01":
                live.match.join(seat, Player(name=seat, salt="0" * 32), "", ms=0)
                live.tell_latest()

        await self.opening.create(self.service)
        await self.service.run(join)

    async def act(self, action, arrived, played, seat="0"):
        self.now = played
        await self.service.act(seat, action, None, arrived=arrived, check=lambda live: None)

    async def clock(self):
        return await self.service.read(lambda live: live.shared_view("1")["clock"])


@pytest.fixture
def play(plugins, tmp_path):
    plugins.example("grid")

    def run(script):
        async def main(table):
            await table.begin()
            await script(table)
            return await exporting.signed_log(table.service, None)

        with closing(Store(tmp_path / "db")) as store:
            log = asyncio.run(main(Table(store)))
        assert tactics.replay(as_file(log)).verdict == "verified"
        return log

    return run


def test_a_turn_costs_what_its_seat_took_and_the_next_begins_when_it_is_played(play):
    async def script(table):
        for number in range(8):  # each is chosen in 100 ms, and then waits for 2,900
            await table.act((MOVE, BACK)[number % 2], number * 3000 + 100, number * 3000 + 3000)
        assert await table.clock() == {"left": {"0": 9_200, "1": 10_000}, "running": "1", "since": 24_000}

    play(script)


def test_waits_that_overlap_count_once(play):
    async def script(table):
        for number in range(8):
            await table.act((MOVE, BACK)[number % 2], 1000, 2000 + number * 500)
        assert (await table.clock())["left"]["0"] == 9_000

    play(script)


def test_a_wait_shows_the_other_seat_nothing_of_a_turn_in_progress(play):
    async def script(table):
        before = await table.clock()
        await table.act(MOVE, 100, 5000)
        assert await table.clock() == before

    play(script)


def test_an_action_that_arrives_at_the_deadline_is_late(play):
    async def script(table):
        with refused("out_of_time"):
            await table.act(MOVE, 10_000, 10_000)

    assert play(script)[-1]["result"] == {"winner": "1", "reason": "time"}


def test_no_time_out_overtakes_an_action_that_came_in_time(play):
    async def script(table):
        table.now = 9_999
        with table.arrivals.waiting(table.service.id) as arrived:
            table.now = 12_000
            settling = asyncio.create_task(table.service.run(lambda live: None))
            await asyncio.sleep(0)
            await table.act(MOVE, arrived, 12_000)
        await settling
        table.now = 12_001
        await table.service.run(lambda live: None)

    acted, timed_out, _ = play(script)[-3:]
    assert (acted["type"], acted["ms"], acted["waited"]) == ("acted", 12_000, 2_001)
    assert (timed_out["type"], timed_out["ms"]) == ("timed_out", 12_001)


def test_a_late_action_can_t_hide_behind_an_earlier_request(play):
    async def script(table):
        table.now = 9_000
        with table.arrivals.waiting(table.service.id):
            late = asyncio.create_task(table.act(MOVE, 11_000, 11_000))
            await asyncio.sleep(0)
        with refused("out_of_time"):
            await late

    play(script)
