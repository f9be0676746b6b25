import secrets

import pytest

from tests.seasons.league import League


@pytest.fixture
def league(cli, tmp_path):
    """Makes a season in the test's own database, or in a server's."""

    def make(players, *arguments, server=None, game="versus"):
        (file := tmp_path / "players.txt").write_text("\n".join(players), "utf-8")
        made = League(cli, f"Cup {secrets.token_hex(4)}", server)
        made.ok("new", "--game", game, "--players", file, *arguments)
        return made

    return make
