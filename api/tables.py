"""The game data, for editing."""

from tactics.application.content.tables import export_data

__all__ = ["export_data"]
