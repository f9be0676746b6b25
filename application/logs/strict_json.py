"""Parses JSON, and rejects whatever two parsers might read differently."""

import json
import re
from contextlib import suppress
from typing import Any

import orjson

from tactics.domain.canonical_json import LARGEST, is_surely_storable
from tactics.domain.errors import quoted
from tactics.projections.replay_report import BadLog


def parse_strict(text: bytes) -> Any:
    """Raises `JSONDecodeError`, or `BadLog` for a repeated or non-ASCII key, a float or a huge number."""
    value = orjson.loads(text)
    try:
        again = orjson.dumps(value, option=orjson.OPT_STRICT_INTEGER)
    except TypeError:
        again = b""
    # The hooks are slow, so skip them where dumping lost nothing. A repeated key would lose its colon.
    same = again == text or (again.count(b":") == text.count(b":") and not re.search(rb"\\|-0", text))
    if not (same and is_surely_storable(again)):
        with suppress(RecursionError):
            json.loads(text, object_pairs_hook=_check_keys, parse_int=_check_int, parse_float=_reject_float)
    if not again:
        raise BadLog("unreadable", "The line is nested too deeply.")
    return value


def parse_compact(lines: list[str]) -> list[Any] | None:
    """As `parse_strict` for each, but quicker. None unless all are just as a log is written, and harmless."""
    try:
        values = list(map(orjson.loads, lines))
        again = orjson.dumps(values, option=orjson.OPT_STRICT_INTEGER)
    except (orjson.JSONDecodeError, TypeError):
        return None
    as_array = "[" + ",".join([line.removesuffix("\n") for line in lines]) + "]"
    return values if again == as_array.encode() and is_surely_storable(again) else None


def _check_keys(pairs: list[tuple[str, Any]]) -> None:
    seen = set()
    for key, _ in pairs:
        if key in seen or not key.isascii():
            problem = "repeated" if key in seen else "not ASCII"
            raise BadLog("unreadable", f"The key {quoted(key)} is {problem}.")
        seen.add(key)


def _check_int(digits: str) -> None:
    if len(digits) > len(str(-LARGEST)) or abs(int(digits)) > LARGEST or digits == "-0":
        raise BadLog("unreadable", f"The number {digits[:40]} is outside what a log may hold.")


def _reject_float(digits: str) -> None:
    raise BadLog("unreadable", f"The number {digits[:40]} is a float, and a log holds only whole numbers.")
