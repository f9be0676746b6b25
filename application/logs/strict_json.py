"""One JSON object, read so that no two readers could take it differently."""

import json
from typing import Any, NoReturn

import orjson

from tactics.domain.canonical_json import LARGEST, Json
from tactics.domain.errors import quoted
from tactics.projections.verdicts import BadLog

# With digits and blanks dropped and these marks merged, any float reads ":."; some text does too.
_MARKS = bytes.maketrans(b",[eE", b"::..")
_DROPPED = b"0123456789- \t\r\n"


def read_tidy(text: bytes) -> Json | None:
    """The object, if it is strict and `text` is exactly how orjson would write it."""
    try:
        value: Json = orjson.loads(text)
        return (
            value
            if orjson.dumps(value, option=orjson.OPT_STRICT_INTEGER) == text and _is_plain(text)
            else None
        )
    except (orjson.JSONDecodeError, TypeError):
        return None


def _is_plain(dumped: bytes) -> bool:
    return dumped.isascii() and b":." not in dumped.translate(_MARKS, _DROPPED)


def check_strict(text: bytes, value: Json) -> None:
    """Rules out what orjson reads without a word: repeated or non-ASCII keys, floats and outsize numbers."""
    try:
        again = orjson.dumps(value, option=orjson.OPT_STRICT_INTEGER)
    except TypeError:
        again = b""
    if (
        again.count(b":") == text.count(b":")  # a repeated key loses its colon
        and b"\\" not in text
        and b"-0" not in text
        and _is_plain(again)
    ):
        return
    try:
        json.loads(text, object_pairs_hook=_keys, parse_int=_whole, parse_float=_fraction)
    except RecursionError:
        again = b""
    if not again:
        raise BadLog("unreadable", "The line is nested too deeply.")


def _keys(pairs: list[tuple[str, Any]]) -> None:
    seen = set()
    for key, _ in pairs:
        if key in seen:
            raise BadLog("unreadable", f"The key {quoted(key)} is repeated.")
        if not key.isascii():
            raise BadLog("unreadable", f"The key {quoted(key)} is not ASCII.")
        seen.add(key)


def _whole(digits: str) -> None:
    if len(digits) > len(str(-LARGEST)) or abs(int(digits)) > LARGEST or digits == "-0":
        raise BadLog("unreadable", f"The number {digits[:40]} is outside what a log may hold.")


def _fraction(digits: str) -> NoReturn:
    raise BadLog("unreadable", f"The number {digits[:40]} is a float, and a log holds only whole numbers.")
