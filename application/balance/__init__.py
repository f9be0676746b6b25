"""Measuring a change to the game data."""
