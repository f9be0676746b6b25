"""Versus's view and drawing, and what the audit says of its fog."""
