"""Players' names online: each can be seen, and can be told from the others in its match."""

import unicodedata
from collections.abc import Iterable

from precis_i18n import get_profile

from tactics.domain.errors import Refusal, quoted

_NICKNAME = get_profile("NicknameCaseMapped")
"""RFC 8266."""
_BLANKS = "\N{BRAILLE PATTERN BLANK}\N{MUSICAL SYMBOL NULL NOTEHEAD}\N{OBJECT REPLACEMENT CHARACTER}"
"""Symbols that it allows, and that fonts draw as nothing."""


def check_name(name: str, taken: Iterable[str] = ()) -> None:
    if not name.strip():
        raise Refusal("name_needed", "Give a name to play under.")
    if fault := _fault(name):
        raise Refusal("bad_name", f"A name can't hold U+{ord(fault):04X}, which may not be visible.")
    if all(unicodedata.category(letter)[0] in "MZ" for letter in comparable(name)):
        raise Refusal("bad_name", "A name needs a letter, a digit or a symbol.")
    for other in taken:
        if comparable(other) == comparable(name):
            raise Refusal("name_taken", f"Another seat has the name {quoted(other)}. Choose a different one.")


def _fault(name: str) -> str | None:
    """The first character that is not allowed."""
    try:
        return next((letter for letter in _NICKNAME.enforce(name) if letter in _BLANKS), None)
    except UnicodeEncodeError as error:
        return error.object[error.start : error.start + 1] or name[0]


def comparable(name: str) -> str:
    """Leaves out the characters that are not allowed, which a name stored earlier may hold."""
    while name.strip() and (fault := _fault(name)):
        shorter = name.replace(fault, "")
        name = shorter if shorter != name else name[1:]  # the profile may have mapped it from another
    return str(_NICKNAME.enforce(name)) if name.strip() else ""
