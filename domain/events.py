"""A match's events. Each is one line of its log, in the store as in a file."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from tactics.domain.aggregate import DomainEvent
from tactics.domain.base_model import Digest, Model, parse
from tactics.domain.canonical_json import LARGEST, Json, digest
from tactics.domain.errors import BadInput, unknown

FORMAT = 2
"""The latest. Format 2 adds all that online matches, outside games, setup clocks and increments need."""
VIEW_FORMAT = 1
LONGEST_CLOCK = 10_000_000
LONGEST_REQUEST = 64
LONGEST_NAME = 64
LONGEST_REASON = 200
CUSTOM_BOT = "custom"
"""What a log calls a bot that was given as code."""
BOT_NAME = "[a-z][a-z0-9_-]{0,39}"

MatchId = Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]
Milliseconds = Annotated[int, Field(ge=0, le=LARGEST)]
Request = Annotated[str, Field(max_length=LONGEST_REQUEST)]
PlayerName = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)]
Reason = Annotated[str, Field(min_length=1, max_length=LONGEST_REASON)]
Nonce = Annotated[str, Field(pattern=r"^[0-9a-f]{0,64}$")]
SignatureValue = Annotated[str, Field(pattern=r"^[0-9a-f]{128}$")]
Seconds = Annotated[int, Field(ge=1, le=LONGEST_CLOCK)]
Credit = Annotated[int, Field(ge=0, le=LONGEST_CLOCK * 1000)]
"""A credit of 0 marks the end of a hold that stopped no clock."""
Salt = Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]
Date = Annotated[str, Field(pattern=r"^\d{4}-\d\d-\d\d$")]
Instant = Annotated[str, Field(pattern=r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$")]
Look = Literal["watched", "exported"]
Rolls = list[Annotated[int, Field(ge=0, lt=2**32)]]


class Event(DomainEvent):
    hash: str

    def line(self) -> Json:
        line = super().line()
        for key in ("facts", "check", "hash"):  # last, for whoever reads the file
            if key in line:
                line[key] = line.pop(key)
        return line


class Setup(Model):
    options: Json
    clock: Seconds | None
    setup_clock: Seconds | None = None
    increment: Seconds | None = None
    """Added to a seat's clock at the end of each of its turns."""
    position: Json | None = None
    rolls: Rolls | None = None
    world: Digest | None = None
    """Stands in for the world seed, as `rolls` do for the dice."""


class SeasonPlace(Model):
    """The line of a season's log that paired a match."""

    id: MatchId
    n: Annotated[int, Field(ge=0, le=LARGEST)]
    hash: Digest
    round: Annotated[int, Field(ge=1, le=LARGEST)]
    join_clock: Seconds
    """How long after the match opened a player may still join."""
    deadline: Instant
    """When that is, if the server is never down."""


class Hosting(Model):
    """The terms of a match that a server referees."""

    watchers: bool
    label: Reason | None
    names: dict[str, Digest]
    """By seat, the digests of the names that the operator fixed."""
    local: bool = False
    """Served by `tactics play`, where the player is the operator."""
    season: SeasonPlace | None = None


class Package(Model):
    """The distribution that an outside game comes from."""

    name: Annotated[str, Field(max_length=200)]
    version: Annotated[str, Field(max_length=200)]

    def __str__(self) -> str:
        return f"{self.name} {self.version}"


class Opened(Event):
    type: Literal["opened"]
    format: int
    game: str
    package: Package | None = None
    match: MatchId
    revision: int
    view_format: int
    tables: Digest
    edits: list[Json] = Field(default_factory=list)
    setup: Setup
    dice: str
    secret: Digest
    seeded: bool = False
    date: Date | None = None
    hosting: Hosting | None = None
    erased: Digest | None = None
    """If a name was erased from the label, the hash of the line as it now reads."""


class Player(Model):
    """Kept outside the hash, so that a name can be taken out of a signed log."""

    name: PlayerName
    salt: Salt

    def digest(self) -> str:
        return digest([self.salt, self.name])


class FoldedEvent(Event):
    """Any event but the first. Replaying it must reproduce its `facts` and `check`."""

    facts: list[Any]
    check: str


class Joined(FoldedEvent):
    type: Literal["joined"]
    seat: str
    ms: Milliseconds | None = None
    """Online, where a clock that starts with the last join must not count the wait for it."""
    name_digest: Digest
    nonce: Nonce
    key: Digest | None = None
    bot: Annotated[str, Field(pattern=f"^{BOT_NAME}$")] | None = None
    private: Player | None = None


class Proof(Model):
    """A player's signature on an action."""

    n: Annotated[int, Field(ge=0, le=LARGEST)]
    hash: Digest
    """With `n`, the line of the seat log at which the action was chosen."""
    took: Milliseconds
    value: SignatureValue


class Acted(FoldedEvent):
    type: Literal["acted"]
    seat: str
    ms: Milliseconds
    waited: Milliseconds = 0
    """How long before `ms` it reached the server. It is judged, and its seat is charged, as of then."""
    request: Request
    action: Json
    proof: Proof | None = None


class TimedOut(FoldedEvent):
    type: Literal["timed_out"]
    seat: str
    ms: Milliseconds


class Rejoined(FoldedEvent):
    """A seat is taken again, by its reissued invite."""

    type: Literal["rejoined"]
    seat: str
    key: Digest | None = None


class Intervention(FoldedEvent):
    """Something done to a match from outside its rules. Every seat is told."""

    ms: Milliseconds
    reason: Reason
    erased: Digest | None = None
    """If a name was erased from the reason, the hash of the line as it now reads."""
    seat_hashes: dict[str, Digest] = Field(default_factory=dict)
    """On an erased line, the hash of the line that first told each seat of it."""


class Credited(Intervention):
    type: Literal["credited"]
    seat: str
    amount: Credit
    by: Literal["operator", "server"]

    @model_validator(mode="after")
    def _has_amount(self) -> Self:
        if self.by == "operator" and not self.amount:
            raise ValueError("only the server's credit may be 0")
        return self


class Awarded(Intervention):
    type: Literal["awarded"]
    seat: str


class Voided(Intervention):
    type: Literal["voided"]


class Reinvited(Intervention):
    type: Literal["reinvited"]
    seat: str


class Looked(Intervention):
    """The operator saw secrets of the running match."""

    type: Literal["looked"]
    how: Look


class Restored(Intervention):
    """The operator goes on from a backup. Lines that were signed after the one before this are given up."""

    type: Literal["restored"]


EVENTS: dict[str, type[Event]] = {
    "opened": Opened,
    "joined": Joined,
    "acted": Acted,
    "timed_out": TimedOut,
    "rejoined": Rejoined,
    "credited": Credited,
    "awarded": Awarded,
    "voided": Voided,
    "reinvited": Reinvited,
    "looked": Looked,
    "restored": Restored,
}


def read_event(match: str, line: Json, kinds: Mapping[str, type[Event]] = EVENTS) -> Event:
    """The event on a line of the log of `match`."""
    kind = line.get("type")
    if not isinstance(kind, str) or kind not in kinds:
        raise BadInput(unknown("type of line", kind, kinds))
    if "originator_id" in line:
        raise BadInput(unknown("key", "originator_id", []))
    return parse(kinds[kind], line | {"originator_id": match}, kind)
