"""How a store can fail."""

from tactics.domain.errors import TacticsError
from tactics.projections.replay_report import BadLog


class StoreError(TacticsError):
    """The database can't be opened, read or written. An action that meets this was not acknowledged."""


class DamagedEvent(BadLog, StoreError):
    """A stored event is missing or can't be read, so its aggregate can't be loaded."""

    def __init__(self, reason: str) -> None:
        super().__init__("unreadable", reason)


class Conflict(Exception):
    """Another writer appended to the aggregate first, so nothing was stored."""
