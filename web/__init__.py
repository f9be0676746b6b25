"""The page and the replay viewer, as static files."""
