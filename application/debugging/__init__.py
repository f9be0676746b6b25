"""DebugTools for maintainers and designers: from a log to a test, and from edited data to win rates."""
