"""Writes a log as JSON Lines."""

import gzip
import json
from collections.abc import Iterable
from pathlib import Path

import orjson

from tactics.application.installation.files import atomic_write
from tactics.domain.canonical_json import Json


def ascii_json(value: object) -> bytes:
    """Escapes to ASCII, so that no terminal sees a control character and no code page changes the text."""
    text = orjson.dumps(value)
    return (
        text if text.isascii() and b"\x7f" not in text else json.dumps(value, separators=(",", ":")).encode()
    )


def write_log(path: Path, lines: Iterable[Json]) -> None:
    """Gzipped if the name ends in `.gz`. The same lines always give the same bytes."""
    texts = (ascii_json(line) + b"\n" for line in lines)
    with atomic_write(path) as file:
        if path.suffix.lower() == ".gz":
            with gzip.GzipFile(filename="", mode="wb", fileobj=file, mtime=0) as packed:
                packed.writelines(texts)
        else:
            file.writelines(texts)
