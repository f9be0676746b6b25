"""Running the jobs of one socket together."""

import asyncio
from collections.abc import Coroutine, Iterable
from typing import Any


async def first_of(*jobs: Coroutine[Any, Any, None]) -> None:
    """Runs the jobs together, and cancels the rest when one ends."""
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            cancel_all(tasks)
            await asyncio.gather(*tasks, return_exceptions=True)
        while tasks:
            if not tasks[-1].cancelled():
                tasks[-1].result()
            tasks.pop()
    finally:
        # A failed task holds this frame through its traceback. The cycle would keep the match in memory.
        tasks.clear()


def cancel_all(tasks: Iterable[asyncio.Task[Any]]) -> None:
    for task in tasks:
        task.cancel()
