"""Runs the named benchmarks, or all of them, and prints a table."""

import gc
import os
import platform
import sys
import tempfile
from pathlib import Path

from benchmarks import bots, commands, fairness, growth, real_client, replay, search_time, serving, storage
from benchmarks.rows import HEADING

PARTS = {
    "replay": replay.beside_the_peers,
    "bots": bots.beside_the_release,
    "search": search_time.per_turn,
    "folder": commands.folder_on_two_cores,
    "start": commands.one_log,
    "growth": growth.ten_times_as_long,
    "storage": storage.stored_bytes,
    "server": serving.flat_out,
    "client": real_client.beside_the_release,
    "fairness": fairness.bystanders,
    "workers": serving.workers,
    "crowd": serving.crowd,
    "postgres": serving.on_postgres,
}


def main(names: list[str]) -> None:
    if not PARTS.keys() >= {*names}:
        sys.exit(f"Choose from {', '.join(PARTS)}.")
    print(
        f"{platform.python_implementation()} {platform.python_version()}, {os.cpu_count()} cores\n\n{HEADING}"
    )
    gc.set_threshold(50_000, 20, 20)  # as the command does
    Path("build").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir="build") as folder:  # the system's may live in memory
        os.environ["TACTICS_HOME"] = str(Path(folder).resolve() / "home")
        for name in names or PARTS:
            for row in PARTS[name](Path(folder).resolve()):
                print(row, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
