"""Runs a command in a real process that is forked with its imports done: they are most of a start's cost."""

import multiprocessing
import os
import sys

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(
    [
        "pytest",
        "tactics.cli.main",
        "tactics.server.process.serve",
        "tactics.application.storage.postgres",
        "tactics.games.sigil.greedy_bot",
        "tactics.games.versus.greedy_bot",
        "tactics.games.climb.greedy_bot",
        "uvicorn.protocols.websockets.websockets_sansio_impl",
    ]
)


class WarmProcess:
    """As much of `subprocess.Popen` as the tests use."""

    def __init__(self, arguments, env, log_file):
        reader, writer = _FORKS.Pipe(duplex=False)
        with reader, writer:
            self.stdout = os.fdopen(os.dup(reader.fileno()), "rb")
            self._process = _FORKS.Process(target=_run, args=(arguments, env, writer, log_file))
            self._process.start()
        self.pid, self.kill, self.terminate = self._process.pid, self._process.kill, self._process.terminate

    def wait(self, timeout=None):
        self._process.join(timeout)
        return self._process.exitcode


def _run(arguments, env, out, log_file):
    from tactics.cli.main import main

    os.environ.clear()
    os.environ.update(env)
    os.dup2(out.fileno(), 1)
    with log_file.open("ab") as log:
        os.dup2(log.fileno(), 2)
    sys.stdout, sys.stderr = os.fdopen(1, "w"), os.fdopen(2, "w", buffering=1)
    main(arguments)
