"""Saving and restoring a battle in memory, which is much faster than loading it again."""

from collections.abc import Callable
from dataclasses import fields
from functools import cache
from itertools import compress
from operator import attrgetter, ne
from typing import Any, NamedTuple

from tactics.domain.battle.state import Battle

_NEVER_CHANGED_IN_PLACE = ("traits", "as_actor", "as_target")


class Checkpoint:
    """Covers the battle, its sides, its fields, its units and their statuses, but not the context."""

    def __init__(self, battle: Battle) -> None:
        units = battle.everyone.values()
        statuses = [status for unit in units for status in unit.statuses.values()]
        self._battle, self._attributes = battle, vars(battle).copy()
        self._collections = [each for each in vars(battle).values() if type(each) in (list, dict, set)]
        self._objects = []
        owners: list[Any] = [*battle.sides, *battle.fields, *units, *statuses]
        for owner in owners:
            read, write, is_collection = _layout(owner.__class__)
            self._objects.append((write, owner, values := read(owner)))
            self._collections += compress(values, is_collection)
        self._contents = [each.copy() for each in self._collections]

    def restore(self) -> None:
        vars(self._battle).update(self._attributes)
        for write, owner, values in self._objects:
            write(owner, values)
        # Last, since a unit's statuses are compared with the saved ones, which must be as they were.
        now, then = self._collections, self._contents
        for collection, contents in compress(zip(now, then, strict=True), map(ne, now, then)):
            collection.clear()  # in place, since some are shared
            (collection.extend if type(collection) is list else collection.update)(contents)


class _Layout(NamedTuple):
    """How to read and write all the fields of a dataclass."""

    read: Callable[[object], tuple[object, ...]]
    write: Callable[[object, tuple[object, ...]], None]
    is_collection: list[bool]


@cache
def _layout(kind: Any) -> _Layout:
    names = [each.name for each in fields(kind)]
    is_collection = [
        each.default_factory in (list, dict, set) and each.name not in _NEVER_CHANGED_IN_PLACE
        for each in fields(kind)
    ]
    # Compiled, as a dataclass's own methods are: one assignment is far quicker than `setattr` in a loop.
    scope: dict[str, Any] = {}
    exec(f"def write(owner, values): {', '.join(f'owner.{name}' for name in names)} = values", scope)
    return _Layout(attrgetter(*names), scope["write"], is_collection)
