import subprocess
import sys
from textwrap import dedent

import pytest

PRELUDE = """
import sys
import tactics

def say(*words):
    print(*words, flush=True)

def wait_for_the_others():
    say("ready")
    sys.stdin.readline()
"""


@pytest.fixture
def db(tmp_path):
    """The file of the `referee` fixture."""
    return tmp_path / "matches.db"


@pytest.fixture
def spawn():
    """Starts a script as a process of its own, which doesn't outlive the test."""
    started = []

    def spawn(script, *arguments):
        command = [sys.executable, "-c", PRELUDE + dedent(script), *map(str, arguments)]
        started.append(subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True))
        return started[-1]

    yield spawn
    for process in started:
        with process:
            process.kill()
