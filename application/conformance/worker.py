"""The process in which a game's code runs: `python -m tactics.application.conformance.worker FOLDER`."""

import pickle
import sys
from pathlib import Path

import time_machine

from tactics.application.conformance.processes import Job
from tactics.application.conformance.watchdog import Watchdog


def main(folder: Path) -> None:
    job: Job = pickle.loads((folder / "job").read_bytes())
    watchdog = Watchdog(folder, job.patience)
    # The game is loaded under the stopped clock too, since it might read that as it is imported.
    with time_machine.travel(job.now, tick=False), (folder / "output").open("wb", buffering=0) as output:
        for message in job.task(watchdog):
            pickle.dump(message, output)
    (folder / "done").touch()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
