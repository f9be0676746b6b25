"""Backing up an installation, restoring it, and recovering what was signed since."""
