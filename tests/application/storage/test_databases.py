"""Which file a referee opens, which it refuses, and how a match is found in it."""

import sqlite3
import stat
from contextlib import closing

import pytest

import tactics
from tests.helpers import play


def execute(db, script):
    with closing(sqlite3.connect(db)) as connection:
        connection.executescript(script)


def stored_match(db):
    with tactics.Referee(db) as referee:
        return play(referee.new("sigil", seed=1), 5).id


def assert_refused_untouched(db, words):
    before = db.read_bytes()
    with pytest.raises(tactics.TacticsError, match=words) as raised:
        tactics.Referee(db)
    assert str(db) in str(raised.value)
    assert db.read_bytes() == before
    assert list(db.parent.glob(f"{db.name}*")) == [db]


@pytest.mark.parametrize(
    "script", ["CREATE TABLE recipes (name)", "PRAGMA user_version=1", "PRAGMA application_id=7"]
)
def test_another_program_s_database_is_refused_untouched(db, script):
    execute(db, script)
    assert_refused_untouched(db, "another program's database")


def test_a_newer_release_s_database_is_refused_untouched(db):
    stored_match(db)
    execute(db, "PRAGMA user_version=999")
    assert_refused_untouched(db, "Upgrade tactics")


@pytest.mark.parametrize(
    "content", [b"x", b"Dear diary,\n" * 100, b"SQLite format 3\0" + b"\xff" * 5000], ids=len
)
def test_a_file_that_is_no_database_is_refused_untouched(db, content):
    db.write_bytes(content)
    assert_refused_untouched(db, "not a database")


def test_a_database_cut_short_is_refused_untouched(db):
    stored_match(db)
    db.write_bytes(db.read_bytes()[:5000])
    assert_refused_untouched(db, "can't be used")


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM stored_events WHERE originator_version = 4",
        "DELETE FROM stored_events WHERE originator_version = 0",
        "DELETE FROM stored_events WHERE originator_version > 5",
        "DELETE FROM stored_events",
        "UPDATE stored_events SET state = '{' WHERE originator_version = 4",
        "UPDATE stored_events SET state = '[]' WHERE originator_version = 4",
        "UPDATE stored_events SET state = replace(state, 'picked', 'nicked')",
        "UPDATE stored_events SET topic = 'pathlib:Path' WHERE originator_version = 4",
        "UPDATE matches SET players = 'nonsense'",
        "UPDATE matches SET imported_seal = 'nonsense'",
        "DROP TABLE answers",
    ],
)
def test_a_damaged_match_is_reported_and_not_played_on(db, damage):
    match_id = stored_match(db)
    execute(db, damage)
    before = db.read_bytes()
    with (
        tactics.Referee(db) as referee,
        pytest.raises(tactics.TacticsError, match=r"damaged|missing|no such table"),
    ):
        referee.match(match_id).act("a", {"do": "concede"})
    assert db.read_bytes() == before


def test_a_damaged_answer_is_reported(referee, db):
    match = referee.new("sigil")
    match.act("a", {"do": "concede"}, request="r")
    execute(db, "UPDATE answers SET answer = 'nonsense'")
    with pytest.raises(tactics.StoreError, match="damaged"):
        match.act("a", {"do": "concede"}, request="r")


def test_one_damaged_match_does_not_spoil_the_others(db):
    damaged, sound = stored_match(db), stored_match(db)
    execute(db, f"UPDATE stored_events SET state = '' WHERE originator_id = '{damaged}'")
    with tactics.Referee(db) as referee:
        assert play(referee.match(sound), 1).events == 9


@pytest.mark.parametrize(
    "name",
    [
        "with space.db",
        "what?mode=memory",
        "100%25#1.db",
        "ünï/çödé/棋.db",
        "file:x.db",
        "x:memory:",
        "it's",
        "\udcff",
    ],
    ids=ascii,
)
def test_any_file_name_is_taken_as_it_stands(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    match_id = stored_match(name)
    assert (tmp_path / name).stat().st_size
    with tactics.Referee(tmp_path / name) as referee:
        assert referee.match(match_id).events == 8


@pytest.mark.parametrize(
    "name",
    [".", "file/x.db", "loop", "nul\0.db", "x" * 300, "~nobody-by-this-name/x.db", ":memory:"],
    ids=lambda name: ascii(name[:12]),
)
def test_a_path_that_cannot_be_a_database_gets_a_sentence(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "file").touch()
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(tactics.TacticsError, match="The database"):
        tactics.Referee(name)


def test_an_empty_file_becomes_a_database(db):
    db.touch()
    stored_match(db)
    with tactics.Referee(db) as referee:
        assert len(referee.matches()) == 1


def test_the_default_is_tactics_db_and_then_a_private_file_at_home(home, db, monkeypatch):
    stored_match(None)
    assert stat.S_IMODE((home / "matches.db").stat().st_mode) == 0o600
    monkeypatch.setenv("TACTICS_DB", str(db))
    match_id = stored_match(None)
    with tactics.Referee(db) as referee:
        assert [each["match"] for each in referee.matches()] == [match_id]


def test_eventsourcing_s_own_settings_are_not_obeyed(db, monkeypatch):
    for name in "PERSISTENCE_MODULE", "STORE_PERSISTENCE_MODULE", "COMPRESSOR_TOPIC":
        monkeypatch.setenv(name, "no.such:module")
    match_id = stored_match(db)
    with tactics.Referee(db) as referee:
        assert referee.match(match_id).events == 8


def test_a_stored_match_has_a_fresh_id_even_under_a_seed(referee):
    one, other = (play(referee.new("sigil", seed=7), 12) for _ in range(2))
    assert one.id != other.id
    assert one.view("a")["position"] == other.view("a")["position"]
    assert [each["match"] for each in referee.matches()] == [one.id, other.id]


def test_a_match_is_found_by_any_unique_prefix(referee):
    match = referee.new("sigil")
    for name in match.id, match.id[:1], match.id[:9].upper(), f" {match.id}\n":
        assert referee.match(name).id == match.id


def test_a_prefix_of_two_matches_names_neither(referee):
    initials = [referee.new("sigil").id[0] for _ in range(17)]
    shared = max(initials, key=initials.count)
    with pytest.raises(tactics.BadInput, match=f"{initials.count(shared)} matches begin with {shared}"):
        referee.match(shared)


@pytest.mark.parametrize("name", ["", " ", "%", "_", "*", "campaign:", "0" * 33, "\udcff"], ids=ascii)
def test_what_is_no_prefix_finds_nothing(referee, name):
    referee.new("sigil")
    with pytest.raises(tactics.BadInput, match="There is no match"):
        referee.match(name)
