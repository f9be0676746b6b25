"""What a server does by itself: it beats, ends matches on time, plays bots and takes in others' news."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import BrokenExecutor
from functools import partial
from typing import TYPE_CHECKING, cast

from tactics.bots.turns import bot_request
from tactics.domain.canonical import LARGEST, Json
from tactics.domain.errors import Refusal
from tactics.hosting.hosted import Hosted
from tactics.hosting.outages import BEAT
from tactics.hosting.records import due_by, lengths
from tactics.incidents import Incident
from tactics.server.errors import log, problem
from tactics.server.hall import Hall
from tactics.server.table import Table
from tactics.server.thinking import Puzzle
from tactics.store import StoreError

if TYPE_CHECKING:
    from tactics.postgres import Postgres

_REST = 60
"""Seconds until a match that can't be read is tried again."""


class Rounds:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._outages = 0
        self._resting: dict[str, float] = {}

    async def start(self) -> None:
        hall = self._hall
        await hall.pulse.start()
        hall.begin("beat", self._every(BEAT / 1000, hall.pulse.beat))
        hall.begin("clocks", self._every(BEAT / 2000, self._visit_the_due))
        hall.begin("news", self._every(1, self._look_for_news))
        hall.begin("tidy", self._every(1, self._tidy))
        if hall.desk.store.is_remote:
            hall.begin("notices", self._every(0.5, self._listen))

    async def _every(self, seconds: float, chore: Callable[[], Awaitable[object]]) -> None:
        while True:
            try:
                await chore()
            except Exception as error:
                self._hall.metrics.errors.labels(problem(error).code).inc()
            await asyncio.sleep(seconds)

    async def _visit_the_due(self) -> None:
        """After an outage every running clock is due its credit."""
        hall = self._hall
        now = await hall.pulse.now()
        outages = len(hall.pulse.outages)
        if outages > self._outages:
            hall.begin(("credits", outages), self._visit(await hall.desk.call(due_by, LARGEST)))
            self._outages = outages
        await self._visit(await hall.desk.call(due_by, now))

    async def _visit(self, matches: list[str]) -> None:
        for match in matches:
            if self._resting.get(match, 0) > time.monotonic():
                continue
            with self._hall.table(match) as table:
                try:
                    await table.read(lambda hosted: None)
                    await table.run(lambda hosted: None)
                except Exception as error:  # one bad match must not stop the rest
                    problem(error)
                    await self._hall.pulse.beat()  # fails if it is the whole database that is at fault
                    self._resting[match] = time.monotonic() + (1 if isinstance(error, StoreError) else _REST)
                else:
                    rouse_bots(self._hall, table)
            await asyncio.sleep(0)

    async def _look_for_news(self) -> None:
        """Makes good any notice that was missed, and stands in for notices on SQLite."""
        followed = [table.id for table in self._hall.tables.values() if table.users]
        for match, events in (await self._hall.desk.call(lengths, followed)).items():
            self._hear(match, events)

    async def _listen(self) -> None:
        async for match, events in cast("Postgres", self._hall.desk.store.database).notices():
            self._hear(match, events)

    def _hear(self, match: str, events: int) -> None:
        if (table := self._hall.tables.get(match)) and table.feed.events < events:
            table.heard = max(table.heard, events)
            if table.users:
                self._hall.begin(("news", match, events), self._catch_up(match, events))

    async def _catch_up(self, match: str, events: int) -> None:
        with self._hall.table(match) as table:
            async with table.lock:  # it may be this server's own commit, about to be published
                if table.feed.events >= events:
                    return
            await table.read(lambda hosted: None)

    async def _tidy(self) -> None:
        self._hall.clear_idle_tables()
        self._hall.quotas.forget_the_quiet()
        self._resting = {match: end for match, end in self._resting.items() if end > time.monotonic()}
        await self._hall.keep_attempts()


def rouse_bots(hall: Hall, table: Table) -> None:
    if table.hosted and table.hosted.bot_to_act:
        hall.begin(("bots", table.id), _play_bots(hall, table.id))


async def _play_bots(hall: Hall, match: str) -> None:
    with hall.table(match) as table:
        is_all_bots = await table.read(lambda hosted: hosted.is_all_bots)
        solve = hall.thinkers.solve_at_leisure if is_all_bots else hall.thinkers.solve
        while go := await table.read(_bots_go):
            seat, request, puzzle = go
            try:
                action = await solve(puzzle)
                await table.run(partial(_act, seat, request, action), {"seat": seat, "action": action})
            except (StoreError, BrokenExecutor):
                raise  # the match stays due, and is visited again
            except Exception as error:
                # It would choose the same again, and leave the other side waiting for ever.
                log.error("bot_failed", match=match, seat=seat, exc_info=error)
                try:
                    await table.run(partial(_act, seat, request, {"do": "end_turn"}))
                except (Refusal, Incident):
                    await table.run(partial(_act, seat, request, {"do": "concede"}))


def _bots_go(hosted: Hosted) -> tuple[str, str, Puzzle] | None:
    seat = hosted.bot_to_act
    return (seat, bot_request(hosted.live, seat), Puzzle.of(hosted.live, seat)) if seat else None


def _act(seat: str, request: str, action: Json, hosted: Hosted) -> None:
    """Unless the match has ended, or another server's bot was quicker."""
    if seat in hosted.live.to_act and request == bot_request(hosted.live, seat):
        hosted.act(seat, request, action)
