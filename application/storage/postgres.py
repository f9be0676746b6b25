"""The PostgreSQL database, which several servers may share."""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from threading import Event, Thread
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.types.numeric import Int8BinaryDumper
from psycopg_pool import ConnectionPool, PoolTimeout

from tactics.application.storage import postgres_purge
from tactics.application.storage.commit_statements import CREATE_SNAPSHOTS, SNAPSHOT
from tactics.application.storage.database import VERSION, Database, as_text
from tactics.application.storage.errors import Conflict
from tactics.application.storage.statements import Batches, as_one_statement
from tactics.application.storage.watchdog import Watchdog
from tactics.domain.errors import BadInput

Connection = psycopg.Connection[Any]

_MIGRATION_LOCK = int.from_bytes(b"tactics", "big")
_MIGRATION_SECONDS = 600
_CONNECT_SECONDS = 3
_DEFAULTS = {"connect_timeout": _CONNECT_SECONDS, "keepalives_idle": 5, "tcp_user_timeout": 10_000}
_SETTINGS = """SELECT set_config('lock_timeout', '3s', false),
    set_config('idle_in_transaction_session_timeout', '10s', false),
    set_config('default_transaction_isolation', 'read committed', false),
    CASE current_setting('synchronous_commit') WHEN 'off'
        THEN set_config('synchronous_commit', 'on', false) END"""
_ROWS = 4000
"""The most in one statement, which can take 65,535 values."""
_PREPARED_VALUES = 200
"""A statement with more seldom comes again with the same count of rows."""
_EXPECTED_URL = "Expected a URL like postgresql://USER:PASSWORD@HOST:PORT/DATABASE."


class Postgres(Database):
    is_remote = True

    def __init__(self, url: str) -> None:
        self.place = _without_password(url)
        self.listener = 0
        """The pid of the backend that takes this process's notices, while there is one."""
        self._address = _address(url)
        self._retry_at = 0.0
        self._watchdog = Watchdog()
        with ExitStack() as on_failure:
            on_failure.callback(self._watchdog.close)
            with self._errors(), psycopg.connect(**self._address) as connection:
                self._configure(connection)
                self._migrate(connection)
            on_failure.pop_all()
        self._pool = ConnectionPool(
            kwargs=self._address,
            min_size=1,
            max_size=8,
            open=True,
            timeout=_CONNECT_SECONDS,
            reconnect_timeout=1,  # its waits double, and the next caller will try again anyway
            configure=self._configure,
        )

    def select(self, query: str, *values: object) -> list[tuple[Any, ...]]:
        with self._connection() as connection, self._watchdog.watching(connection, self.wait_seconds):
            return connection.execute(query, values, binary=True).fetchall()

    def transact(self, batches: Batches) -> None:
        """As one statement, which takes one round trip, and commits even if this process freezes."""
        if sum(map(len, batches.values())) > _ROWS:
            self.transact_all([batches])
        elif batches:
            with self._connection() as connection:
                try:
                    self._execute(connection, batches)
                except psycopg.errors.UndefinedTable:
                    if SNAPSHOT not in batches:
                        raise
                    # Only now, since even `IF NOT EXISTS` takes the right to create tables.
                    self._execute(connection, {CREATE_SNAPSHOTS: [()]})
                    self._execute(connection, batches)

    def transact_all(self, parts: Iterable[Batches]) -> None:
        with self._connection() as connection:
            try:
                self._execute(connection, {"BEGIN": [()]})
                for batches in parts:
                    for statement, rows in batches.items():
                        for first in range(0, len(rows), _ROWS):
                            self._execute(connection, {statement: rows[first : first + _ROWS]})
                self._execute(connection, {"COMMIT": [()]})
            except BaseException:
                connection.close()  # which rolls back, with no wait
                raise

    def wall_clock(self) -> int:
        return int(self.select("SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint")[0][0])

    def grown(self, known: dict[str, int]) -> list[tuple[Any, ...]]:
        query = """SELECT id, events FROM json_each_text($1::json),
            LATERAL (SELECT id, events FROM matches WHERE id = key LIMIT 1) found
            WHERE events > value::bigint"""
        return self.select(query, as_text(known))

    def announcing(self, summary: str) -> str:
        """A NOTIFY holds one lock of the whole cluster through its commit, so none is sent to nobody."""
        return f"""{summary} RETURNING (
            SELECT count(pg_notify('tactics_' || listener, id || ' ' || events))
            FROM unnest(listeners) listener
            WHERE listener <> {self.listener} AND EXISTS (SELECT FROM pg_stat_get_activity(listener)))"""

    def subscribe(self, listener: int, matches: list[str]) -> list[tuple[Any, ...]]:
        """Has their commits announced, and gives each one's count of events. One that is busy is left out.

        A commit locks the same row, so it is either counted here or announced.
        """
        return self._set_listeners("|| $1::integer", listener, matches)

    def unsubscribe(self, listener: int, matches: list[str]) -> list[tuple[Any, ...]]:
        return self._set_listeners("", listener, matches)

    async def notices(self) -> AsyncIterator[tuple[str, int]]:
        """Each subscribed match that grows, with its count of events. Ends when the connection is lost."""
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

    def purge_old_rows(self, tables: Sequence[str]) -> None:
        with self._errors():
            postgres_purge.purge_old_rows(self._address, tables, self.wait_seconds)

    def columns(self) -> dict[str, dict[str, str]]:
        query = """SELECT relname::text, json_object_agg(attname, atttypid::regtype::text ORDER BY attnum)
            FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
            WHERE relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema)
            AND relkind IN ('r', 'p') AND NOT relispartition AND attnum > 0 AND NOT attisdropped
            GROUP BY relname"""
        return dict(self.select(query))

    def select_all(self, queries: Mapping[str, str]) -> Iterator[tuple[str, Sequence[Any]]]:
        with self._errors(), psycopg.connect(**self._address) as connection:
            connection.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
            for name, query in queries.items():
                with closing(connection.cursor().stream(query, binary=True)) as rows:  # type: ignore[type-var]
                    yield from ((name, row) for row in rows)

    def close(self) -> None:
        self._pool.close()
        self._watchdog.close()

    def _execute(self, connection: Connection, batches: Batches) -> None:
        statement, values = as_one_statement(batches)
        with self._watchdog.watching(connection, self.wait_seconds):
            connection.execute(statement, values, prepare=None if len(values) <= _PREPARED_VALUES else False)

    def _set_listeners(self, own: str, listener: int, matches: list[str]) -> list[tuple[Any, ...]]:
        """Those that have gone are dropped on the way."""
        update = f"""UPDATE matches SET listeners = ARRAY(
                SELECT other FROM unnest(listeners) other
                WHERE other <> $1 AND EXISTS (SELECT FROM pg_stat_get_activity(other))) {own}
            WHERE id = ANY(ARRAY(SELECT id FROM matches WHERE id = ANY($2) FOR NO KEY UPDATE SKIP LOCKED))
            RETURNING id, events"""
        return self.select(update, listener, matches)

    def _listen(self, hear: Callable[[str | None], object], enough: Event) -> None:
        """In a thread, since psycopg's async connections don't work on Windows' event loop."""
        with suppress(RuntimeError):  # the loop may have closed
            try:
                with suppress(psycopg.Error, TimeoutError), psycopg.connect(**self._address) as connection:
                    self._relay_notices(connection, hear, enough)
            finally:
                self.listener = 0
                hear(None)

    def _relay_notices(self, connection: Connection, hear: Callable[[str], object], enough: Event) -> None:
        def ask(query: str) -> Any:
            with self._watchdog.watching(connection, self.wait_seconds):
                cursor = connection.execute(query)
                return cursor.description and cursor.fetchall()[0][0]

        pid = ask("SELECT pg_backend_pid()")  # a pooler makes up the one that the connection reports
        ask(f"LISTEN tactics_{pid}")
        # Asking also finds a server that has frozen.
        while not enough.is_set() and ask("SHOW transaction_read_only") == "off":
            self.listener = pid
            for notice in connection.notifies(timeout=1):
                hear(notice.payload)

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        if time.monotonic() < self._retry_at:
            raise self.unusable("it gives no answer")
        with self._errors():
            connection = self._pool.getconn()
            try:
                yield connection
            except (TimeoutError, psycopg.Error) as error:
                # After a restart or a failover, the idle ones are of no use either.
                if connection.closed or isinstance(error, psycopg.errors.ReadOnlySqlTransaction):
                    self._pool.drain()
                raise
            finally:
                self._pool.putconn(connection)

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except (
            psycopg.errors.UniqueViolation,
            psycopg.errors.CardinalityViolation,  # two commits of one match in a batch
            psycopg.errors.NotNullViolation,  # a name was erased since the match was read
            psycopg.errors.DeadlockDetected,
        ):
            raise Conflict from None
        except (PoolTimeout, TimeoutError) as error:
            # Or the callers in a queue would each wait the whole time in turn.
            self._retry_at = time.monotonic() + 1
            raise self.unusable("it gives no answer") from error
        except psycopg.Error as error:
            raise self.unusable(str(error).strip().partition("\n")[0]) from error

    def _configure(self, connection: Connection) -> None:
        # By default an integer's type goes by its size, and each mix of types would be prepared anew.
        connection.adapters.register_dumper(int, Int8BinaryDumper)
        with self._watchdog.watching(connection, _CONNECT_SECONDS):
            connection.execute(_SETTINGS)

    def _migrate(self, connection: Connection) -> None:
        with self._watchdog.watching(connection, self.wait_seconds):
            if not list(self.migrations("postgres", _version(connection))):
                return
        with self._watchdog.watching(connection, _MIGRATION_SECONDS), connection.transaction():
            connection.execute("SET LOCAL lock_timeout = '60s'")  # others may be starting
            connection.execute("SELECT pg_advisory_xact_lock($1)", [_MIGRATION_LOCK])
            for statement in self.migrations("postgres", _version(connection)):
                connection.execute(statement)
            connection.execute("UPDATE tactics_version SET version = $1", [VERSION])


def _version(connection: Connection) -> int:
    stamped = "SELECT FROM pg_tables WHERE tablename = 'tactics_version' AND schemaname = current_schema"
    if not connection.execute(stamped).rowcount:
        return 0
    [(version,)] = connection.execute("SELECT version FROM tactics_version")
    return int(version)


def _address(url: str) -> dict[str, Any]:
    try:
        address: dict[str, Any] = _DEFAULTS | conninfo_to_dict(url)
    except (psycopg.Error, UnicodeError):  # its own words may quote the password
        raise BadInput(_EXPECTED_URL) from None
    if "," in address.get("host", ""):
        address.setdefault("target_session_attrs", "read-write")
    return address | {"client_encoding": "UTF8", "autocommit": True, "cursor_factory": psycopg.RawCursor}


def _without_password(url: str) -> str:
    """In any other shape, part of a password could be taken for the host, and be quoted in an error."""
    if not (parts := re.fullmatch(r"(\w+://)(?:[^@/?]*@)?([^@?]*)(?:\?[^@]*)?", url)):
        raise BadInput(f"{_EXPECTED_URL} In a password, write @ as %40, / as %2F and ? as %3F.")
    return parts[1] + parts[2]
