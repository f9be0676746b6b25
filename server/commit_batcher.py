"""Group commit: all the commits that wait at one moment share a transaction, and so one wait for the disk."""

import asyncio
from collections.abc import Awaitable, Callable

from tactics.application.storage.errors import Conflict
from tactics.application.storage.store import Commit

Waiting = tuple[Commit, "asyncio.Future[None]"]


class CommitBatcher:
    def __init__(self, write: Callable[[list[Commit]], Awaitable[None]]) -> None:
        self._write = write
        self._waiting: list[Waiting] = []
        self._writer: asyncio.Task[None] | None = None

    async def commit(self, commit: Commit) -> None:
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((commit, done))
        if not self._writer or self._writer.done():
            self._writer = asyncio.create_task(self._write_all())
        await done

    async def _write_all(self) -> None:
        while self._waiting:
            await asyncio.sleep(0)  # for what has arrived to join the batch
            batch, self._waiting = self._waiting, []
            await self._write_batch(batch)

    async def _write_batch(self, batch: list[Waiting]) -> None:
        failure = None
        try:
            await self._write([commit for commit, _ in batch])
        except Exception as error:
            failure = error
        if isinstance(failure, Conflict) and len(batch) > 1:
            for each in batch:  # to find whose it is
                await self._write_batch([each])
            return
        for _, done in batch:
            if done.cancelled():
                continue
            if failure:
                done.set_exception(failure)
            else:
                done.set_result(None)
