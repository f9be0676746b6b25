"""Salted digests of the names that were erased, so that a restore or a recovery doesn't bring one back.

They are in the home folder, since the database may be replaced by an older one.
"""

import secrets

from tactics.application.installation.files import atomic_write
from tactics.application.installation.home import home
from tactics.application.online.names import comparable
from tactics.domain.canonical_json import digest

ERASED_NAMES = "erased-names"


class ErasedNames:
    def __init__(self, text: bytes, without: bytes = b"") -> None:
        lines = {*text.splitlines()} - {*without.splitlines()}
        self._entries = [line.decode(errors="replace").partition(" ") for line in lines]

    @classmethod
    def local(cls) -> "ErasedNames":
        return cls(_text())

    def __bool__(self) -> bool:
        return bool(self._entries)

    def __contains__(self, name: str) -> bool:
        wanted = comparable(name) if self else ""
        return any(digest([salt, wanted]) == kept for salt, _, kept in self._entries)


def note_erased(name: str) -> None:
    salt, earlier = secrets.token_hex(16), _text()
    with atomic_write(home() / ERASED_NAMES, private=True) as file:
        file.write(earlier + f"{salt} {digest([salt, comparable(name)])}\n".encode())


def _text() -> bytes:
    return path.read_bytes() if (path := home() / ERASED_NAMES).exists() else b""
