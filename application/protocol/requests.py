"""What a seat sends, over HTTP or as a WebSocket message."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from tactics.application.protocol.fields import Action, Documented, Question
from tactics.domain.canonical_json import LARGEST
from tactics.domain.events import Proof, Request

LineNumber = Annotated[int, Field(ge=-1, le=LARGEST)]
Word = Annotated[str, Field(max_length=200)]


class Body(Documented):
    model_config = ConfigDict(defer_build=False)


class Act(Body):
    request: Request
    action: Action
    at: LineNumber | None = None
    """The line of the seat log at which the action was chosen."""
    proof: Proof | None = None


class Ask(Body):
    question: Question


class Hello(Body):
    type: Literal["hello"] = "hello"
    protocol: int = 1
    token: Word | None = None
    after: LineNumber = -1
    hash: Word | None = None
    """Of the line `after`, so that no client is sent lines that follow another."""
    story: bool = False
    presence: bool = False


class ActMessage(Act):
    type: Literal["act"]


class AskMessage(Ask):
    type: Literal["ask"]
    request: Request = ""


class ActionsMessage(Body):
    type: Literal["actions"]
    request: Request = ""


class DrawingRequest(Body):
    type: Literal["drawing"]
    request: Request = ""


ClientMessage = Hello | ActMessage | AskMessage | ActionsMessage | DrawingRequest
