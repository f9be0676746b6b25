import pytest

from tests.battle.practice import register


@pytest.fixture(autouse=True)
def _practice_fights(monkeypatch):
    register(monkeypatch)
