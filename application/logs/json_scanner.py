"""Splits a text stream into JSON objects, however they are spaced, and the lines of prose between them."""

import json
import re
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from typing import IO

from tactics.application.logs.strict_json import parse_compact, parse_strict
from tactics.domain.canonical_json import Json
from tactics.projections.replay_report import LARGEST_LINE, BadLog, past_limit

LONGEST_BLANK = 2**16

_BLANK = r"[\s>\ufeff]*+"  # a mail quotes with `>`, and joined files each bring a byte-order mark
_MORE_JSON = rf'{_BLANK}(?=[]["}},:\d-]|true|false|null)|(?<=[\[,:]){_BLANK}(?=\{{(?!.*"hash"))'
_USUAL_BLOCK = r"\{.*\}\n(?=\{)"  # the general pattern finds the same, more slowly
_BLOCK = re.compile(
    rf"{_USUAL_BLOCK}|(?=[\s\S]){_BLANK}(?:(?=\{{).*\S(?:(?:{_MORE_JSON}).*\S)*|.*){_BLANK}", re.ASCII
)
"""A line, with any later lines that can continue its object. A broken object spoils only its own block."""
_NEXT_PIECE = re.compile(r'(?P<blank>[\s>\ufeff]+)|(?P<object>\{\s*(?:["}]|\Z))|.+', re.ASCII)
_DECODER = json.JSONDecoder(parse_int=str)  # it only finds where an object ends


@dataclass(slots=True)
class Piece:
    text: str
    value: Json | BadLog | None = None
    """An object, the reason why it is broken, or None for prose."""


def scan(file: IO[str]) -> Iterator[Piece]:
    unread = ""
    while batch := file.read(max(2**16, len(unread))) + file.readline(LARGEST_LINE):
        *blocks, last = _BLOCK.findall(unread + batch)
        # Parsing a whole batch is faster than parsing between one event's fold and the next.
        short = [each if len(each) <= LONGEST_BLANK else "" for each in blocks]
        for block, value in zip(blocks, parse_compact(short) or list(map(_parse, short)), strict=True):
            if type(value) is dict:  # the usual block: one short, valid object
                yield Piece(block, value)
            else:
                yield from _split(block)
        unread = yield from _split(last, leave=LARGEST_LINE)  # the next batch may continue it
    yield from _split(unread + "\n")  # so that a cut string fails at its end, not at its start


def _split(block: str, leave: int = 0) -> Generator[Piece, None, str]:
    """Stops when at most `leave` characters remain, and returns them."""
    block, at = re.sub(r"\n>[> ]*", "\n", block), 0
    while len(block) - at > leave and (found := _NEXT_PIECE.match(block, at)):
        piece = _object_at(block, at) if found["object"] else Piece(found[0])
        if not found["blank"]:
            yield piece
        elif len(piece.text) > LONGEST_BLANK:
            raise past_limit("Blank space", LONGEST_BLANK)
        at += len(piece.text)
    return block[at:]


def _object_at(block: str, start: int) -> Piece:
    end, is_cut = len(block), False
    try:
        end = _DECODER.raw_decode(block, start)[1]
    except json.JSONDecodeError as error:
        is_cut = "}" not in block[error.pos :]
    except RecursionError:
        pass  # `parse_strict` gives the reason
    if len((text := block[start:end]).encode()) > LARGEST_LINE:
        raise past_limit("The line", LARGEST_LINE)
    cut = BadLog("incomplete", "The log is cut short in the middle of this line.")
    return Piece(text, cut if is_cut else _parse(text))


def _parse(text: str) -> Json | BadLog:
    try:
        value: Json = parse_strict(text.encode().removesuffix(b"\n"))
    except json.JSONDecodeError as error:
        why = "it is not in UTF-8" if text.startswith("\\x", error.pos) else error.msg
        return BadLog("unreadable", f"The line is not valid JSON: {why}.")
    except BadLog as error:
        return error
    return value
