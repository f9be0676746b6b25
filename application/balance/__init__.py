"""Measures how a change to the game data affects win rates."""
