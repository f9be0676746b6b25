"""Names as people type them. The rules take only the exact name, and that is what a log holds."""

from collections.abc import Iterator
from typing import Any

from tactics.application.content.tables import edits_since, released
from tactics.domain.events import Opened
from tactics.projections.json_patch import patched

_NAMED = ("hero", "team", "ascension", "card", "skill", "skills", "ultimate", "choice", "drop")
_LOWER_CASE = ("do", "ask", "unit", "target")


def respelt(sent: Any, opened: Opened) -> Any:
    """An action or a question, with each name in the letter case that the match's data gives it."""
    names = set(_names(patched(released(opened.game).raw, edits_since(opened))))

    def spelt(value: Any, key: str) -> Any:
        match value:
            case dict():
                return {name: spelt(each, name) for name, each in value.items()}
            case list():
                return [spelt(each, key) for each in value]
            case str() if key in _LOWER_CASE:
                return value.lower()
            case str() if key in _NAMED and value not in names:
                alike = [name for name in names if name.casefold() == value.strip().casefold()]
                return alike[0] if len(alike) == 1 else value
        return value

    try:
        return spelt(sent, "")
    except RecursionError:
        return sent  # for the rules to refuse


def _names(table: object) -> Iterator[str]:
    """A name begins with a capital, which tells the Knight from the file `knight`."""
    match table:
        case dict():
            yield from _names([*table, *table.values()])
        case list():
            for each in table:
                yield from _names(each)
        case str() if table[:1].isupper():
            yield table
