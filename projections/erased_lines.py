"""Erased lines: those from whose reason or label a name was taken, and which keep their old hash."""

import re

from tactics.domain.canonical_json import Json, link
from tactics.domain.events import EVENTS, Intervention

MARK = "[erased]"
SHORT_MARK = "\N{FULL BLOCK}"
"""For text in which the other would not fit."""
MARKS = re.compile(f"{re.escape(MARK)}|{SHORT_MARK}")

_ADDED_KEYS = ("erased", "seat_hashes")
_WITH_A_REASON = tuple(kind for kind, event in EVENTS.items() if issubclass(event, Intervention))


def erasable_text(line: Json) -> str | None:
    """The label or the reason on a line of a full log or a seat log. Nothing else can be erased."""
    match line:
        case {"type": "opened", "hosting": {"label": str(label)}}:
            return label
        case {"type": "saw", "facts": [{"fact": kind, "reason": str(reason)}, *_]} if kind in _WITH_A_REASON:
            return reason
        case {"type": kind, "reason": str(reason)} if kind in _WITH_A_REASON:
            return reason
    return None


def with_text(line: Json, text: str) -> Json:
    """A line that has erasable text, with this in its place."""
    if line["type"] == "opened":
        return line | {"hosting": line["hosting"] | {"label": text}}
    match line.get("facts"):
        case [{"reason": _} as first, *rest]:
            line = line | {"facts": [first | {"reason": text}, *rest]}
    return line | {"reason": text} if "reason" in line else line


def marked(previous: str, line: Json) -> Json:
    """A line whose text was erased, with the mark that says so. `previous` is the hash of the line before."""
    rest = {key: value for key, value in line.items() if key not in ("erased", "signature")}
    return {"erased": link(previous, rest)} | rest  # first, where a server finds it without parsing


def unmarked(line: Json) -> Json:
    return {key: value for key, value in line.items() if key not in _ADDED_KEYS}


def has_mark(text: str | None) -> bool:
    return bool(text and MARKS.search(text))


def is_erased_from(text: str, original: str) -> bool:
    """Whether `text` is `original` with marks in the place of some parts, and nothing else changed."""
    first, *pieces = MARKS.split(text)
    if not pieces or not original.startswith(first):
        return text == original
    end = len(first)
    for piece in pieces[:-1]:
        if (start := original.find(piece, end + 1)) < 0:
            return False
        end = start + len(piece)
    return original.endswith(pieces[-1], end + 1) and len(original) > end
