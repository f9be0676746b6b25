"""Caps the matches between bots alone, which go on using the server after their client has left."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from tactics.application.storage.clock_and_outages import STALL
from tactics.application.storage.online_queries import running_bot_matches
from tactics.domain.errors import Refusal
from tactics.server.async_runtime import ServerRuntime
from tactics.server.settings import Limits


class BotMatchLimit:
    def __init__(self, runtime: ServerRuntime, limits: Limits) -> None:
        self._runtime = runtime
        self._limits = limits
        self._clients: dict[str, str | None] = {}
        """Who opened each, of those that this process opened."""
        self._opening = asyncio.Lock()

    @asynccontextmanager
    async def place(self, match: str, client: str | None) -> AsyncIterator[None]:
        """Store the match inside this. `client` is None for the operator, who has only the overall limit."""
        async with self._opening:
            running = await self._runtime.call(running_bot_matches, self._runtime.heartbeat.time + 2 * STALL)
            self._clients = {each: self._clients[each] for each in running if each in self._clients}
            if len(running) >= self._limits.bot_matches:
                raise _too_many(self._limits.bot_matches, "on this server")
            if client and [*self._clients.values()].count(client) >= self._limits.bot_matches_per_client:
                raise _too_many(self._limits.bot_matches_per_client, "from one address")
            self._clients[match] = client
            yield


def _too_many(limit: int, where: str) -> Refusal:
    most = f"The limit is {limit:,} running matches of bots alone {where}."
    return Refusal("too_many_matches", f"{most} Wait for one to end, or use `tactics simulate`.")
