"""Finds the logs in a file, among any prose and other JSON that it holds."""

import io
import mimetypes
import re
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import groupby, islice
from operator import itemgetter
from typing import IO, NamedTuple

from tactics.application.logs.archives import (
    MOST_MEMBERS,
    Source,
    open_source,
    read_errors,
    read_whole,
    unpack,
)
from tactics.application.logs.json_scanner import Piece, scan
from tactics.domain.canonical_json import Json
from tactics.domain.errors import quoted
from tactics.projections.replay_report import LARGEST_LINE, BadLog, NotALog, past_limit

MOST_PROSE_LINES = 50_000
MOST_LOGS = MOST_MEMBERS
MOST_SKIPPED = 100_000
"""Lines after a bad one, which are read only to find the next log."""

_DAMAGED_FIRST_LINE = re.compile(
    r'^\{\s*"(?:n"\s*:\s*0|report"\s*:|receipt"\s*:\s*"tactics"|dice"\s*:\s*")|"type"\s*:\s*"opened"'
)
_DAMAGED_LINE = re.compile(r'^\{\s*"n"\s*:\s*\d|"hash"\s*:\s*"[0-9a-f]{64}')
_MEDIA_TYPES = ("image/", "video/", "audio/", "application/pdf")


class FoundLog(NamedTuple):
    member: str | None
    """Its file's name in an archive."""
    number: int
    """Counts that file's logs from 1. For a file with no log it is 0, and `lines` are its other objects."""
    lines: Iterator[Json]
    """Raises `BadLog` at the first line that can't be read. Use it before asking for the next log."""


def read_logs(source: Source, cover: Json | None = None) -> Iterator[FoundLog]:
    """Raises `BadLog` if the rest of the file can't be read. A cover line goes into `cover`."""
    logs = skipped = 0
    with read_errors():
        for member, open_text in unpack(source):
            for number, entries in groupby(_numbered(open_text, member or str(source)), itemgetter(0)):
                if (logs := logs + 1) > MOST_LOGS:
                    raise past_limit("The file", MOST_LOGS, "logs")
                rest = map(itemgetter(1), entries)
                yield FoundLog(member, number, _lines(rest, cover))
                if (skipped := skipped + sum(1 for _ in islice(rest, MOST_SKIPPED + 1))) > MOST_SKIPPED:
                    raise past_limit("What follows a bad line", MOST_SKIPPED, "lines")
    if not logs:
        raise NotALog("unreadable", "The archive is empty.")


def read_log(source: Source, cover: Json | None = None) -> Iterator[Json]:
    """Yields the lines of a file's only log or, if it has no log, its JSON objects, such as a save."""
    with read_errors(), open_source(source) as raw:
        file = raw if getattr(raw, "seekable", bool)() else io.BytesIO(read_whole(raw, "What was piped"))
        start, logs = file.tell(), 0
        for found in read_logs(file):
            if (logs := logs + bool(found.number)) > 1:
                raise BadLog("unreadable", "The file holds several logs. Save the one you mean by itself.")
            with suppress(BadLog):
                deque(found.lines, maxlen=0)
        file.seek(start)
        for found in read_logs(file, cover):
            if found.number or not logs:
                yield from found.lines


def _lines(entries: Iterator[Json | BadLog], cover: Json | None) -> Iterator[Json]:
    for count, entry in enumerate(entries):
        if isinstance(entry, BadLog):
            if _is_cut(entry) and next(entries, None) is not None:
                raise BadLog("unreadable", "The line is not valid JSON: it is never closed.")
            raise entry
        if count or not _is_cover(entry):
            yield entry
        elif cover is not None:
            cover |= entry


def _numbered(open_text: Callable[[], IO[str]], name: str) -> Iterator[tuple[int, Json | BadLog]]:
    """Yields each log line, or the error in its place, with the number of its log."""
    number = prose_size = 0
    last: Json = {}
    prose: list[Piece] = []  # all that came after `last`
    try:
        with read_errors():
            for piece in scan(open_text()):
                if (
                    number
                    and not prose
                    and type(line := piece.value) is dict
                    and line.get("n")
                    and "hash" in line
                ):
                    yield number, (last := line)  # the usual piece: a later line of the log in hand
                    continue
                adjoins_a_log = not prose and (piece.value is not None if number else _is_cut(piece.value))
                if not (adjoins_a_log or _is_log_line(piece)):
                    if number and "\0" in piece.text:  # it may be a log, packed or in another encoding
                        raise BadLog("unreadable", "What follows is not text in the file's own encoding.")
                    if (prose_size := prose_size + len(piece.text.encode())) > LARGEST_LINE:
                        raise past_limit("The text that is no part of a log", LARGEST_LINE)
                    if len(prose) == MOST_PROSE_LINES:
                        raise past_limit("The text that is no part of a log", MOST_PROSE_LINES, "lines")
                    prose.append(piece)
                    continue
                if any("\0" in each.text for each in prose):
                    raise BadLog("unreadable", "What comes first is not text in the file's own encoding.")
                if not number and all(each.value is not None for each in prose):  # these adjoin it too
                    yield from ((1, _entry(each)) for each in prose)
                if not number or (_is_first_line(piece) and not _is_cover(last)):
                    number += 1
                elif prose and not (_is_cover(last) or last.get("type") == "sealed"):
                    yield number, BadLog("unreadable", f"Expected a line of the log, {_found(prose[0])}")
                yield number, _entry(piece)
                last, prose, prose_size = piece.value if isinstance(piece.value, dict) else {}, [], 0
    except BadLog as error:
        # A file that can't be read to its end may hold a log, unless its name says that it is media.
        yield number or int(not str(mimetypes.guess_type(name, False)[0]).startswith(_MEDIA_TYPES)), error
        return
    if not number:
        why = prose and f"This is not a match log: expected a JSON object, {_found(prose[0])}"
        objects = [(0, each.value) for each in prose if each.value is not None]
        yield from objects or [(0, NotALog("unreadable", why or "The file is empty."))]


def _is_log_line(piece: Piece) -> bool:
    if isinstance(piece.value, dict):
        return len(piece.value.keys() & {"n", "type", "hash"}) > 1 or _is_first_line(piece)
    return bool(_DAMAGED_LINE.search(piece.text)) or (_is_cut(piece.value) and _is_first_line(piece))


def _is_first_line(piece: Piece) -> bool:
    if isinstance(line := piece.value, dict):
        return (line.get("type") == "opened" and not line.get("n")) or _is_cover(line)
    return bool(_DAMAGED_FIRST_LINE.search(piece.text))


def _is_cover(line: Json) -> bool:
    """The first line of a bug report or a receipt file."""
    return "tactics" in (line.get("report"), line.get("receipt")) and "hash" not in line


def _is_cut(value: object) -> bool:
    return isinstance(value, BadLog) and value.verdict == "incomplete"


def _entry(piece: Piece) -> Json | BadLog:
    if piece.value is None:
        return BadLog("unreadable", f"Expected a JSON object, {_found(piece)}")
    return piece.value


def _found(piece: Piece) -> str:
    return f"found {quoted(piece.text[:200].strip())}."
