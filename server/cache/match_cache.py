"""The matches that a server process holds in memory."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager

from tactics.application.installation.keys import Key
from tactics.application.matches.service import MatchService
from tactics.domain.errors import Refusal
from tactics.server.cache.garbage_collection import GarbageCollector
from tactics.server.cache.seat_log_feed import SeatLogFeed
from tactics.server.runtime.async_runtime import ServerRuntime
from tactics.server.runtime.work_sharing import StartTask
from tactics.server.settings import Limits, Shard

_MATCH_ID = re.compile("[0-9a-f]{32}")


class CachedMatch:
    def __init__(self, match_id: str, runtime: ServerRuntime, key: Key, start_task: StartTask) -> None:
        self.id = match_id
        self.feed = SeatLogFeed(match_id, runtime, key, start_task)
        self.service = MatchService(match_id, runtime, is_online=True, readers=self.feed)
        self.users = 0
        self.used_at = time.monotonic()


class MatchCache(dict[str, CachedMatch]):
    def __init__(
        self, runtime: ServerRuntime, key: Key, limits: Limits, shard: Shard, start_task: StartTask
    ) -> None:
        self._shard = shard
        self._start_task = start_task
        self._runtime = runtime
        self._key = key
        self._limits = limits
        self._collector = GarbageCollector()

    @contextmanager
    def using(self, match_id: str) -> Iterator[CachedMatch]:
        """A match stays in memory while it is used."""
        if not _MATCH_ID.fullmatch(match_id):
            raise Refusal("unknown_match", "There is no such online match. An id is 32 hex digits.")
        if not (match := self.get(match_id)):
            match = self[match_id] = CachedMatch(match_id, self._runtime, self._key, self._start_task)
        match.users += 1
        try:
            yield match
        finally:
            match.users -= 1
            match.used_at = time.monotonic()
            if not match.users and not (match.service.live and self._shard.owns(match_id)):
                del self[match_id]

    def evict_idle(self) -> None:
        self._collector.sweep(len(self))
        idle = sorted((each for each in self.values() if not each.users), key=lambda each: -each.used_at)
        oldest = time.monotonic() - self._limits.idle_seconds
        for rank, match in enumerate(idle):
            if rank >= self._limits.idle_matches or match.used_at < oldest:
                del self[match.id]
