"""Reads and replaces all of a database's rows, in a form that either kind of database takes."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice
from typing import Any, NamedTuple

from tactics.application.storage.database import Database
from tactics.application.storage.statements import Batches, Statement, batched
from tactics.domain.errors import BadInput

_NOT_COPIED = ("snapshots", "connections", "servers")
"""A cache, and what is true only of running servers."""
_OWN_COLUMNS = ("rowid", "listeners")
"""PostgreSQL's alone."""
_PAGE = 200


class Page(NamedTuple):
    table: str
    columns: Sequence[str]
    rows: list[Sequence[Any]]


def read_pages(database: Database) -> Iterator[Page]:
    """As of one moment, however long the reading takes."""
    tables = {name: [*types] for name, types in _tables(database).items() if name not in _NOT_COPIED}
    queries = {name: f"SELECT {', '.join(columns)} FROM {name}" for name, columns in tables.items()}
    queries["matches"] += " ORDER BY rowid"
    for table, named_rows in groupby(database.select_all(queries), key=lambda named: named[0]):
        rows = (row for _, row in named_rows)
        while page := list(islice(rows, _PAGE)):
            yield Page(table, tables[table], page)


def replace_all(database: Database, pages: Iterable[Page], then: Iterable[Statement]) -> None:
    """In one transaction, which ends with the statements `then`, in order."""
    tables = _tables(database)

    def insert(page: Page) -> Batches:
        types = tables.get(page.table, {})
        if not types.keys() >= {*page.columns}:
            raise BadInput(f"The backup's table {page.table} is not one of this release. Upgrade tactics.")
        flags = [types[column] == "boolean" for column in page.columns]  # SQLite gives 0 and 1
        rows: list[Sequence[Any]] = [
            [bool(value) if is_flag else value for value, is_flag in zip(row, flags, strict=True)]
            for row in page.rows
        ]
        values = ", ".join(f"${number + 1}" for number in range(len(flags)))
        return {f"INSERT INTO {page.table} ({', '.join(page.columns)}) VALUES ({values})": rows}

    emptying = (batched([(f"DELETE FROM {table}", ())]) for table in tables)
    database.transact_all(chain(emptying, map(insert, pages), (batched([each]) for each in then)))


def has_events(database: Database) -> bool:
    return bool(database.select("SELECT 1 FROM stored_events LIMIT 1"))


def last_key(database: Database) -> str | None:
    """The public key under which it was last served."""
    return next((row[0] for row in database.select("SELECT public FROM referee_keys ORDER BY n DESC")), None)


def _tables(database: Database) -> dict[str, dict[str, str]]:
    """Those of our schema, since a PostgreSQL database may hold other programs' too."""
    ours = " ".join(database.migrations("sqlite", 0))
    return {
        table: {column: kind for column, kind in types.items() if column not in _OWN_COLUMNS}
        for table, types in sorted(database.columns().items())
        if f"CREATE TABLE {table} (" in ours or f"RENAME TO {table} " in ours
    }
