"""Sigil Tactics in words and as a drawing."""
