"""Bots think in other processes, so that no match waits for them."""

import asyncio
import multiprocessing
import os
import signal
import threading
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import NamedTuple

from tactics.bots.turns import bot_dice, bot_named
from tactics.domain.canonical import Json
from tactics.domain.dice import Pcg32
from tactics.domain.match import Match
from tactics.projections.views import view
from tactics.tables import Library, Rules, rules_of


class Puzzle(NamedTuple):
    """All that a bot is shown."""

    bot: str
    rules: Rules
    view: Json
    dice: Pcg32

    @classmethod
    def of(cls, match: Match, seat: str) -> "Puzzle":
        return cls(
            match.joined[seat].bot or "", rules_of(match.opened), view(match, seat), bot_dice(match, seat)
        )


class Thinkers:
    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._pool: ProcessPoolExecutor | None = None
        self._leisure = asyncio.Semaphore(workers)

    async def solve_at_leisure(self, puzzle: Puzzle) -> Json:
        """For a match of bots alone. However many there are, a person's opponent waits for one thought."""
        async with self._leisure:
            return await self.solve(puzzle)

    async def solve(self, puzzle: Puzzle) -> Json:
        """Raises `BrokenExecutor` when the fault is the machine's, and not the bot's."""
        pool = self._pool
        try:
            if not pool:
                spawn = multiprocessing.get_context("spawn")
                pool = self._pool = ProcessPoolExecutor(self._workers, spawn, _begin)
            return await asyncio.get_running_loop().run_in_executor(pool, _solve, puzzle)
        except (BrokenExecutor, OSError) as error:
            if self._pool is pool:
                self._pool = None
            raise BrokenExecutor("A bot's process has ended, or can't be started.") from error

    def close(self) -> None:
        """Waits for no thought: the next server will have it again."""
        if self._pool:
            for worker in multiprocessing.active_children():
                worker.kill()
            self._pool.shutdown(cancel_futures=True)


def _solve(puzzle: Puzzle) -> Json:
    return bot_named(puzzle.rules.game, puzzle.bot)(Library().game(puzzle.rules), puzzle.view, puzzle.dice)


def _begin() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the server's to handle
    threading.Thread(target=_end_with_the_server, daemon=True).start()


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
