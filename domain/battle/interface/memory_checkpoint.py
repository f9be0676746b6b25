"""Saving and restoring a battle in memory, which is much faster than loading it again."""

from collections.abc import Callable, Sequence
from dataclasses import fields
from functools import cache
from itertools import compress
from operator import attrgetter, is_not, ne
from typing import Any, NamedTuple

from tactics.domain.battle.state import Battle, Field
from tactics.domain.battle.units import Side, Status, Unit

_NEVER_CHANGED_IN_PLACE = ("traits", "as_actor", "as_target")


class Checkpoint:
    """Covers the battle, its sides, its units and their statuses, but not the context."""

    def __init__(self, battle: Battle) -> None:
        units = list(battle.everyone.values())
        statuses = [status for unit in units for status in unit.statuses.values()]
        self._battle, self._attributes = battle, vars(battle).copy()
        self._collections = [each for each in vars(battle).values() if type(each) in (list, dict, set)]
        self._groups: list[tuple[_Layout, Sequence[object], list[tuple[object, ...]]]] = []
        for kind, owners in (
            (Side, battle.sides),
            (Unit, units),
            (Status, statuses),
            (Field, battle.fields[:]),
        ):
            layout = _layout(kind)
            self._groups.append((layout, owners, list(map(layout.read, owners))))
            self._collections += [getattr(owner, name) for owner in owners for name in layout.collections]
        self._contents = [each.copy() for each in self._collections]

    def restore(self) -> None:
        """A simulated action changes little, so `map` and `compress` find that little at the speed of C."""
        vars(self._battle).update(self._attributes)
        now, then = self._collections, self._contents
        for collection, contents in compress(zip(now, then, strict=True), map(ne, now, then)):
            collection.clear()  # in place, since some are shared
            (collection.extend if type(collection) is list else collection.update)(contents)
        for (names, read, _), owners, saved in self._groups:
            for owner, values, old in zip(owners, map(read, owners), saved, strict=True):
                if values != old:
                    for name, value in compress(zip(names, old, strict=True), map(is_not, values, old)):
                        setattr(owner, name, value)


class _Layout(NamedTuple):
    names: list[str]
    read: Callable[[object], tuple[object, ...]]
    collections: list[str]


@cache
def _layout(kind: Any) -> _Layout:
    names = [each.name for each in fields(kind)]
    collections = [each.name for each in fields(kind) if each.default_factory in (list, dict, set)]
    return _Layout(
        names, attrgetter(*names), [name for name in collections if name not in _NEVER_CHANGED_IN_PLACE]
    )
