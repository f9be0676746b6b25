"""Which seats have a socket open, on any server of the database, and which want a rematch."""

import asyncio
import secrets
from collections import Counter
from collections.abc import Awaitable, Callable, Collection, Iterator
from contextlib import contextmanager

from tactics.application.storage import presence_queries
from tactics.application.storage.presence_queries import RematchAnswer
from tactics.application.storage.store import Store
from tactics.domain.canonical_json import Json
from tactics.server.runtime.async_runtime import ServerRuntime

_RENEW = presence_queries.GONE // 3


class Presence:
    """It goes through the database once a second for all matches together, and never delays a join."""

    def __init__(self, runtime: ServerRuntime) -> None:
        self._runtime = runtime
        self._id = secrets.token_hex(8)
        self._sockets: dict[str, Counter[str]] = {}
        self._unwritten: set[tuple[str, str]] = set()
        self._written_at = 0
        self._followers: dict[str, set[asyncio.Event]] = {}
        self._latest: dict[str, Json] = {}

    @contextmanager
    def connected(self, match: str, seat: str) -> Iterator[None]:
        (sockets := self._sockets.setdefault(match, Counter()))[seat] += 1
        self._unwritten.add((match, seat))
        try:
            yield
        finally:
            sockets -= Counter([seat])
            self._unwritten.add((match, seat))
            if not sockets:
                del self._sockets[match]

    async def follow(self, match: str, send: Callable[[Json], Awaitable[None]]) -> None:
        """Sends how it stands within a second, and again at each change."""
        self._followers.setdefault(match, set()).add(changed := asyncio.Event())
        try:
            while True:
                changed.clear()
                if match in self._latest:
                    await send(self._latest[match])
                await changed.wait()
        finally:
            self._followers[match].discard(changed)
            if not self._followers[match]:
                del self._followers[match]
                self._latest.pop(match, None)

    async def write(self) -> None:
        now = self._runtime.heartbeat.time
        if not (self._unwritten or (self._sockets and now - self._written_at >= _RENEW)):
            return
        if now - self._written_at >= presence_queries.GONE:  # another server may have deleted its rows
            self._unwritten |= {(match, seat) for match, seats in self._sockets.items() for seat in seats}
        keys, self._unwritten = self._unwritten, set()
        changes = {(match, seat): seat in self._sockets.get(match, ()) for match, seat in keys}
        try:
            await self._runtime.call(presence_queries.note_connections, self._id, now, changes)
        except BaseException:
            self._unwritten |= keys
            raise
        self._written_at = now
        await self._runtime.call(presence_queries.forget_gone_servers, now)

    async def read(self) -> None:
        if not (matches := list(self._followers)):
            return
        now = self._runtime.heartbeat.time

        def query(store: Store) -> tuple[dict[str, set[str]], dict[str, dict[str, RematchAnswer]]]:
            elsewhere = presence_queries.connected_elsewhere(store, self._id, now, matches)
            return elsewhere, presence_queries.rematch_answers(store, matches)

        elsewhere, answers = await self._runtime.call_slow(query)
        for match in self._followers.keys() & matches:
            message = _message(elsewhere[match].union(self._sockets.get(match, ())), answers[match])
            if message != self._latest.get(match):
                self._latest[match] = message
                for changed in self._followers[match]:
                    changed.set()


def _message(connected: Collection[str], answers: dict[str, RematchAnswer]) -> Json:
    rematch = {seat: answer.is_wanted for seat, answer in sorted(answers.items())}
    return {"type": "presence", "connected": sorted(connected), "rematch": rematch}
