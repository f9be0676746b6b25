"""`tactics forget` in the middle of a season."""

from pathlib import Path

import pytest

import tactics
from tactics.application.erasure.forget import forget
from tactics.application.installation.keys import Key
from tactics.domain.seasons.season import Season
from tests.application.erasure.traces import traces
from tests.server.answers import CONCEDE

NAME = "Zoë Quill"
URL = "https://tactics.example.org"


@pytest.fixture
def db(new_db):
    return new_db()


@pytest.fixture
def season(cli, db):
    """Runs a command on a season of two rounds between two players, and gives its JSON."""

    def run(command, *more):
        done = cli("season", command, "Spring", *more, "--db", db, "--json")
        assert done.status == 0, done.err
        return done.json

    Path("players").write_text(f"{NAME}\nBo\n", "utf-8")
    run("new", "--game", "sigil", "--players", "players", "--rounds", 2)
    return run


def test_the_standings_keep_a_nameless_row_and_the_season_goes_on(season, db, cli, servers):
    server = servers(db, warm=True).start()
    [first] = season("pair", "--url", server.url)
    own = next(seat for seat, name in first["names"].items() if name == NAME)
    cli("operator", "void", first["match"], "--db", db, "--reason", f"{NAME} was cut off")
    season("rule", first["match"], "--winner", own, "--reason", f"{NAME} was ahead")
    assert "Quill" in server.get("/seasons/Spring").text

    assert cli("forget", NAME, "--db", db, "--json").json["seasons"] == ["Spring"]
    assert "Quill" not in server.get("/seasons/Spring").raise_for_status().text
    [second] = season("pair", "--url", server.url)
    seats = {
        second["names"][seat]: server.join(second["match"], each) for seat, each in second["invites"].items()
    }
    seats["Bo"].act(CONCEDE)

    assert [(row["player"], row["points"]) for row in season("standings")] == [(None, 2), ("Bo", 0)]
    assert traces(db, NAME) == set()
    season("export", "--out", "site")
    assert cli("season", "verify", "site", "--key", Key.local().public).status == 0
    assert not [file for file in Path("site").rglob("*.*") if b"Quill" in file.read_bytes()]


def test_a_round_that_is_being_paired_does_not_write_the_name_back(season, db, monkeypatch):
    next_round = Season.next_round

    def erase_meanwhile(self):
        monkeypatch.setattr(Season, "next_round", next_round)
        with tactics.Referee(db) as referee:
            forget(referee.store, NAME)
        return next_round(self)

    monkeypatch.setattr(Season, "next_round", erase_meanwhile)
    [match] = season("pair", "--url", URL)
    assert {*match["names"].values()} == {None, "Bo"}
    assert traces(db, NAME) == set()


def test_a_seasons_own_name_stays_and_is_reported(season, db, cli):
    season("pair", "--url", URL)
    done = cli("forget", "Spring", "--db", db, "--json").json
    assert (done["matches"], [(each["season"], each["n"]) for each in done["kept"]]) == ([], [("Spring", 0)])
