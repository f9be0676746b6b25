"""The HTTP routes' bodies and replies. Those that the WebSocket shares are in `application.protocol`."""

from typing import Annotated, Literal

from pydantic import Field, WithJsonSchema

from tactics.application.protocol.fields import GameName, Omittable, Options, placeholder
from tactics.application.protocol.requests import Body, Word
from tactics.domain.base_model import Digest
from tactics.domain.canonical_json import Json
from tactics.domain.events import LONGEST_CLOCK, MatchId, Nonce, Reason, SignatureValue
from tactics.projections.log_line_models import ResultModel, Signature

# Large replies, whose models are loaded only for the OpenAPI document.
View = Annotated[Json, WithJsonSchema(placeholder("View"))]
Save = Annotated[Json, WithJsonSchema(placeholder("Save"))]
Accepted = Annotated[Json, WithJsonSchema(placeholder("Accepted"))]

BotName = Annotated[Word, Field(description="One of the game's `bots`, as `/api/games` lists them.")]


class Health(Body):
    ok: Literal[True]
    protocol: int


class Handover(Body):
    old: Digest = Field(alias="from")
    to: Digest
    value: SignatureValue
    """The old key's signature on the new one."""


class Keys(Body):
    current: Digest
    keys: list[Digest]
    handovers: Omittable[list[Handover]] = None
    """Oldest first."""


class NewMatch(Body):
    game: Annotated[GameName, Field(max_length=200)]
    options: Options = Field(default_factory=dict)
    """The game's options, and `clock`, `setup_clock` and `increment`: seconds, or "off"."""
    bots: dict[Word, BotName] = Field(default_factory=dict)
    """By seat."""
    watchers: bool = False
    """Whether anybody with the id may watch."""
    scenario: Word | None = None
    """A practice fight's name."""
    names: dict[Word, str] = Field(default_factory=dict)
    """By seat. For the operator alone, as is `label`."""
    label: Reason | None = None


class Invites(Body):
    match: MatchId
    invites: dict[str, str]


class SeatInfo(Body):
    name: str | None
    joined: bool
    bot: str | None
    name_fixed: bool


class Terms(Body):
    match: MatchId
    game: GameName
    options: Options
    commitment: Digest
    watchers: bool
    label: str | None
    edited_data: bool
    signature: Signature
    """Of all the above."""
    seats: dict[str, SeatInfo]
    result: ResultModel | None
    protocol: int
    watcher_delay: int = 0
    """How many full rounds late watchers are, until the match ends."""


class Invite(Body):
    invite: Word


class InvitedSeat(Body):
    seat: str


class Join(Invite):
    name: str | None = None
    """Needed unless the operator fixed it, or the seat was held before."""
    nonce: Nonce = ""
    key: Digest | None = None
    """An Ed25519 public key. Every action must then have a proof."""
    request: Annotated[str, Field(min_length=32, max_length=64)] | None = None
    """A random secret, which makes it safe to send this again if the answer is lost."""
    proof: SignatureValue | None = None
    """Gets a seat that is taken its token, if it is by the key that the seat joined with."""


class Seated(Body):
    seat: str
    token: str


class RematchWish(Body):
    wanted: bool = True
    """False declines a rematch, or takes back an offer."""


class RematchReply(Body):
    """All null until every player wants it."""

    match: MatchId | None
    seat: str | None
    invite: str | None


class Decision(Body):
    reason: Reason


class SeatDecision(Decision):
    seat: Word


class TimeDecision(SeatDecision):
    seconds: Annotated[int, Field(ge=1, le=LONGEST_CLOCK)]


class Decided(Body):
    match: MatchId
    n: int
    """The event's line in the full log."""
    result: ResultModel | None
