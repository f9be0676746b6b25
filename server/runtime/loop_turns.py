"""Whose work the event loop runs next."""

import asyncio
import math
import time

from tactics.server.runtime.fair_queue import Account, FairQueue

_ROUND = 0.001
"""Seconds into a round, after which no more of its turns begin."""


class LoopTurns:
    """Turns are given in rounds, and the loop serves sockets and timers between any two rounds.

    A long turn ends its round. Short ones share a round, which spares each a pass of the loop.
    """

    def __init__(self) -> None:
        self.queue: FairQueue[asyncio.Future[None]] = FairQueue()
        self._is_idle = True
        self._size = 1
        """How many are woken for a round. It follows how many have lately fitted."""
        self._taken = 0
        self._ends = 0.0

    async def take(self, account: Account, *, ends_round: bool) -> None:
        """`ends_round` is for work that may go on in a later pass, where the round's clock would miss it."""
        loop = asyncio.get_running_loop()
        if self._is_idle:
            self._is_idle = False
            loop.call_soon(self._next_round, loop)
        else:
            self.queue.push(account, woken := loop.create_future())
            await woken
            while self._taken and time.monotonic() > self._ends:
                self._size = self._taken - 1  # the round's end adds one
                self.queue.push(account, woken := loop.create_future(), first=True)
                await woken
        if ends_round:
            self._ends = -math.inf
        elif not self._taken:
            self._ends = time.monotonic() + _ROUND
        self._taken += 1

    def _next_round(self, loop: asyncio.AbstractEventLoop) -> None:
        self._size += self._taken >= self._size
        self._taken, self._is_idle = 0, not self.queue
        if self.queue:
            for _ in range(min(self._size, len(self.queue))):
                if not (waiter := self.queue.pop()).cancelled():
                    waiter.set_result(None)
            loop.call_soon(loop.call_soon, self._next_round, loop)  # in the pass after theirs
