"""Making new units, items and terrain."""
