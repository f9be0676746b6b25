"""Teams, shared places and several running clocks, as the commands tell them."""

import pytest

from tactics.game import Result
from tests.cli.outside import games

SEATS = games.Bridge.seats
CREW = {"Crew": SEATS}


@pytest.mark.parametrize(
    ("result", "status", "sentence", "rates"),
    [
        (Result.from_scores({"NS": 1, "EW": 0}, "so", games.TEAMS), "team NS won", "Team NS wins", "1 0 1 0"),
        (Result.from_scores({"NS": 1, "EW": 1}, "so", games.TEAMS), "drawn", "is drawn", ".5 .5 .5 .5"),
        (
            Result.from_scores(dict(zip(SEATS, (2, 2, 1, 0), strict=True)), "so"),
            "North and East share first place",
            "share first place",
            ".5 .5 0 0",
        ),
        (Result(None, "so"), "drawn", "is drawn", ".25 .25 .25 .25"),
        (Result("West", "so"), "West won", "West wins", "0 0 0 1"),
        (Result(None, "so", dict.fromkeys(SEATS, 1), CREW), "team Crew won", "Team Crew wins", "1 1 1 1"),
        (Result(None, "so", dict.fromkeys(SEATS, 2), CREW), "lost", "is lost", "0 0 0 0"),
    ],
)
def test_a_result_is_told_and_scored(cli, install, new, bid, result, status, sentence, rates):
    install(games.Bridge, result=lambda self, state: result if state["bids"] else None)
    assert sentence in bid(new("odd"), north=1).out
    assert f",{status}," in cli("matches", "--csv").out
    rows = cli("balance", "odd", "--matches", 2, "--jobs", 1, "--json").json["rows"]
    scored = {row["name"]: row["rate"] for row in rows if row["kind"] == "seat"}
    assert scored == dict(zip(SEATS, map(float, rates.split()), strict=True))


@pytest.mark.parametrize(("words", "even"), [("bridge", "50.0%"), ("votes --set players=8", "12.5%")])
def test_balance_says_who_played_and_what_is_even(cli, install, words, even):
    out = cli("balance", *words.split(), "--matches", 3, "--jobs", 1).out
    assert f"By random bots. In an even game each would win {even}." in out


def test_a_view_shows_every_running_clock_and_who_is_out(cli, new, bid):
    bid(match := new("bridge"), 5000, north=None)
    out = cli("view", match, "--as", "east").out
    assert "North 0:55, East 1:00 (running since ms=0), South 1:00 (running since ms=0)" in out
    assert "Out of the match: North (conceded).\nTo act: East, South and West." in out
