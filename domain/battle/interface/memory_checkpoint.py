"""Saving and restoring a battle in memory, which is much faster than loading it again."""

from dataclasses import fields
from operator import attrgetter, is_not
from typing import Any

from tactics.domain.battle.state import Battle


class Checkpoint:
    """Covers the battle, its sides, its units and their statuses, but not the context."""

    def __init__(self, battle: Battle) -> None:
        units = battle.everyone.values()
        statuses = [status for unit in units for status in unit.statuses.values()]
        self._objects: list[tuple[object, list[str], attrgetter[Any], tuple[object, ...]]] = []
        self._collections: list[tuple[Any, Any]] = []
        self._keep(battle, list(vars(battle)))
        others: list[Any] = [*battle.sides, *units, *statuses, *battle.fields]
        for each in others:
            self._keep(each, [field.name for field in fields(each)])

    def _keep(self, owner: object, names: list[str]) -> None:
        read = attrgetter(*names)
        values = read(owner)
        self._objects.append((owner, names, read, values))
        self._collections += [(each, each.copy()) for each in values if type(each) in (list, dict, set)]

    def restore(self) -> None:
        for owner, names, read, values in self._objects:
            if any(map(is_not, read(owner), values)):
                for name, value in zip(names, values, strict=True):
                    setattr(owner, name, value)
        # Collections are refilled in place, since some are shared.
        for collection, contents in self._collections:
            if collection != contents:
                collection.clear()
                (collection.extend if type(collection) is list else collection.update)(contents)
