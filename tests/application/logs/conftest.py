"""Logs that all these tests share. Their signer is a stranger to each test, which has a home of its own."""

import pytest

import tactics
from tests.application.logs.handling import NAMES, play_duel


@pytest.fixture(scope="session")
def duel():
    return play_duel().log()


@pytest.fixture(scope="session")
def seat_duel():
    return play_duel().log("a")


@pytest.fixture(scope="session")
def whole():
    """The draft, the deal and two rounds between bots, on clocks."""
    bots = {"a": "greedy", "b": "random"}
    return tactics.new(
        "sigil", seed=7, options={"round_limit": 2, "clock": 600}, names=NAMES, bots=bots
    ).log()
