"""Ed25519 keys: the referee's, a player's, and the public ones that a reader trusts."""

import re
import secrets
from collections.abc import Iterable
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from tactics.application.installation.files import StrPath, atomic_write, read_text
from tactics.application.installation.home import home
from tactics.domain.canonical_json import Json
from tactics.domain.dice import derive
from tactics.domain.errors import BadInput
from tactics.projections.signatures import handover_text, line_text

if TYPE_CHECKING:
    from nacl.signing import SigningKey

_PRIVATE = "ed25519-private"
_HEX_KEY = r"\b[0-9a-fA-F]{64}\b"
_KEY_FILE = rf"{_PRIVATE} ({_HEX_KEY})\s*"
_HANDOVER = rf"({_HEX_KEY}) # handed over to ({_HEX_KEY}) ([0-9a-f]{{128}})"
"""The handover is a comment, so that `--key` can still read the file as a list of keys."""


class Key:
    def __init__(self, secret: bytes) -> None:
        from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

        self._secret = secret
        self.public = Ed25519PrivateKey.from_private_bytes(secret).public_key().public_bytes_raw().hex()

    @cached_property
    def _signer(self) -> "SigningKey":
        """libsodium gives the same signatures as OpenSSL, in two thirds of the time."""
        from nacl.signing import SigningKey

        return SigningKey(self._secret)

    @staticmethod
    def local() -> "Key":
        """The referee's key, made on first use. Two processes that race to make it get the same one."""
        path = _local_path()
        if not path.exists():
            _write_key(secrets.token_bytes(32), replace=False)
        if not (found := re.fullmatch(_KEY_FILE, read_text(path))):
            raise BadInput(
                f"The referee's key {path} is damaged. Restore it, or move it away to get a new one."
            )
        return _key(found[1])

    def signature(self, text: bytes) -> Json:
        return {"key": self.public, "value": self._signer.sign(text).signature.hex()}

    def sign(self, line: Json, *, seat_log: bool) -> Json:
        return line | {"signature": self.signature(line_text(line, seat_log=seat_log))}

    def derive(self, *purpose: str) -> str:
        """Derives a secret that only the holders of this key can compute."""
        return derive(self._secret, purpose).hex()


@lru_cache(maxsize=4)
def _key(secret: str) -> Key:
    return Key(bytes.fromhex(secret))


def public_key_in(text: str) -> str | None:
    """From the text of a referee's key file. None if that is damaged."""
    return _key(found[1]).public if (found := re.fullmatch(_KEY_FILE, text)) else None


def rotate() -> Key:
    """Replaces the referee's key. The old public key is kept first, so no crash can lose it."""
    old, secret = Key.local(), secrets.token_bytes(32)
    new = Key(secret).public
    handover = f"{old.public} # handed over to {new} {old.signature(handover_text(new))['value']}"
    with atomic_write(home() / "retired.pub", key_file=True) as file:
        file.write("".join(f"{line}\n" for line in [*_retired_text().splitlines(), handover]).encode())
    _write_key(secret, replace=True)
    return Key.local()


def handovers() -> list[Json]:
    """Each retired key's signature on the key that followed it, oldest first."""
    found = re.findall(_HANDOVER, _retired_text())
    return [{"from": old, "to": new, "value": value} for old, new, value in found]


def retired_keys() -> list[str]:
    """The public keys that this referee has signed with before, oldest first."""
    return [*dict.fromkeys(_keys_in(_retired_text()))]


def trusted_keys(given: Iterable[StrPath]) -> set[str]:
    """The given keys, in hex or as files, or if there are none the local referee's."""
    return given_keys(given) or {*retired_keys(), *([Key.local().public] if _local_path().exists() else [])}


def given_keys(given: Iterable[StrPath]) -> set[str]:
    keys: set[str] = set()
    for source in given:
        text = str(source) if re.fullmatch(_HEX_KEY, str(source)) else read_text(Path(source))
        if _PRIVATE in text:
            raise BadInput(f"{source} is a private key. Keep it secret, and pass what `tactics key` prints.")
        # A log holds its signer's key too, so one that is passed by mistake would vouch for itself.
        if '"hash"' in text or '"signature"' in text or not (found := _keys_in(text)):
            raise BadInput(
                f"{source} is not a public key: expected the 64 hex digits that `tactics key` prints."
            )
        keys.update(found)
    return keys


def _keys_in(text: str) -> list[str]:
    return [key.lower() for key in re.findall(_HEX_KEY, re.sub("#.*", "", text))]


def _write_key(secret: bytes, *, replace: bool) -> None:
    with atomic_write(_local_path(), private=True, replace=replace, key_file=True) as file:
        file.write(f"{_PRIVATE} {secret.hex()}\n".encode())


def _local_path() -> Path:
    return home() / "referee.key"


def _retired_text() -> str:
    return read_text(path) if (path := home() / "retired.pub").exists() else ""
