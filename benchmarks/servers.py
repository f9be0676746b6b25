"""Starts real servers for the benchmarks."""

import json
import os
import subprocess
import sys
import venv
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks.scripts import Script

RELEASE = "792274010df30f33bcfacc81cd661fe6a13585e4"
"""The commit of 0.1.0."""
_UNLIMITED = ("requests_per_second", "matches_per_minute", "sockets", "sockets_per_client")


class Server(NamedTuple):
    url: str
    process: psutil.Process

    @property
    def cpu(self) -> float:
        """Seconds so far, with its worker processes'."""
        return sum(
            sum(each.cpu_times()[:2]) for each in (self.process, *self.process.children(recursive=True))
        )

    @property
    def megabytes(self) -> float:
        return self.process.memory_info().rss / 10**6


@contextmanager
def server(db: object, played: list[Script], *more: str, python: object = sys.executable) -> Iterator[Server]:
    limits = [f"--limit={name}=1000000" for name in _UNLIMITED]
    launcher = Path(__file__).with_name("launcher.py")
    command = [str(python), launcher, "serve", "--port=0", "--json", f"--db={db}", *limits, *more]
    env = os.environ | {"BENCHMARK_SECRETS": " ".join(script.secret for script in played)}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            yield Server(json.loads(process.stdout.readline())["url"], psutil.Process(process.pid))
        finally:
            process.terminate()


def released_python() -> Path:
    """A Python that has the first release, installed from this repository's history on first use."""
    folder = Path("build/release").resolve()
    if not (folder / "bin" / "tactics").exists():
        venv.create(folder, clear=True, with_pip=True)
        source = f"git+{Path.cwd().as_uri()}@{RELEASE}"
        subprocess.run([folder / "bin" / "pip", "install", "-qq", source], check=True)
    return folder / "bin" / "python"
