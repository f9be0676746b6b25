"""Writes the package that a new game starts from."""
