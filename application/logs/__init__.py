"""Reads and writes log files, bug reports and incident files."""
