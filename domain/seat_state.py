"""Who holds a seat."""

from dataclasses import dataclass


@dataclass(slots=True)
class SeatState:
    key: str | None = None
    """The public key that must sign the seat's actions."""
    proved: int = -1
    """The line of its seat log that its latest proof named."""
    reinvited: int = 0
    """How often its invite was reissued. Each time, whoever held the seat lost it."""
    vacant: bool = True
    acted_at: int = 0
    credited_until: int = 0
    """The time of its latest credit for a server's downtime."""
