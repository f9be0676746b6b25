"""The checks of `tactics game check`, as pytest tests of your own game."""

from tactics.application.conformance.pytest_tests import conformance_tests

__all__ = ["conformance_tests"]
