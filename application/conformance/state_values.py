"""Reads every value out of a game's state, whatever classes it is made of, so that two can be compared."""

import dataclasses
import inspect
import weakref
from collections.abc import Collection, Iterator, Mapping, Set
from enum import Enum
from functools import cache, cached_property
from types import ModuleType

from tactics.domain.context import Context
from tactics.domain.match import Match

Values = dict[str, str]
"""The `repr` of each value, by a path such as `state.hands['a'][0]`."""

_SCALARS = (str, bytes, bytearray, int, float, type(None), Enum, range)
_NOT_STATE = (Context, type, ModuleType, weakref.ref, *weakref.ProxyTypes)


def state_values(match: Match) -> Values:
    """Leaves out caches: a `cached_property`, and a dataclass's field that has `compare=False`."""
    return _values(match.state, {id(match.game): "the game", id(match.game.tables): "the tables"})


def first_change(before: Values, after: Values) -> str:
    path = next(path for path in before | after if before.get(path) != after.get(path))
    return f"{path} from {before.get(path, 'nothing')[:80]} to {after.get(path, 'nothing')[:80]}"


def _values(root: object, seen: dict[int, str]) -> Values:
    values: Values = {}
    pending, kept = [("state", root)], []  # an id is unique only while its object lives
    while pending:
        path, value = pending.pop()
        if isinstance(value, _SCALARS):
            values[path] = repr(value)
        elif id(value) in seen:
            values[path] = seen[id(value)]
        elif isinstance(value, Set):
            members = (
                repr(each if isinstance(each, _SCALARS) else _values(each, {**seen})) for each in value
            )
            values[path] = f"{{{', '.join(sorted(members))}}}"
        elif not (isinstance(value, _NOT_STATE) or inspect.isroutine(value)):
            if not isinstance(value, tuple):
                seen[id(value)] = path
                kept.append(value)
            parts = [(path + suffix, part) for suffix, part in _parts(value)]
            pending += reversed(parts)
            if not parts and type(value).__repr__ is not object.__repr__:  # such as a Decimal, or []
                values[path] = repr(value)
    return values


def _parts(value: object) -> Iterator[tuple[str, object]]:
    if isinstance(value, Mapping):
        for index, (key, each) in enumerate(value.items()):
            yield f"[{key!r}]" if isinstance(key, (*_SCALARS, tuple)) else f"[key {index}]", each
    elif isinstance(value, Collection):
        yield from ((f"[{index}]", each) for index, each in enumerate(value))
    kind: type = type(value)
    slots, caches = _layout(kind)
    for name in [*getattr(value, "__dict__", ()), *slots]:
        if name not in caches:
            yield f".{name}", getattr(value, name, None)


@cache
def _layout(kind: type) -> tuple[list[str], set[str]]:
    """The names of a class's slots, and of its caches."""
    members = {name: each for base in kind.__mro__ for name, each in vars(base).items()}
    slots = [name for name, each in members.items() if inspect.ismemberdescriptor(each) and name[-2:] != "__"]
    caches = {name for name, each in members.items() if isinstance(each, cached_property)}
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    return slots, caches | {field.name for field in fields if not field.compare}
