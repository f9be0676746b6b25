"""All that one server process holds: its tables, and the work that goes on with nobody asking."""

import asyncio
import re
import time
from collections import defaultdict
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from tactics import attempts
from tactics.domain.canonical import Json
from tactics.domain.errors import BadInput, Refusal
from tactics.hosting.operating import operator_token
from tactics.hosting.records import enrol_key
from tactics.keys import Key, handovers, retired_keys
from tactics.server.collector import Collector
from tactics.server.desk import Desk
from tactics.server.errors import problem
from tactics.server.metrics import Metrics
from tactics.server.pulse import Pulse
from tactics.server.quotas import Quotas
from tactics.server.settings import Settings
from tactics.server.table import Table
from tactics.server.thinking import Thinkers
from tactics.store import Store
from tactics.tables import edits_by_game

_MATCH_ID = re.compile("[0-9a-f]{32}")


class Hall:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.limits = settings.limits
        self.edits = edits_by_game(settings.data)
        self.key = Key.local()
        self.operator_token = operator_token()
        store = Store(settings.db)
        if not (keys := enrol_key(store, self.key.public, retired_keys())):
            store.close()
            raise BadInput(
                f"The database {store.place} is served under another key. "
                "Copy referee.key and retired.pub from its server's TACTICS_HOME into this one."
            )
        self.keys = list(dict.fromkeys([*retired_keys(), *keys]))
        self.handovers = handovers()
        self.metrics = Metrics()
        self.desk = Desk(store, self.metrics)
        self.pulse = Pulse(self.desk)
        self.thinkers = Thinkers(self.limits.bot_workers)
        self.quotas = Quotas(self.limits)
        self.tables: dict[str, Table] = {}
        self.draining = False
        self._collector = Collector()
        self._attempts: dict[tuple[str, str], list[Json]] = defaultdict(list)
        self._chores: dict[object, asyncio.Task[None]] = {}
        self.metrics.in_memory.set_function(lambda: len(self.tables))
        self.metrics.sockets.set_function(lambda: self.quotas.sockets)

    @contextmanager
    def table(self, match: str) -> Iterator[Table]:
        """The table stays in memory while it is used."""
        if not _MATCH_ID.fullmatch(match):
            raise Refusal("unknown_match", "There is no such online match. An id is 32 hex digits.")
        if not (table := self.tables.get(match)):
            table = self.tables[match] = Table(match, self.desk, self.pulse, self.key)
        table.users += 1
        try:
            yield table
        finally:
            table.users -= 1
            table.used_at = time.monotonic()
            if not (table.users or table.hosted):
                del self.tables[match]

    def clear_idle_tables(self) -> None:
        self._collector.sweep(len(self.tables))
        idle = sorted(
            (each for each in self.tables.values() if not each.users), key=lambda each: -each.used_at
        )
        oldest = time.monotonic() - self.limits.idle_seconds
        for rank, table in enumerate(idle):
            if rank >= self.limits.idle_matches or table.used_at < oldest:
                del self.tables[table.id]
                self._collector.cleared += 1

    def note_attempt(self, match: str, seat: str, attempt: Json) -> None:
        """Kept in batches, so that a question costs no write."""
        latest = self._attempts[match, seat]
        latest[:] = [*latest, attempt][-attempts.KEPT :]

    async def keep_attempts(self) -> None:
        noted, self._attempts = self._attempts, defaultdict(list)
        if noted:
            await self.desk.call(attempts.remember, noted)

    def begin(self, name: object, chore: Coroutine[Any, Any, object]) -> None:
        """Runs a chore in the background, unless one of that name is running."""
        if name in self._chores or self.draining:
            chore.close()
            return
        task = self._chores[name] = asyncio.create_task(self._do(name, chore))
        task.add_done_callback(lambda _: chore.close())  # it may be cancelled before it starts

    def check_open(self) -> None:
        if self.draining:
            raise Refusal("draining", "This server is shutting down. Send that again in a moment.")

    async def drain(self) -> None:
        """Takes no more commands, and finishes those in hand."""
        self.draining = True
        for chore in self._chores.values():
            chore.cancel()
        await asyncio.gather(*self._chores.values(), return_exceptions=True)
        for table in list(self.tables.values()):
            async with table.lock:
                table.feed.wake(*table.feed.heads)
        with suppress(Exception):
            await self.keep_attempts()

    def close(self) -> None:
        self.thinkers.close()
        self.desk.store.close()

    async def _do(self, name: object, chore: Coroutine[Any, Any, object]) -> None:
        try:
            await chore
        except Exception as error:
            self.metrics.errors.labels(problem(error).code).inc()
        finally:
            del self._chores[name]
