"""Plays many bots' matches on several cores, with results that don't depend on how many."""

import multiprocessing
import random
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import TypeVar

from tactics.application.bots.processes import worker_pool
from tactics.application.bots.registry import bot_playing_as
from tactics.application.bots.specs import BotPath, read_bot
from tactics.application.bots.user_bots import BotFailed
from tactics.application.installation.home import cpu_count

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")


def real_bot(game: str, text: str) -> str | BotPath:
    """The bot that plays when a command line asks for `text`."""
    bot = read_bot(text)
    return bot if isinstance(bot, BotPath) else bot_playing_as(game, bot)


def map_on_cores(
    play: Callable[[Task], Outcome], tasks: Sequence[Task], jobs: int | None
) -> Iterator[Outcome]:
    """In the order of `tasks`. By default on every core."""
    if (workers := min(jobs or cpu_count(), len(tasks))) == 1:
        yield from map(play, tasks)
        return
    others, pool = set(multiprocessing.active_children()), worker_pool(workers)
    try:
        yield from pool.map(play, tasks, chunksize=max(1, len(tasks) // 1000))
    except BrokenProcessPool:
        raise BotFailed("A worker process died, perhaps in a bot's code. Try again with --jobs 1.") from None
    except BaseException:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()  # or a failure or Ctrl+C would wait for a bot that may never answer
        raise
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def seeded_match(seed: int) -> Iterator[None]:
    """Seeds `random`, which users' bots may use, and says in which match a bot failed."""
    random.seed(seed)
    try:
        yield
    except BotFailed as error:
        raise BotFailed(f"In the match with seed {seed}: {error}") from error
