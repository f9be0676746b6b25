"""Reading, writing and copying all the fields of a slotted dataclass at once."""

from collections.abc import Callable
from dataclasses import fields
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple

_NEVER_CHANGED_IN_PLACE = ("traits", "as_actor", "as_target")


class FieldAccess(NamedTuple):
    read: Callable[[object], tuple[object, ...]]
    write: Callable[[object, tuple[object, ...]], None]
    copy: Callable[[Any], Any]
    """The copy has collections of its own, which hold the same members."""
    is_collection: list[bool]
    """For each field, whether it is a list, dict or set that play may change."""


@cache
def field_access(kind: Any) -> FieldAccess:
    names = [each.name for each in fields(kind)]
    is_collection = [
        each.default_factory in (list, dict, set) and each.name not in _NEVER_CHANGED_IN_PLACE
        for each in fields(kind)
    ]
    copies = [
        f"twin.{name} = owner.{name}{'.copy()' * own}" for name, own in zip(names, is_collection, strict=True)
    ]
    # Compiled, as a dataclass's own methods are: assignments are far quicker than `setattr` in a loop.
    scope: dict[str, Any] = {"kind": kind}
    exec(f"def write(owner, values): {', '.join(f'owner.{name}' for name in names)} = values", scope)
    exec(f"def copy(owner): twin = kind.__new__(kind); {'; '.join(copies)}; return twin", scope)
    return FieldAccess(attrgetter(*names), scope["write"], scope["copy"], is_collection)
