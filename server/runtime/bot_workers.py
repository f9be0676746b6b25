"""Bots think in other processes, so that no match waits for them."""

import asyncio
import multiprocessing
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import nullcontext

from tactics.application.bots.processes import worker_pool
from tactics.application.bots.turns import BotTask
from tactics.application.matches.blocking_runtime import BotUnavailable
from tactics.domain.canonical_json import Json
from tactics.server.runtime.fair_queue import FairSemaphore
from tactics.server.runtime.work_sharing import PAYER


class BotWorkers:
    """Each worker is a pool of its own, so that a bot that keeps state always meets the same process."""

    def __init__(self, workers: int) -> None:
        self._pools: dict[int, ProcessPoolExecutor] = {}
        self._tasks = [0] * workers
        self._background = asyncio.Semaphore(workers)
        self.turns = FairSemaphore(workers + 1)  # one more, so that no worker idles between tasks

    async def choose(self, task: BotTask, *, urgent: bool) -> Json:
        """However many other tasks there are, an urgent one waits for at most one of them."""
        async with nullcontext() if urgent else self._background, self.turns.slot(PAYER.get()):
            tasks = self._tasks
            worker = hash(task.view["match"]) % len(tasks) if task.keeps_state else tasks.index(min(tasks))
            pool = self._pools.get(worker)
            tasks[worker] += 1
            try:
                if not pool:
                    pool = self._pools[worker] = worker_pool(1)
                return await asyncio.get_running_loop().run_in_executor(pool, task.choose)
            except (BrokenExecutor, OSError) as error:
                if pool and self._pools.get(worker) is pool:
                    del self._pools[worker]
                raise BotUnavailable("A bot's process has ended, or can't be started.") from error
            finally:
                tasks[worker] -= 1

    def close(self) -> None:
        """Waits for no bot: the next server will ask it again."""
        for worker in multiprocessing.active_children() if self._pools else ():
            worker.kill()
        for pool in self._pools.values():
            pool.shutdown(cancel_futures=True)
