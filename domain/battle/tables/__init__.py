"""The shapes of the files in `data/crusader/`."""
