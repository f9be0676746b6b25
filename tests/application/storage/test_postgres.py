"""The Python API and the commands on a postgresql:// URL."""

import asyncio
import sys
import traceback

import pytest

import tactics
from tactics.application.matches import snapshots
from tactics.application.storage.database import VERSION
from tactics.domain.match import Match
from tactics.sigil import Campaign
from tests.helpers import as_file
from tests.server.cluster import free_port, sql
from tests.server.crowd import execute, select
from tests.server.stage import PATIENCE

TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = 'public' ORDER BY 1"


@pytest.fixture(scope="module")
def db(postgres):
    return postgres.new_database()


@pytest.fixture
def referee(db):
    with tactics.Referee(db) as referee:
        yield referee


def test_two_referees_share_a_match(referee, db):
    ours = referee.new("sigil", seed=7)
    with tactics.Referee(db) as other:
        theirs = other.match(ours.id[:12])
        for match in [ours, theirs] * 4:
            match.act(seat := match.to_act[0], match.actions(seat)[0])
        assert theirs.log() == ours.log()
    assert tactics.replay(as_file(ours.log())).events == 3 + 8


def test_any_text_is_kept_as_it_is(referee, db):
    text = "\0'%s?\\ 🐉"
    match = referee.new("sigil")
    answer = match.act(seat := match.to_act[0], action := match.actions(seat)[0], request=text)
    with tactics.Referee(db) as other:
        assert other.match(match.id).act(seat, action, request=text) == answer
    assert match.log()[-2]["request"] == text


def test_matches_are_listed_oldest_first(referee):
    matches = [referee.new("sigil") for _ in range(5)]
    matches[0].act("a", {"do": "concede"})
    assert [row["match"] for row in referee.matches()[-5:]] == [match.id for match in matches]


def test_a_campaign_is_kept(referee, db):
    match = Campaign.start(referee, "Ada").play()
    with pytest.raises(tactics.BadInput, match="has a campaign already"):
        Campaign.start(referee, "ADA")
    with tactics.Referee(db) as other:
        assert Campaign.players(other) == ["Ada"]
        assert Campaign(other, "ada").progress()["running"] == [{"match": match.id, "mission": 1}]
        match.act("a", {"do": "concede"})
        assert Campaign(other, "ada").progress()["running"] == []


def test_a_snapshot_spares_the_refold_and_may_be_dropped(referee, db, monkeypatch):
    monkeypatch.setattr(snapshots, "EVERY", 10)
    match, folded, fold = referee.new("climb", seed=1), [], Match.fold
    monkeypatch.setattr(Match, "fold", lambda self, event: (folded.append(event), fold(self, event)))

    def pace(match, last):
        while match.events <= last:
            match.act("player", {"do": "switch_set", "unit": 1, "set": 2 - match.events % 2})

    def reopened():
        folded.clear()
        with tactics.Referee(db) as other:
            return other.match(match.id).view(), len(folded)

    pace(match, 12)
    assert reopened() == (match.view(), 2)
    execute(db, ("DROP TABLE snapshots", []))
    assert reopened() == (match.view(), 12)
    pace(match, 21)
    assert reopened() == (match.view(), 1)


def test_the_commands_take_a_url(cli, db, monkeypatch, tmp_path):
    assert cli("simulate", "sigil", "--seed", 7, "--out", "played.jsonl").status == 0
    imported = cli("import", "played.jsonl", "--db", db, "--json").json["match"]
    monkeypatch.setenv("TACTICS_DB", db)
    assert cli("export", imported, "--out", "again.jsonl").status == 0
    assert (tmp_path / "again.jsonl").read_bytes() == (tmp_path / "played.jsonl").read_bytes()
    opened = cli("new", "sigil", "--json").json["match"]
    assert cli("act", opened, "--as", "a", "concede").status == 0
    assert select(db, "SELECT status FROM matches WHERE id = $1", opened) == [("over",)]


class LikeWindows(asyncio.SelectorEventLoop):
    """Its event loop can't watch a socket that a library holds."""

    def add_reader(self, *_):
        raise NotImplementedError

    add_writer = add_reader


def test_notices_come_on_windows_event_loop(referee, db):
    async def first_notice():
        heard = asyncio.ensure_future(anext(referee.store.database.notices()))
        while not heard.done():
            sql(db, f"NOTIFY tactics_{referee.store.database.listener}, 'abc 7'")
            await asyncio.wait([heard], timeout=0.05)
        return heard.result()

    with asyncio.Runner(loop_factory=LikeWindows) as runner:
        assert runner.run(asyncio.wait_for(first_notice(), PATIENCE)) == ("abc", 7)


def test_a_commit_waits_for_the_disk_whatever_the_database_s_default(postgres):
    db = postgres.new_database()
    sql(db, f"ALTER DATABASE {db.rpartition('/')[2]} SET synchronous_commit = off")
    assert select(db, "SHOW synchronous_commit") == [("on",)]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (f"tactics_version AS SELECT {VERSION + 1} AS version", "newer release"),
        ("matches (score int)", '"matches" already exists'),
    ],
)
def test_a_newer_release_s_or_another_program_s_database_is_refused_untouched(postgres, cli, table, cause):
    db = postgres.new_database()
    sql(db, f"CREATE TABLE {table}")
    run = cli("new", "sigil", "--db", db)
    assert run.status == 2
    assert cause in " ".join(run.err.split())
    assert sql(db, TABLES) == [(table.split()[0],)]


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://tactics:Hush@{here}/absent",
        "postgres://nobody:Hush@{here}/postgres",
        "postgresql://tactics:Hush@{closed}/postgres",
        "postgresql://tactics@{here}/absent?password=Hush",
        "postgresql://tactics@{here}/absent?password=Hush@Hush",
        "postgresql://tactics:Hush@{here}/postgres?colour=red",
        "postgresql://tactics:Hush%zz@{here}/postgres",
        "postgresql://tactics:Hush%ff@{here}/postgres",
        "postgresql://tactics:Hush\udcff@{here}/postgres",
        "postgresql://127.0.0.1:Hush/Hush@{here}/postgres",
        "postgresql://tactics:Hush@127.0.0.1:Hush@{here}/postgres",
        "postgresql://tactics:Hush@[{here}/postgres",
        "postgresql:/tactics:Hush@{here}/postgres",
        "postgresql+psycopg://tactics:Hush@{here}/postgres",
    ],
    ids=ascii,
)
def test_no_error_holds_the_password(postgres, cli, url, tmp_path):
    url = url.format(here=f"127.0.0.1:{postgres.port}", closed=f"127.0.0.1:{free_port()}")
    run = cli("matches", "--db", url)
    assert run.status == 2
    assert "Hush" not in run.out + run.err
    with pytest.raises(tactics.TacticsError) as refused:
        tactics.Referee(url)
    assert "Hush" not in "".join(traceback.format_exception(refused.value))
    assert not list(tmp_path.glob("postgres*"))


def test_nor_does_an_error_about_a_match(cli, db):
    run = cli("view", "abc123", "--as", "a", "--db", db.replace("@", ":Hush@"))
    assert db.replace("tactics@", "") in run.err
    assert "Hush" not in run.err


def test_without_the_extra_the_error_names_it(cli, db, monkeypatch):
    monkeypatch.setitem(sys.modules, "tactics.application.storage.postgres", None)
    assert ".[postgres]" in cli("matches", "--db", db).err
