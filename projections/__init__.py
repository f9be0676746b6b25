"""Folds over events: views, seat logs, stories and replay verdicts."""
