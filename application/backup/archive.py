"""A backup's file: JSON Lines in Zstandard. The home folder's files, pages of rows, and a digest."""

import io
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from hashlib import sha256
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import orjson
import zstandard

from tactics.application.installation.files import describe_os_error
from tactics.application.storage.database import VERSION
from tactics.application.storage.table_copy import Page
from tactics.domain.errors import BadInput

_START = b'{"backup":"tactics",'


class Header(NamedTuple):
    taken: str
    files: Mapping[str, bytes]
    """By their paths in the home folder."""


def write(file: BinaryIO, header: Header, pages: Iterable[Page]) -> None:
    first = {"backup": "tactics", "schema": VERSION} | header._asdict()
    checksum = sha256()
    with zstandard.ZstdCompressor(level=1, write_checksum=True).stream_writer(file, closefd=False) as packed:
        for record in chain([first], (page._asdict() for page in pages)):
            checksum.update(line := orjson.dumps(record, _encoded, orjson.OPT_APPEND_NEWLINE))
            packed.write(line)
        packed.write(_last_line(checksum.hexdigest()))


def check(path: Path) -> Header:
    """Reads the whole file, and raises `BadInput` unless it is all there and unchanged."""
    lines = _lines(path)
    text = next(lines)
    for _ in lines:
        pass
    first = orjson.loads(text)
    if first["schema"] != VERSION:
        raise BadInput(f"{path} was made by another release, as version {first['schema']}. Upgrade tactics.")
    return Header(first["taken"], {name: _decoded(content) for name, content in first["files"].items()})


def is_packed(path: Path) -> bool:
    """Whether it begins as a backup does. An empty file, as `mktemp` makes, counts too."""
    with suppress(OSError), path.open("rb") as file:
        return zstandard.FRAME_HEADER.startswith(file.read(4))
    return False


def read_pages(path: Path) -> Iterator[Page]:
    for page in map(orjson.loads, islice(_lines(path), 1, None)):
        yield Page(page["table"], page["columns"], [[*map(_decoded, row)] for row in page["rows"]])


def _lines(path: Path) -> Iterator[bytes]:
    """All but the last, which is checked."""
    damaged = BadInput(f"{path} is cut short or damaged, so nothing was changed. Use another backup.")
    checksum = sha256()
    try:
        with path.open("rb") as file:
            if file.read(4) != zstandard.FRAME_HEADER:
                raise BadInput(f"{path} is not a file that `tactics backup` wrote.")
            file.seek(0)
            text = io.BufferedReader(zstandard.ZstdDecompressor().stream_reader(file))
            if not (line := text.readline()).startswith(_START) or not line.endswith(b"\n"):
                raise damaged
            for following in text:
                yield line
                checksum.update(line)
                line = following
    except zstandard.ZstdError:
        raise damaged from None
    except OSError as error:
        raise BadInput(f"Can't read {path}: {describe_os_error(error)}.") from None
    if line != _last_line(checksum.hexdigest()):
        raise damaged


def _last_line(checksum: str) -> bytes:
    return orjson.dumps({"sha256": checksum}, option=orjson.OPT_APPEND_NEWLINE)


def _encoded(value: bytes) -> dict[str, str]:
    return {"base64": b64encode(value).decode()}


def _decoded(value: Any) -> Any:
    return b64decode(value["base64"]) if isinstance(value, dict) else value
