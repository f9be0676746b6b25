"""Group commit: all the commits that wait at one moment share a transaction, and so one wait for the disk."""

import asyncio
from collections.abc import Awaitable, Callable

from tactics.application.storage.errors import Conflict
from tactics.application.storage.store import Commit

Waiting = tuple[Commit, "asyncio.Future[None]"]

_LARGEST_BATCH = 256


class CommitBatcher:
    def __init__(self, write: Callable[[list[Commit]], Awaitable[None]]) -> None:
        self.linger: Callable[[], Awaitable[object]] = lambda: asyncio.sleep(0)
        """Awaited before each batch is taken, so that more commits can join it. It must not raise."""
        self._write = write
        self._waiting: list[Waiting] = []
        self._writer: asyncio.Task[None] | None = None

    @property
    def waiting(self) -> int:
        """How many commits the next batch would hold."""
        return len(self._waiting)

    async def commit(self, commit: Commit) -> None:
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((commit, done))
        if not self._writer or self._writer.done():
            self._writer = asyncio.create_task(self._write_all())
        await done

    async def _write_all(self) -> None:
        while self._waiting:
            await self.linger()
            batch, self._waiting = self._waiting[:_LARGEST_BATCH], self._waiting[_LARGEST_BATCH:]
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
