"""Versus."""
