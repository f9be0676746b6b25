"""Saving and restoring a battle in memory, which is much faster than loading it again."""

from itertools import compress
from operator import ne
from typing import Any

from tactics.domain.battle.interface.field_access import field_access
from tactics.domain.battle.state import Battle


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
            read, write, _, is_collection = field_access(owner.__class__)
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
