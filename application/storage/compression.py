"""Long rows are stored as Zstandard frames. Short ones, and all of release 0.1.0, are plain JSON."""

import threading

import zstandard

_SHORTEST = 512
"""Bytes. Below this, too little is saved to pay for the time."""


class _Codecs(threading.local):
    """They are costly to make, and can't be shared between threads."""

    def __init__(self) -> None:
        self.compressor = zstandard.ZstdCompressor(level=1, write_checksum=True)
        self.decompressor = zstandard.ZstdDecompressor()


_codecs = _Codecs()


def compressed(text: bytes) -> bytes:
    return text if len(text) < _SHORTEST else _codecs.compressor.compress(text)


def decompressed(stored: bytes) -> bytes:
    """Raises `ValueError` if a frame is damaged."""
    if stored[:4] != zstandard.FRAME_HEADER:
        return stored
    try:
        return _codecs.decompressor.decompress(stored)
    except (zstandard.ZstdError, MemoryError) as error:  # a damaged header can claim any size
        raise ValueError(error) from None
