"""What the server sends a seat, over HTTP or as a WebSocket message."""

from typing import Annotated, Any, Literal

from pydantic import WithJsonSchema

from tactics.application.protocol.fields import Action, Answer, Documented, Fact, Omittable
from tactics.application.protocol.logs import SeatLine
from tactics.domain.canonical_json import Json
from tactics.domain.events import Proof
from tactics.projections.log_line_models import Signature


class Accepted(Documented):
    request: str
    n: int
    """The line of the seat log that holds the action."""
    facts: list[Fact]


class RefusalNote(Documented):
    """The referee's signed note of a refused action."""

    match: str
    seat: str
    request: str
    action: Annotated[Json, WithJsonSchema({"type": "object"})] | None
    """As it was sent, or null if it was too long."""
    action_digest: str
    at: int | None
    proof: Proof | None
    code: str
    ms: int
    """When the action arrived, by the match's time."""
    n: int
    """The last line of the seat log when the action was refused."""
    signature: Signature


class Error(Documented):
    code: str
    """Stable. A game adds codes of its own."""
    message: str
    """A sentence for a person."""
    refusal: Omittable[RefusalNote] = None
    """If a seat's action was refused."""


class WelcomeMessage(Documented):
    type: Literal["welcome"]
    protocol: int
    seat: str
    last: int
    """The `n` of the seat log's last line."""
    ms: int
    """The match's time."""
    held: Omittable[str] = None
    """While the match is on hold, what to tell the player."""


class AcceptedMessage(Accepted):
    type: Literal["accepted"]


class AnswerMessage(Documented):
    type: Literal["answer"]
    request: str
    answer: Answer | list[Action]
    """To an `ask`, or to `actions`."""


class ErrorMessage(Error):
    type: Literal["error"]
    request: Any
    """As it was sent, even if it was malformed. Null if there was none."""


class HeartbeatMessage(Documented):
    type: Literal["heartbeat"]
    ms: int
    held: Omittable[str] = None
    """While the match is on hold, what to tell the player."""


class PresenceMessage(Documented):
    type: Literal["presence"]
    connected: list[str]
    """The seats that have a socket open."""
    rematch: dict[str, bool]
    """Whether each seat that has answered wants a rematch."""


class Paragraph(Documented):
    sentences: list[str]
    units: list[int | str]
    """The ids of those that the sentences are about."""


class StoryLine(Paragraph):
    n: int
    paragraphs: list[Paragraph] | None = None
    """The same sentences in parts, if there are several."""


class StoryMessage(Documented):
    type: Literal["story"]
    lines: list[StoryLine]


class DrawnSpan(Documented):
    text: str
    style: str
    """A terminal's style, such as "bold red", or empty."""


class DrawingMessage(Documented):
    type: Literal["drawing"]
    request: str
    lines: list[list[DrawnSpan]] | None
    """Null if the game has no drawing of this view."""


ServerMessage = (
    WelcomeMessage
    | SeatLine
    | AcceptedMessage
    | AnswerMessage
    | ErrorMessage
    | HeartbeatMessage
    | PresenceMessage
    | StoryMessage
    | DrawingMessage
)
