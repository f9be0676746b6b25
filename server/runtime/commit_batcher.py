"""Group commit: all the commits that wait at one moment share a transaction, and so one wait for the disk."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable

from tactics.application.storage.errors import Conflict
from tactics.application.storage.store import Commit

Waiting = tuple[Commit, "asyncio.Future[None]"]

_LARGEST_BATCH = 256
_GAP_A_MATCH = 0.00005
_LONGEST_GAP = 0.02
"""Seconds between transactions."""


class CommitSpacing:
    """Under a steady crowd each action would get a transaction of its own, unless it waited for others.

    The gap grows with the number of matches at play, so a few that play flat out hardly wait.
    """

    def __init__(self) -> None:
        self.next_at = 0.0
        self._gap = 0.0
        self._second = 0
        self._matches: set[str] = set()
        """Those that have committed in this second."""

    def note(self, matches: Iterable[str], now: float) -> None:
        if (second := int(now)) != self._second:
            at_play = len(self._matches) if second == self._second + 1 else 0
            self._gap, self._second, self._matches = min(_LONGEST_GAP, _GAP_A_MATCH * at_play), second, set()
        self._matches.update(matches)
        self.next_at = now + self._gap


class CommitBatcher:
    def __init__(self, write: Callable[[list[Commit]], Awaitable[None]]) -> None:
        self.linger: Callable[[], Awaitable[object]] = lambda: asyncio.sleep(0)
        """Awaited before each batch is taken, so that more commits can join it. It must not raise."""
        self._write = write
        self._waiting: list[Waiting] = []
        self._writer: asyncio.Task[None] | None = None
        self._spacing = CommitSpacing()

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
            if (wait := self._spacing.next_at - time.monotonic()) > 0 and self.waiting < _LARGEST_BATCH:
                await asyncio.sleep(wait)
            await self.linger()
            batch, self._waiting = self._waiting[:_LARGEST_BATCH], self._waiting[_LARGEST_BATCH:]
            matches = (commit.events[0].originator_id for commit, _ in batch if commit.events)
            self._spacing.note(matches, time.monotonic())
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
