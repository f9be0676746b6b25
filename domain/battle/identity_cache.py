"""A bounded cache for what is worked out from immutable objects that can't be hashed."""

from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")


class IdentityCache:
    """Threads may share one: at worst, two of them work out the same value."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._entries: dict[tuple[int, ...], tuple[Any, object]] = {}

    def get(self, sources: tuple[object, ...], compute: Callable[[], T]) -> T:
        """The value for these very objects. It is shared, so nothing may change it.

        The first should be the function that asks, to keep its values apart from those of others.
        """
        key = tuple(map(id, sources))
        if not (entry := self._entries.get(key)):
            if len(self._entries) >= self._size:
                self._entries.clear()
            entry = self._entries[key] = compute(), sources  # held, so that their ids aren't reused
        value: T = entry[0]
        return value
