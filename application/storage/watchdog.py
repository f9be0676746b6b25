"""Cuts the connection of a query that gets no answer. libpq would wait for a frozen server for ever."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Lock, Thread
from typing import Any

import psycopg

_TICK = 0.25


class Watchdog:
    """It counts ticks and reads no clock, so a pause of this process is not taken for the server's."""

    def __init__(self) -> None:
        self._seconds_left: dict[psycopg.Connection[Any], float] = {}
        self._lock = Lock()
        self._closed = Event()
        Thread(target=self._run, name="watchdog", daemon=True).start()

    @contextmanager
    def watching(self, connection: psycopg.Connection[Any], seconds: float) -> Iterator[None]:
        """Raises `TimeoutError` if the block fails because its time ran out."""
        with self._lock:
            self._seconds_left[connection] = seconds
        try:
            yield
        except psycopg.OperationalError as error:
            if self._seconds_left[connection] < 0:
                raise TimeoutError from error
            raise
        finally:
            with self._lock:
                del self._seconds_left[connection]

    def close(self) -> None:
        self._closed.set()

    def _run(self) -> None:
        while not self._closed.wait(_TICK):
            with self._lock:
                for connection in self._seconds_left:
                    self._seconds_left[connection] -= _TICK
                    if self._seconds_left[connection] < 0:
                        _cut(connection)


def _cut(connection: psycopg.Connection[Any]) -> None:
    """Closing it would free memory that the waiting thread still uses."""
    with suppress(OSError, psycopg.Error), socket.socket(fileno=socket.dup(connection.fileno())) as copy:
        copy.shutdown(socket.SHUT_RDWR)
