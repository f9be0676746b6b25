"""How a store can fail."""

from tactics.domain.errors import TacticsError


class StoreError(TacticsError):
    """The database can't be opened, read or written. An action that meets this was not acknowledged."""


class Conflict(Exception):
    """Another writer appended to the aggregate first, so nothing was stored."""
