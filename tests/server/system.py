"""Looking at, and hampering, the processes that a test has started. This takes Linux."""

import os
import shutil
import signal
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.needs import missing


def _need_linux():
    if not Path("/proc/self/stat").exists():
        missing("Linux's /proc", "run this test on Linux")


def _status(pid):
    """Its state and its parent."""
    _need_linux()
    with suppress(OSError):
        state, parent, *_ = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        return state, int(parent)
    return None, None


def has_ended(pid):
    return _status(pid)[0] in (None, "Z")


def children(parent):
    _need_linux()
    return [int(each.name) for each in Path("/proc").glob("[0-9]*") if _status(each.name)[1] == parent]


@contextmanager
def frozen(pid):
    os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGCONT)


def limit_files(pid, size, user=None):
    """Every write past `size` bytes into any file fails from now on.

    This stands in for a full disk, which it would take privileges to make. The error is EFBIG, not ENOSPC.
    """
    prlimit = shutil.which("prlimit") or missing("prlimit", "it is part of util-linux")
    run = subprocess.run([prlimit, f"--pid={pid}", f"--fsize={size}:"], user=user, capture_output=True)
    assert run.returncode == 0 or has_ended(pid), run.stderr
