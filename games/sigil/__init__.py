"""Sigil Tactics."""
