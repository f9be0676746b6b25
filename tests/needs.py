"""Programs that some tests need. Without one they are skipped, unless CI forbids that."""

import os

import pytest


def missing(what, how):
    if os.environ.get("TACTICS_NO_SKIPS"):
        pytest.fail(f"{what} is not installed.")
    pytest.skip(f"{what} is not installed: {how}")
