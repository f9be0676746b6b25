"""A seat's latest refused actions and questions. No log holds them, and a bug report needs them."""

from collections.abc import Mapping

from tactics.database import Statement
from tactics.domain.canonical import Json
from tactics.store import Store, as_text

KEPT = 20


def remember(store: Store, attempts: Mapping[tuple[str, str], list[Json]]) -> None:
    """By match and seat."""
    upsert = """INSERT INTO attempts VALUES (?, ?, ?)
        ON CONFLICT (match, seat) DO UPDATE SET latest = excluded.latest"""
    rows: list[Statement] = [
        (upsert, (*whose, as_text([*recall(store, *whose), *new][-KEPT:])))
        for whose, new in sorted(attempts.items())
    ]
    if rows:
        store.run(*rows)


def recall(store: Store, match: str, seat: str) -> list[Json]:
    rows = store.select("SELECT latest FROM attempts WHERE match = ? AND seat = ?", match, seat)
    latest: list[Json] = store.json(rows[0][0]) if rows else []
    return latest
