"""Models of the log lines that aren't events: seals, and a seat log's lines and views."""

from typing import Any, Literal

from pydantic import Field

from tactics.domain.base_model import Digest, Model
from tactics.domain.canonical_json import Json
from tactics.domain.events import MatchId, Milliseconds, Package, Request, SignatureValue


class Signature(Model):
    key: Digest
    value: SignatureValue


class ResultModel(Model):
    winner: str | None
    reason: str
    ranks: dict[str, int] | None = None
    teams: dict[str, list[str]] | None = None


class ClockView(Model):
    left: dict[str, int]
    """Milliseconds, as they stood at `since`."""
    running: str | None
    since: int
    all_running: dict[str, int] | None = None
    """When each clock started, if several are running."""


class DiceView(Model):
    commitment: Digest
    seeded: bool
    secret: Digest | None
    nonces: list[str] | None


class View(Model):
    game: str
    match: MatchId
    seat: str = Field(alias="as")
    options: Json
    absent: list[str]
    to_act: list[str]
    forfeited: dict[str, Literal["conceded", "time"]] | None = None
    result: ResultModel | None
    clock: ClockView | None
    dice: DiceView
    position: Json


class Line(Model):
    n: int
    hash: str
    signature: Signature | None = None


class Sealed(Line):
    type: Literal["sealed"]
    result: Any


class SeatSealed(Sealed):
    log: Digest | None = None
    """The hash of the full log's last event."""


class SeatOpened(Line):
    type: Literal["opened"]
    format: int
    game: str
    package: Package | None = None
    match: MatchId
    seat: str = Field(alias="as")
    view_format: int
    view: Json


class SeatLine(Line):
    facts: list[Json]
    patch: list[Json]


class SeatSaw(SeatLine):
    type: Literal["saw"]
    erased: Digest | None = None
    """If a name was erased from a reason, the hash of the line as it now reads."""


class SeatActed(SeatLine):
    type: Literal["acted"]
    ms: Milliseconds
    request: Request
    action: Json
