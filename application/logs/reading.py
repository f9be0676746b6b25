"""Finds the logs in a file, among whatever else it holds."""

import mimetypes
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import groupby, islice
from operator import itemgetter
from typing import IO, NamedTuple

import orjson

from tactics.application.logs.scanning import Text, scan
from tactics.application.logs.unpacking import MOST_MEMBERS, Source, in_memory, opened, read_errors, unpack
from tactics.domain.canonical_json import Json
from tactics.domain.errors import quoted
from tactics.projections.verdicts import LARGEST_LINE, BadLog, NotALog, past_limit

LONGEST_PROSE = LARGEST_LINE
MOST_PROSE_LINES = 50_000
MOST_LOGS = MOST_MEMBERS
MOST_UNJUDGED = 100_000
"""Lines after a bad one, which are read only to find the next log."""

_OPENING = re.compile(rb'^\{\s*"(?:n"\s*:\s*0|report"\s*:|dice"\s*:\s*")|"type"\s*:\s*"opened"')
_LINE = re.compile(rb'^\{\s*"n"\s*:\s*\d|"hash"\s*:\s*"[0-9a-f]{64}')


class Found(NamedTuple):
    member: str | None
    """Its file's name in an archive."""
    number: int
    """Among that file's logs, from 1. It is 0 for a file with no log, whose `lines` are its other objects."""
    lines: Iterator[Json]
    """Raises `BadLog` on reaching what can't be read. Use them before asking for the next log."""


def read_logs(source: Source, cover: Json | None = None) -> Iterator[Found]:
    """Raises `BadLog` if the rest of the file can't be read. A bug report's first line goes into `cover`."""
    logs = unjudged = 0
    with read_errors():
        for member, open_text in unpack(source):
            for number, entries in groupby(_entries(open_text, member or str(source)), itemgetter(0)):
                if (logs := logs + 1) > MOST_LOGS:
                    raise past_limit("The file", MOST_LOGS, "logs")
                rest = map(itemgetter(1), entries)
                yield Found(member, number, _lines(rest, cover))
                if (unjudged := unjudged + sum(1 for _ in islice(rest, MOST_UNJUDGED + 1))) > MOST_UNJUDGED:
                    raise past_limit("What follows a bad line", MOST_UNJUDGED, "lines")
    if not logs:
        raise NotALog("unreadable", "The archive is empty.")


def read_log(source: Source, cover: Json | None = None) -> Iterator[Json]:
    """The lines of a file's only log. If it has no log, its JSON objects, such as a save."""
    with read_errors(), opened(source) as raw:
        file = raw if getattr(raw, "seekable", bool)() else in_memory(raw, "What was piped")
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
            if entry.verdict == "incomplete" and next(entries, None) is not None:
                raise BadLog("unreadable", "The line is not valid JSON: it is never closed.")
            raise entry
        if count or not _is_cover(entry):
            yield entry
        elif cover is not None:
            cover |= entry


def _entries(open_text: Callable[[], IO[str]], name: str) -> Iterator[tuple[int, Json | BadLog]]:
    """Each line of a log or fault in one, with that log's number."""
    number = 0
    last: Json | Text = {}
    prose: list[Json | Text] = []  # since `last`
    size = 0
    try:
        with read_errors():
            for piece in scan(open_text()):
                adjoins_a_log = not prose and (_is_object(piece) if number else _is_cut(piece))
                if not (adjoins_a_log or _is_a_line(piece)):
                    if (size := size + len(_text(piece))) > LONGEST_PROSE:
                        raise past_limit("The text that is no part of a log", LONGEST_PROSE)
                    if len(prose) == MOST_PROSE_LINES:
                        raise past_limit("The text that is no part of a log", MOST_PROSE_LINES, "lines")
                    prose.append(piece)
                    continue
                if not number and all(map(_is_object, prose)):  # with no words between, they adjoin it too
                    yield from ((1, _entry(each)) for each in prose)
                if not number or (_opens_a_log(piece) and not _is_cover(last)):
                    number += 1
                elif prose and not (_is_cover(last) or _is_seal(last)):
                    yield number, BadLog("unreadable", f"Expected a line of the log, {_found(prose[0])}")
                yield number, _entry(piece)
                last, prose, size = piece, [], 0
    except BadLog as fault:
        yield number or int(not _is_media(name)), fault  # what couldn't be read to its end may hold a log
        return
    if not number:
        yield from ((0, entry) for entry in _without_a_log(prose))


def _without_a_log(prose: list[Json | Text]) -> Iterable[Json | BadLog]:
    if not prose:
        return [NotALog("unreadable", "The file is empty.")]
    why = f"This is not a match log: expected a JSON object, {_found(prose[0])}"
    return [_entry(piece) for piece in prose if _is_object(piece)] or [NotALog("unreadable", why)]


def _is_media(name: str) -> bool:
    kind, _ = mimetypes.guess_type(name, strict=False)
    return str(kind).startswith(("image/", "video/", "audio/", "application/pdf"))


def _is_a_line(piece: Json | Text) -> bool:
    """Of a log, even a damaged one."""
    if isinstance(piece, Text):
        return bool(_LINE.search(piece.text)) or (_is_cut(piece) and _opens_a_log(piece))
    return ("n" in piece) + ("type" in piece) + ("hash" in piece) > 1 or _opens_a_log(piece)


def _is_cut(piece: Json | Text) -> bool:
    return isinstance(piece, Text) and piece.fault is not None and piece.fault.verdict == "incomplete"


def _opens_a_log(piece: Json | Text) -> bool:
    if isinstance(piece, dict):
        return (piece.get("type") == "opened" and not piece.get("n")) or _is_cover(piece)
    return bool(_OPENING.search(piece.text))


def _is_cover(piece: Json | Text) -> bool:
    return isinstance(piece, dict) and piece.get("report") == "tactics" and "hash" not in piece


def _is_seal(piece: Json | Text) -> bool:
    return isinstance(piece, dict) and piece.get("type") == "sealed"


def _is_object(piece: Json | Text) -> bool:
    return isinstance(piece, dict) or piece.fault is not None


def _entry(piece: Json | Text) -> Json | BadLog:
    if isinstance(piece, dict):
        return piece
    return piece.fault or BadLog("unreadable", f"Expected a JSON object, {_found(piece)}")


def _text(piece: Json | Text) -> bytes:
    return orjson.dumps(piece) if isinstance(piece, dict) else piece.text


def _found(piece: Json | Text) -> str:
    return f"found {quoted(_text(piece)[:200].decode(errors='replace').strip())}."
