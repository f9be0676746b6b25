import os

import pytest

from tests import ROOT
from tests.cli.outside import games

PACKAGE = "odd-games"


@pytest.fixture
def install(plugins, monkeypatch):
    """Installs "duel", "bridge", "votes" for up to eight, and "odd": a base with some members replaced."""

    def install(base=games.Duel, version="1.0", **members):
        monkeypatch.setattr(games, "Odd", type("Odd", (base,), members), raising=False)
        targets = {name.lower(): f"{games.__name__}:{name}" for name in ("Duel", "Bridge", "Odd")}
        plugins.register(PACKAGE, targets | {"votes": "tests.games.api.votes:PlayOn"}, version)

    install()
    with pytest.MonkeyPatch.context() as patch:  # undone before `plugins` undoes its own change
        patch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)  # for a server started in another folder
        yield install


@pytest.fixture
def new(cli, install):
    """Opens a stored match, and gives its id."""

    def new(*words):
        run = cli("new", *words, "--json")
        assert run.status == 0, run.err
        return run.json["match"]

    return new


@pytest.fixture
def bid(cli):
    """Plays Bridge: each keyword is a seat and its bid, or None to concede."""

    def bid(match, ms=0, **bids):
        for seat, number in bids.items():
            words = ["bid", f"number={number}"] if number else ["concede"]
            run = cli("act", match, "--as", seat, *words, "--ms", ms)
            assert run.status == 0, run.err
        return run

    return bid
