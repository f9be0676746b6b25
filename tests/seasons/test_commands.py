"""The organiser's commands, with no server running."""

import csv
import io
from contextlib import closing
from pathlib import Path

import pytest

from tactics.application.seasons import rounds
from tactics.application.storage import season_queries
from tactics.application.storage.store import Store
from tests.helpers import refused
from tests.seasons.league import URL

FOUR = ["Ada", "Grace", "Edsger", "Barbara"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--game", "climb"], "climb has 1 seat"),
        (["--game", "versus", "--set", "levle=3"], "levle"),
        (["--game", "sigil", "--set", "season=1"], "season"),
        (["--game", "versus", "--set", "clock=soon"], "clock"),
        (["--game", "versus", "--rounds", "4"], "multiple of 3"),
        (["--game", "versus", "--format", "swiss", "--rounds", "4"], "3 rounds at most"),
        (["--game", "versus", "--deadline", "7"], "such as 90s"),
    ],
)
def test_a_season_that_could_not_be_played_is_refused_at_once(cli, arguments, words):
    Path("players.txt").write_text("\n".join(FOUR))
    run = cli("season", "new", "Cup", "--players", "players.txt", *arguments)
    assert (run.status, words in run.err) == (2, True), run.err
    assert cli("season", "list", "--json").json == []


def test_a_name_is_taken_in_any_letter_case(league, cli):
    cup = league(FOUR)
    run = cli("season", "new", cup.name.upper(), "--game", "sigil", "--players", "players.txt")
    assert (run.status, "already" in run.err) == (2, True)
    assert cli("season", "standings", "\udcff").status == 2
    assert [each["game"] for each in cli("season", "list", "--json").json] == ["versus"]


def test_a_game_with_no_clock_of_its_own_gets_one(league, cli):
    [paired] = league(FOUR[:2], "--set", "increment=5", game="sigil").pair()
    options = cli("view", paired["match"], "--as", "a", "--json").json["options"]
    assert (options["clock"], options["increment"], options["setup_clock"]) == (1800, 5, 180)


def test_pair_waits_for_the_round_and_says_when_the_season_is_complete(league):
    cup = league(FOUR, "--format", "swiss")
    first, second = cup.pair()
    assert first["links"] == {
        seat: f"{URL}/#join/{first['match']}/{each}" for seat, each in first["invites"].items()
    }
    cup.rule(first, "--draw")
    waiting = cup.run("pair", "--url", URL)
    assert (waiting.status, second["match"] in waiting.err, first["match"] in waiting.err) == (1, True, False)
    cup.rule(second, "--void")
    for paired in cup.pair():
        cup.rule(paired, "--winner", "blue")
    assert cup.run("pair", "--url", URL, "--json").json["code"] == "season_complete"


def test_of_two_pairings_at_once_only_one_is_stored(league, new_db, monkeypatch):
    monkeypatch.setenv("TACTICS_DB", db := new_db())
    cup, save = league(FOUR), season_queries.save

    def after_the_other(*arguments):
        monkeypatch.setattr(season_queries, "save", save)
        cup.pair()
        save(*arguments)

    monkeypatch.setattr(season_queries, "save", after_the_other)
    with closing(Store(db)) as store:
        with refused("round_unfinished"):
            rounds.pair(store, cup.name)
        [pairing] = cup.ok("pairings")
        assert {each["match"] for each in store.matches()} == {each["match"] for each in pairing["matches"]}


def test_links_can_be_had_again_though_no_invite_is_stored(league, cli, home):
    cup = league(FOUR)
    paired = cup.pair()
    assert cup.ok("links", "--url", URL) == paired
    stored = b"".join(file.read_bytes() for file in home.glob("matches.db*"))
    assert not any(invite.encode() in stored for each in paired for invite in each["invites"].values())
    cli("key", "rotate")
    assert cup.ok("links", "--url", URL)[0]["links"] == {"blue": None, "red": None}
    renewed = cup.ok("links", "--url", URL, "--renew")[0]["invites"]
    assert all(renewed.values())
    assert renewed != paired[0]["invites"]
    assert [each["events"] for each in cli("matches", "--json").json] == [1, 1]


def test_a_ruling_can_be_corrected_and_both_are_shown(league):
    cup = league(FOUR[:2])
    [paired] = cup.pair()
    blue, red = paired["names"].values()
    cup.rule(paired, "--winner", "BLUE", reason="Red was helped")
    assert cup.table("points", "wins", "losses") == {blue: (1, 1, 0), red: (0, 0, 1)}
    cup.rule(paired, "--winner", red, reason="It was Blue")
    assert cup.table("points", "wins", "losses") == {blue: (0, 0, 1), red: (1, 1, 0)}
    text = cup.run("standings").out
    assert all(each in text for each in ("Not finished", "since replaced", "Red was helped", "It was Blue"))
    cup.rule(paired, "--void")
    assert set(cup.table("points", "wins", "draws", "losses").values()) == {(0, 0, 0, 0)}


@pytest.mark.parametrize(
    "arguments",
    [["--reason", "So"], ["--void", "--draw", "--reason", "So"], ["--winner", "green", "--reason", "So"]]
    + [["--void", "--reason", reason] for reason in (" ", "x" * 201)],
)
def test_an_unclear_ruling_is_refused(league, arguments):
    cup = league(FOUR[:2])
    assert cup.run("rule", cup.pair()[0]["match"], *arguments).status == 2
    assert cup.ok("pairings")[0]["matches"][0]["rulings"] == []


def test_a_player_who_withdraws_forfeits_the_running_match_and_those_to_come(league):
    cup = league(FOUR)
    own, other = sorted(cup.pair(), key=lambda each: "Ada" not in each["names"].values())
    assert cup.ok("withdraw", "ada") == {"player": "Ada", "forfeited": [own["match"]]}
    assert cup.run("withdraw", "#1").status == 1
    results = {each["match"]: each["result"] for each in cup.ok("pairings")[0]["matches"]}
    assert (results[own["match"]]["reason"], results[other["match"]]) == ("awarded", None)
    cup.rule(other, "--draw")
    for _ in range(2):
        [paired] = cup.pair()
        cup.rule(paired, "--draw")
    rest = dict.fromkeys(FOUR[1:], (2, 1, 0, False))
    assert cup.table("points", "wins", "forfeits", "withdrawn") == rest | {"Ada": (0, 0, 3, True)}


def test_names_and_reasons_stay_text(league):
    names = ["=1+1", "<img src=x>", "[red]@Ada"]
    cup = league(names)
    rows = csv.DictReader(io.StringIO(cup.run("pair", "--url", URL, "--csv").out))
    assert [row["player"] in names[1:] and row["link"].startswith(URL) for row in rows] == [True, True]
    cup.rule(cup.ok("links", "--url", URL)[0], "--void", reason="<b>\x1b[2J")
    rows = csv.DictReader(io.StringIO(cup.run("standings", "--csv").out))
    assert [row["player"] for row in rows] == ["'=1+1", *names[1:]]
    text = cup.run("standings").out
    assert ("[red]@Ada" in text, "\x1b" in text) == (True, False)
    cup.ok("export", "--out", "site")
    page = Path("site/index.html").read_text("utf-8")
    assert ("&lt;img src=x&gt;" in page, "<img" in page, "<b>" in page) == (True, False, False)


def test_an_export_replaces_only_an_export_of_the_same_season(league):
    cup, other = league(FOUR), league(FOUR)
    (notes := Path("site/notes.txt")).parent.mkdir()
    notes.write_text("Mine")
    Path("site/referee.pub").write_bytes(cup.cli("key").out.encode())
    cup.ok("export", "--out", "site")
    cup.pair()
    cup.ok("export", "--out", "site")
    assert (notes.read_text(), "Round 1" in Path("site/index.html").read_text("utf-8")) == ("Mine", True)
    assert other.run("export", "--out", "site").status == 2
    (page := Path("blog/index.html")).parent.mkdir()
    page.write_text("Mine")
    assert (cup.run("export", "--out", "blog").status, page.read_text()) == (2, "Mine")
    assert "holds the referee's private key" in cup.run("export", "--out", ".").err


def test_an_export_never_signs_a_second_history_over_a_published_one(league, home):
    cup = league(FOUR)
    before = (home / "matches.db").read_bytes()
    cup.pair()
    cup.ok("export", "--out", "site")
    (home / "matches.db").write_bytes(before)
    assert cup.run("export", "--out", "site", "--json").json["code"] == "second_history"
