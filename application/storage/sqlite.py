"""The SQLite database: its version stamp, and a connection that commits durably."""

import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from typing import Any

from tactics.application.storage.database import VERSION, Database, as_text
from tactics.application.storage.errors import Conflict
from tactics.domain.errors import BadInput

_APPLICATION_ID = int.from_bytes(b"tact", "big")
_LOCK_SECONDS = 30
_NAMES = [str(number) for number in range(1, 20)]
"""To SQLite, `$1` is a parameter with the name 1."""


class SQLite(Database):
    def __init__(self, address: str) -> None:
        self.place, self._lock = address, RLock()
        try:
            path = Path(address).expanduser().resolve()
        except (OSError, RuntimeError, ValueError) as error:  # such as an unknown ~user, or a loop of links
            raise self.unusable(error) from None
        self.place = str(path)
        with self._errors():
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                os.close(os.open(path, os.O_CREAT, 0o600))  # it holds the secrets of running matches
            if path.stat().st_size == 1:  # SQLite would take it for empty, and overwrite it
                raise self.unusable("file is not a database")
            self._connection = sqlite3.connect(
                path, timeout=_LOCK_SECONDS, isolation_level=None, check_same_thread=False
            )
            try:
                self._connection.execute("PRAGMA synchronous=FULL")  # the default is left to SQLite's build
                self._migrate()
            except BaseException:
                self._connection.close()
                raise

    def select(self, query: str, *values: object) -> list[Any]:
        with self._errors():
            return self._connection.execute(query, dict(zip(_NAMES, values, strict=False))).fetchall()

    def transact(self, batches: dict[str, list[Sequence[Any]]]) -> None:
        with self._errors(), self._connection as connection:
            connection.execute("BEGIN IMMEDIATE")
            for statement, rows in batches.items():
                for row in rows:
                    connection.execute(statement, dict(zip(_NAMES, row, strict=False)))

    def wall_clock(self) -> int:
        return time.time_ns() // 10**6

    def lengths(self, matches: list[str]) -> list[Any]:
        query = "SELECT id, events FROM matches WHERE id IN (SELECT value FROM json_each($1))"
        return self.select(query, as_text(matches))

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def __del__(self) -> None:
        if hasattr(self, "_connection"):
            self.close()

    @contextmanager
    def _errors(self) -> Iterator[None]:
        """Threads take turns in here."""
        try:
            with self._lock:
                yield
        except sqlite3.IntegrityError:
            raise Conflict from None
        except (sqlite3.Error, OSError) as error:
            raise self.unusable(error) from error

    def _migrate(self) -> None:
        if not list(self.migrations("sqlite", self._version())):
            return
        self._enter_wal()
        with self._connection as connection:
            connection.execute("BEGIN IMMEDIATE")  # processes that start together take turns
            for statement in self.migrations("sqlite", self._version()):
                connection.execute(statement)
            connection.execute(f"PRAGMA application_id={_APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version={VERSION}")

    def _version(self) -> int:
        [(application, version, tables)] = self.select(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        )
        if (application or version or tables) and application != _APPLICATION_ID:
            raise BadInput(f"{self.place} is another program's database. Choose another file with --db.")
        return int(version)

    def _enter_wal(self) -> None:
        """Changing the journal mode doesn't wait for a lock as other statements do."""
        deadline = time.monotonic() + _LOCK_SECONDS
        while True:
            try:
                self._connection.execute("PRAGMA journal_mode=WAL")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)
            else:
                return
