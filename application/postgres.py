"""The PostgreSQL database, which several servers may share.

eventsourcing's recorders won't do here. One locks the whole table for each commit, and both repeat a commit
whose connection was lost, which may then conflict with itself.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from itertools import chain
from threading import Event, Thread
from typing import Any
from uuid import UUID

import psycopg
from eventsourcing import persistence
from eventsourcing.persistence import AggregateRecorder, StoredEvent
from psycopg.conninfo import conninfo_to_dict
from psycopg_pool import ConnectionPool, PoolTimeout

from tactics.database import EXPECTED_URL, MIGRATIONS, TABLES, VERSION, Statement, check_version, grouped
from tactics.domain.errors import BadInput

_CHANNEL = "tactics"
_CREATING = int.from_bytes(b"tactics", "big")
_PATIENCE = 3
"""Seconds to wait for a connection."""
_DEFAULTS = {"connect_timeout": _PATIENCE, "keepalives_idle": 5, "tcp_user_timeout": 10_000}

_EVENTS = """CREATE TABLE stored_events (
    originator_id TEXT, originator_version BIGINT, topic TEXT NOT NULL, state BYTEA NOT NULL,
    PRIMARY KEY (originator_id, originator_version))"""
_ORDER = "ALTER TABLE matches ADD rowid BIGINT GENERATED ALWAYS AS IDENTITY"
_STAMP = "CREATE TABLE tactics_version AS SELECT 1 AS version"


class Postgres(AggregateRecorder):
    def __init__(self, url: str) -> None:
        try:
            self._address: dict[str, Any] = _DEFAULTS | conninfo_to_dict(url) | {"autocommit": True}
        except (psycopg.Error, UnicodeError):  # its own words may quote the password
            raise BadInput(EXPECTED_URL) from None
        with _errors(), psycopg.connect(**self._address) as connection:
            _configure(connection)
            _create(connection)
        self._pool = ConnectionPool(
            kwargs=self._address,
            min_size=1,
            max_size=8,
            open=True,
            timeout=_PATIENCE,
            reconnect_timeout=1,  # its waits double, and the next caller will try again anyway
            configure=_configure,
        )

    def insert_events(self, stored_events: Sequence[StoredEvent], **more: Any) -> None:
        insert = "INSERT INTO stored_events VALUES (?, ?, ?, ?)"
        # In one order for all, so that two processes can't each wait for the other's match.
        rows = sorted((e.originator_id, e.originator_version, e.topic, e.state) for e in stored_events)
        with self._connection() as connection, connection.pipeline(), connection.transaction():
            for statement, values in grouped([*((insert, row) for row in rows), *more.get("also", ())]):
                connection.cursor().executemany(_dialect(statement), values)

    def select_events(
        self,
        originator_id: UUID | str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> list[StoredEvent]:
        query = f"""SELECT * FROM stored_events WHERE originator_id = ?
            AND originator_version > ? AND originator_version <= ?
            ORDER BY originator_version {"DESC" if desc else "ASC"} LIMIT ?"""
        bounds = -1 if gt is None else gt, 2**62 if lte is None else lte
        return [StoredEvent(*row) for row in self.select(query, originator_id, *bounds, limit)]

    def select(self, query: str, *values: object) -> list[tuple[Any, ...]]:
        with self._connection() as connection:
            return connection.execute(_dialect(query), values, binary=True).fetchall()

    def now(self) -> int:
        return int(self.select("SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint")[0][0])

    def notice(self, match: str, events: int) -> list[Statement]:
        return [("SELECT pg_notify(?, ?)", [_CHANNEL, f"{match} {events}"])]

    async def notices(self) -> AsyncIterator[tuple[str, int]]:
        """Each match that grows, with its count of events. Ends when the connection is lost."""
        loop, payloads, enough = asyncio.get_running_loop(), asyncio.Queue[str | None](), Event()

        def hear(payload: str | None) -> None:
            loop.call_soon_threadsafe(payloads.put_nowait, payload)

        Thread(target=self._listen, args=(hear, enough), daemon=True).start()
        try:
            while (payload := await payloads.get()) is not None:
                match, _, events = payload.partition(" ")
                if events.isdecimal():
                    yield match, int(events)
        finally:
            enough.set()

    def close(self) -> None:
        self._pool.close()

    def _listen(self, hear: Callable[[str | None], object], enough: Event) -> None:
        """In a thread, since psycopg's async connections don't work on Windows' event loop."""
        with suppress(RuntimeError):  # the loop may have closed
            try:
                with suppress(psycopg.Error), psycopg.connect(**self._address) as connection:
                    connection.execute(f"LISTEN {_CHANNEL}")
                    while not enough.is_set():
                        for notice in connection.notifies(timeout=1):
                            hear(notice.payload)
            finally:
                hear(None)

    @contextmanager
    def _connection(self) -> Iterator[psycopg.Connection[Any]]:
        with _errors():
            connection = None
            try:
                with self._pool.connection() as connection:
                    yield connection
            except psycopg.OperationalError:
                if connection and connection.broken:
                    self._pool.check()  # after a restart the idle ones are dead too
                raise


@contextmanager
def _errors() -> Iterator[None]:
    try:
        yield
    except (psycopg.errors.UniqueViolation, psycopg.errors.DeadlockDetected) as error:
        raise persistence.IntegrityError from error
    except PoolTimeout as error:
        raise persistence.OperationalError("it takes no connection") from error
    except psycopg.Error as error:
        raise persistence.OperationalError(str(error).strip().partition("\n")[0].rstrip(".")) from error


@cache
def _dialect(statement: str) -> bytes:
    """Ids are compared byte by byte, whatever the database's locale."""
    return statement.replace("?", "%s").replace(" TEXT", ' TEXT COLLATE "C"').encode()


def _configure(connection: psycopg.Connection[Any]) -> None:
    if connection.execute("SHOW synchronous_commit").fetchone() == ("off",):
        connection.execute("SET synchronous_commit = on")
    connection.isolation_level = psycopg.IsolationLevel.READ_COMMITTED  # whatever the database's default
    # A frozen process must not hold a match's rows for ever.
    connection.execute("SET idle_in_transaction_session_timeout = '10s'")


def _create(connection: psycopg.Connection[Any]) -> None:
    with connection.transaction():
        connection.execute("SELECT pg_advisory_xact_lock(%s)", [_CREATING])  # processes may start together
        stamped = "SELECT FROM pg_tables WHERE tablename = 'tactics_version' AND schemaname = current_schema"
        if not connection.execute(stamped).rowcount:
            for statement in (_EVENTS, *TABLES, _ORDER, _STAMP):
                connection.execute(_dialect(statement))
        for (version,) in connection.execute("SELECT version FROM tactics_version").fetchall():
            check_version("The database", version)
            for statement in chain(*MIGRATIONS[version:]):
                connection.execute(_dialect(statement))
            if version < VERSION:
                connection.execute("UPDATE tactics_version SET version = %s", [VERSION])
