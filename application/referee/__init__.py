"""Opening matches, and the Python API's `Referee` and `Match`."""
