"""What the store needs of a database, and the tables that it keeps there."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Protocol

from tactics.domain.errors import BadInput

EXPECTED_URL = "Expected a URL like postgresql://USER:PASSWORD@HOST:PORT/DATABASE."

Statement = tuple[str, Sequence[Any]]
"""SQL that SQLite and PostgreSQL both read, with `?` for each value."""

# Run again with each snapshot, since a cache may be dropped at any time.
SNAPSHOTS = """CREATE TABLE IF NOT EXISTS snapshots (
    match TEXT PRIMARY KEY, code TEXT NOT NULL, digest TEXT NOT NULL, state TEXT NOT NULL)"""

# People's words are kept as JSON or as bytes, since PostgreSQL's text can't hold every character.
TABLES = [
    # These are written in the transaction that stores the events which they follow from.
    """CREATE TABLE matches (
        id TEXT PRIMARY KEY, game TEXT NOT NULL, date TEXT, label TEXT NOT NULL, players TEXT NOT NULL,
        events BIGINT NOT NULL, status TEXT NOT NULL, result TEXT NOT NULL, imported_seal TEXT,
        opened_at BIGINT, due BIGINT, lines BIGINT)""",
    "CREATE INDEX matches_due ON matches (due) WHERE due IS NOT NULL",
    """CREATE TABLE answers (
        match TEXT, seat TEXT, request BYTEA, action TEXT NOT NULL, answer TEXT NOT NULL,
        PRIMARY KEY (match, seat, request))""",
    """CREATE TABLE seat_lines (
        match TEXT, seat TEXT, n BIGINT, event BIGINT NOT NULL, request BYTEA, line BYTEA NOT NULL,
        PRIMARY KEY (match, seat, n))""",
    """CREATE TABLE seats (
        match TEXT, seat TEXT, reinvited BIGINT NOT NULL, invite TEXT NOT NULL, token TEXT, player TEXT,
        PRIMARY KEY (match, seat))""",
    SNAPSHOTS,
    # And these follow from no event.
    "CREATE TABLE attempts (match TEXT, seat TEXT, latest TEXT NOT NULL, PRIMARY KEY (match, seat))",
    "CREATE TABLE referee_keys (n BIGINT PRIMARY KEY, public TEXT NOT NULL)",
    "CREATE TABLE pulse (id BIGINT PRIMARY KEY, beat BIGINT NOT NULL)",
    "CREATE TABLE outages (began BIGINT PRIMARY KEY, ended BIGINT NOT NULL)",
]

MIGRATIONS = [
    TABLES,
    [
        """CREATE TABLE seat_returns (
            match TEXT, seat TEXT, outage BIGINT, returned BIGINT NOT NULL,
            PRIMARY KEY (match, seat, outage))"""
    ],
]
"""Each takes the schema to the next version."""
VERSION = len(MIGRATIONS)


class Database(Protocol):
    """An eventsourcing recorder whose `insert_events` runs the statements `also` in the same transaction."""

    def select(self, query: str, *values: object) -> Sequence[Sequence[Any]]: ...

    def now(self) -> int:
        """Milliseconds of Unix time, by the one clock that all who share the database can read."""

    def notice(self, match: str, events: int) -> list[Statement]:
        """What tells other processes that a match has grown, where the database can."""

    def close(self) -> None: ...


def grouped(statements: Iterable[Statement]) -> Iterator[tuple[str, list[Sequence[Any]]]]:
    """Each statement once, in order of first use, with all its rows of values."""
    groups: dict[str, list[Sequence[Any]]] = {}
    for statement, values in statements:
        groups.setdefault(statement, []).append(values)
    return iter(groups.items())


def check_version(name: object, version: int) -> None:
    if version > VERSION:
        raise BadInput(
            f"{name} was written by a newer release, as version {version}. Upgrade tactics to open it."
        )
