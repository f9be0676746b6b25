"""Runs several worker processes behind one port, replaces any that dies, and stops them together."""

import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from types import FrameType

from tactics.domain.errors import BadInput, TacticsError
from tactics.server.errors import log
from tactics.server.process.handover import Mailboxes
from tactics.server.settings import Shard

Work = Callable[[Shard, Mailboxes, Callable[[], None]], None]
"""Serves until SIGTERM, and calls its last argument once it is ready. It must be picklable."""

_RESTART_SECONDS = 1
"""Between a worker's starts, so that one that can't start doesn't spin."""


class Supervisor:
    def __init__(self, workers: int, work: Work) -> None:
        if sys.platform == "win32":
            raise BadInput("--workers needs Linux or macOS. Here, run several servers behind a balancer.")
        self._work = work
        self._context = multiprocessing.get_context("spawn")
        # They outlive the workers, so a connection that is passed to a dead one waits for its successor.
        self._pairs = [socket.socketpair(socket.AF_UNIX, socket.SOCK_DGRAM) for _ in range(workers)]
        self._running: dict[int, BaseProcess] = {}
        self._is_stopping = False

    def run(self, ready: Callable[[], None]) -> None:
        """Returns once every worker has stopped after SIGTERM or Ctrl+C."""
        for number in signal.SIGINT, signal.SIGTERM:
            signal.signal(number, self._stop)
        try:
            starting = [self._start(worker) for worker in range(len(self._pairs))]
            failures = [failure for report in starting if (failure := _failure(report))]
            if failures and not self._is_stopping:
                raise BadInput(failures[0])
            if not self._is_stopping:
                ready()
            while not self._is_stopping:
                self._replace_the_dead()
        finally:
            if not self._is_stopping:
                self._stop(signal.SIGTERM, None)
            for process in self._running.values():
                process.join()

    def _start(self, worker: int) -> Connection:
        mailboxes = Mailboxes(self._pairs[worker][0], [outbox for _, outbox in self._pairs])
        report, reporter = self._context.Pipe(duplex=False)
        arguments = self._work, Shard(worker, len(self._pairs)), mailboxes, reporter
        process = self._context.Process(target=_run_worker, args=arguments)
        with reporter:
            process.start()
        self._running[worker] = process
        if self._is_stopping:  # the signal came while it was starting
            process.terminate()
        return report

    def _replace_the_dead(self) -> None:
        wait([process.sentinel for process in self._running.values()])
        for worker, process in list(self._running.items()):
            if not (self._is_stopping or process.is_alive()):
                log.error("worker_died", worker=worker, status=process.exitcode)
                if failure := _failure(self._start(worker)):
                    log.error("worker_failed", worker=worker, cause=failure)
                    time.sleep(_RESTART_SECONDS)

    def _stop(self, number: int, frame: FrameType | None) -> None:
        self._is_stopping = True
        for process in list(self._running.values()):
            process.terminate()


def _failure(report: Connection) -> str | None:
    """Waits until a worker is ready, or has failed."""
    with report:
        try:
            failure: str | None = report.recv()
        except EOFError:
            return "A worker ended before it was ready."
    return failure


def _run_worker(work: Work, shard: Shard, mailboxes: Mailboxes, reporter: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the supervisor's to pass on
    threading.Thread(target=_stop_with_the_supervisor, daemon=True).start()
    for each in mailboxes.inbox, *mailboxes.outboxes:
        each.setblocking(False)
    try:
        work(shard, mailboxes, lambda: reporter.send(None))
    except TacticsError as error:
        reporter.send(str(error))


def _stop_with_the_supervisor() -> None:
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        os.kill(os.getpid(), signal.SIGTERM)
