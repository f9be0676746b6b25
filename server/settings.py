"""What an operator can set."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, NamedTuple

from pydantic import Field

from tactics.domain.base_model import Model
from tactics.domain.events import LONGEST_NAME

PROTOCOL = 1

Positive = Annotated[int, Field(ge=1, le=10**9)]


class Limits(Model):
    """A client is an address, or for IPv6 a /64 network."""

    body_bytes: Positive = 2**16
    """Of a request's body or a socket's message."""
    receipt_bytes: Positive = 2**23
    """Of a receipt that a client shows."""
    save_bytes: Positive = 2**19
    """Of a save, packed or unpacked."""
    nesting: Annotated[int, Field(ge=4, le=200)] = 16
    name_length: Annotated[int, Field(ge=1, le=LONGEST_NAME)] = LONGEST_NAME
    requests_per_second: Positive = 500
    """For each client over HTTP, and for each socket. Twice as many may come at once."""
    matches_per_minute: Positive = 120
    """For each client, campaigns included. The operator has no limit."""
    bot_matches: Positive = 100
    """Running matches between bots alone, in the whole database."""
    bot_matches_per_client: Positive = 20
    sockets: Positive = 6000
    sockets_per_client: Positive = 500
    sockets_per_seat: Positive = 8
    slow_seconds: Positive = 10
    """To send headers, a body or a socket's first message, and to take in a message."""
    heartbeat_seconds: Positive = 5
    idle_seconds: Positive = 60
    """After which a match with no socket leaves memory."""
    idle_matches: Positive = 1000
    """The most matches without a socket that stay in memory."""
    replay_events: Positive = 10_000
    """The most in a match that the page's replay viewer is given, which is built whole in memory."""
    bot_workers: Annotated[int, Field(ge=1, le=60)] = 1


class Shard(NamedTuple):
    """Which of a server's worker processes this is."""

    worker: int = 0
    workers: int = 1

    def owner(self, match: str) -> int:
        return int(match[:8], 16) % self.workers

    def owns(self, match: str) -> bool:
        return self.owner(match) == self.worker


@dataclass(frozen=True, kw_only=True)
class Settings:
    db: str | None = None
    data: Path | None = None
    public: bool = True
    """Whether anybody may open a match, or only the operator."""
    local: bool = False
    workers: int = 1
    origins: list[str] = field(default_factory=list)
    limits: Limits = field(default_factory=Limits)
