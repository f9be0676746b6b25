"""What clients send, and what they get back."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from tactics.domain.base_model import Digest, Model
from tactics.domain.canonical_json import LARGEST, Json
from tactics.domain.events import LONGEST_CLOCK, MatchId, Nonce, Proof, Reason, Request, SignatureValue
from tactics.projections.log_line_models import ResultModel, Signature

LineNumber = Annotated[int, Field(ge=-1, le=LARGEST)]
Word = Annotated[str, Field(max_length=200)]


class Body(Model):
    model_config = ConfigDict(defer_build=False, use_attribute_docstrings=True)


class NewMatch(Body):
    game: Word
    options: Json = Field(default_factory=dict)
    """The game's options, `clock` and `setup_clock`: seconds a seat, or "off"."""
    bots: dict[Word, Word] = Field(default_factory=dict)
    """By seat, `greedy` or `random`."""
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
    game: str
    options: Json
    commitment: Digest
    watchers: bool
    label: str | None
    edited_data: bool
    signature: Signature
    """Of all the above."""
    seats: dict[str, SeatInfo]
    result: ResultModel | None
    protocol: int


class Join(Body):
    invite: Word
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


class Act(Body):
    request: Request
    action: Json
    at: LineNumber | None = None
    """The line of the seat log at which the action was chosen."""
    proof: Proof | None = None


class Accepted(Body):
    request: str
    n: int
    """The line of the seat log that holds the action."""
    facts: list[Json]


class Ask(Body):
    question: Json


class Decision(Body):
    reason: Reason


class SeatDecision(Decision):
    seat: Word


class TimeDecision(SeatDecision):
    seconds: Annotated[int, Field(ge=1, le=LONGEST_CLOCK)]


class Error(Body):
    code: str
    message: str


class Hello(Body):
    type: Literal["hello"] = "hello"
    protocol: int = 1
    token: Word | None = None
    after: LineNumber = -1
    story: bool = False


class ActMessage(Act):
    type: Literal["act"]


class AskMessage(Ask):
    type: Literal["ask"]
    request: Request = ""


class ActionsMessage(Body):
    type: Literal["actions"]
    request: Request = ""
