"""All that one server process holds, and its background tasks."""

import asyncio
import hmac
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from tactics.application.bots.turns import bot_to_act
from tactics.application.content.tables import edits_by_game
from tactics.application.installation.keys import Key, handovers, retired_keys
from tactics.application.online.operator import operator_token
from tactics.application.online.tokens import hashed
from tactics.application.storage.online_queries import register_key
from tactics.application.storage.rollback_check import hold_if_rolled_back
from tactics.application.storage.store import Store
from tactics.domain.errors import BadInput, Refusal
from tactics.server.bot_match_limit import BotMatchLimit
from tactics.server.cache.match_cache import CachedMatch, MatchCache
from tactics.server.errors import Problem, log, problem
from tactics.server.metrics import Metrics
from tactics.server.presence import Presence
from tactics.server.rate_limits import RateLimits
from tactics.server.runtime.async_runtime import ServerRuntime
from tactics.server.runtime.work_sharing import PAYER, Payer
from tactics.server.settings import Settings, Shard


class ServerState:
    def __init__(self, settings: Settings, shard: Shard = Shard()) -> None:  # noqa: B008
        self.shard = shard
        self.settings = settings
        self.limits = settings.limits
        self.edits = edits_by_game(settings.data)
        self.key = Key.local()
        self._operator_token = hashed(operator_token())
        store = Store(settings.db)
        if not (keys := register_key(store, self.key.public, retired_keys())):
            store.close()
            raise BadInput(
                f"The database {store.database.place} is served under another key. "
                "Copy referee.key and retired.pub from its server's TACTICS_HOME into this one."
            )
        if hold_if_rolled_back(store):
            log.error("rolled_back", advice="Unfinished matches and seasons are held. Run `tactics recover`.")
        self.keys = list(dict.fromkeys([*retired_keys(), *keys]))
        self.handovers = handovers()
        self.metrics = Metrics()
        self.runtime = ServerRuntime(store, self.metrics, self.limits.bot_workers)
        self.matches = MatchCache(self.runtime, self.key, self.limits, shard, self.start_task)
        self.rate_limits = RateLimits(self.limits)
        self.bot_matches = BotMatchLimit(self.runtime, self.limits)
        self.presence = Presence(self.runtime)
        self.draining = False
        self._tasks: dict[object, asyncio.Task[None]] = {}
        self.metrics.in_memory.set_function(lambda: len(self.matches))
        self.metrics.sockets.set_function(lambda: self.rate_limits.sockets)

    def is_operator(self, token: str | None) -> bool:
        return token is not None and hmac.compare_digest(hashed(token), self._operator_token)

    def count_error(self, error: Exception | Problem) -> Problem:
        found = error if isinstance(error, Problem) else problem(error)
        self.metrics.errors.labels(found.code).inc()
        return found

    def start_task(self, name: object, work: Coroutine[Any, Any, object], payer: Payer | None = None) -> None:
        """Runs it in the background, unless a task of that name is running. With a payer, it takes turns."""
        if name in self._tasks or self.draining:
            work.close()
            return
        task = self._tasks[name] = asyncio.create_task(self._run_task(name, work, payer))
        task.add_done_callback(lambda _: work.close())  # it may be cancelled before it starts

    def start_bots(self, match: CachedMatch) -> None:
        async def play() -> None:
            with self.matches.using(match.id) as held:
                await held.service.play_bots()

        if (live := match.service.live) and bot_to_act(live.match):
            self.start_task(("bots", match.id), play(), PAYER.get()._replace(match=match.id, caller="bots"))

    def check_open(self) -> None:
        if self.draining:
            raise Refusal("draining", "This server is shutting down. Send that again in a moment.")

    async def drain(self) -> None:
        """Takes no more commands, and finishes those in hand."""
        self.draining = True
        for task in self._tasks.values():
            task.cancel()
        await asyncio.gather(*self._tasks.values(), return_exceptions=True)
        for match in list(self.matches.values()):
            async with match.service.lock:
                match.feed.wake(*match.feed.heads)
        with suppress(Exception):
            await self.runtime.attempts.flush()

    def close(self) -> None:
        self.runtime.close()

    async def _run_task(self, name: object, work: Coroutine[Any, Any, object], payer: Payer | None) -> None:
        try:
            await (self.runtime.work.in_turn(payer, work) if payer else work)
        except Exception as error:
            self.count_error(error)
        finally:
            del self._tasks[name]
