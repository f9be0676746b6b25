"""Ends a worker process whose game is stuck, and leaves a record of where it was."""

import faulthandler
import pickle
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from tactics.application.conformance.report import Case, Step


class Watchdog:
    """faulthandler's timer works even if the game swallows exceptions, or loops inside a library."""

    def __init__(self, folder: Path, seconds: float) -> None:
        self._stack = (folder / "stack").open("wb")
        self._steps = (folder / "steps").open("wb", buffering=0)
        self._seconds = seconds
        self._set_at = float("-inf")
        self._written: tuple[list[Step], int] = [], 0
        self.reset()

    def reset(self) -> None:
        now = time.perf_counter()  # older versions of time-machine stop `monotonic` too
        if now - self._set_at > self._seconds / 20:  # each one starts a thread
            faulthandler.dump_traceback_later(self._seconds, file=self._stack, exit=True)
            self._set_at = now

    def note(self, opening: Case, steps: list[Step]) -> None:
        """Call it before the game's code runs, with the match's own list of steps."""
        self.reset()
        known, count = self._written
        if known is not steps or count > len(steps):
            self._steps.seek(count := 0)
            self._steps.truncate()
            pickle.dump(opening, self._steps)
        if len(steps) > count:
            pickle.dump(steps[count:], self._steps)
        self._written = steps, len(steps)


def stack_when_stuck(folder: Path) -> list[str]:
    """The innermost call comes first. Empty unless the watchdog ended the worker."""
    path = folder / "stack"
    return path.read_text("ascii").splitlines()[2:] if path.exists() else []


def last_case(folder: Path) -> Case | None:
    match [*read_pickles(folder / "steps")]:
        case [Case() as opening, *runs]:
            return opening._replace(steps=tuple(step for run in runs for step in run))
    return None


def read_pickles(path: Path) -> Iterator[Any]:
    """All that a worker had written when it ended."""
    with suppress(FileNotFoundError, EOFError, pickle.UnpicklingError), path.open("rb") as file:
        while True:
            yield pickle.load(file)
