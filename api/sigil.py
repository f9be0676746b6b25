"""What only Sigil Tactics has: its campaign."""

from tactics.games.sigil.campaign import Campaign

__all__ = ["Campaign"]
