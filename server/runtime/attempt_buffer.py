"""Seats' latest questions and refused actions, on their way to the store, where bug reports find them."""

import asyncio
import time

from tactics.application.matches.blocking_runtime import Runtime
from tactics.application.storage.store import Store, kept_attempts
from tactics.domain.canonical_json import Json

_QUESTION_SECONDS = 15
"""Clients ask all the time, and only the last few are kept, so most questions need never be written."""
_SEATS_A_WRITE = 20

_Seat = tuple[str, str]


class AttemptBuffer:
    def __init__(self, runtime: Runtime) -> None:
        self._call = runtime.call
        self._attempts: dict[_Seat, list[Json]] = {}
        self._due: dict[_Seat, float] = {}
        self._writing = asyncio.Lock()
        """While a write is under way, its attempts are neither here nor surely in the store."""

    def add(self, match: str, seat: str, attempt: Json) -> None:
        key = match, seat
        self._attempts[key] = kept_attempts(self._attempts.get(key, []), [attempt])
        if "question" in attempt:
            self._due.setdefault(key, time.monotonic() + _QUESTION_SECONDS)
        else:
            self._due[key] = 0

    async def of_seat(self, match: str, seat: str) -> list[Json]:
        """Written or not, so that a bug report can be had from a database that takes no writes."""
        async with self._writing:
            stored = await self._call(Store.attempts, match, seat)
            return kept_attempts(stored, self._attempts.get((match, seat), []))

    async def flush(self, *, due_only: bool = False) -> None:
        now = time.monotonic()
        seats = [key for key, due in self._due.items() if due <= now or not due_only]
        for first in range(0, len(seats), _SEATS_A_WRITE):
            async with self._writing:
                await self._write(self._due.keys() & seats[first : first + _SEATS_A_WRITE])

    async def _write(self, seats: set[_Seat]) -> None:
        taken = {key: self._attempts.pop(key) for key in seats}
        for key in seats:
            del self._due[key]
        try:
            await self._call(Store.add_attempts, taken)
        except BaseException:
            for key, attempts in taken.items():
                self._attempts[key] = kept_attempts(attempts, self._attempts.get(key, []))
                self._due[key] = 0
            raise
