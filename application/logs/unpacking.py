"""From a file's bytes, gzipped or not and in any Unicode encoding, to chunks of UTF-8."""

import codecs
import zlib
from collections.abc import Iterator
from itertools import chain
from typing import BinaryIO

from tactics.files import cause, encoding_of
from tactics.projections.verdicts import BadLog

LARGEST_LOG = 2**30
MOST_SWELLING = 200
"""How many times its size gzip data may unpack to, once it has given `_TRUSTED` bytes."""

_TRUSTED = 2**20
_MOST_IDLE = 2**18
_CHUNK = 2**16
_GZIP = b"\x1f\x8b"


def utf8_chunks(file: BinaryIO) -> Iterator[bytes]:
    """Every CR becomes an LF, which to JSON is the same blank space."""
    try:
        start, chunks = _peek(iter(lambda: file.read(_CHUNK), b""))
        if start.startswith(_GZIP):
            start, chunks = _peek(_gunzipped(chunks))
        decoder = codecs.getincrementaldecoder(encoding_of(start))("surrogateescape")
        size = 0
        for chunk in chunks:
            if (size := size + len(chunk)) > LARGEST_LOG:
                raise BadLog("unreadable", f"Unpacked, the log is past the limit of {LARGEST_LOG:,} bytes.")
            # A stray byte is passed on, so that the verdict names the line that holds it.
            yield decoder.decode(chunk).encode(errors="surrogateescape").replace(b"\r", b"\n")
    except zlib.error:
        raise BadLog("unreadable", "The gzip data is damaged.") from None
    except UnicodeError:
        raise BadLog("unreadable", "This is not text in UTF-8, UTF-16 or UTF-32.") from None
    except OSError as error:
        raise BadLog("unreadable", f"Can't read the file: {cause(error)}.") from None


def _peek(chunks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    start = b""
    for chunk in chunks:
        if len(start := start + chunk) >= len(codecs.BOM_UTF32):
            break
    return start, chain([start], chunks)


def _gunzipped(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Gives all that a cut file holds, a bounded piece at a time: the log's own seal tells if it is whole."""
    member, taken, given = zlib.decompressobj(wbits=31), 0, 0
    for packed in chunks:
        if taken > _MOST_IDLE + 2 * given:
            raise BadLog("unreadable", "The gzip data goes on past the limit, and holds next to nothing.")
        taken += len(packed)
        while True:
            if member.eof:
                if not (packed := packed.lstrip(b"\0")):
                    break
                member = zlib.decompressobj(wbits=31)
            yield (unpacked := member.decompress(packed, _CHUNK))
            packed = member.unused_data if member.eof else member.unconsumed_tail
            if (given := given + len(unpacked)) > max(_TRUSTED, MOST_SWELLING * (taken - len(packed))):
                raise BadLog(
                    "unreadable",
                    f"The gzip data unpacks to past the limit of {MOST_SWELLING} times its size.",
                )
            if not (packed or unpacked):
                break
