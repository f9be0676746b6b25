"""Splits text into its JSON objects, however they are spaced, and the text between them."""

import re
from collections.abc import Iterator
from typing import IO, NamedTuple

import orjson

from tactics.application.logs.strict_json import check_strict, read_tidy
from tactics.domain.canonical_json import Json
from tactics.projections.verdicts import LARGEST_LINE, BadLog, past_limit

LONGEST_BLANK = 2**16

_LINE_OR_INDENTED_OBJECT = re.compile(rb"\{\n(?:[ \t].*\n)++\}\n|.*\n|.+")
_MAIL_QUOTE = re.compile(rb"\A>[> ]*")
_BLANK = re.compile(rb"(?:\s|\xef\xbb\xbf)*+")  # joined files each bring their byte-order mark
_OBJECT = re.compile(rb'\{\s*(?:["}]|$)')
_MORE_JSON = re.compile(rb'\s*(?:$|[]["},:\d-]|true|false|null|(\{)(?!.*"hash"))')
_BRACES = re.compile(rb'"(?:[^"\\]|\\.)*+"?|(\{)|(\})')
_DEEPER = {None: 0, 1: 1, 2: -1}  # by the group that matched


class Text(NamedTuple):
    """A line of prose, or with a `fault`, a broken object."""

    text: bytes
    fault: BadLog | None = None


def scan(file: IO[str]) -> Iterator[Json | Text]:
    held, depth, blank = bytearray(), 0, 0  # `held` is an object that is still open
    for line, whole in _lines(file):
        if held and not _goes_on(held, line):
            yield _unclosed(held)
            held, depth = bytearray(), 0
        if whole and not held:
            yield whole
            blank = 1
            continue
        at = 0
        while at < len(line):
            if not held:
                start, at = at, _BLANK.match(line, at).end()  # type: ignore[union-attr]
                if (blank := blank + at - start) > LONGEST_BLANK:
                    raise past_limit("Blank space", LONGEST_BLANK)
                if at == len(line):
                    break
                blank = 0
                if not _OBJECT.match(line, at):
                    yield Text(line[at:])
                    break
            end, depth = _object_end(line, at, depth)
            held += line[at:end]
            at = end
            if len(held) > LARGEST_LINE:
                raise past_limit("The line", LARGEST_LINE)
            if not depth:
                yield _parsed(bytes(held))
                held.clear()
    if held:
        yield _unclosed(held)


def _lines(file: IO[str]) -> Iterator[tuple[bytes, Json | None]]:
    """Each with its value, if it is one sound object. Parsing in batches is much quicker than one by one."""
    while batch := file.read(2**16) + file.readline(LARGEST_LINE):
        lines: list[tuple[bytes, Json | None]] = []
        for text in _LINE_OR_INDENTED_OBJECT.findall(batch.encode()):
            may_be_whole = text.startswith(b"{") and text.endswith(b"}\n") and len(text) <= LARGEST_LINE
            if may_be_whole and isinstance(value := read_tidy(text[:-1]) or _parsed(text), dict):
                lines.append((text, value))
            else:
                lines += [(_MAIL_QUOTE.sub(b"", line), None) for line in text.splitlines(keepends=True)]
        yield from lines


def _goes_on(held: bytearray, line: bytes) -> bool:
    """Prose, or the start of another object, shows that this one was cut short."""
    more = _MORE_JSON.match(line)
    return bool(more and (not more[1] or held[-200:].rstrip().endswith((b"[", b",", b":"))))


def _object_end(line: bytes, at: int, depth: int) -> tuple[int, int]:
    """Where the open object ends, or else the line does, and the depth of braces there."""
    if not depth or b"{" in line or b"}" in line:
        for token in _BRACES.finditer(line, at):
            if not (depth := depth + _DEEPER[token.lastindex]):
                return token.end(), 0
    return len(line), depth


def _parsed(text: bytes) -> Json | Text:
    try:
        value: Json = orjson.loads(text)
        check_strict(text, value)
    except orjson.JSONDecodeError as error:
        why = "it is not in UTF-8" if error.doc.startswith("\\x", error.pos) else error.msg
        return Text(text, BadLog("unreadable", f"The line is not valid JSON: {why}."))
    except BadLog as fault:
        return Text(text, fault)
    return value


def _unclosed(held: bytearray) -> Text:
    return Text(bytes(held), BadLog("incomplete", "The log is cut short in the middle of this line."))
