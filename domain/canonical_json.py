"""Canonical JSON (RFC 8785, for ASCII keys and whole numbers) and the digests built on it."""

from hashlib import sha256
from typing import Any

import orjson

Json = dict[str, Any]

LARGEST = 2**53 - 1
"""The largest number that every JSON reader keeps exactly."""

UNHASHED = ("hash", "signature", "private")
"""The keys of a line that its hash leaves out."""

_CANONICAL = orjson.OPT_SORT_KEYS | orjson.OPT_STRICT_INTEGER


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


def plain(value: Any) -> Any:
    """A deep copy made of JSON's own types: tuples become lists."""
    return orjson.loads(canonical(value, orjson.OPT_STRICT_INTEGER))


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
        hashed.pop(key, None)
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
