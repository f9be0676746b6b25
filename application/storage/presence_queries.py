"""Queries for who is connected, and who wants a rematch. Neither is part of any log."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from tactics.application.storage.statements import Statement, placeholders
from tactics.application.storage.store import Store

GONE = 15_000
"""Milliseconds of silence after which a server's connections no longer count."""
_MATCHES_A_QUERY = 100


class RematchAnswer(NamedTuple):
    is_wanted: bool
    next_match: str
    """The id that this seat drew for it. The first seat's is used, so that all agree."""


def note_connections(store: Store, server: str, now: int, changes: Mapping[tuple[str, str], bool]) -> None:
    """`changes` says, by match and seat, whether this server has a socket of it."""
    alive = "INSERT INTO servers VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET seen = excluded.seen"
    came = "INSERT INTO connections VALUES ($1, $2, $3) ON CONFLICT DO NOTHING"
    left = "DELETE FROM connections WHERE match = $1 AND seat = $2 AND server = $3"
    rows: list[Statement] = [(came if is_on else left, (*key, server)) for key, is_on in changes.items()]
    store.database.run((alive, (server, now)), *rows)


def forget_gone_servers(store: Store, now: int) -> None:
    for (server,) in store.database.select("SELECT id FROM servers WHERE seen < $1", now - 4 * GONE):
        store.database.run(
            ("DELETE FROM connections WHERE server = $1", [server]),
            ("DELETE FROM servers WHERE id = $1", [server]),
        )


def connected_elsewhere(store: Store, server: str, now: int, matches: Collection[str]) -> dict[str, set[str]]:
    query = """SELECT match, seat FROM connections JOIN servers ON id = server
        WHERE id <> $1 AND seen >= $2 AND"""
    found = defaultdict(set)
    for match, seat in _of_matches(store, query, [server, now - GONE], matches):
        found[match].add(seat)
    return found


def rematch_answers(store: Store, matches: Collection[str]) -> dict[str, dict[str, RematchAnswer]]:
    found: dict[str, dict[str, RematchAnswer]] = defaultdict(dict)
    for match, seat, is_wanted, drawn in _of_matches(store, "SELECT * FROM rematches WHERE", [], matches):
        found[match][seat] = RematchAnswer(bool(is_wanted), drawn)
    return found


def answer_rematch(store: Store, match: str, seat: str, answer: RematchAnswer) -> None:
    """A seat may change its mind, but not its id. Once nobody wants a rematch, all answers are dropped."""
    upsert = """INSERT INTO rematches VALUES ($1, $2, $3, $4)
        ON CONFLICT (match, seat) DO UPDATE SET is_wanted = excluded.is_wanted"""
    drop = """DELETE FROM rematches WHERE match = $1
        AND NOT EXISTS (SELECT 1 FROM rematches WHERE match = $1 AND is_wanted)"""
    store.database.run((upsert, (match, seat, *answer)))
    store.database.run((drop, [match]))  # apart, since the statements of one run don't see each other's rows


def replace_unused_invite(store: Store, match: str, seat: str, invite: str) -> None:
    update = "UPDATE seats SET invite = $1 WHERE match = $2 AND seat = $3 AND token IS NULL AND reinvited = 0"
    store.database.run((update, (invite, match, seat)))


def _of_matches(
    store: Store, query: str, values: list[object], matches: Collection[str]
) -> Iterator[Sequence[Any]]:
    ids = sorted(matches)
    for first in range(0, len(ids), _MATCHES_A_QUERY):
        some = ids[first : first + _MATCHES_A_QUERY]
        among = f"{query} match IN {placeholders(len(values), len(some))}"
        yield from store.database.select(among, *values, *some)
