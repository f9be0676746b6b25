"""Rewrites PostgreSQL's tables, so that their files keep nothing of the rows that were changed or deleted."""

import time
from collections.abc import Sequence
from typing import Any

import psycopg
from psycopg import sql

from tactics.application.storage.errors import StoreError

_OLD_READERS = """SELECT 'the backend with pid ' || pid FROM pg_stat_activity
        WHERE pid <> pg_backend_pid() AND backend_type IS DISTINCT FROM 'autovacuum worker' AND (
            age(backend_xid) >= age($1::xid)
            OR age(backend_xmin) >= age($1::xid) AND coalesce(datname = current_database(), true))
    UNION ALL SELECT 'the replication slot ' || slot_name FROM pg_replication_slots
        WHERE age(xmin) >= age($1::xid)
    UNION ALL SELECT 'the prepared transaction ' || gid FROM pg_prepared_xacts
        WHERE age(transaction) >= age($1::xid)"""
_FILES = """SELECT oid::regclass::text, pg_relation_filenode(oid) FROM pg_class WHERE relkind = 'r'
    AND coalesce(pg_partition_root(oid), oid) = $1::regclass"""


def purge_old_rows(address: dict[str, Any], tables: Sequence[str], wait_seconds: float) -> None:
    with psycopg.connect(**address) as connection, psycopg.connect(**address) as pause:
        for each in connection, pause:
            each.execute("SELECT set_config('lock_timeout', $1, false)", [f"{wait_seconds * 1000:.0f}"])
            each.execute("SET statement_timeout = 0; SET idle_in_transaction_session_timeout = 0")
        for table in tables:  # the planner's statistics hold samples of the values
            connection.execute(sql.SQL("ANALYZE {}").format(sql.Identifier(table)))
        _wait_for_old_readers(connection, wait_seconds)
        with pause.transaction():
            # Play must wait for these tables. With no heartbeat that is an outage, which costs no clock time.
            pause.execute("LOCK TABLE heartbeat IN EXCLUSIVE MODE")
            for table in tables:
                _rewrite(connection, table)
        _rewrite(connection, "pg_statistic")


def _wait_for_old_readers(connection: psycopg.Connection[Any], seconds: float) -> None:
    """A rewrite keeps each old row that some transaction can still see."""
    [(now,)] = connection.execute("SELECT (txid_current() % 4294967296)::text")
    deadline = time.monotonic() + seconds
    while reader := connection.execute(_OLD_READERS, [now]).fetchone():
        if time.monotonic() > deadline:
            raise StoreError(f"PostgreSQL is keeping old rows for {reader[0]}.")
        time.sleep(0.05)


def _rewrite(connection: psycopg.Connection[Any], table: str) -> None:
    before = set(connection.execute(_FILES, [table]))
    connection.execute(sql.SQL("VACUUM FULL {}").format(sql.Identifier(table)))
    if skipped := before & set(connection.execute(_FILES, [table])):  # which PostgreSQL only warns of
        raise StoreError(f"Only the database's owner may rewrite the table {min(skipped)[0]}.")
