"""Hierarchical fair queueing: of those who wait, whoever has used the least time goes first."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager
from heapq import heappop, heappush, heapreplace
from itertools import count
from typing import Generic, TypeVar

T = TypeVar("T")

Account = tuple[Hashable, ...]
"""A path from the widest group to the narrowest, such as a client and then its match. All have one length."""

_HEAD_START = 0.005
"""Seconds. One who has been idle goes ahead of the busy by this much, and can't save up more."""


class _Share(Generic[T]):
    __slots__ = ("children", "floor", "is_recent", "is_waiting", "items", "total", "used", "waiting")

    def __init__(self) -> None:
        self.total = 0.0
        self.used = 0.0
        """As `total`, but moved up after a time of idleness."""
        self.floor = 0.0
        """What the child that was last served had used by then."""
        self.is_recent = True
        self.children: dict[Hashable, _Share[T]] = {}
        self.is_waiting = False
        self.waiting: list[tuple[float, int, _Share[T]]] = []
        """A heap of the children under which an item waits: by what each had used, then by arrival."""
        self.items: deque[T] | None = None


class FairQueue(Generic[T]):
    """Time is shared equally at each level, so a client gains nothing by spreading over many matches."""

    def __init__(self) -> None:
        self._root: _Share[T] = _Share()
        self._arrivals = count()
        self._length = 0

    def __len__(self) -> int:
        return self._length

    def push(self, account: Account, item: T, *, first: bool = False) -> None:
        """With `first`, it goes ahead of the same account's other items."""
        parent = self._root
        for key in account:
            share = _child(parent, key)
            if not share.is_waiting:
                share.used, share.is_waiting = max(share.used, parent.floor - _HEAD_START), True
                heappush(parent.waiting, (share.used, next(self._arrivals), share))
            parent = share
        parent.items = parent.items or deque()
        parent.items.insert(0 if first else len(parent.items), item)
        self._length += 1

    def pop(self) -> T:
        self._length -= 1
        return _pop(self._root)

    def charge(self, account: Account, seconds: float) -> None:
        parent = self._root
        for key in account:
            share = _child(parent, key)
            if not parent.waiting and share.used > parent.floor:
                parent.floor = share.used  # time that nobody else wanted is not held against it
            share.used += seconds
            share.total += seconds
            parent = share

    def total(self, key: Hashable) -> float:
        """All that has been charged to one of the widest groups, since it was last forgotten."""
        return share.total if (share := self._root.children.get(key)) else 0.0

    def forget_idle(self) -> None:
        """Drops each account that has not been used since the last call."""
        _forget_idle(self._root)


def _child(parent: _Share[T], key: Hashable) -> _Share[T]:
    if not (share := parent.children.get(key)):
        share = parent.children[key] = _Share()
        share.used = parent.floor - _HEAD_START
    share.is_recent = True
    return share


def _pop(parent: _Share[T]) -> T:
    if parent.items:
        return parent.items.popleft()
    used, arrival, share = parent.waiting[0]
    while used != share.used:  # it has been charged since
        heapreplace(parent.waiting, (share.used, arrival, share))
        used, arrival, share = parent.waiting[0]
    parent.floor = max(parent.floor, share.used)
    item = _pop(share)
    if not (share.items or share.waiting):
        heappop(parent.waiting)
        share.is_waiting, share.items = False, None
    return item


def _forget_idle(parent: _Share[T]) -> None:
    kept = {key: each for key, each in parent.children.items() if each.is_recent or each.is_waiting}
    parent.children = kept
    for share in kept.values():
        share.is_recent = False
        _forget_idle(share)


class FairSemaphore:
    """A semaphore whose waiters are woken in the order of a `FairQueue`."""

    def __init__(self, slots: int) -> None:
        self.queue: FairQueue[asyncio.Future[None]] = FairQueue()
        self._free = slots

    @asynccontextmanager
    async def slot(self, account: Account) -> AsyncIterator[None]:
        """Charges the account for as long as it holds the slot."""
        await self.acquire(account)
        began = time.monotonic()
        try:
            yield
        finally:
            self.queue.charge(account, time.monotonic() - began)
            self.release()

    async def acquire(self, account: Account) -> None:
        if self._free:
            self._free -= 1
            return
        self.queue.push(account, granted := asyncio.get_running_loop().create_future())
        try:
            await granted
        except asyncio.CancelledError:
            if not granted.cancelled():
                self.release()
            raise

    def release(self) -> None:
        while self.queue:
            if not (waiter := self.queue.pop()).cancelled():
                waiter.set_result(None)
                return
        self._free += 1
