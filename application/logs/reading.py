"""Finds the lines of a log, however it was spaced, wrapped or pasted."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import orjson

from tactics.domain.canonical import Json
from tactics.domain.errors import quoted
from tactics.files import StrPath, cause
from tactics.logs.strict_json import check_strict, read_tidy
from tactics.logs.unpacking import utf8_chunks
from tactics.projections.verdicts import BadLog

LARGEST_LINE = 2**21
LONGEST_BLANK = 2**16

_BATCH = 2**16
_BLANK = re.compile(rb"[ \t\n]*")
_FENCE = re.compile(rb"^[ \t]*(?:```|~~~).*\n", re.MULTILINE)
_LATER_LINE = re.compile(rb'\n(?:\{|[ \t]+\{")')  # an indented brace alone is a pretty-printed inner object
_BRACES = re.compile(rb'"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|(\{)|(\})')
_DEEPER = {None: 0, 1: 1, 2: -1}  # by the group that matched


def read_log(source: StrPath | BinaryIO, cover: Json | None = None) -> Iterator[Json]:
    """Raises `BadLog` on reaching what can't be read. A bug report's first line goes into `cover`."""
    lines = _read(source)
    for first in lines:
        if first.get("report") != "tactics" or "hash" in first:
            yield first
        elif cover is not None:
            cover |= first
        yield from lines


def _read(source: StrPath | BinaryIO) -> Iterator[Json]:
    if hasattr(source, "read"):
        yield from _Reader(utf8_chunks(source))  # type: ignore[arg-type]
        return
    try:
        file = Path(source).open("rb")  # noqa: SIM115
    except OSError as error:
        raise BadLog("unreadable", f"Can't read the file: {cause(error)}.") from None
    with file:
        yield from _Reader(utf8_chunks(file))


class _Reader:
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = chunks
        self._text = b""
        self._at = 0
        self._first = True

    def __iter__(self) -> Iterator[Json]:
        fenced = self._skip_blank() and not self._sees(b"{") and self._enter_fence()
        while self._skip_blank():
            if self._sees(b"{"):
                yield self._line()
                self._first = False
                yield from self._tidy_lines()
            elif fenced and (self._sees(b"`") or self._sees(b"~")):
                return
            else:
                found = self._text[self._at : self._at + 200].splitlines()[0].decode(errors="replace")
                preface = "This is not a match log: expected" if self._first else "Expected"
                raise BadLog("unreadable", f"{preface} a JSON object, found {quoted(found)}.")

    def _sees(self, mark: bytes) -> bool:
        return self._text.startswith(mark, self._at)

    def _read_more(self, least: int = 1) -> bool:
        """Keeps only the unread text, and says whether the file had any more."""
        parts, size = [self._text[self._at :]], 0
        for chunk in self._chunks:
            parts.append(chunk)
            if (size := size + len(chunk)) >= least:
                break
        self._text, self._at = b"".join(parts), 0
        return size > 0

    def _skip_blank(self) -> bool:
        skipped = 0
        while True:
            blank = _BLANK.match(self._text, self._at)
            assert blank
            skipped += blank.end() - self._at
            self._at = blank.end()
            if skipped > LONGEST_BLANK:
                raise BadLog("unreadable", f"Blank space is past the limit of {LONGEST_BLANK:,} bytes.")
            if self._at < len(self._text):
                return True
            if not self._read_more():
                return False

    def _enter_fence(self) -> bool:
        """A log pasted in Markdown is what its first code fence holds."""
        self._read_more(LONGEST_BLANK)
        if fence := _FENCE.search(self._text, 0, LONGEST_BLANK):
            self._at = fence.end()
        return fence is not None

    def _tidy_lines(self) -> list[Json]:
        """The run of lines ahead that are just as we write them. A batch is much quicker than one by one."""
        lines = []
        text, at = self._text, self._at
        while (end := text.find(b"\n", at + 1, self._at + _BATCH)) > 0 and text.startswith(b"\n{", at):
            if (line := read_tidy(text[at + 1 : end])) is None:
                break
            lines.append(line)
            at = end
        self._at = at
        return lines

    def _line(self) -> Json:
        end = self._text.find(b"\n", self._at, self._at + LARGEST_LINE)
        text = self._text[self._at : max(end, 0)]
        try:
            line: Json = orjson.loads(text)
        except orjson.JSONDecodeError:
            text = self._gather()
            try:
                line = orjson.loads(text)
            except orjson.JSONDecodeError as error:
                raise BadLog("unreadable", f"The line is not valid JSON: {error.msg}.") from None
        check_strict(text, line)
        self._at += len(text)
        return line

    def _gather(self) -> bytes:
        """The text of an object that doesn't fill exactly one line of the file."""
        while True:
            depth = 0
            for token in _BRACES.finditer(self._text, self._at, self._at + LARGEST_LINE):
                depth += _DEEPER[token.lastindex]
                if not depth:
                    return self._text[self._at : token.end()]
            if (unread := len(self._text) - self._at) >= LARGEST_LINE:
                raise BadLog(
                    "unreadable", f"The line is not closed within the limit of {LARGEST_LINE:,} bytes."
                )
            # Each try scans from the start, so a line that is already long gets just one more.
            if not self._read_more(unread if unread < _BATCH else LARGEST_LINE - unread):
                if self._first or _LATER_LINE.search(self._text):
                    raise BadLog("unreadable", "The line is not valid JSON: it is never closed.")
                raise BadLog("incomplete", "The log is cut short in the middle of this line.")
