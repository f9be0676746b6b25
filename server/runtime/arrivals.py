"""Actions that have reached this process, and have yet to be played."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager


class QueuedAction:
    def __init__(self, at: int, own_work: Callable[[], float]) -> None:
        self.at = at
        self.counts_from = at
        """The time that it was last judged at."""
        self.answered = asyncio.Event()
        self.seat: str | None = None
        self.behind: dict[str, int] = {}
        """By seat, when the last action that was in the queue with this one was answered."""
        self._own_work, self._work_before = own_work, own_work()

    def judged_at(self, seat: str) -> int:
        """Its arrival, plus what it waited for its own sender. Or a player could stop a clock by flooding."""
        self.seat = seat
        own = int(1000 * max(0.0, self._own_work() - self._work_before))
        self.counts_from = max(self.at + own, self.behind.get(seat, 0))
        return self.counts_from


class Arrivals:
    def __init__(self, now: Callable[[], int], work_of: Callable[[str], float]) -> None:
        """`work_of` gives a running total of the seconds that a client has used."""
        self._now = now
        self._work_of = work_of
        self._queued: dict[str, list[QueuedAction]] = {}

    @contextmanager
    def waiting(self, match: str, client: str) -> Iterator[QueuedAction]:
        """Enter it once the whole action has been read, and not before."""
        queued = self._queued.setdefault(match, [])
        queued.append(action := QueuedAction(self._now(), lambda: self._work_of(client)))
        try:
            yield action
        finally:
            action.answered.set()
            queued.remove(action)
            if not queued:
                del self._queued[match]
            elif action.seat:
                for other in queued:
                    other.behind[action.seat] = self._now()

    def earliest(self, match: str) -> QueuedAction | None:
        return self._queued[match][0] if match in self._queued else None
