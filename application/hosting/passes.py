"""Invites and tokens. Only their hashes are stored."""

import hmac
import secrets
from hashlib import sha256
from typing import NamedTuple

from tactics.domain.dice import derive
from tactics.domain.events import Player
from tactics.domain.models import parse


class Place(NamedTuple):
    """A seat's row in the database."""

    seat: str
    reinvited: int
    """Which of the seat's invites this is. A row that is behind the match's count opens nothing."""
    invite: str
    token: str | None
    """None until the invite is used."""
    player: Player | None
    """The name that the operator fixed."""


def new_pass() -> str:
    return secrets.token_hex(24)


def seat_token(invite: str, request: str) -> str:
    """The same for the same secret request, whatever the referee's key is by then."""
    return derive(request.encode(), ["seat", invite]).hex()[:48]


def hashed(secret: str) -> str:
    """One quick hash is enough for a secret that is long and random."""
    return sha256(secret.encode(errors="replace")).hexdigest()


def opens(secret: str, kept: str | None) -> bool:
    return kept is not None and hmac.compare_digest(hashed(secret), kept)


def salted(name: str) -> Player:
    return parse(Player, {"name": name, "salt": secrets.token_hex(16)}, "The player")
