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


def as_one_statement(batches: Batches) -> Statement:
    """For PostgreSQL, which runs the first statement as the main one, and then the others from its WITH."""
    shape = tuple((statement, len(rows), len(rows[0])) for statement, rows in batches.items())
    return _joined(shape), [value for rows in batches.values() for row in rows for value in row]


@lru_cache(maxsize=256)
def _joined(shape: tuple[tuple[str, int, int], ...]) -> str:
    parts, used = [], 0
    for statement, rows, width in shape:
        starts = [used + row * width for row in range(rows)]
        used += rows * width
        if insert := as_insert(statement):
            parts.append(insert.head + ",".join(placeholders(start, width) for start in starts) + insert.tail)
        else:
            parts += (_renumbered(statement, start) for start in starts)
    main, *others = parts
    named = ", ".join(f"s{number} AS ({part})" for number, part in enumerate(others))
    return f"WITH {named} {main}" if others else main


@lru_cache(maxsize=4096)
def placeholders(start: int, width: int) -> str:
    """`($1,$2)`, for a start of 0 and a width of 2."""
    return f"({','.join(f'${start + column + 1}' for column in range(width))})"


def _renumbered(statement: str, start: int) -> str:
    return re.sub(r"\$(\d+)", lambda number: f"${start + int(number[1])}", statement)
