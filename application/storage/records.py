"""What is stored of a match beside its events."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tactics.application.storage.statements import Statement
from tactics.domain.canonical_json import Json
from tactics.domain.events import Player


class Answer(NamedTuple):
    """The stored reply to an accepted request, which makes retries idempotent."""

    seat: str
    request: str
    action: Json
    reply: Json


class SeatLine(NamedTuple):
    """A line of a seat log, and the `n` of the event that it tells of."""

    seat: str
    event: int
    line: Json
    text: bytes


class Credentials(NamedTuple):
    """What opens a seat of an online match. Only hashes of the invite and the token are kept."""

    seat: str
    reinvited: int
    """Which of the seat's invites this is. One that is behind the match's count opens nothing."""
    invite: str
    token: str | None
    """None until the invite is used."""
    player: Player | None
    """The name that the operator fixed."""


class Outage(NamedTuple):
    began: int
    ended: int


ReconnectTimes = dict[tuple[str, int], int]
"""By seat and the start of an outage, when that seat was first heard from after it."""


class Snapshot(NamedTuple):
    code: str
    """A digest of the rules code that made it."""
    state: Json


class Schedule(NamedTuple):
    """What a server needs of an online match without loading it."""

    opened_at: int
    due: int | None
    """When it must be looked at, though nobody asks."""
    lines: int | None
    """The length of all its seat logs. None if they are to be written afresh."""
    bots_only: bool


@dataclass(slots=True)
class PendingWrites:
    """What goes into the transaction that stores a match's pending events."""

    answers: list[Answer] = field(default_factory=list)
    seat_lines: list[SeatLine] = field(default_factory=list)
    credentials: list[Credentials] = field(default_factory=list)
    returns: ReconnectTimes = field(default_factory=dict)
    snapshot: Snapshot | None = None
    schedule: Schedule | None = None
    imported_seal: Json | None = None
    also: list[Statement] = field(default_factory=list)
    erasures: int = 0
    """What `Store.erasures` gave before the match was read. With any other count the commit is a conflict."""
