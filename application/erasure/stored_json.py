"""Reads stored JSON that may be damaged, since damage must not keep a name from being erased."""

from contextlib import suppress

import orjson

from tactics.application.storage.compression import decompressed
from tactics.domain.canonical_json import Json


def parsed(stored: bytes | str | None) -> object:
    """None if it is damaged."""
    with suppress(ValueError):
        return orjson.loads(decompressed(stored) if isinstance(stored, bytes) else stored or "")
    return None


def parsed_object(stored: bytes | str | None) -> Json:
    """Empty if it is damaged."""
    value = parsed(stored)
    return value if isinstance(value, dict) else {}
