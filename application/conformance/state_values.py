"""Reads every value out of a game's state, whatever classes it is made of, so that two can be compared."""

import dataclasses
import inspect
import weakref
from collections.abc import Collection, Mapping, Set
from enum import Enum
from functools import cache, cached_property
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple

from tactics.domain.context import Context
from tactics.domain.match import Match

Values = dict[str, str]
"""The `repr` of each value, by a path such as `state.hands['a'][0]`."""

_SCALARS = (str, bytes, bytearray, int, float, type(None), Enum, range)
_COMMON_SCALARS = frozenset((str, int, bool, type(None)))
_KEYS = (tuple, *_SCALARS)
_ROUTINES = (FunctionType, MethodType, BuiltinFunctionType)
_NOT_STATE = (Context, type, ModuleType, weakref.ref, *weakref.ProxyTypes, *_ROUTINES)


class _Layout(NamedTuple):
    """What is the same for every object of a class, and slow to ask of each."""

    is_state: bool
    is_set: bool
    is_mapping: bool
    is_collection: bool
    has_repr: bool
    slots: list[str]
    caches: set[str]


def state_values(match: Match) -> Values:
    """Leaves out caches: a `cached_property`, and a dataclass's field that has `compare=False`."""
    return _values(match.state, {id(match.game): "the game", id(match.game.tables): "the tables"})


def first_change(before: Values, after: Values) -> str:
    path = next(path for path in before | after if before.get(path) != after.get(path))
    return f"{path} from {before.get(path, 'nothing')[:80]} to {after.get(path, 'nothing')[:80]}"


def _values(root: object, seen: dict[int, str]) -> Values:
    values: Values = {}
    pending: list[tuple[str, Any]] = [("state", root)]
    kept = []  # an id is unique only while its object lives
    while pending:
        path, value = pending.pop()
        kind: type = type(value)
        if kind in _COMMON_SCALARS or _is_plain(value):
            values[path] = repr(value)
        elif id(value) in seen:
            values[path] = seen[id(value)]
        elif (layout := _layout(kind)).is_set:
            members = (repr(each if _is_plain(each) else _values(each, {**seen})) for each in value)
            values[path] = f"{{{', '.join(sorted(members))}}}"
        elif layout.is_state:
            if not isinstance(value, tuple):
                seen[id(value)] = path
                kept.append(value)
            parts = _parts(path, value, layout)
            pending += reversed(parts)
            if not parts and layout.has_repr:  # such as a Decimal, or []
                values[path] = repr(value)
    return values


def _is_plain(value: object) -> bool:
    """Whether its `repr` says all. A map has thousands of tiles, which are slow to take apart."""
    if type(value) is tuple:
        return _COMMON_SCALARS.issuperset(map(type, value))
    return isinstance(value, _SCALARS)


def _parts(path: str, value: Any, layout: _Layout) -> list[tuple[str, Any]]:
    parts = []
    if layout.is_mapping:
        parts = [
            (f"{path}[{key!r}]" if isinstance(key, _KEYS) else f"{path}[key {index}]", each)
            for index, (key, each) in enumerate(value.items())
        ]
    elif layout.is_collection:
        parts = [(f"{path}[{index}]", each) for index, each in enumerate(value)]
    for name in [*getattr(value, "__dict__", ()), *layout.slots]:
        if name not in layout.caches:
            parts.append((f"{path}.{name}", getattr(value, name, None)))
    return parts


@cache
def _layout(kind: type) -> _Layout:
    members = {name: each for base in kind.__mro__ for name, each in vars(base).items()}
    slots = [name for name, each in members.items() if inspect.ismemberdescriptor(each) and name[-2:] != "__"]
    caches = {name for name, each in members.items() if isinstance(each, cached_property)}
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    return _Layout(
        is_state=not issubclass(kind, _NOT_STATE),
        is_set=issubclass(kind, Set),
        is_mapping=issubclass(kind, Mapping),
        is_collection=issubclass(kind, Collection),
        has_repr=any("__repr__" in vars(base) for base in kind.__mro__[:-1]),
        slots=slots,
        caches=caches | {field.name for field in fields if not field.compare},
    )
