"""The store, as the event loop uses it."""

import asyncio
from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from tactics.server.metrics import Metrics
from tactics.shelves import Conflict
from tactics.store import Commit, Store

P = ParamSpec("P")
T = TypeVar("T")

Waiting = tuple[Commit, "asyncio.Future[None]"]


class Desk:
    def __init__(self, store: Store, metrics: Metrics) -> None:
        self.store = store
        self._metrics = metrics
        self._waiting: list[Waiting] = []
        self._writer: asyncio.Task[None] | None = None

    async def call(self, use: Callable[Concatenate[Store, P], T], /, *args: P.args, **more: P.kwargs) -> T:
        """SQLite answers sooner than a thread can be woken. A database elsewhere may not answer at all."""
        if self.store.is_remote:
            return await asyncio.to_thread(use, self.store, *args, **more)
        return use(self.store, *args, **more)

    async def commit(self, commit: Commit) -> None:
        """All the commits that wait at one moment share a transaction, and so one wait for the disk."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((commit, done))
        if not self._writer or self._writer.done():
            self._writer = asyncio.create_task(self._write_all())
        await done

    async def _write_all(self) -> None:
        while self._waiting:
            await asyncio.sleep(0)  # for what has arrived to join the batch
            batch, self._waiting = self._waiting, []
            await self._write(batch)

    async def _write(self, batch: list[Waiting]) -> None:
        failure = None
        try:
            with self._metrics.commits.time():
                await self.call(Store.write, [commit for commit, _ in batch])
            self._metrics.events.inc(sum(len(commit.events) for commit, _ in batch))
        except Exception as error:
            failure = error
        if isinstance(failure, Conflict) and len(batch) > 1:
            for each in batch:  # to find whose it is
                await self._write([each])
            return
        for _, done in batch:
            if done.cancelled():
                continue
            if failure:
                done.set_exception(failure)
            else:
                done.set_result(None)
