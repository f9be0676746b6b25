"""Writes to SQLite from the event loop, which waits for neither the write lock nor the disk."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

from tactics.application.storage.sqlite import POLL_SECONDS, SQLite
from tactics.application.storage.statements import Batches

_SLOW_COMMIT = 8 * POLL_SECONDS


class SQLiteWriter:
    """Only COMMIT goes to a thread, which would otherwise hold the lock while it waits for the GIL."""

    def __init__(self, database: SQLite) -> None:
        self._database = database
        self._thread = ThreadPoolExecutor(1, "commit")
        self._held = 0.0
        """Seconds spent in commits since other processes last had a sure chance to take the lock."""
        self._released_at = 0.0

    async def transact(self, batches: Batches) -> None:
        await self._give_way()
        while not self._database.try_begin([batches]):
            await asyncio.sleep(POLL_SECONDS)
        self._held += await asyncio.shield(asyncio.wrap_future(self._thread.submit(self._commit)))

    def close(self) -> None:
        self._thread.shutdown()

    def _commit(self) -> float:
        began = time.monotonic()
        self._database.commit()
        self._released_at = time.monotonic()
        return self._released_at - began

    async def _give_way(self) -> None:
        """Others poll for the lock, so on a slow disk they would never find it free between two commits."""
        gap = self._released_at + 2 * POLL_SECONDS - time.monotonic()
        if gap > 0 and self._held < _SLOW_COMMIT:
            return
        self._held = 0
        if gap > 0:
            await asyncio.sleep(gap)
