"""How the match service waits on the server's event loop."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Concatenate, ParamSpec, TypeVar

from tactics.application.bots.turns import BotTask
from tactics.application.matches.blocking_runtime import Arrival, Runtime, Time
from tactics.application.storage.nonblocking import WouldBlock, without_blocking
from tactics.application.storage.sqlite import SQLite
from tactics.application.storage.statements import Batches
from tactics.application.storage.store import Commit, Store
from tactics.domain.canonical_json import Json
from tactics.server.errors import log
from tactics.server.metrics import Metrics
from tactics.server.runtime.arrivals import Arrivals
from tactics.server.runtime.attempt_buffer import AttemptBuffer
from tactics.server.runtime.bot_workers import BotWorkers
from tactics.server.runtime.commit_batcher import CommitBatcher
from tactics.server.runtime.fair_queue import FairSemaphore
from tactics.server.runtime.heartbeat import Heartbeat
from tactics.server.runtime.sqlite_writer import SQLiteWriter
from tactics.server.runtime.work_sharing import PAYER, WorkSharing

P = ParamSpec("P")
T = TypeVar("T")

_WAIT_SECONDS = 4
"""For the database, after which a request gets `store_unavailable`."""


class ServerRuntime(Runtime):
    is_notified = True

    def __init__(self, store: Store, metrics: Metrics, bot_workers: int) -> None:
        super().__init__(store)
        self.heartbeat = Heartbeat(self)
        self.work = WorkSharing()
        self.arrivals = Arrivals(lambda: self.heartbeat.time, self.work.used_by)
        self._slow_queries = FairSemaphore(2)
        self._long_jobs = FairSemaphore(1)
        self._metrics = metrics
        self.batcher = CommitBatcher(self._write)
        self.batcher.linger = self.work.let_backlog_in
        store.database.wait_seconds = _WAIT_SECONDS
        self._sqlite = SQLiteWriter(store.database) if isinstance(store.database, SQLite) else None
        self._bots = BotWorkers(bot_workers)
        self.attempts = AttemptBuffer(self)

    def lock(self) -> asyncio.Lock:
        return asyncio.Lock()

    async def call(self, query: Callable[Concatenate[Store, P], T], /, *args: P.args, **more: P.kwargs) -> T:
        """Runs a query in a thread, unless it only reads SQLite, which answers faster than a thread wakes."""
        if self._sqlite:
            with suppress(WouldBlock):
                return without_blocking(query, self.store, *args, **more)
        return await asyncio.to_thread(query, self.store, *args, **more)

    async def commit(self, commit: Commit) -> None:
        await self.batcher.commit(commit)

    async def time(self) -> Time:
        return Time(await self.heartbeat.now(), self.heartbeat.outages, self.heartbeat.game_outages)

    async def pause(self) -> None:
        await self.work.pause()

    async def offload(self, job: Callable[[], T]) -> T:
        return await self.work.offload(job)

    async def call_slow(self, query: Callable[[Store], T]) -> T:
        """In a thread of its own, since it may wait for the database too."""
        async with self._slow_queries.slot(PAYER.get()):
            return await asyncio.to_thread(query, self.store)

    async def run_long(self, job: Callable[[], T]) -> T:
        """For work of seconds. Such jobs take turns in one thread, where nothing else waits for them."""
        async with self._long_jobs.slot(PAYER.get()):
            return await asyncio.to_thread(job)

    def earliest_action(self, match: str) -> Arrival | None:
        return self.arrivals.earliest(match)

    async def think(self, task: BotTask, *, urgent: bool) -> Json:
        return await self._bots.choose(task, urgent=urgent)

    def bot_failed(self, match: str, seat: str, error: Exception) -> None:
        log.error("bot_failed", match=match, seat=seat, exc_info=error)

    def note_attempt(self, match: str, seat: str, attempt: Json) -> None:
        self.attempts.add(match, seat, attempt)

    def forget_idle_payers(self) -> None:
        self.work.forget_idle()
        self._slow_queries.queue.forget_idle()
        self._long_jobs.queue.forget_idle()
        self._bots.turns.queue.forget_idle()

    def close(self) -> None:
        self._bots.close()
        if self._sqlite:
            self._sqlite.close()
        self.work.close()
        self.store.close()

    async def _write(self, commits: list[Commit]) -> None:
        with self._metrics.commits.time():
            if self._sqlite:
                transactions: list[Batches] = []
                self.store.write(commits, transactions.append)
                await self._sqlite.transact(*transactions)
            else:
                await self.call(Store.write, commits)
        self._metrics.events.inc(sum(len(commit.events) for commit in commits))
