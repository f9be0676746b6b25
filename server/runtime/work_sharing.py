"""Shares a server process among its clients by the CPU time that each causes.

A request waits for its turn on the event loop, and long work takes a new turn every few milliseconds. Work
that can't be sliced, such as a game's answer to a question, runs in a thread, which Python can interrupt.
"""

import asyncio
import sys
import time
import types
from collections.abc import Callable, Coroutine, Generator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from contextvars import ContextVar
from typing import Any, Literal, NamedTuple, TypeVar

from tactics.server.runtime.fair_queue import FairSemaphore
from tactics.server.runtime.loop_turns import LoopTurns

T = TypeVar("T")
Lane = Literal["play", "read"]

_SLICE = 0.002
"""Seconds of long work, after which others get their turn."""
_LINGER = 0.015
"""Seconds that a commit waits at most for others, while the server is busy."""
_SWITCH_INTERVAL = 0.0002
"""Seconds that the loop waits to get the GIL back from the thread, which it does after each system call."""


class Payer(NamedTuple):
    """Whose work it is. Each field divides the share of the one before it."""

    client: str
    lane: Lane
    """However much is read from one address, actions keep half of its share."""
    match: str = ""
    caller: str = ""


StartTask = Callable[[object, Coroutine[Any, Any, object], Payer], None]
"""Runs work in the background, unless a task of that name is running."""

SERVER = "the server"
PAYER: ContextVar[Payer] = ContextVar("payer", default=Payer(SERVER, "read"))  # noqa: B039


class WorkSharing:
    def __init__(self) -> None:
        self._loop_turns = LoopTurns()
        self._thread_turns = FairSemaphore(1)
        self._thread = ThreadPoolExecutor(1, "slow-work")
        self._slice_ends = 0.0
        sys.setswitchinterval(_SWITCH_INTERVAL)

    def used_by(self, client: str) -> float:
        return self._loop_turns.queue.total(client)

    @types.coroutine
    def metered(self, payer: Payer, work: Coroutine[Any, Any, T]) -> Generator[Any, Any, T]:
        """Runs `work`, and charges the payer for the time between its waits."""
        outer = PAYER.get()
        PAYER.set(payer)
        charge = self._loop_turns.queue.charge
        resume: Callable[[Any], Any] = work.send
        sent: object = None
        try:
            while True:
                began = time.thread_time()
                try:
                    awaited = resume(sent)
                except StopIteration as done:
                    result: T = done.value
                    return result
                finally:
                    charge(payer, time.thread_time() - began)
                try:
                    resume, sent = work.send, (yield awaited)
                except BaseException as error:
                    resume, sent = work.throw, error
        finally:
            sent = None  # an error that is raised again holds this frame
            PAYER.set(outer)

    async def in_turn(self, payer: Payer, work: Coroutine[Any, Any, T]) -> T:
        """Waits for the payer's turn, and runs `work` at its cost."""
        with closing(work):
            await self.take_turn(payer)
            return await self.metered(payer, work)

    async def take_turn(self, payer: Payer | None = None) -> None:
        """A read shares its round with no other read, since a question is answered in a task of its own."""
        payer = payer or PAYER.get()
        await self._loop_turns.take(payer, ends_round=payer.lane == "read")
        self._slice_ends = time.monotonic() + _SLICE

    async def pause(self) -> None:
        if time.monotonic() > self._slice_ends:
            await asyncio.sleep(0)
            await self.take_turn()

    async def let_backlog_in(self) -> None:
        """Waits briefly while requests are queued, so that their commits can share a transaction."""
        give_up = time.monotonic() + _LINGER
        await asyncio.sleep(0)
        while self._loop_turns.queue and time.monotonic() < give_up:
            await asyncio.sleep(0)

    async def offload(self, job: Callable[[], T]) -> T:
        """Runs a job in the thread. A caller who leaves still pays for it."""
        payer, seconds = PAYER.get(), 0.0

        def timed() -> T:
            nonlocal seconds
            began = time.thread_time()
            try:
                return job()
            finally:
                seconds = time.thread_time() - began

        def settle(done: "asyncio.Future[T] | Future[T]") -> None:
            for turns in self._loop_turns, self._thread_turns:  # the two share one GIL
                turns.queue.charge(payer, seconds)
            self._thread_turns.release()
            done.exception()  # seen, even if nobody awaits it any more

        await self._thread_turns.acquire(payer)
        running = self._thread.submit(timed)
        try:
            # Most jobs are short, and cost far less if the loop doesn't compete with them for the GIL.
            running.exception(timeout=2 * _SLICE)
        except TimeoutError:
            (awaited := asyncio.wrap_future(running)).add_done_callback(settle)
            return await asyncio.shield(awaited)
        settle(running)
        return running.result()

    def forget_idle(self) -> None:
        self._loop_turns.queue.forget_idle()
        self._thread_turns.queue.forget_idle()

    def close(self) -> None:
        self._thread.shutdown(wait=False)
