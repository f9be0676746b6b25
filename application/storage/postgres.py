"""The PostgreSQL database, which several servers may share."""

import asyncio
import re
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg_pool import ConnectionPool, PoolTimeout

from tactics.application.storage.database import VERSION, Database
from tactics.application.storage.errors import Conflict
from tactics.application.storage.statements import Batches, Statement
from tactics.domain.errors import BadInput

_CHANNEL = "tactics"
_MIGRATION_LOCK = int.from_bytes(b"tactics", "big")
_CONNECT_SECONDS = 3
_DEFAULTS = {"connect_timeout": _CONNECT_SECONDS, "keepalives_idle": 5, "tcp_user_timeout": 10_000}
_EXPECTED_URL = "Expected a URL like postgresql://USER:PASSWORD@HOST:PORT/DATABASE."


class Postgres(Database):
    is_remote = True

    def __init__(self, url: str) -> None:
        self.place = _without_password(url)
        try:
            self._address: dict[str, Any] = _DEFAULTS | conninfo_to_dict(url)
        except (psycopg.Error, UnicodeError):  # its own words may quote the password
            raise BadInput(_EXPECTED_URL) from None
        self._address |= {"autocommit": True, "cursor_factory": psycopg.RawCursor}
        with self._errors(), psycopg.connect(**self._address) as connection:
            _configure(connection)
            self._migrate(connection)
        self._pool = ConnectionPool(
            kwargs=self._address,
            min_size=1,
            max_size=8,
            open=True,
            timeout=_CONNECT_SECONDS,
            reconnect_timeout=1,  # its waits double, and the next caller will try again anyway
            configure=_configure,
        )

    def select(self, query: str, *values: object) -> list[tuple[Any, ...]]:
        with self._connection() as connection:
            return connection.execute(query, values, binary=True).fetchall()

    def transact(self, batches: Batches) -> None:
        with self._connection() as connection, connection.pipeline(), connection.transaction():
            for statement, rows in batches.items():
                connection.cursor().executemany(statement, rows)

    def wall_clock(self) -> int:
        return int(self.select("SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint")[0][0])

    def lengths(self, matches: list[str]) -> list[tuple[Any, ...]]:
        return self.select("SELECT id, events FROM matches WHERE id = ANY($1)", matches)

    def notice(self, match: str, events: int) -> list[Statement]:
        return [("SELECT pg_notify($1, $2)", [_CHANNEL, f"{match} {events}"])]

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
        with self._errors():
            connection = None
            try:
                with self._pool.connection() as connection:
                    yield connection
            except psycopg.OperationalError:
                if connection and connection.broken:
                    self._pool.check()  # after a restart the idle ones are dead too
                raise

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except (psycopg.errors.UniqueViolation, psycopg.errors.DeadlockDetected):
            raise Conflict from None
        except PoolTimeout as error:
            raise self.unusable("it takes no connection") from error
        except psycopg.Error as error:
            raise self.unusable(str(error).strip().partition("\n")[0]) from error

    def _migrate(self, connection: psycopg.Connection[Any]) -> None:
        stamped = "SELECT FROM pg_tables WHERE tablename = 'tactics_version' AND schemaname = current_schema"
        with connection.transaction():
            connection.execute(
                "SELECT pg_advisory_xact_lock($1)", [_MIGRATION_LOCK]
            )  # others may be starting
            version = 0
            if connection.execute(stamped).rowcount:
                [(version,)] = connection.execute("SELECT version FROM tactics_version")
            for statement in self.migrations("postgres", version):
                connection.execute(statement)
            if version < VERSION:
                connection.execute("UPDATE tactics_version SET version = $1", [VERSION])


def _configure(connection: psycopg.Connection[Any]) -> None:
    if connection.execute("SHOW synchronous_commit").fetchone() == ("off",):
        connection.execute("SET synchronous_commit = on")
    connection.isolation_level = psycopg.IsolationLevel.READ_COMMITTED  # whatever the database's default
    # A frozen process must not hold a match's rows for ever.
    connection.execute("SET idle_in_transaction_session_timeout = '10s'")


def _without_password(url: str) -> str:
    """In any other shape, part of a password could be taken for the host, and be quoted in an error."""
    if not (parts := re.fullmatch(r"(\w+://)(?:[^@/?]*@)?([^@?]*)(?:\?[^@]*)?", url)):
        raise BadInput(f"{_EXPECTED_URL} In a password, write @ as %40, / as %2F and ? as %3F.")
    return parts[1] + parts[2]
