"""The referee's Ed25519 key, and the public keys that a reader trusts."""

import re
import secrets
from collections.abc import Iterable
from pathlib import Path
from typing import Self

from tactics.domain.canonical import Json
from tactics.domain.errors import BadInput
from tactics.files import StrPath, read_text, written
from tactics.home import home
from tactics.projections.chain import signed_text

_PRIVATE = "ed25519-private"
_HEX_KEY = r"\b[0-9a-fA-F]{64}\b"
_COMMENT = r"#.*"


class Key:
    def __init__(self, path: Path) -> None:
        from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

        if not (found := re.fullmatch(rf"{_PRIVATE} ({_HEX_KEY})\s*", read_text(path))):
            raise BadInput(
                f"The referee's key {path} is damaged. Restore it, or move it away to get a new one."
            )
        self._private = Ed25519PrivateKey.from_private_bytes(bytes.fromhex(found[1]))
        self.public = self._private.public_key().public_bytes_raw().hex()

    @classmethod
    def local(cls) -> Self:
        """Made on first use. Of two processes that make one at once, both end up with the same."""
        path = _local_path()
        if not path.exists():
            with written(path, private=True, replace=False) as file:
                file.write(f"{_PRIVATE} {secrets.token_hex(32)}\n".encode())
        return cls(path)

    def sign(self, line: Json, *, seat_log: bool) -> Json:
        value = self._private.sign(signed_text(line, seat_log=seat_log)).hex()
        return line | {"signature": {"key": self.public, "value": value}}


def trusted_keys(given: Iterable[StrPath]) -> set[str]:
    """The local referee's public key, if it has one, and each that is given in hex or as a file."""
    keys = {Key(_local_path()).public} if _local_path().exists() else set()
    for source in given:
        text = str(source) if re.fullmatch(_HEX_KEY, str(source)) else read_text(Path(source))
        if _PRIVATE in text:
            raise BadInput(f"{source} is a private key. Keep it secret, and pass what `tactics key` prints.")
        # A log holds its signer's key too, and must not be able to vouch for itself by a slip of the hand.
        if '"hash"' in text or not (found := re.findall(_HEX_KEY, re.sub(_COMMENT, "", text))):
            raise BadInput(
                f"{source} is not a public key: expected the 64 hex digits that `tactics key` prints."
            )
        keys.update(key.lower() for key in found)
    return keys


def _local_path() -> Path:
    return home() / "referee.key"
