"""Replaying and auditing log files."""
