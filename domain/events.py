"""A match's events. Each is one line of its log, in the store as in a file."""

from typing import Annotated, Any, Literal

from pydantic import Field

from tactics.domain.aggregate import DomainEvent
from tactics.domain.canonical import LARGEST, Json, digest
from tactics.domain.errors import BadInput, unknown
from tactics.domain.models import Digest, Model, parse

FORMAT = 1
VIEW_FORMAT = 1
LONGEST_CLOCK = 10_000_000
LONGEST_REQUEST = 64
LONGEST_NAME = 64

MatchId = Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]
Milliseconds = Annotated[int, Field(ge=0, le=LARGEST)]
Request = Annotated[str, Field(max_length=LONGEST_REQUEST)]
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
    clock: Annotated[int, Field(ge=1, le=LONGEST_CLOCK)] | None
    position: Json | None = None
    rolls: Rolls | None = None


class Opened(Event):
    type: Literal["opened"]
    format: int
    game: str
    match: MatchId
    revision: int
    view_format: int
    tables: Digest
    edits: list[Json] = Field(default_factory=list)
    setup: Setup
    dice: str
    secret: Digest
    seeded: bool = False
    date: Annotated[str, Field(pattern=r"^\d{4}-\d\d-\d\d$")] | None = None


class Player(Model):
    """Kept outside the hash, so that a name can be taken out of a signed log."""

    name: Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)]
    salt: Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]

    def digest(self) -> str:
        return digest([self.salt, self.name])


class Happening(Event):
    """An event that the fold acts on. `facts` and `check` are the witness that a refold must match."""

    seat: str
    facts: list[Any]
    check: str


class Joined(Happening):
    type: Literal["joined"]
    name_digest: Digest
    nonce: Annotated[str, Field(pattern=r"^[0-9a-f]{0,64}$")]
    key: Digest | None = None
    bot: Annotated[str, Field(pattern=r"^[a-z]{1,20}$")] | None = None
    private: Player | None = None


class Acted(Happening):
    type: Literal["acted"]
    ms: Milliseconds
    request: Request
    action: Json


class TimedOut(Happening):
    type: Literal["timed_out"]
    ms: Milliseconds


EVENTS: dict[str, type[Event]] = {"opened": Opened, "joined": Joined, "acted": Acted, "timed_out": TimedOut}


def read_event(match: str, line: Json) -> Event:
    """The event on a line of the log of `match`."""
    kind = line.get("type")
    if not isinstance(kind, str) or kind not in EVENTS:
        raise BadInput(unknown("type of line", kind, EVENTS))
    if "originator_id" in line:
        raise BadInput(unknown("key", "originator_id", []))
    return parse(EVENTS[kind], line | {"originator_id": match}, kind)
