"""SQL statements, and how the rows of one INSERT are sent together."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

Statement = tuple[str, Sequence[Any]]
"""SQL that both databases read, with `$1`, `$2` and so on for its values."""

Batches = dict[str, list[Sequence[Any]]]
"""Each statement with its rows of values. They must not depend on each other's effects."""


class Insert(NamedTuple):
    """An `INSERT ... VALUES ($1, $2, ...) ...`, split around its row."""

    head: str
    tail: str


def batched(statements: Iterable[Statement]) -> Batches:
    batches: Batches = {}
    for statement, values in statements:
        batches.setdefault(statement, []).append(values)
    return batches


@lru_cache
def as_insert(statement: str) -> Insert | None:
    """None unless the statement can take many rows at once."""
    parts = re.fullmatch(r"(INSERT [^$]+ VALUES )\(\$1(?:, \$\d+)*\)([^$]*)", statement)
    return Insert(parts[1], parts[2]) if parts else None
