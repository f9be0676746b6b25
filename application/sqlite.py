"""The SQLite database: its tables, its version stamp, and connections that commit durably."""

import os
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from eventsourcing.persistence import StoredEvent
from eventsourcing.sqlite import (
    SQLiteApplicationRecorder,
    SQLiteConnection,
    SQLiteConnectionPool,
    SQLiteCursor,
    SQLiteDatastore,
)

from tactics.domain.errors import BadInput

VERSION = 1

_APPLICATION_ID = int.from_bytes(b"tact", "big")
_LOCK_SECONDS = 30

Statement = tuple[str, Sequence[Any]]

# Run again with each snapshot, since a cache may be dropped at any time.
SNAPSHOTS = """CREATE TABLE IF NOT EXISTS snapshots (
    match TEXT PRIMARY KEY, code TEXT NOT NULL, digest TEXT NOT NULL, state TEXT NOT NULL)"""

# These are written in the transaction that stores the events which they follow from.
_TABLES = [
    """CREATE TABLE matches (
        id TEXT PRIMARY KEY, game TEXT NOT NULL, date TEXT, players TEXT NOT NULL,
        events INTEGER NOT NULL, result TEXT NOT NULL, imported_seal TEXT)""",
    """CREATE TABLE answers (
        match TEXT, seat TEXT, request BLOB, action TEXT NOT NULL, answer TEXT NOT NULL,
        PRIMARY KEY (match, seat, request)) WITHOUT ROWID""",
    SNAPSHOTS,
]


class _DurablePool(SQLiteConnectionPool):
    def _create_connection(self) -> SQLiteConnection:
        connection = super()._create_connection()
        connection.cursor().execute("PRAGMA synchronous=FULL")  # the default is left to SQLite's build
        return connection


class Recorder(SQLiteApplicationRecorder):
    """eventsourcing's recorder, with the statements passed as `also` run in the events' transaction."""

    def __init__(self, path: Path) -> None:
        datastore = SQLiteDatastore(path.as_uri(), originator_id_type="text")
        datastore.pool = _DurablePool(db_name=path.as_uri(), lock_timeout=_LOCK_SECONDS)
        super().__init__(datastore)
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            os.close(os.open(path, os.O_CREAT, 0o600))  # it holds the secrets of running matches
        if path.stat().st_size == 1:  # SQLite would take it for empty, and overwrite it
            raise sqlite3.DatabaseError("file is not a database")
        with closing(sqlite3.connect(path, timeout=_LOCK_SECONDS, isolation_level=None)) as connection:
            if _is_blank(connection, path):
                self._create(connection, path)

    def select(self, query: str, *values: object) -> list[sqlite3.Row]:
        with self.datastore.transaction(commit=False) as cursor:
            cursor.execute(query, values)
            return list(cursor.fetchall())

    def _insert_events(
        self, c: SQLiteCursor, stored_events: Sequence[StoredEvent], **more: Any
    ) -> Sequence[int] | None:
        ids = super()._insert_events(c, stored_events)
        for statement, values in more.get("also", ()):
            c.execute(statement, values)
        return ids

    def _create(self, connection: sqlite3.Connection, path: Path) -> None:
        _enter_wal(connection)
        connection.execute("BEGIN IMMEDIATE")  # processes that start together take turns
        if _is_blank(connection, path):
            for statement in (*self.create_table_statements, *_TABLES):
                connection.execute(statement)
            connection.execute(f"PRAGMA application_id={_APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version={VERSION}")
        connection.execute("COMMIT")


def _is_blank(connection: sqlite3.Connection, path: Path) -> bool:
    """Refuses, untouched, a database that this release must not write to."""
    stamps = "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    application, version, tables = connection.execute(stamps).fetchone()
    if not (application or version or tables):
        return True
    if application != _APPLICATION_ID:
        raise BadInput(f"{path} is another program's database. Choose another file with --db.")
    if version > VERSION:
        raise BadInput(
            f"{path} was written by a newer release, as version {version}. Upgrade tactics to open it."
        )
    return False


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
