"""A season after a restore."""

import shutil
from pathlib import Path

import pytest

from tests.backup.disaster import catch_up, receipts
from tests.seasons.league import URL, League
from tests.server.answers import CONCEDE


@pytest.fixture
def cup(host):
    Path("players.txt").write_text("Ada\nGrace\nEdsger\nBarbara\n")
    made = League(host.cli, "Spring", host.server)
    made.ok("new", "--game", "versus", "--players", "players.txt")
    return made


def play(host, paired):
    """Red concedes. Gives both receipts."""
    blue, red = host.seat_pairing(paired)
    red.act(CONCEDE)
    catch_up(blue)
    return receipts(blue, red)


def logged(kind, site="site"):
    return Path(site, "season.jsonl").read_text().count(f'"type":"{kind}"')


def test_a_held_season_signs_nothing_until_its_restore_is_declared(host, cup):
    first, second = cup.pair()
    host.back_up()
    cup.rule(first, "--draw")
    cup.ok("export", "--out", "site")
    assert host.restore()["held_seasons"] == ["Spring"]
    for words in (
        ("pair", "--url", URL),
        ("rule", second["match"], "--void", "--reason", "So"),
        ("withdraw", "Ada"),
        ("export", "--out", "other"),
    ):
        assert "The season is on hold" in cup.run(*words).err, words
    assert "on hold" in cup.run("standings").err
    assert "on hold" in host.server.get("/seasons/Spring").text
    cup.ok("release")
    assert "held" not in host.server.get("/api/seasons/Spring").json()
    assert "not on hold" in cup.run("release").err
    assert "export to a new folder" in cup.run("export", "--out", "site").err
    cup.ok("export", "--out", "other")
    assert (logged("ruled"), logged("ruled", "other"), logged("restored", "other")) == (1, 0, 1)
    assert host.cli("season", "verify", "other").status == 0
    assert "was not used" in host.run("recover", "site").out

    released = host.ok("operator", "release", "--all", "--reason", "Nobody had joined")
    assert {each["match"] for each in released} == {first["match"], second["match"]}
    play(host, first)


@pytest.mark.parametrize("has_backup_of_it", [True, False])
def test_an_export_brings_back_rounds_and_rulings_and_the_site_goes_on(host, cup, has_backup_of_it):
    if not has_backup_of_it:
        cup = League(host.cli, "Summer", host.server)
    host.back_up()
    if not has_backup_of_it:
        cup.ok("new", "--game", "versus", "--players", "players.txt")
    first, second = cup.pair()
    files = [*play(host, first), *play(host, second)]
    cup.rule(first, "--winner", "red")
    cup.ok("export", "--out", "site")
    standings = cup.ok("standings")
    host.restore()
    report = host.ok("recover", shutil.make_archive("published", "zip", ".", "site"))
    assert [each["status"] for each in (*report["matches"], *report["seasons"])] == [
        "finished",
        "finished",
        "playing",
    ]
    assert cup.ok("standings") == standings
    files += play(host, cup.pair()[0])
    cup.ok("export", "--out", "site")
    assert host.cli("season", "verify", "site", *files).status == 0


def test_a_receipt_of_a_round_that_was_lost_keeps_the_season_held(host, cup):
    host.back_up()
    first, _ = cup.pair()
    files = play(host, first)
    host.restore()
    [season] = host.run("recover", *files, "--json").json["seasons"]
    assert (season["status"], "round 1" in season["needs"]["log"]) == ("held", True)
    cup.ok("release")
    cup.pair()
    cup.ok("export", "--out", "site")
    checked = host.cli("season", "verify", "site", files[0])
    assert (checked.status, "declares a restore" in " ".join(checked.out.split())) == (1, True)


def test_a_running_round_comes_back_from_an_export_and_its_lost_matches_can_be_ruled_on(host, cup):
    host.back_up()
    matches = cup.pair()
    cup.ok("export", "--out", "site")
    host.restore()
    [season] = host.ok("recover", "site")["seasons"]
    assert (season["status"], len(season["notes"])) == ("playing", 2)
    assert cup.run("links", "--url", URL).status == 0
    cup.ok("withdraw", matches[0]["names"]["red"])
    cup.rule(matches[1], "--draw")
    cup.pair()
    cup.ok("export", "--out", "site")
    assert host.cli("season", "verify", "site").status == 0


def test_a_client_s_lost_line_holds_the_season_too(host, cup):
    blue, red = host.seat_pairing(cup.pair()[0])
    snapshot = host.snapshot()
    red.act(CONCEDE)
    catch_up(blue)
    host.roll_back(snapshot)
    with pytest.raises(Exception, match="on hold"):
        blue.actions()
    assert "The season is on hold" in cup.run("export", "--out", "site").err
    host.ok("recover", *receipts(blue, red))
    assert sorted(cup.table("points").values()) == [(0,), (0,), (0,), (1,)]
