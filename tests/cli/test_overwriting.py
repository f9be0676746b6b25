"""Nothing writes over a database or a key."""

import shutil
import socket

import pytest

import tactics

WRITERS = [
    "simulate climb --scenario floor-1 --out {out}",
    "export {match} --full --out {out}",
    "save {match} --out {out}",
    "report {match} --as player --out {out}",
    "extract climb.jsonl 2 --out {out}",
    "replay climb.jsonl --html {out}",
    "audit climb.jsonl --html {out}",
]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def climb(cli):
    with tactics.Referee() as referee:
        match = referee.new("climb", scenario="floor-1", seed=1)
        match.act("player", {"do": "end_turn"})
        match.export("climb.jsonl")
    cli("key", "rotate")
    return match.id


@pytest.mark.parametrize("command", WRITERS)
@pytest.mark.slow
def test_no_command_does(cli, climb, home, command):
    before = contents(home)
    for name in "matches.db", "referee.key":
        run = cli(*command.format(match=climb, out=home / name).split())
        assert (run.status, "must not be written over" in run.err) == (2, True)
    assert contents(home) == before


def test_by_no_name(climb, home, tmp_path):
    (tmp_path / "link").symlink_to(home / "referee.key")
    (tmp_path / "folder").symlink_to(home)
    (tmp_path / "hard").hardlink_to(home / "referee.key")
    (tmp_path / "ada.jsonl.secret").write_text('{"secret":"' + "0" * 64 + '"}')
    shutil.copy(home / "matches.db", "league.sqlite")
    shutil.copy(home / "referee.key", "backup")
    match, before = tactics.new("climb", scenario="floor-1"), contents(tmp_path)
    for name in [
        *("link", "hard", "backup", "ada.jsonl.secret", "folder/retired.pub", "home/../home/matches.db"),
        *("league.sqlite", "league.sqlite-wal", "league.sqlite-shm", "league.sqlite-journal"),
        *("new-home/referee.key", "new-home/MATCHES.DB-wal", "new-home/referee.key/log"),
    ]:
        for write in match.export, match.save:
            with pytest.raises(tactics.BadInput, match="must not be written over"):
                write(name)
    assert contents(tmp_path) == before


def test_a_database_in_use_goes_on(tmp_path):
    with tactics.Referee(tmp_path / "league") as referee:
        match = referee.new("sigil")
        for name in "league", "league-wal", "league-shm":
            with pytest.raises(tactics.BadInput, match="a database"):
                match.export(tmp_path / name)
        match.act("a", {"do": "concede"})
    with tactics.Referee(tmp_path / "league") as referee:
        assert referee.match(match.id).over


def test_a_receipt_is_not_kept_in_one(climb, home):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unanswered.getsockname()[1]}"
        for name in "matches.db-wal", "referee.key":
            with pytest.raises(tactics.BadInput, match="must not be written over"):
                tactics.connect(url, climb, "invite", receipt=home / name, patience=0)


def test_any_other_file_is_replaced(cli, tmp_path):
    for name in "old.db", "my-wal":
        (tmp_path / name).write_text("old")
        tactics.new("sigil").export(name)
        assert tactics.replay(name).ok
