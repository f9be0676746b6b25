"""Actions that have reached this process and have yet to be played, so that no time-out overtakes one."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Arrivals:
    def __init__(self, now: Callable[[], int]) -> None:
        self._now = now
        self._waiting: dict[str, dict[asyncio.Event, int]] = {}

    @contextmanager
    def waiting(self, match: str) -> Iterator[int]:
        """Gives the time of arrival. Enter it once the whole action has been read, and not before."""
        actions, answered = self._waiting.setdefault(match, {}), asyncio.Event()
        actions[answered] = self._now()
        try:
            yield actions[answered]
        finally:
            answered.set()
            del actions[answered]
            if not actions:
                del self._waiting[match]

    def before(self, match: str, time: int) -> asyncio.Event | None:
        """Is set once an action that arrived before `time` has been answered. None if there is none."""
        return next((each for each, at in self._waiting.get(match, {}).items() if at < time), None)
