"""A season's events. Each is one line of its log. A player is known by the digest of their name."""

import unicodedata
from hashlib import sha256
from typing import Annotated, Literal

from pydantic import Field

from tactics.domain.base_model import Digest, Model
from tactics.domain.canonical_json import Json, digest
from tactics.domain.events import (
    Date,
    Event,
    Instant,
    MatchId,
    Player,
    PlayerName,
    Reason,
    Salt,
    Seconds,
    read_event,
)

ID_PREFIX = "season:"
MOST_PLAYERS = 256
MOST_ROUNDS = 1000

PairingSystem = Literal["round-robin", "swiss"]
RulingKind = Literal["win", "draw", "void"]


class SeasonOpened(Event):
    type: Literal["opened"]
    format: Literal[2]
    season: MatchId
    name: PlayerName
    date: Date
    game: str
    seats: Annotated[list[str], Field(min_length=2, max_length=2)]
    options: Json
    """Those of every match, with defaults and clocks."""
    watchers: bool
    system: PairingSystem
    rounds: Annotated[int, Field(ge=1, le=MOST_ROUNDS)]
    join_clock: Seconds
    """How long a round's players have to join, unless the round says otherwise."""


class Entered(Event):
    type: Literal["entered"]
    name_digest: Digest
    private: Player | None = None


class PairedMatch(Model):
    match: MatchId
    names: dict[str, Digest]
    """By seat."""
    commitment: Digest
    """Of the match's dice secret."""


class Walkover(Model):
    """A match of a round robin that is not played, since its loser has withdrawn."""

    winner: Digest
    loser: Digest


class Paired(Event):
    type: Literal["paired"]
    round: int
    join_clock: Seconds
    deadline: Instant
    """When the join clock runs out if the server is never down."""
    matches: list[PairedMatch]
    bye: Digest | None
    walkovers: list[Walkover]


class MatchResult(Model):
    winner: str | None
    reason: str
    ranks: dict[str, int] | None = None
    teams: dict[str, list[str]] | None = None


class Finished(Event):
    type: Literal["finished"]
    match: MatchId
    result: MatchResult
    log: Digest
    """The hash of the match's last event."""


class RulingReason(Model):
    """Kept outside the hash, since it may hold a name."""

    reason: Reason
    salt: Salt

    def digest(self) -> str:
        return digest([self.salt, self.reason])


class Ruled(Event):
    type: Literal["ruled"]
    match: MatchId
    date: Date
    ruling: RulingKind
    winner: str | None
    """A seat, for a win."""
    reason_digest: Digest
    private: RulingReason | None = None


class Withdrawn(Event):
    type: Literal["withdrawn"]
    date: Date
    name_digest: Digest


class SeasonRestored(Event):
    """The season goes on from a backup. Lines that were signed after the one before this are given up."""

    type: Literal["restored"]
    date: Date


SEASON_EVENTS: dict[str, type[Event]] = {
    "opened": SeasonOpened,
    "entered": Entered,
    "paired": Paired,
    "finished": Finished,
    "ruled": Ruled,
    "withdrawn": Withdrawn,
    "restored": SeasonRestored,
}


def read_season_event(season: str, line: Json) -> Event:
    """The event on a line of a season's log. `season` is the aggregate's id."""
    return read_event(season, line, SEASON_EVENTS)


def season_id(name: str) -> str:
    """What a season is stored under. A name is the same in any letter case."""
    folded = unicodedata.normalize("NFC", name.strip()).casefold()
    return ID_PREFIX + sha256(folded.encode(errors="backslashreplace")).hexdigest()
