"""Seats' latest questions and refused actions, on their way to the store, where bug reports find them."""

import time

from tactics.application.matches.blocking_runtime import Runtime
from tactics.application.storage.store import Store, kept_attempts
from tactics.domain.canonical_json import Json

_QUESTION_SECONDS = 15
"""Clients ask all the time, and only the last few are kept, so most questions need never be written."""
_SEATS_A_WRITE = 20


class AttemptBuffer:
    def __init__(self, runtime: Runtime) -> None:
        self._call = runtime.call
        self._attempts: dict[tuple[str, str], list[Json]] = {}
        self._due: dict[tuple[str, str], float] = {}

    def add(self, match: str, seat: str, attempt: Json) -> None:
        if (key := (match, seat)) not in self._attempts:
            self._attempts[key] = []
            self._due[key] = time.monotonic() + _QUESTION_SECONDS
        self._attempts[key] = kept_attempts(self._attempts[key], [attempt])
        if "question" not in attempt:
            self._due[key] = 0

    async def flush_due(self) -> None:
        now = time.monotonic()
        await self._flush([key for key, due in self._due.items() if due <= now])

    async def flush(self, match: str | None = None) -> None:
        """Those of one match, or all."""
        await self._flush([key for key in self._due if match in (None, key[0])])

    async def _flush(self, seats: list[tuple[str, str]]) -> None:
        for first in range(0, len(seats), _SEATS_A_WRITE):
            some = self._due.keys() & seats[first : first + _SEATS_A_WRITE]  # another flush may be under way
            for key in some:
                del self._due[key]
            if some:
                await self._call(Store.add_attempts, {key: self._attempts.pop(key) for key in some})
