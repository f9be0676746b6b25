"""The store, and all SQL."""
