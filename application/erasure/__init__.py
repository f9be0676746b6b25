"""Erasing a person's name from everything that this installation stores."""
