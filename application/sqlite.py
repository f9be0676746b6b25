"""The SQLite database: its version stamp, and connections that commit durably."""

import os
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import Any
from urllib.parse import quote

from eventsourcing.persistence import StoredEvent
from eventsourcing.sqlite import (
    SQLiteAggregateRecorder,
    SQLiteConnection,
    SQLiteConnectionPool,
    SQLiteCursor,
    SQLiteDatastore,
)

from tactics.database import MIGRATIONS, VERSION, Statement, check_version, grouped
from tactics.domain.errors import BadInput

_APPLICATION_ID = int.from_bytes(b"tact", "big")
_LOCK_SECONDS = 30


class _DurablePool(SQLiteConnectionPool):
    def _create_connection(self) -> SQLiteConnection:
        # eventsourcing's own connections keep only one statement prepared.
        connection = sqlite3.connect(
            self.db_name, timeout=_LOCK_SECONDS, isolation_level=None, check_same_thread=False, uri=True
        )
        connection.row_factory = sqlite3.Row
        try:
            connection.execute("PRAGMA synchronous=FULL")  # the default is left to SQLite's build
        except sqlite3.Error:
            connection.close()
            raise
        return SQLiteConnection(connection, max_age=None)


class SQLite(SQLiteAggregateRecorder):
    def __init__(self, path: Path) -> None:
        uri = f"file:{quote(os.fsencode(path), safe='')}"  # SQLite refuses `as_uri` of a Windows share
        datastore = SQLiteDatastore(uri, originator_id_type="text")
        datastore.pool = _DurablePool(db_name=uri)
        super().__init__(datastore)
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            os.close(os.open(path, os.O_CREAT, 0o600))  # it holds the secrets of running matches
        if path.stat().st_size == 1:  # SQLite would take it for empty, and overwrite it
            raise sqlite3.DatabaseError("file is not a database")
        with closing(sqlite3.connect(path, timeout=_LOCK_SECONDS, isolation_level=None)) as connection:
            if _version(connection, path) < VERSION:
                self._migrate(connection, path)

    def select(self, query: str, *values: object) -> list[sqlite3.Row]:
        with self.datastore.transaction(commit=False) as cursor:
            cursor.execute(query, values)
            return list(cursor.fetchall())

    def now(self) -> int:
        return time.time_ns() // 10**6

    def notice(self, match: str, events: int) -> list[Statement]:
        return []

    def close(self) -> None:
        self.datastore.close()

    def _insert_events(self, c: SQLiteCursor, stored_events: Sequence[StoredEvent], **more: Any) -> None:
        super()._insert_events(c, stored_events)
        for statement, rows in grouped(more.get("also", ())):
            if rows[0]:
                c.executemany(statement, rows)
            else:
                c.execute(statement)

    def _migrate(self, connection: sqlite3.Connection, path: Path) -> None:
        _enter_wal(connection)
        connection.execute("BEGIN IMMEDIATE")  # processes that start together take turns
        version = _version(connection, path)
        for statement in chain([] if version else self.create_table_statements, *MIGRATIONS[version:]):
            connection.execute(statement)
        connection.execute(f"PRAGMA application_id={_APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version={VERSION}")
        connection.execute("COMMIT")

    def construct_create_table_statements(self) -> list[str]:
        # With row ids, so that every match's new events go on the same last page.
        return [table.replace("WITHOUT ROWID", "") for table in super().construct_create_table_statements()]


def _version(connection: sqlite3.Connection, path: Path) -> int:
    """Refuses, untouched, a database that this release must not write to."""
    stamps = "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    application, version, tables = connection.execute(stamps).fetchone()
    if not (application or version or tables):
        return 0
    if application != _APPLICATION_ID:
        raise BadInput(f"{path} is another program's database. Choose another file with --db.")
    check_version(path, version)
    return int(version)


def _enter_wal(connection: sqlite3.Connection) -> None:
    """Changing the journal mode doesn't wait for a lock as other statements do."""
    deadline = time.monotonic() + _LOCK_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode=WAL")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
        else:
            return
