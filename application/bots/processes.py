"""The processes that bots run in: how a worker starts, and where a bot's prints go."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, redirect_stdout

_STDOUT, _STDERR = 1, 2


def worker_pool(workers: int) -> ProcessPoolExecutor:
    """Its workers leave Ctrl+C to this process, and end when it does."""
    return ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)


@contextmanager
def prints_to_stderr() -> Iterator[None]:
    """Keeps a command's own output clear of what bots print, or the programs that they start."""
    (stdout := sys.stdout).flush()
    kept = os.dup(_STDOUT)
    os.dup2(_STDERR, _STDOUT)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        stdout.flush()
        os.dup2(kept, _STDOUT)
        os.close(kept)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(_STDERR, _STDOUT)
    sys.stdout = sys.stderr  # which is not held in a buffer, and so is not lost if the worker is killed
    threading.Thread(target=_end_with_the_parent, daemon=True).start()


def _end_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
