"""Taking a backup while a server writes, and putting it back."""

import shutil
import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import pytest
import zstandard

import tactics
from tactics.application.installation.keys import Key, rotate
from tactics.application.storage.store import is_postgres
from tests.server.answers import CONCEDE, END_TURN, duel
from tests.server.cluster import sql
from tests.server.test_many_machines import from_the_guide


def stored(cli, *db):
    return cli("matches", "--json", *db).json


@pytest.fixture
def backup(cli):
    """Of a default database with one local match. The home folder still has both."""
    cli("new", "sigil", "--name", "a=Ada Lovelace", "--name", "b=Grace")
    assert cli("backup", "--out", "monday.backup").status == 0
    return Path("monday.backup")


def test_a_backup_is_of_one_moment_though_the_server_writes_throughout(host):
    done = Event()

    def play():
        while not done.is_set():
            blue, red = duel(host.server)
            for seat in blue, red, blue:
                seat.act(END_TURN)
            red.act(CONCEDE)

    duel(host.server)[0].act(CONCEDE)
    with ThreadPoolExecutor() as pool:
        players = [pool.submit(play) for _ in range(2)]
        try:
            for _ in range(10):
                host.back_up()
        finally:
            done.set()
        for each in players:
            each.result()
    host.restore()
    for match in host.ok("matches"):
        if match.get("held"):
            host.ok("operator", "void", match["match"], "--reason", "A test")
        host.ok("export", match["match"], "--out", f"logs/{match['match']}.jsonl")
        assert match["events"] < len(Path(f"logs/{match['match']}.jsonl").read_bytes().splitlines())
    assert host.cli("replay", "logs").status == 0


def test_an_empty_home_gets_the_keys_and_serves_the_same_signed_logs(host, home):
    host.server.kill()
    rotate()
    blue, red = duel(host.server.start())
    red.act(CONCEDE)
    keys, logs = host.cli("key", "--all").out, (blue.log(), blue.log("full-log"))
    host.back_up()
    assert host.restore()["held"] == []
    assert (host.cli("key", "--all").out, (blue.log(), blue.log("full-log"))) == (keys, logs)
    database = [] if is_postgres(host.server.db) else [Path(host.server.db)]
    for file in Path("monday.backup"), home / "referee.key", *database:
        assert stat.S_IMODE(file.stat().st_mode) == 0o600, file
    duel(host.server)[0].act(END_TURN)


def test_data_is_replaced_only_when_told_and_never_under_a_server(host):
    first, _ = host.open()
    host.back_up()
    second, _ = host.open()
    assert "in use" in host.run("restore", "monday.backup", "--force").err
    host.server.kill()
    ran = host.run("restore", "monday.backup")
    assert (ran.status, "holds data" in ran.err, len(host.ok("matches"))) == (2, True, 2)
    [kept] = host.ok("restore", "monday.backup", "--force")["kept"]
    assert [each["match"] for each in host.ok("matches")] == [first]
    if is_postgres(host.server.db):
        assert host.cli("restore", kept, "--db", kept := "replaced.db").status == 0
    assert {each["match"] for each in stored(host.cli, "--db", kept)} == {first, second}


def test_a_backup_moves_a_league_from_one_store_to_the_other(cli, backup, postgres):
    matches, db = stored(cli), postgres.new_database()
    assert cli("restore", backup, "--db", db).status == 0
    assert cli("backup", "--out", "again.backup", "--db", db).status == 0
    assert cli("restore", "again.backup", "--db", "back.db").status == 0
    assert stored(cli, "--db", db) == stored(cli, "--db", "back.db") == matches
    assert cli("view", matches[0]["match"], "--as", "a", "--db", "back.db").status == 0


@pytest.mark.parametrize("has_file", [True, False])
def test_an_old_write_ahead_log_is_kept_away_from_the_restored_file(cli, backup, home, has_file):
    matches = stored(cli)
    with tactics.Referee():  # while it is open, commits stay in the log
        cli("new", "sigil")
        shutil.copy(home / "matches.db-wal", "old-wal")
    shutil.copy("old-wal", home / "matches.db-wal")
    if not has_file:
        (home / "matches.db").unlink()
    assert cli("restore", backup, "--force").status == 0
    assert stored(cli) == matches


def test_a_database_that_is_too_damaged_to_open_can_be_replaced(cli, backup, home):
    matches = stored(cli)
    (home / "matches.db").write_bytes(b"noise" * 1000)
    assert "holds data" in cli("restore", backup).err
    [kept] = cli("restore", backup, "--force", "--json").json["kept"]
    assert (stored(cli), Path(kept).read_bytes()) == (matches, b"noise" * 1000)


def unpacked(packed):
    return zstandard.ZstdDecompressor().decompressobj().decompress(packed)


DAMAGE = {
    "empty": lambda packed: b"",
    "cut": lambda packed: packed[: len(packed) // 2],
    "cut in its last bytes": lambda packed: packed[:-8],
    "flipped": lambda packed: packed[:500] + bytes([packed[500] ^ 1]) + packed[501:],
    "edited": lambda packed: zstandard.compress(unpacked(packed).replace(b"sigil", b"vigil")),
    "another file": lambda packed: zstandard.compress(b"{}\n"),
    "a database": lambda packed: b"SQLite format 3\0",
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_backup_is_refused_and_nothing_is_lost(cli, backup, home, damage):
    cli("new", "sigil")
    matches, files = stored(cli), sorted(home.iterdir())
    backup.write_bytes(DAMAGE[damage](backup.read_bytes()))
    ran = cli("restore", backup, "--force")
    assert (ran.status, str(backup) in ran.err) == (2, True)
    assert (stored(cli), sorted(home.iterdir())) == (matches, files)


def test_backup_replaces_no_file_and_makes_no_database(cli, backup, home):
    assert "exists" in cli("backup", "--out", backup).err
    assert "There is no database" in cli("backup", "--out", "other", "--db", "typo.db").err
    for file in home / "matches.db", home / "referee.key":
        before = file.read_bytes()
        assert cli("backup", "--out", file, "--force").status == 2
        assert file.read_bytes() == before


def test_another_key_is_replaced_only_when_told_and_a_newer_one_stays(cli, backup, home):
    original, newer = Key.local().public, rotate().public
    assert cli("restore", backup, "--force", "--json").json["has_newer_key"]
    assert Key.local().public == newer
    shutil.rmtree(home)
    Key.local()
    other = (home / "referee.key").read_bytes()
    assert "another key" in cli("restore", backup).err
    [kept] = cli("restore", backup, "--force", "--json").json["kept"]
    assert (Key.local().public, Path(kept).read_bytes()) == (original, other)


def test_a_name_that_was_erased_after_the_backup_stays_erased(cli, backup, home):
    assert cli("forget", "ada lovelace").status == 0
    assert cli("restore", backup, "--force", "--json").json["erased_again"] == 1
    assert [*stored(cli)[0]["players"].values()] == [None, "Grace"]
    assert not [file for file in home.iterdir() if file.is_file() and b"Lovelace" in file.read_bytes()]


def test_a_restore_into_an_empty_home_says_that_erased_names_are_back(cli, backup, home):
    shutil.rmtree(home)
    assert "tactics forget" in cli("restore", backup).out


def test_a_recovered_log_does_not_bring_an_erased_name_back(host):
    host.back_up()
    match, invites = host.open(names={"blue": "Ada Lovelace", "red": "Grace"})
    for invite in invites.values():
        host.server.join(match, invite, None)
    host.ok("operator", "award", match, "--seat", "red", "--reason", "Ada Lovelace went home")
    host.ok("export", match, "--out", "full.jsonl")
    host.ok("forget", "Ada Lovelace")
    host.server.kill()
    host.ok("restore", "monday.backup", "--force")
    assert host.recover("full.jsonl")["status"] == "finished"
    assert host.audit(match, "full.jsonl")[0] == "upheld"
    log = Path(f"{match}.jsonl").read_text()
    assert ("Lovelace" in log, "Grace" in log) == (False, True)


def test_partitioned_tables_are_backed_up_and_restored(cli, backup, postgres):
    matches, db = stored(cli), postgres.new_database()
    assert stored(cli, "--db", db) == []
    sql(db, from_the_guide("sql"))
    assert cli("restore", backup, "--db", db).status == 0
    assert cli("backup", "--out", "again.backup", "--db", db).status == 0
    assert cli("restore", "again.backup", "--db", db, "--force").status == 0
    assert cli("new", "sigil", "--db", db).status == 0
    assert stored(cli, "--db", db)[:1] == matches
