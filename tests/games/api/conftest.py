import pytest

import tactics
from tests.games.api import votes


@pytest.fixture
def variant(plugins, monkeypatch):
    """Installs `Votes`, with these members replaced, as the game "votes", and gives a way to open it."""

    def install(base=votes.Votes, **members):
        monkeypatch.setattr(votes, "Variant", type("Variant", (base,), members), raising=False)
        plugins.register("vote-games", {"votes": "tests.games.api.votes:Variant"}, "2.1")
        return lambda bots=None, **options: tactics.new("votes", options=options, bots=bots)

    return install
