"""The SQLite database: one connection that commits durably, and others that read meanwhile."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from functools import lru_cache
from itertools import chain
from pathlib import Path
from threading import Lock
from typing import Any

from tactics.application.storage.commit_statements import CREATE_SNAPSHOTS, SNAPSHOT
from tactics.application.storage.database import VERSION, Database, as_text
from tactics.application.storage.errors import Conflict
from tactics.application.storage.nonblocking import check_may_block
from tactics.application.storage.statements import Batches, Insert, as_insert
from tactics.domain.errors import BadInput

POLL_SECONDS = 0.001
"""Between tries for the write lock. SQLite's own pauses grow to 100 ms, so its longest waiter fares worst."""

_APPLICATION_ID = int.from_bytes(b"tact", "big")
_ROWS = 64
"""The most in one INSERT. Each statement gives up the GIL, which is slow to get back from a busy thread."""


class SQLite(Database):
    def __init__(self, address: str) -> None:
        self.place, self._is_closed = address, True
        self._readers: list[sqlite3.Connection] = []
        """Those that no thread is using."""
        self._writing = Lock()
        self._locked_since: float | None = None
        self._tried_at = 0.0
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
            self._writer, self._is_closed = self._connect(), False
            try:
                self._prepare()
            except BaseException:
                self.close()
                raise

    def select(self, query: str, *values: object) -> list[Any]:
        named, deadline = _named(values), None
        while True:
            try:
                return self._read(query, named)
            except sqlite3.Error as error:
                if not _is_busy(error):  # which it is only while another process recovers the log
                    raise self.unusable(error) from error
            check_may_block()
            self._pause(deadline := deadline or time.monotonic() + self.wait_seconds)

    def transact(self, batches: Batches) -> None:
        self.transact_all([batches])

    def transact_all(self, parts: Iterable[Batches]) -> None:
        check_may_block()
        while not self.try_begin(parts, patience=10 * POLL_SECONDS):
            time.sleep(POLL_SECONDS)
        self.commit()

    def try_begin(self, parts: Iterable[Batches], patience: float = 0) -> bool:
        """Does all of a transaction but its `commit`, and waits for no other process or for the disk.

        Returns False if the write lock is taken. `patience` is how long to wait for this process's threads.
        """
        if not self._writing.acquire(timeout=patience):
            self._check_lock_wait()
            return False
        try:
            with self._errors():
                self._writer.execute("BEGIN IMMEDIATE")
                self._locked_since = None
                for batches in parts:
                    self._execute(batches)
        except BaseException as error:
            self._end_transaction()
            if not _is_busy(error.__cause__):
                raise
            self._check_lock_wait()
            return False
        return True

    def commit(self) -> None:
        """Waits for the disk. Any thread may call it."""
        try:
            with self._errors():
                self._writer.execute("COMMIT")
        finally:
            self._end_transaction()

    def wall_clock(self) -> int:
        return time.time_ns() // 10**6

    def grown(self, known: dict[str, int]) -> list[Any]:
        query = """SELECT matches.id, events FROM json_each($1) CROSS JOIN matches
            ON matches.id = key WHERE events > value"""
        return self.select(query, as_text(known))

    def purge_old_rows(self, tables: Sequence[str]) -> None:
        """Rebuilds the whole file, and then empties the write-ahead log."""
        with self._errors(), closing(self._connect()) as connection:
            self._when_free(lambda: connection.execute("VACUUM"))
            connection.execute("PRAGMA busy_timeout=100")  # writers wait meanwhile
            self._when_free(lambda: not connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0])

    def columns(self) -> dict[str, dict[str, str]]:
        query = """SELECT tables.name, json_group_object(columns.name, lower(columns.type))
            FROM sqlite_master tables, pragma_table_info(tables.name) columns
            WHERE tables.type = 'table' AND tables.name NOT LIKE 'sqlite%' GROUP BY tables.name"""
        return {table: self.json(types) for table, types in self.select(query)}

    def select_all(self, queries: Mapping[str, str]) -> Iterator[tuple[str, Sequence[Any]]]:
        with self._errors(), closing(self._connect()) as connection:
            connection.execute(f"PRAGMA busy_timeout={self.wait_seconds * 1000:.0f}")
            connection.execute("BEGIN")
            for name, query in queries.items():
                yield from ((name, row) for row in connection.execute(query))

    def close(self) -> None:
        if self._is_closed:
            return
        self._is_closed = True
        self._close_readers()
        is_idle = self._writing.acquire(timeout=self.wait_seconds)
        self._writer.close()
        if is_idle:
            self._writing.release()

    def __del__(self) -> None:
        self.close()

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(
            self.place, timeout=0, isolation_level=None, check_same_thread=False, cached_statements=512
        )

    def _read(self, query: str, values: dict[str, object]) -> list[Any]:
        if self._is_closed:
            raise self.unusable("it is closed")
        try:
            reader = self._readers.pop()
        except IndexError:
            reader = self._connect()
        try:
            return reader.execute(query, values).fetchall()
        finally:
            self._readers.append(reader)
            if self._is_closed:
                self._close_readers()

    def _close_readers(self) -> None:
        with suppress(IndexError):
            while True:
                self._readers.pop().close()

    def _execute(self, batches: Batches) -> None:
        if SNAPSHOT in batches:
            self._writer.execute(CREATE_SNAPSHOTS)
        for statement, rows in batches.items():
            if insert := as_insert(statement):
                for first in range(0, len(rows), _ROWS):
                    some: Sequence[Sequence[Any]] = rows[first : first + _ROWS]
                    self._writer.execute(_many(insert, len(some), len(some[0])), [*chain.from_iterable(some)])
            else:
                for row in rows:
                    self._writer.execute(statement, _named(row))

    def _end_transaction(self) -> None:
        with suppress(sqlite3.Error):
            self._writer.rollback()
        self._writing.release()

    def _check_lock_wait(self) -> None:
        """Writers share one deadline, so those in a queue don't each wait the whole time in turn."""
        now, since = time.monotonic(), self._locked_since
        if since is None or now - self._tried_at > 1:  # the lock may have been free meanwhile
            since = self._locked_since = now
        self._tried_at = now
        if now - since > self.wait_seconds:
            raise self.unusable("it has been locked for too long")

    def _when_free(self, attempt: Callable[[], object]) -> None:
        """Repeats `attempt` while it is false, or finds the database locked."""
        deadline = time.monotonic() + self.wait_seconds
        while True:
            try:
                if attempt():
                    return
            except sqlite3.OperationalError as error:
                if not _is_busy(error):
                    raise
            self._pause(deadline)

    def _pause(self, deadline: float) -> None:
        if time.monotonic() > deadline:
            raise self.unusable("it has been locked for too long")
        time.sleep(POLL_SECONDS)

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.IntegrityError:
            raise Conflict from None
        except (sqlite3.Error, OSError) as error:
            raise self.unusable(error) from error

    def _prepare(self) -> None:
        writer = self._writer
        writer.execute(f"PRAGMA busy_timeout={self.wait_seconds * 1000:.0f}")
        writer.execute("PRAGMA synchronous=FULL")  # the default is left to SQLite's build
        writer.execute("PRAGMA fullfsync=ON")  # on macOS, a plain fsync leaves the data in the disk's cache
        writer.execute("PRAGMA temp_store=MEMORY")
        is_behind = bool(list(self.migrations("sqlite", self._version())))
        self._enter_wal()
        if is_behind:
            with writer:
                writer.execute("BEGIN IMMEDIATE")  # processes that start together take turns
                for statement in self.migrations("sqlite", self._version()):
                    writer.execute(statement)
                writer.execute(f"PRAGMA application_id={_APPLICATION_ID}")
                writer.execute(f"PRAGMA user_version={VERSION}")
        writer.execute("PRAGMA busy_timeout=0")

    def _version(self) -> int:
        [(application, version, tables)] = self._writer.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        )
        if (application or version or tables) and application != _APPLICATION_ID:
            raise BadInput(f"{self.place} is another program's database. Choose another file with --db.")
        return int(version)

    def _enter_wal(self) -> None:
        """At every opening, since a copy by `VACUUM INTO` is not in that mode. A read-only file is left."""
        deadline = time.monotonic() + self.wait_seconds
        while True:
            try:
                self._writer.execute("PRAGMA journal_mode=WAL").fetchall()
            except sqlite3.OperationalError as error:
                if _code(error) == sqlite3.SQLITE_READONLY:
                    return
                if not _is_busy(error):
                    raise
                self._pause(deadline)  # changing the mode doesn't wait for a lock as other statements do
            else:
                return


def is_open_elsewhere(path: Path) -> bool:
    """In WAL mode every connection keeps a shared lock. A file that is too damaged to open has none."""
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=rw", uri=True, timeout=1)) as connection:
            connection.execute("PRAGMA locking_mode=EXCLUSIVE")
            connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        return _is_busy(error)
    return False


def _named(values: Sequence[object]) -> dict[str, object]:
    """To SQLite, `$1` is a parameter with the name 1."""
    return {str(number): value for number, value in enumerate(values, 1)}


@lru_cache(maxsize=512)
def _many(insert: Insert, rows: int, columns: int) -> str:
    # All of a failed transaction is rolled back, so SQLite need keep no journal to undo one statement.
    head = insert.head.replace("INSERT", "INSERT OR FAIL", 1)
    return head + ",".join([f"({','.join('?' * columns)})"] * rows) + insert.tail


def _code(error: BaseException | None) -> int:
    """The primary result code, which is the lowest byte of the extended one."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _is_busy(error: BaseException | None) -> bool:
    return _code(error) == sqlite3.SQLITE_BUSY
