"""Sigil's view, story and drawing."""
