"""From a file to the text that it holds, through gzip, zip or tar, and within limits."""

import gzip
import io
import json
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from types import SimpleNamespace
from typing import IO, Any

from tactics.application.installation.files import StrPath, describe_os_error
from tactics.projections.verdicts import BadLog, past_limit

LARGEST_LOG = 2**30
LARGEST_IN_MEMORY = 2**26
MOST_MEMBERS = 10_000
MOST_EXPANSION = 200
"""How many times its size a file may unpack to, after the first MiB."""

_CHUNK = 2**16
_LARGEST_TAR_HEADER = 2**14

Source = StrPath | IO[bytes]
Members = Iterator[tuple[str, Callable[[], Any]]]


def unpack(source: Source) -> Generator[tuple[str | None, Callable[[], IO[str]]]]:
    """The name of each member of an archive, and what opens it. Any other file is one member, unnamed.

    Use each before asking for the next, and do both under `read_errors`.
    """
    with opened(source) as raw:
        budget = _Budget()
        file = _gunzipped(_buffered(budget.read(raw)), budget)
        if (members := _members(file, budget)) is None:
            yield None, partial(_text, file)
            return
        for name, open_member in members:
            yield name, partial(_member_text, open_member, budget)


def opened(source: Source) -> Any:
    return nullcontext(source) if hasattr(source, "read") else open(source, "rb")  # noqa: PTH123


@contextmanager
def read_errors() -> Iterator[None]:
    try:
        yield
    except (gzip.BadGzipFile, zlib.error):
        raise BadLog("unreadable", "The compressed data is damaged.") from None
    except (zipfile.BadZipFile, tarfile.TarError, ValueError, LookupError, OverflowError, RuntimeError):
        raise BadLog("unreadable", "The archive is damaged or cut short.") from None
    except OSError as error:
        raise BadLog("unreadable", f"Can't read the file: {describe_os_error(error)}.") from None


def in_memory(file: IO[bytes], what: str) -> io.BytesIO:
    content = io.BytesIO()
    while chunk := file.read(_CHUNK):
        if content.tell() + content.write(chunk) > LARGEST_IN_MEMORY:
            raise past_limit(what, LARGEST_IN_MEMORY)
    content.seek(0)
    return content


class _Budget:
    """Counts a file's bytes, and all that they unpack to."""

    size = unpacked = 0

    def read(self, file: IO[bytes]) -> Iterator[bytes]:
        while chunk := file.read(_CHUNK):
            self.size += len(chunk)
            if self.size > LARGEST_LOG:
                raise past_limit("The file", LARGEST_LOG)
            yield chunk

    def unpack(self, file: Any) -> Iterator[bytes]:
        with (
            file,
            suppress(EOFError),
        ):  # a log's own seal tells if a cut file is whole
            while chunk := file.read1(_CHUNK):
                self.unpacked += len(chunk)
                if self.unpacked > LARGEST_LOG:
                    raise past_limit("Unpacked, the file", LARGEST_LOG)
                if self.unpacked > max(2**20, MOST_EXPANSION * self.size):
                    raise past_limit("Unpacked, the file", MOST_EXPANSION, "times its size")
                yield chunk


class _Chunks(io.RawIOBase):
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks, self._unread = chunks, b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        # Even from a slow pipe, `peek` must see enough to tell the kind of file.
        while len(self._unread) < tarfile.BLOCKSIZE and (chunk := next(self._chunks, b"")):
            self._unread += chunk
        given, self._unread = self._unread[: len(buffer)], self._unread[len(buffer) :]
        buffer[: len(given)] = given
        return len(given)


def _buffered(chunks: Iterator[bytes]) -> io.BufferedReader:
    return io.BufferedReader(_Chunks(chunks), _CHUNK)


def _text(file: io.BufferedReader) -> IO[str]:
    """A stray byte becomes an escape that JSON lacks, so it spoils only its own line."""
    return io.TextIOWrapper(file, json.detect_encoding(file.peek()), errors="backslashreplace")


def _gunzipped(file: io.BufferedReader, budget: _Budget) -> io.BufferedReader:
    def packed() -> Iterator[bytes]:
        allowed = 2**18 - 2 * budget.unpacked
        while chunk := file.read1():
            if (allowed := allowed - len(chunk)) + 2 * budget.unpacked < 0:
                raise BadLog("unreadable", "The gzip data goes on past the limit, and holds next to nothing.")
            yield chunk

    if not file.peek().startswith(b"\x1f\x8b"):
        return file
    return _buffered(budget.unpack(gzip.GzipFile(fileobj=_buffered(packed()))))


def _members(file: io.BufferedReader, budget: _Budget) -> Members | None:
    if file.peek().startswith(b"PK\x03\x04"):
        return _zip_members(file, budget)
    return _tar_members(file) if file.peek().startswith((b"ustar\0", b"ustar  \0"), 257) else None


def _member_text(open_member: Callable[[], Any], budget: _Budget) -> IO[str]:
    file = _gunzipped(open_member(), budget)
    if _members(file, budget):
        raise BadLog("unreadable", "An archive in an archive is past the limit. Unpack the outer one.")
    return _text(file)


def _zip_members(file: IO[bytes], budget: _Budget) -> Members:
    def open_member(member: zipfile.ZipInfo) -> io.BufferedReader:
        # zipfile unpacks the other methods with no bound on memory.
        if member.flag_bits & 1 or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise BadLog("unreadable", "It is encrypted, or packed with another method than deflate.")
        return _buffered(budget.unpack(archive.open(member)))

    content = in_memory(file, "The zip file").getvalue()
    if content.count(b"PK\x01\x02") > MOST_MEMBERS:  # before zipfile lists them all
        raise past_limit("The archive", MOST_MEMBERS, "members")
    archive = zipfile.ZipFile(io.BytesIO(content))
    # zipfile lists only the last of two joined zips, and stops without a word at a damaged entry.
    offsets = [member.header_offset for member in archive.infolist()]
    declared = int.from_bytes(content.rpartition(b"PK\x05\x06")[2][6:8], "little")
    if min(offsets) or declared not in (len(offsets), 0xFFFF):
        raise zipfile.BadZipFile
    for member in archive.infolist():
        if not member.is_dir():
            yield member.filename, partial(open_member, member)


def _tar_members(file: IO[bytes]) -> Members:
    allowed = _LARGEST_TAR_HEADER

    def read(size: int) -> bytes:
        nonlocal allowed
        if (allowed := allowed - size) < 0:  # tarfile would read a header of any size into memory
            raise past_limit("A header in the archive", _LARGEST_TAR_HEADER)
        return file.read(size)

    def open_member(member: tarfile.TarInfo) -> io.BufferedReader:
        content: Any = archive.extractfile(member)
        return _buffered(iter(content.read1, b""))

    stream: Any = SimpleNamespace(read=read)
    with tarfile.open(fileobj=stream, mode="r|", bufsize=tarfile.BLOCKSIZE, errors="replace") as archive:
        for count, member in enumerate(archive, 1):
            if count > MOST_MEMBERS:
                raise past_limit("The archive", MOST_MEMBERS, "members")
            if member.issparse():
                raise BadLog("unreadable", "The archive holds a sparse file.")
            allowed = _LARGEST_TAR_HEADER + member.size * member.isfile()
            if member.isfile():
                yield member.name, partial(open_member, member)
    # tarfile takes a cut or a damaged header for the end. The true end is padded with zeros.
    if set(file.read(2**20)) != {0} or file.read(1):
        raise tarfile.ReadError
