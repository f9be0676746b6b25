"""What only Sigil Tactics has: its campaign."""

from tactics.sigil.campaign import Campaign

__all__ = ["Campaign"]
