"""Every game number, as TOML: one folder a game."""

from pathlib import Path

FOLDER = Path(__file__).parent
