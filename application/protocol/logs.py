"""Views, saves and the lines of logs, in full detail.

The models that read these leave facts, actions and positions unchecked, since the rules check them anyway.
"""

from typing import Annotated, Any, Literal, Union

from pydantic import Field, create_model

from tactics.application.protocol.fields import (
    Action,
    Documented,
    Fact,
    FullFact,
    GameName,
    Omittable,
    Options,
    Position,
    SavedPosition,
)
from tactics.domain import events
from tactics.domain.base_model import Digest, Model
from tactics.projections import log_line_models as lines
from tactics.projections.saves import SaveFile


class OwnProof(Model):
    """A proof without its `hash`, which is that of line `n`."""

    n: int
    took: events.Milliseconds
    value: events.SignatureValue


class Inputs(Model):
    """On the first step of a seat's line: what else `tactics recover` needs to rebuild the event."""

    ms: Omittable[events.Milliseconds] = None
    waited: Omittable[events.Milliseconds] = None
    proof: Omittable[OwnProof] = None


class SetStep(Model):
    op: Literal["add", "replace"]
    path: str
    value: Any
    inputs: Omittable[Inputs] = None


class RemoveStep(Model):
    op: Literal["remove"]
    path: str
    inputs: Omittable[Inputs] = None


Patch = Annotated[list[SetStep | RemoveStep], Field(description="An RFC 6902 patch.")]


class _Line(Model):
    hash: Digest
    signature: Omittable[lines.Signature] = None


def _line(model: type[Model], /, **types: Any) -> Any:
    """A copy of a line's model in which these fields have narrower types. Any that it lacks is ignored."""
    fields: dict[str, Any] = {
        name: (types[name], field) for name, field in model.model_fields.items() if name in types
    }
    return create_model(model.__name__, __base__=(_Line, model), __doc__=model.__doc__, **fields)


class Setup(events.Setup):
    options: Options
    position: Omittable[SavedPosition] = None


class View(lines.View):
    """What one seat may know now."""

    game: GameName
    options: Options
    position: Position


SeatLine: Any = Union[  # noqa: UP007
    _line(lines.SeatOpened, game=GameName, view=View),
    _line(lines.SeatSaw, facts=list[Fact], patch=Patch),
    _line(lines.SeatActed, facts=list[Fact], patch=Patch, action=Action),
    _line(lines.SeatSealed, result=lines.ResultModel),
]

_OF_EVENTS = {
    "game": GameName,
    "edits": Patch,
    "setup": Setup,
    "action": Action,
    "facts": list[FullFact],
}
LogLine: Any = Union[
    *(_line(event, **_OF_EVENTS) for event in events.EVENTS.values()),
    _line(lines.Sealed, result=lines.ResultModel | None),
]


class _Save(SaveFile):
    game: GameName
    edits: Patch  # type: ignore[assignment]
    options: Options = Field(default_factory=dict, description="Only in the save of an outside game.")


class PositionSave(_Save):
    """A position to play on from."""

    kind: Literal["position"]
    position: SavedPosition


class ViewSave(_Save):
    """One seat's view, in a game with secrets."""

    kind: Literal["view"]
    position: View  # type: ignore[assignment]


class Attempt(Documented):
    """A refused action, or a question. What was sent and its answer are JSON text, cut short if long."""

    at: int
    action: Omittable[str] = None
    question: Omittable[str] = None
    answer: str


class ReportCover(Documented):
    """The first line of a bug report."""

    report: Literal["tactics"]
    format: int
    match: events.MatchId
    seat: str = Field(alias="as")
    release: str
    platform: str
    attempts: list[Attempt]
