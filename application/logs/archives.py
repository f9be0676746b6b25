"""Opens a file as text, unpacking gzip, zip and tar within size limits."""

import gzip
import io
import json
import tarfile
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from types import SimpleNamespace
from typing import IO, Any, cast

from tactics.application.installation.files import StrPath, describe_os_error
from tactics.projections.replay_report import BadLog, past_limit

LARGEST_LOG = 2**30
LARGEST_IN_MEMORY = 2**26
MOST_MEMBERS = 10_000
MOST_EXPANSION = 200
_LARGEST_TAR_HEADER = 2**14

Source = StrPath | IO[bytes]
Members = Iterator[tuple[str, Callable[[], io.BufferedReader]]]


def unpack(source: Source) -> Generator[tuple[str | None, Callable[[], IO[str]]]]:
    """Yields each archive member's name and opener, or a plain file unnamed. Use it under `read_errors`."""
    sizes: Counter[str] = Counter()
    with open_source(source) as raw:
        file = _gunzip(_metered(raw.read, sizes, "file"), sizes)
        if members := _members(file, sizes):
            yield from ((name, partial(_member_text, opener, sizes)) for name, opener in members)
        else:
            yield None, partial(_text, file)


def open_source(source: Source) -> Any:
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


def read_whole(file: IO[bytes], what: str) -> bytes:
    if len(content := _metered(file.read, Counter(), "file").read(LARGEST_IN_MEMORY + 1)) > LARGEST_IN_MEMORY:
        raise past_limit(what, LARGEST_IN_MEMORY)
    return content


class _Meter(io.RawIOBase):
    """Adds the bytes that pass through it to `sizes[kind]`, and enforces the limits on those sizes."""

    def __init__(self, read: Callable[[int], bytes], sizes: Counter[str], kind: str) -> None:
        self._read, self._sizes, self._kind = read, sizes, kind

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data, sizes = b"", self._sizes
        with suppress(EOFError):  # a cut archive is read as far as it goes, and its log then lacks a seal
            # Even from a slow pipe, `peek` must see enough to recognise the file's type.
            while len(data) < tarfile.BLOCKSIZE and (more := self._read(len(buffer) - len(data))):
                data += more
        sizes[self._kind] += len(data)
        if sizes[self._kind] > LARGEST_LOG:
            raise past_limit("Unpacked, the file" if self._kind == "unpacked" else "The file", LARGEST_LOG)
        if sizes["unpacked"] > max(2**20, MOST_EXPANSION * sizes["file"]):
            raise past_limit("Unpacked, the file", MOST_EXPANSION, "times its size")
        if sizes["gzip"] > 2**18 + 2 * sizes["unpacked"]:
            raise BadLog("unreadable", "The gzip data goes on past the limit, and holds next to nothing.")
        buffer[: len(data)] = data
        return len(data)


def _metered(read: Callable[[int], bytes], sizes: Counter[str], kind: str) -> io.BufferedReader:
    return io.BufferedReader(_Meter(read, sizes, kind), 2**16)


def _text(file: io.BufferedReader) -> IO[str]:
    """An undecodable byte becomes an escape that JSON lacks, so it spoils only its own line."""
    return io.TextIOWrapper(file, json.detect_encoding(file.peek()), errors="backslashreplace")


def _gunzip(file: io.BufferedReader, sizes: Counter[str]) -> io.BufferedReader:
    if not file.peek().startswith(b"\x1f\x8b"):
        return file
    return _metered(gzip.GzipFile(fileobj=_metered(file.read1, sizes, "gzip")).read1, sizes, "unpacked")


def _members(file: io.BufferedReader, sizes: Counter[str]) -> Members | None:
    if file.peek().startswith(b"PK\x03\x04"):
        return _zip_members(file, sizes)
    return _tar_members(file) if file.peek().startswith((b"ustar\0", b"ustar  \0"), 257) else None


def _member_text(opener: Callable[[], io.BufferedReader], sizes: Counter[str]) -> IO[str]:
    if _members(file := _gunzip(opener(), sizes), sizes):
        raise BadLog("unreadable", "An archive in an archive is past the limit. Unpack the outer one.")
    return _text(file)


def _zip_members(file: IO[bytes], sizes: Counter[str]) -> Members:
    def open_member(member: zipfile.ZipInfo) -> io.BufferedReader:
        # zipfile unpacks the other methods with no bound on memory.
        if member.flag_bits & 1 or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise BadLog("unreadable", "It is encrypted, or packed with another method than deflate.")
        return _metered(cast("zipfile.ZipExtFile", archive.open(member)).read1, sizes, "unpacked")

    content = read_whole(file, "The zip file")
    if content.count(b"PK\x01\x02") > MOST_MEMBERS:  # counted before zipfile lists them all
        raise past_limit("The archive", MOST_MEMBERS, "members")
    members = (archive := zipfile.ZipFile(io.BytesIO(content))).infolist()
    # zipfile lists only the last of two joined zips, and stops silently at a damaged entry.
    declared = int.from_bytes(content.rpartition(b"PK\x05\x06")[2][6:8], "little")
    if min(each.header_offset for each in members) or declared not in (len(members), 0xFFFF):
        raise zipfile.BadZipFile
    yield from ((each.filename, partial(open_member, each)) for each in members if not each.is_dir())


def _tar_members(file: IO[bytes]) -> Members:
    allowed = _LARGEST_TAR_HEADER

    def read(size: int) -> bytes:
        nonlocal allowed
        if (allowed := allowed - size) < 0:  # tarfile would read a header of any size into memory
            raise past_limit("A header in the archive", _LARGEST_TAR_HEADER)
        return file.read(size)

    stream: Any = SimpleNamespace(read=read)
    with tarfile.open(fileobj=stream, mode="r|", bufsize=tarfile.BLOCKSIZE, errors="replace") as archive:
        for count, member in enumerate(archive, 1):
            if count > MOST_MEMBERS:
                raise past_limit("The archive", MOST_MEMBERS, "members")
            if member.issparse():
                raise BadLog("unreadable", "The archive holds a sparse file.")
            allowed = _LARGEST_TAR_HEADER + member.size * member.isfile()
            if member.isfile():
                content: Any = archive.extractfile(member)
                yield member.name, partial(_metered, content.read1, Counter(), "file")
    # tarfile mistakes a cut or a damaged header for the end. The true end is padded with zeros.
    if set(file.read(2**20)) != {0} or file.read(1):
        raise tarfile.ReadError
