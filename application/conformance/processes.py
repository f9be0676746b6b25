"""Runs a task in a process of its own, so that no loop, crash or global of a game's reaches the caller."""

import os
import pickle
import re
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from tactics.application.conformance.report import Check, Outcome
from tactics.application.conformance.trial import is_game_file
from tactics.application.conformance.watchdog import Watchdog, last_case, read_pickles, stack_when_stuck

PATIENCE = 10.0
"""The seconds that one call of a game's code may take."""

Task = Callable[[Watchdog], Iterable[object]]
"""It must be picklable, and so must what it yields."""


class Environment(NamedTuple):
    """What no match may depend on."""

    hash_seed: int = 1
    now: float = 1_800_000_000.0


class Job(NamedTuple):
    task: Task
    now: float
    patience: float


class Finished(NamedTuple):
    messages: list[Any]
    failure: Outcome | None
    """Set if the process got stuck or died."""


def run_in_process(task: Task, environment: Environment) -> Finished:
    with TemporaryDirectory(prefix="tactics-check-") as name:
        folder = Path(name)
        (folder / "job").write_bytes(pickle.dumps(Job(task, environment.now, PATIENCE)))
        settings = {"PYTHONHASHSEED": str(environment.hash_seed), "PYTHONPATH": os.pathsep.join(sys.path)}
        with (folder / "stderr").open("wb") as errors:
            status = subprocess.call(
                [sys.executable, "-P", "-m", f"{__package__}.worker", name],
                env=os.environ | settings | {"PYTHONIOENCODING": "utf-8"},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=errors,
            )
        messages = list(read_pickles(folder / "output"))
        if (folder / "done").exists():
            return Finished(messages, None)
        return Finished(messages, _failure(folder, status))


def _failure(folder: Path, status: int) -> Outcome:
    if stack := stack_when_stuck(folder):
        frames = (re.fullmatch(r'\s*File "(.*)", line (\d+) in (.*)', line) for line in stack)
        places = [" ({}, line {}, in {})".format(*at.groups()) for at in frames if at and is_game_file(at[1])]
        message = f"The game's code had not returned after {PATIENCE:g} seconds{''.join(places[:1])}."
        advice = "Look there for a loop that never ends, or a wait."
    else:
        last_words = (folder / "stderr").read_text("utf-8", "replace").splitlines()[-1:]
        message = " ".join([f"The process that ran the game's code ended with status {status}.", *last_words])
        advice = "Look for a call that ends the process, or for memory that grows without end."
    return Outcome(Check.NO_CRASHES, "failed", message, advice, last_case(folder))
