"""A sequence that grows with a log, and so is kept on disk."""

import marshal
import os
import weakref
from collections.abc import Iterable, Iterator
from tempfile import SpooledTemporaryFile
from typing import Generic, TypeVar

T = TypeVar("T")

_IN_MEMORY = 2**18
_PAGE = 100


class Spool(Generic[T]):
    """Holds Python's plain values, in a private temporary file. It can be read any number of times."""

    def __init__(self, items: Iterable[T] = ()) -> None:
        self._file = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._pages = 0
        self._latest: list[T] = []
        for item in items:
            self.append(item)

    def append(self, item: T) -> None:
        if len(self._latest) == _PAGE:
            page = marshal.dumps(self._latest)
            self._file.seek(0, os.SEEK_END)
            self._file.write(len(page).to_bytes(8) + page)
            self._pages, self._latest = self._pages + 1, []
        self._latest.append(item)

    def __len__(self) -> int:
        return self._pages * _PAGE + len(self._latest)

    def __iter__(self) -> Iterator[T]:
        for page in self.pages():
            yield from page

    def pages(self) -> Iterator[list[T]]:
        start = 0
        for _ in range(self._pages):
            self._file.seek(start)
            page = self._file.read(int.from_bytes(self._file.read(8)))
            start = self._file.tell()
            yield marshal.loads(page)
        if self._latest:
            yield self._latest

    @property
    def first(self) -> T:
        return next(iter(self))

    @property
    def last(self) -> T:
        return self._latest[-1]
