"""A seat's latest refused actions and questions. No log holds them, and a bug report needs them."""

from collections.abc import Mapping

from tactics.database import Statement
from tactics.domain.canonical import Json
from tactics.domain.errors import Refusal
from tactics.store import Store, as_text

KEPT = 20
_LARGEST = 4000
"""Bytes of what was sent, and again of its answer."""


def refused(kind: str, sent: object, refusal: Refusal) -> Json:
    return answered(kind, sent, {"code": refusal.code, "message": refusal.message})


def answered(kind: str, sent: object, answer: Json) -> Json:
    """`kind` is `action` or `question`."""
    return {kind: _short(sent), "answer": _short(answer)}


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


def _short(value: object) -> str:
    """As JSON text, since it may hold what no line of a log may, such as a float."""
    try:
        text = as_text(value)
    except TypeError:
        text = ascii(value)
    return text if len(text) <= _LARGEST else text[:_LARGEST] + "..."
