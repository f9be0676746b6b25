"""The process in which a game's code runs: `python -m tactics.application.conformance.worker FOLDER`."""

import gc
import pickle
import sys
from contextlib import AbstractContextManager
from pathlib import Path

from tactics.application.conformance.processes import Job
from tactics.application.conformance.watchdog import Watchdog


def _stopped_clock(now: float) -> AbstractContextManager[object]:
    """time_machine imports pytest if it can, for a fixture, which is a third of a worker's start-up."""
    sys.modules["pytest"] = None  # type: ignore[assignment]
    import time_machine

    del sys.modules["pytest"]
    return time_machine.travel(now, tick=False)


def main(folder: Path) -> None:
    job: Job = pickle.loads((folder / "job").read_bytes())
    gc.freeze()  # so that no collection, nor the exit, goes through all that has been imported
    watchdog = Watchdog(folder, job.patience)
    # The game is loaded under the stopped clock too, since it might read that as it is imported.
    with _stopped_clock(job.now), (folder / "output").open("wb", buffering=0) as output:
        for message in job.task(watchdog):
            pickle.dump(message, output)
    (folder / "done").touch()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
