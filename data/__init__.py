"""Every game number, as TOML: one folder a game."""
