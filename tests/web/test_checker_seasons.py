"""The checker finds in a season's site what `tactics season verify` finds."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tactics.application.installation.keys import Key, rotate
from tests.application.logs.handling import edited, jsonl, play_duel
from tests.application.logs.outsider import rechained
from tests.server.answers import CONCEDE
from tests.web.accessibility import assert_accessible
from tests.web.checker_page import choose_folder, give_key
from tests.web.checker_seasons import lines_of, problems, signed_again
from tests.web.controls import PHONE, press

PLAYERS = ["Ada", "=Bo", 'Cy "the <b>Bold</b>", Jr', "Di", "Éd"]


@pytest.fixture
def league(cli, servers, tmp_path, monkeypatch):
    """Gives a way to run the commands of a season, which returns their JSON, and a server of it."""
    monkeypatch.setenv("TACTICS_DB", db := str(tmp_path / "league.db"))
    Path("players.txt").write_text("\n".join(PLAYERS), "utf-8")

    def season(command, *words):
        ran = cli("season", command, "Spring", *words, "--json")
        assert ran.status == 0, ran
        return ran.json

    return season, servers(db, warm=True).start()


def play(server, match):
    """The second seat concedes. Returns the first."""
    first, second = (server.join(match["match"], invite) for invite in match["invites"].values())
    second.act(CONCEDE)
    return first


@pytest.mark.parametrize("system", ["swiss", "round-robin"])
def test_it_gives_the_standings_that_python_gives(checker, new_page, cli, league, system):
    season, server = league
    season("new", "--game", "sigil", "--players", "players.txt", "--format", system)
    Path("given.pub").write_text(Key.local().public)
    played, drawn = season("pair", "--url", server.url)
    play(server, played)
    season("rule", drawn["match"], "--draw", "--reason", "A <i>fire</i>")
    overturned, left = season("pair", "--url", server.url)
    play(server, overturned)
    season("rule", overturned["match"], "--winner", "b", "--reason", "Outside help")
    season("withdraw", left["names"]["a"])
    season("rule", season("pair", "--url", server.url)[0]["match"], "--void", "--reason", "Lost")
    assert cli("forget", "Di").status == 0
    season("export", "--out", "site")
    checker.goto(Path("site/checker.html").absolute().as_uri())
    assert problems(checker, cli, "site") == set()
    expect(checker.get_by_text("A <i>fire</i>")).to_be_visible()
    due = [str(row["points"]) for row in season("standings")]
    expect(checker.locator("tbody td:nth-child(3)")).to_have_text(due)
    assert_accessible(checker)

    (standings := new_page(viewport=PHONE)).goto(Path("site/index.html").absolute().as_uri())
    assert_accessible(standings)


def test_it_catches_each_kind_of_cheating(checker, cli, league):
    season, server = league
    season("new", "--game", "sigil", "--players", "players.txt")
    Path("given.pub").write_text(Key.local().public)
    give_key(checker, Key.local().public)
    season("export", "--out", "unpaired")
    matches = season("pair", "--url", server.url)
    season("export", "--out", "unplayed")
    one, two = (each["match"] for each in matches)
    seat, _ = (play(server, each) for each in matches)
    Path("receipt").write_bytes(seat.get("log").content)
    Path("terms").write_bytes(server.get(seat.route).content)
    rotate()
    season("export", "--out", "site")

    def with_files(changes, *receipts):
        shutil.rmtree("copy", ignore_errors=True)
        shutil.copytree("site", "copy")
        for name, content in changes.items():
            Path("copy", name).write_bytes(content) if content else Path("copy", name).unlink()
        return problems(checker, cli, "copy", *receipts)

    first, second = (f"matches/{match}.jsonl" for match in (one, two))
    log, stranger = lines_of(Path("site", first)), play_duel().log()
    assert with_files({}, "receipt", "terms") == set()
    assert with_files({second: None, "again.txt": jsonl(log)}) == {("missing", two), ("doubled", one)}
    assert with_files({"more.jsonl": jsonl(stranger)}) == {("foreign", stranger[0]["match"])}
    for changed in (
        jsonl(edited(log, (3, "ms"), 1)),
        jsonl(log[:-1]),
        jsonl(rechained(log)),
        signed_again(edited(log, (3, "request"), "other")),
        signed_again(edited(log, (0, "hosting", "watchers"), True)),
    ):
        assert with_files({first: changed}) == {("changed", one)}
    for name in "standings.json", "standings.csv", "index.html":
        doctored = Path("site", name).read_bytes().replace(b"Ada", b"Eve")
        assert with_files({name: doctored}) == {("standings", None)}

    assert problems(checker, cli, "unpaired", "terms") == {("receipt", one)}
    assert problems(checker, cli, "unplayed", "terms") == set()
    assert problems(checker, cli, "unplayed", "receipt") == {("receipt", one)}
    published = Path("unplayed/season.jsonl")
    lines = edited(
        lines_of(published), (-1, "handovers"), lines_of(Path("site/season.jsonl"))[-1]["handovers"]
    )
    published.write_bytes(signed_again(edited(lines, (-2, "matches", 0, "match"), "0" * 32)))
    assert problems(checker, cli, "unplayed") == set()
    assert problems(checker, cli, "unplayed", "terms") == {("receipt", one)}

    press(checker, "Clear")
    give_key(checker, "")
    choose_folder(checker, "site/matches")
    expect(checker.get_by_role("status")).to_contain_text("give its whole folder, with season.jsonl")
