"""Turns on the event loop, by a clock that only the turns move."""

import asyncio
from contextlib import closing
from itertools import groupby
from types import SimpleNamespace

import pytest

from tactics.server.runtime.loop_turns import LoopTurns
from tactics.server.runtime.work_sharing import Payer, WorkSharing

SHORT, LONG = 0.0003, 0.01


class Loop:
    def __init__(self):
        self.turns, self.now, self.passes = LoopTurns(), 0.0, 0
        self.taken = []
        """Each turn's pass of the loop, and its name."""

    async def request(self, client, name, seconds):
        await self.turns.take((client,), ends_round=False)
        self.taken.append((self.passes, name))
        self.now += seconds
        self.turns.queue.charge((client,), seconds)

    def run(self, *requests):
        """The names in each round."""

        async def count_passes():
            waiting = asyncio.gather(*requests)
            while not waiting.done():
                self.passes += 1
                await asyncio.sleep(0)
            await waiting

        asyncio.run(asyncio.wait_for(count_passes(), 60))
        return [[name for _, name in turns] for _, turns in groupby(self.taken, lambda each: each[0])]


@pytest.fixture
def loop(monkeypatch):
    loop = Loop()
    monkeypatch.setattr("tactics.server.runtime.loop_turns.time", SimpleNamespace(monotonic=lambda: loop.now))
    return loop


def test_as_many_turns_share_a_round_as_begin_within_a_millisecond(loop):
    rounds = loop.run(*(loop.request("one", n, SHORT) for n in range(40)))
    assert [n for each in rounds for n in each] == list(range(40))
    assert {len(each) for each in rounds[3:-1]} == {4}


def test_long_turns_have_a_round_each_even_after_many_short_ones(loop):
    short = (loop.request("one", "short", 0) for _ in range(100))
    rounds = loop.run(*short, *(loop.request("one", "long", LONG) for _ in range(30)))
    assert [each.count("long") for each in rounds if "long" in each] == [1] * 30


def test_reads_have_a_round_each_though_their_turns_take_no_time(loop):
    """A socket's turn only starts the task that answers its question."""

    async def read(work):
        await work.take_turn(Payer("one", "read"))
        loop.taken.append((loop.passes, "read"))

    with closing(WorkSharing()) as work:
        assert loop.run(*(read(work) for _ in range(30))) == [["read"]] * 30


def test_a_newcomer_waits_for_one_long_turn_at_most(loop):
    async def newcomer():
        while len(loop.taken) < 10:
            await asyncio.sleep(0)
        await loop.request("newcomer", "new", SHORT)

    rounds = loop.run(*(loop.request("heavy", "long", LONG) for _ in range(30)), newcomer())
    assert [name for each in rounds for name in each].index("new") <= 11


def test_those_who_leave_the_queue_hold_nobody_up(loop):
    async def leave_and_then_ask():
        leaving = [asyncio.create_task(loop.request("one", "left", SHORT)) for _ in range(20)]
        await asyncio.sleep(0)
        for task in leaving:
            task.cancel()
        await loop.request("one", "stayed", SHORT)

    assert loop.run(leave_and_then_ask()) == [["left"], ["stayed"]]
