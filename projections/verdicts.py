"""What replay can conclude about a log."""

from dataclasses import dataclass, fields
from typing import Any, Literal

from tactics.domain.canonical import Json
from tactics.domain.errors import TacticsError

Verdict = Literal["verified", "intact", "incomplete", "diverged", "tampered", "unsupported", "unreadable"]


class BadLog(TacticsError):
    """A log that doesn't verify."""

    def __init__(self, verdict: Verdict, reason: str) -> None:
        super().__init__(verdict, reason)
        self.verdict = verdict
        self.reason = reason

    def __str__(self) -> str:
        return self.reason


class Forged(BadLog):
    """An action that lacks its player's signature."""


@dataclass(frozen=True, kw_only=True)
class Report:
    """The verdict on one log. `verified` means true to the rules, and `trusted` authentic."""

    verdict: Verdict
    events: int
    result: Json | None = None
    signer: str | None = None
    trusted: bool = False
    game: str | None = None
    match: str | None = None
    seat: str | None = None
    """Whose seat log it is."""
    edited_data: bool = False
    seeded: bool = False
    staged: bool = False
    """The match began from a scenario or a save."""
    at: int | None = None
    reason: str | None = None
    field: str | None = None
    recorded: Any = None
    recomputed: Any = None

    @property
    def ok(self) -> bool:
        return self.verdict in ("verified", "intact")

    def json(self) -> Json:
        absent = ["at", "reason"] * self.ok + ["field", "recorded", "recomputed"] * (self.field is None)
        return {each.name: getattr(self, each.name) for each in fields(self) if each.name not in absent}
