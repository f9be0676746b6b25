"""Caps the matches between bots alone, which go on using the server after their client has left."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from tactics.application.storage.clock_and_outages import STALL
from tactics.application.storage.online_queries import running_bot_matches
from tactics.domain.errors import Refusal
from tactics.server.runtime.async_runtime import ServerRuntime
from tactics.server.settings import Limits

_REMEMBERED = 600
"""Seconds for which a match that its people may yet leave is put down to its opener."""


class BotMatchLimit:
    def __init__(self, runtime: ServerRuntime, limits: Limits) -> None:
        self._runtime = runtime
        self._limits = limits
        self._clients: dict[str, tuple[str | None, float]] = {}
        """Who opened each and when, of those that this process opened."""
        self._opening = asyncio.Lock()

    @asynccontextmanager
    async def place(self, match: str, client: str | None, *, has_people: bool) -> AsyncIterator[None]:
        """Store the match inside this. `client` is None for the operator, who has only the overall limit.

        One that `has_people` counts from when they have all left it.
        """
        async with self._opening:
            due, now = self._runtime.heartbeat.time + 2 * STALL, time.monotonic()
            running = set(await self._runtime.call(running_bot_matches, due))
            self._clients = {
                each: opened
                for each, opened in self._clients.items()
                if each in running or opened[1] > now - _REMEMBERED
            }
            if len(running) >= self._limits.bot_matches and not has_people:
                raise _too_many(self._limits.bot_matches, "on this server")
            own = sum(self._clients[each][0] == client for each in running & self._clients.keys())
            if client and own >= self._limits.bot_matches_per_client:
                raise _too_many(self._limits.bot_matches_per_client, "from one address")
            self._clients[match] = client, now
            yield


def _too_many(limit: int, where: str) -> Refusal:
    most = f"The limit is {limit:,} running matches of bots alone {where}."
    return Refusal("too_many_matches", f"{most} Wait for one to end, or use `tactics simulate`.")
