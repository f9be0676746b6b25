"""Invites and tokens. Only their hashes are stored."""

import hmac
import secrets
from hashlib import sha256

from tactics.domain.base_model import parse
from tactics.domain.dice import derive
from tactics.domain.events import Player


def new_token() -> str:
    return secrets.token_hex(24)


def seat_token(invite: str, request: str) -> str:
    """The same for the same secret request, whatever the referee's key is by then."""
    return derive(request.encode(), ["seat", invite]).hex()[:48]


def hashed(secret: str) -> str:
    """One quick hash is enough for a secret that is long and random."""
    return sha256(secret.encode(errors="replace")).hexdigest()


def secret_matches(secret: str, kept: str | None) -> bool:
    return kept is not None and hmac.compare_digest(hashed(secret), kept)


def player_with_salt(name: str) -> Player:
    return parse(Player, {"name": name, "salt": secrets.token_hex(16)}, "The player")
