"""Tells PostgreSQL which matches this process holds, so that it is told of their commits and no others."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING

from tactics.server.cache.match_cache import MatchCache

if TYPE_CHECKING:
    from tactics.application.storage.postgres import Postgres


class Subscriptions:
    def __init__(self, database: "Postgres", matches: MatchCache, hear: Callable[[str, int], None]) -> None:
        self._database = database
        self._matches = matches
        self._hear = hear
        self._listener = 0
        self._subscribed: set[str] = set()

    async def listen(self) -> None:
        """Returns when the connection is lost."""
        async for match_id, events in self._database.notices():
            self._hear(match_id, events)

    async def update(self) -> None:
        """A match that is busy in a commit is left for the next call."""
        database, held = self._database, self._matches
        if not (listener := database.listener):
            return
        if listener != self._listener:
            self._listener, self._subscribed = listener, set()
        if new := [each for each in held.keys() - self._subscribed if self._is_running(each)]:
            for match_id, events in await asyncio.to_thread(database.subscribe, listener, new):
                self._subscribed.add(match_id)
                self._hear(match_id, events)
        if gone := self._subscribed - held.keys():
            self._subscribed -= gone  # should this fail, the cost is only some needless notices
            await asyncio.to_thread(database.unsubscribe, listener, list(gone))

    def _is_running(self, match_id: str) -> bool:
        match = self._matches[match_id]
        return match.service.events > 0 and not match.feed.over
