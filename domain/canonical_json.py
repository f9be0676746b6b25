"""Canonical JSON (RFC 8785, for ASCII keys and whole numbers) and the digests built on it."""

from collections.abc import Callable
from hashlib import sha256
from typing import Any

import orjson
from pydantic import BaseModel

Json = dict[str, Any]

LARGEST = 2**53 - 1
"""The largest number that every JSON reader keeps exactly."""

UNHASHED = ("hash", "signature", "private", "erased")
"""The keys of a line that its hash leaves out."""

_CANONICAL = orjson.OPT_SORT_KEYS | orjson.OPT_STRICT_INTEGER

# With these marks merged, and digits and signs dropped, any float reads ":.". So do a few strings.
_FLOAT_MARKS = bytes.maketrans(b",[eE", b"::.."), b"0123456789-+"


class NotJson(TypeError):
    """A value from a game that a log can't hold."""


class NumberTooLarge(TypeError, OverflowError):
    """A whole number past `LARGEST`."""


def canonical(value: object, option: int = _CANONICAL) -> bytes:
    """Raises `TypeError` for what a log can't hold."""
    try:
        return orjson.dumps(value, option=option)
    except TypeError:
        if _has_large_number(value, depth=100):
            raise NumberTooLarge from None
        raise


def is_same_json(one: object, other: object) -> bool:
    """Unlike `==`, it tells True from 1, and not a tuple from a list. Raises as `canonical` does."""
    # Sorting is the slow part, and is seldom needed.
    unsorted = orjson.OPT_STRICT_INTEGER
    return canonical(one, unsorted) == canonical(other, unsorted) or canonical(one) == canonical(other)


def plain(value: Any) -> Any:
    """A deep copy made of JSON's own types: tuples become lists."""
    return orjson.loads(canonical(value, orjson.OPT_STRICT_INTEGER))


def checked_copy(value: Any, what: str, error: Callable[[str], Exception] = NotJson) -> Any:
    """As `plain`, for a value from a game or a player. Models and dataclasses become objects."""
    try:
        text = orjson.dumps(value, default=_dump_model, option=orjson.OPT_STRICT_INTEGER)
    except TypeError as failure:
        if _has_large_number(value, depth=100):
            raise NumberTooLarge from None
        fault: str | None = f"what is not JSON ({failure.__cause__ or failure})"
    else:
        copy = orjson.loads(text)
        if not (fault := None if is_surely_storable(text) else _unstorable(copy)):
            return copy
    raise error(f"{what} holds {fault}. A log has only text, whole numbers, lists and ASCII keys.")


def is_surely_storable(text: bytes) -> bool:
    """A quick test of orjson's output, which is false if it may have a float or a key that isn't ASCII."""
    return text.isascii() and b":." not in text.translate(*_FLOAT_MARKS)


def _dump_model(value: object) -> object:
    if isinstance(value, BaseModel):
        return value.model_dump(mode="json", by_alias=True)
    raise TypeError(f"a {type(value).__name__}")


def _unstorable(value: object) -> str | None:
    if isinstance(value, dict):
        odd = next((key for key in value if not key.isascii()), None)
        return f"the key {odd[:40]!r}" if odd else _unstorable(list(value.values()))
    if isinstance(value, list):
        return next(filter(None, map(_unstorable, value)), None)
    return f"the float {value}" if isinstance(value, float) else None


def _has_large_number(value: object, depth: int) -> bool:
    if isinstance(value, dict | list | tuple) and depth:
        inner = value.values() if isinstance(value, dict) else value
        return any(_has_large_number(each, depth - 1) for each in inner)
    return isinstance(value, int) and abs(value) > LARGEST


def digest(value: object) -> str:
    return sha256(canonical(value)).hexdigest()


def link(previous: str, line: Json) -> str:
    """The hash of `line`, which follows the line whose hash is `previous`."""
    hashed = line.copy()
    for key in UNHASHED:
        if key in hashed:
            del hashed[key]
    return sha256(previous.encode() + canonical(hashed)).hexdigest()


def chained(previous: str, line: Json) -> Json:
    """`line` with its hash."""
    return line | {"hash": link(previous, line)}


def first_difference(path: str, one: Any, other: Any) -> tuple[str, Any, Any]:
    """The innermost place where two unequal JSON values part, and what each holds there."""
    places: list[tuple[str, Any, Any]] = []
    if isinstance(one, dict) and isinstance(other, dict):
        if one.get("fact") == other.get("fact"):  # facts of two kinds are best shown whole
            places = [(f"{path}.{key}", one.get(key), other.get(key)) for key in sorted(one | other)]
    elif isinstance(one, list) and isinstance(other, list):
        from itertools import zip_longest

        places = [(f"{path}[{index}]", *pair) for index, pair in enumerate(zip_longest(one, other))]
    for place, left, right in places:
        if canonical(left) != canonical(right):
            return first_difference(place, left, right)
    return path, one, other
