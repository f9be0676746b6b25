"""Finds one person's name: as a whole name, or as whole words of a text."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

import orjson

from tactics.application.online.names import comparable
from tactics.domain.errors import BadInput
from tactics.projections.erased_lines import MARK, MARKS, SHORT_MARK

Span = tuple[int, int]

_UNSPACED_SCRIPTS = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "THAI", "LAO", "KHMER", "MYANMAR")
"""In these no space need follow a name."""
_JSON_ESCAPES = re.compile(r"(?:\\u[0-9a-fA-F]{4})+|\\[bfnrt]")


class NameSearch:
    def __init__(self, name: str, known: Iterable[str] = ()) -> None:
        """A longer name among the `known` is somebody else's, even where it holds this one."""
        self._comparable, self._letters = comparable(name), _letters(name)
        if not self._letters:
            raise BadInput("Give the name to erase. It needs a letter, a digit or a symbol.")
        self._longer = [NameSearch(each) for each in known if self._may_hold(each) and not self.is_name(each)]

    def is_name(self, value: object) -> bool:
        return isinstance(value, str) and self._may_hold(value) and comparable(value) == self._comparable

    def is_in(self, value: object) -> bool:
        """Whether any text in a JSON value has the name."""
        return any(map(self._own_spans, texts(value)))

    def erased(self, text: str, longest: int | None = None) -> str:
        """With a mark in each place of the name."""
        spans = self._own_spans(text)
        erased = _replaced(text, spans, MARK)
        return erased if longest is None or len(erased) <= longest else _replaced(text, spans, SHORT_MARK)

    def erased_from_json(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self.erased_from_json(each) for key, each in value.items()}
        if isinstance(value, list):
            return [*map(self.erased_from_json, value)]
        return self.erased(value) if isinstance(value, str) else value

    def erased_from_damaged(self, json: bytes | str) -> bytes | None:
        """For JSON that no longer parses, and may spell the name with escapes. None if it lacks the name."""
        text = json if isinstance(json, str) else json.decode(errors="surrogateescape")
        erased = self.erased(text := _JSON_ESCAPES.sub(_unescaped, text))
        return None if erased == text else erased.encode(errors="surrogateescape")

    def _may_hold(self, text: str) -> bool:
        return self._letters in _letters(text)

    def _own_spans(self, text: str) -> list[Span]:
        if not (spans := list(self._spans(text))):
            return []
        others = [span for longer in self._longer for span in longer._spans(text)]
        others += (mark.span() for mark in MARKS.finditer(text))
        return [(start, end) for start, end in spans if not any(a < end and start < b for a, b in others)]

    def _spans(self, text: str) -> Iterator[Span]:
        if not self._may_hold(text):
            return
        end = 0
        for start, first in enumerate(text):
            may_start = start >= end and _letters(first) and _is_word_boundary(text, start)
            if may_start and (found := self._end_of_name(text, start)):
                yield start, (end := found)

    def _end_of_name(self, text: str, start: int) -> int | None:
        for end in range(start + 1, len(text) + 1):
            if not self._letters.startswith(letters := _letters(text[start:end])):
                break
            if letters == self._letters and _is_word_boundary(text, end) and self.is_name(text[start:end]):
                return end
        return None


def texts(value: object) -> Iterator[str]:
    """Every string in a JSON value, but for its keys."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from texts(each)


def _letters(text: str) -> str:
    """Without case, accents, spaces or invisible characters. A quick test, since `comparable` is slow."""
    return "".join(map(_bare, text))


@lru_cache(maxsize=4096)
def _bare(character: str) -> str:
    parts = unicodedata.normalize("NFKD", character).casefold()
    return "".join(part for part in parts if unicodedata.category(part)[0] not in "CMZ" and comparable(part))


def _is_word_boundary(text: str, at: int) -> bool:
    if at in (0, len(text)):
        return True
    if _is_accent(text[at]):
        return False
    return not (_is_in_word(text[at - 1]) and _is_in_word(text[at]))


def _is_accent(character: str) -> bool:
    return unicodedata.category(character)[0] == "M"


def _is_in_word(character: str) -> bool:
    is_letter = character.isalnum() or _is_accent(character)
    return is_letter and not unicodedata.name(character, "").startswith(_UNSPACED_SCRIPTS)


def _replaced(text: str, spans: list[Span], mark: str) -> str:
    for start, end in reversed(spans):
        text = text[:start] + mark + text[end:]
    return text


def _unescaped(escapes: re.Match[str]) -> str:
    with suppress(orjson.JSONDecodeError):  # half of a surrogate pair
        return str(orjson.loads(f'"{escapes[0]}"'))
    return escapes[0]
