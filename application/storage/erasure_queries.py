"""Reads the rows that can hold a name as they are stored, damaged or not, and writes them without it."""

import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tactics.application.storage.commit_statements import CREATE_SNAPSHOTS
from tactics.application.storage.compression import compressed
from tactics.application.storage.errors import StoreError
from tactics.application.storage.statements import Statement, batched
from tactics.application.storage.store import Store

TABLES = ("stored_events", "matches", "seats", "seat_lines", "snapshots", "attempts")
"""Those that an erasure changes."""
_MATCHES_A_PAGE = 200


@dataclass
class MatchRows:
    id: str
    game: str
    label: str
    players: str
    events: int
    imported_seal: str | None
    erasures: int
    lines: dict[int, bytes | str] = field(default_factory=dict)
    """Every event but the actions. One that was edited by hand may be text."""
    fixed_names: dict[str, str | None] = field(default_factory=dict)
    """Has every seat that was given an invite."""
    attempts: dict[str, str] = field(default_factory=dict)


class SeatLineRow(NamedTuple):
    seat: str
    n: int
    event: int
    line: bytes
    previous: bytes | None


def all_matches(store: Store) -> Iterator[MatchRows]:
    ids = [row[0] for row in store.database.select("SELECT id FROM matches ORDER BY id")]
    for first in range(0, len(ids), _MATCHES_A_PAGE):
        page = ids[first : first + _MATCHES_A_PAGE]
        yield from _matches_between(store, page[0], page[-1])


def _matches_between(store: Store, first: str, last: str) -> list[MatchRows]:
    """The summary is read first, so that `summary` notices any join since."""
    summaries = """SELECT id, game, label, players, events, imported_seal, erasures FROM matches
        WHERE id BETWEEN $1 AND $2"""
    events = """SELECT originator_id, originator_version, state FROM stored_events
        WHERE state IS NOT NULL AND originator_id BETWEEN $1 AND $2 AND topic <> 'acted'"""
    seats = "SELECT match, seat, player FROM seats WHERE match BETWEEN $1 AND $2"
    attempts = "SELECT match, seat, latest FROM attempts WHERE match BETWEEN $1 AND $2"
    found = {row[0]: MatchRows(*row) for row in store.database.select(summaries, first, last)}
    for part, query in ("lines", events), ("fixed_names", seats), ("attempts", attempts):
        for match, key, value in store.database.select(query, first, last):
            if match in found:
                getattr(found[match], part)[key] = value
    return list(found.values())


def seat_lines_of_no_action(store: Store, match: str) -> list[SeatLineRow]:
    query = """SELECT seat, n, event, line,
            (SELECT line FROM seat_lines WHERE match = $1 AND seat = told.seat AND n = told.n - 1)
        FROM seat_lines told WHERE match = $1 AND event NOT IN (
            SELECT originator_version FROM stored_events WHERE originator_id = $1 AND topic = 'acted')"""
    return [SeatLineRow(*row) for row in store.database.select(query, match)]


def events_with_prefix(store: Store, prefix: str) -> list[tuple[str, int, bytes]]:
    """Of the aggregates whose ids begin so."""
    query = """SELECT originator_id, originator_version, state FROM stored_events
        WHERE originator_id >= $1 AND originator_id < $2 ORDER BY originator_id, originator_version"""
    return [(row[0], row[1], row[2]) for row in store.database.select(query, prefix, prefix + "\x7f")]


def summary(read: MatchRows, label: str, players: str) -> Statement:
    """It has other processes read the match again. It is a conflict if a seat has joined since `read`."""
    update = """UPDATE matches SET label = $1, players = $2,
        erasures = CASE WHEN players = $3 AND erasures = $4 THEN erasures + 1 END WHERE id = $5"""
    return update, (label, players, read.players, read.erasures, read.id)


def names_unchanged(store: Store, season: str) -> Statement:
    """A statement that is a conflict if a name is erased from the season after this call."""
    size = "SELECT sum(length(state)) FROM stored_events WHERE originator_id = $1 AND topic = 'entered'"
    duplicate = f"""INSERT INTO stored_events SELECT * FROM stored_events
        WHERE originator_id = $1 AND originator_version = 0 AND ({size}) <> $2"""
    return duplicate, (season, store.database.select(size, season)[0][0])


def event(aggregate: str, n: int, text: bytes) -> Statement:
    update = "UPDATE stored_events SET state = $1 WHERE originator_id = $2 AND originator_version = $3"
    return update, (text, aggregate, n)


def no_aggregate(aggregate: str) -> Statement:
    return "DELETE FROM stored_events WHERE originator_id = $1", (aggregate,)


def seat_line(match: str, row: SeatLineRow, text: bytes) -> Statement:
    update = "UPDATE seat_lines SET line = $1 WHERE match = $2 AND seat = $3 AND n = $4"
    return update, (compressed(text), match, row.seat, row.n)


def no_fixed_name(match: str, seat: str) -> Statement:
    """Not NULL, so that the seat is still listed with the match's players."""
    return """UPDATE seats SET player = '{"name":null}' WHERE match = $1 AND seat = $2""", (match, seat)


def attempts(match: str, seat: str, latest: str) -> Statement:
    return "UPDATE attempts SET latest = $1 WHERE match = $2 AND seat = $3", (latest, match, seat)


def no_snapshot(match: str) -> Statement:
    return "DELETE FROM snapshots WHERE match = $1", (match,)


def prepare(store: Store) -> None:
    """The table of snapshots is only a cache, so it may have been dropped."""
    try:
        store.database.select("SELECT 1 FROM snapshots LIMIT 1")
    except StoreError:
        store.database.run((CREATE_SNAPSHOTS, ()))


def write(store: Store, statements: Sequence[Statement]) -> None:
    """In one transaction, and in order, so that each sees whatever an earlier one waited for."""
    unfinished = "INSERT INTO unfinished_erasures VALUES ($1)", (secrets.token_hex(16),)
    store.database.transact_all(batched([each]) for each in (*statements, unfinished))


def finish(store: Store) -> bool:
    """Rewrites the database's files, if any erasure still needs that, and says whether one did."""
    database = store.database
    if unfinished := database.select("SELECT id FROM unfinished_erasures"):
        database.purge_old_rows(TABLES)
        database.run(*(("DELETE FROM unfinished_erasures WHERE id = $1", row) for row in unfinished))
    return bool(unfinished)
