"""A seat is charged up to the moment that its action arrived. Here the referee's time is moved by hand."""

import asyncio
from collections import Counter
from contextlib import ExitStack, closing

import pytest

import tactics
from tactics.application.matches import exporting
from tactics.application.matches.blocking_runtime import Runtime, Time
from tactics.application.matches.service import MatchService
from tactics.application.referee.new_match import OnlineMatchRequest, online_match
from tactics.application.storage.records import Outage
from tactics.application.storage.store import Store
from tactics.domain.events import Player
from tactics.server.runtime.arrivals import Arrivals
from tests.helpers import as_file, refused

MOVE = {"do": "move", "unit": 0, "x": 5, "y": 2}
BACK = MOVE | {"x": 4}


class Table(Runtime):
    """A match with ten seconds a seat. In the grid game, seat 0 has eight actions to play."""

    now = 0

    def __init__(self, store, game, options):
        super().__init__(store)
        self.arrivals = Arrivals(lambda: self.now, lambda client: self.work[client])
        self.work, self.outages = Counter(), []
        self.opening = online_match(OnlineMatchRequest(game, {"clock": 10} | options), lambda game: [])
        self.service = MatchService(self.opening.match.id, self, is_online=True)

    async def time(self):
        return Time(self.now, self.outages)

    def earliest_action(self, match):
        return self.arrivals.earliest(match)

    async def begin(self):
        def join(live):
            for seat in live.match.game.seats:
                live.match.join(seat, Player(name=seat, salt="0" * 32), "", ms=0)
                live.tell_latest()

        await self.opening.create(self.service)
        await self.service.run(join)

    def arrive(self, at, client="player"):
        self.now = at
        return self.arrivals.waiting(self.service.id, client)

    async def play(self, action, arrival, played, seat="0"):
        self.now = played
        await self.service.act(seat, action, None, arrival=arrival, check=lambda live: None)

    async def act(self, action, arrived, played):
        with self.arrive(arrived) as arrival:
            await self.play(action, arrival, played)

    async def settle(self, now):
        self.now = now
        await self.service.run(lambda live: None)

    async def clock(self):
        return await self.service.read(lambda live: live.shared_view("1")["clock"])


@pytest.fixture
def play(plugins, tmp_path):
    plugins.example("grid", "liars-dice")

    def run(script, game="grid", **options):
        async def main(table):
            await table.begin()
            await script(table)
            return await exporting.signed_log(table.service, None)

        with closing(Store(tmp_path / "db")) as store:
            log = asyncio.run(main(Table(store, game, options)))
        assert tactics.replay(as_file(log)).verdict == "verified"
        return log

    return run


def test_a_turn_costs_what_its_seat_took_and_the_next_begins_when_it_is_played(play):
    async def script(table):
        for number in range(8):  # each is chosen in 100 ms, and then waits for 2,900
            await table.act((MOVE, BACK)[number % 2], number * 3000 + 100, number * 3000 + 3000)
        assert await table.clock() == {"left": {"0": 9_200, "1": 10_000}, "running": "1", "since": 24_000}

    play(script)


def test_waiting_for_one_s_own_actions_is_charged(play):
    async def script(table):
        stacks = [ExitStack() for _ in range(8)]
        arrivals = [stack.enter_context(table.arrive(1000)) for stack in stacks]
        for number, (stack, arrival) in enumerate(zip(stacks, arrivals, strict=True)):
            with stack:  # each is played at once, and takes 500 ms to commit
                await table.play((MOVE, BACK)[number % 2], arrival, 1000 + number * 500)
                table.now += 500
        assert (await table.clock())["left"]["0"] == 10_000 - 4_500

    play(script)


def test_and_so_is_the_work_of_one_s_own_address(play):
    async def script(table):
        for number in range(8):
            with table.arrive(number * 1000) as arrival:
                table.work.update(player=0.25, stranger=0.75)
                await table.play((MOVE, BACK)[number % 2], arrival, number * 1000 + 1000)
        assert (await table.clock())["left"]["0"] == 8_000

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
        with table.arrive(9_999) as arrival:
            await table.settle(12_000)
            await table.play(MOVE, arrival, 12_000)
        await table.settle(12_001)

    acted, timed_out, _ = play(script)[-3:]
    assert (acted["type"], acted["ms"], acted["waited"]) == ("acted", 12_000, 2_001)
    assert (timed_out["type"], timed_out["ms"]) == ("timed_out", 12_001)


def test_a_late_action_can_t_hide_behind_an_earlier_request(play):
    async def script(table):
        with table.arrive(9_000):
            late = asyncio.create_task(table.act(MOVE, 11_000, 11_000))
            await asyncio.sleep(0)
        with refused("out_of_time"):
            await late

    play(script)


def test_requests_that_overlap_for_ever_do_not_put_off_a_time_out(play):
    async def script(table):
        with table.arrive(10_500):
            await table.settle(10_600)

    assert play(script)[-1]["result"] == {"winner": "1", "reason": "time"}


def test_the_next_seat_is_not_charged_for_a_time_out_that_was_noticed_late(play):
    async def script(table):
        await table.settle(25_000)
        view = await table.service.read(lambda live: live.shared_view("b"))
        assert (view["forfeited"], view["clock"]["since"]) == ({"a": "time"}, 25_000)

    play(script, "liars_dice", players=3)


def test_an_outage_does_not_cancel_an_action_that_came_in_time(play):
    async def script(table):
        with table.arrive(9_800) as arrival:
            table.outages = [Outage(10_050, 13_000)]
            await table.play(MOVE, arrival, 13_000)

    assert play(script)[-2]["action"] == MOVE


def test_a_request_that_is_the_first_contact_after_an_outage_does_not_wait_for_itself(play):
    async def script(table):
        table.outages = [Outage(1_000, 60_000)]
        with table.arrive(61_000) as arrival:
            await asyncio.wait_for(table.service.heard_from("0"), 60)
            await table.play(MOVE, arrival, 61_000)

    assert play(script)[-2]["action"] == MOVE
