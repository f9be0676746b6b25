"""Bots play each other, and are rated."""
