"""The living rule book: a rule's sentence is the docstring of a test that would fail if it were broken."""

import pytest

rule = pytest.mark.rule

proves = pytest.mark.proves
"""Takes `skill`, `ability`, `trait` or `set`, each a name or a list of names."""
