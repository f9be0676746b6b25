"""`tactics forget` on stored matches, campaigns and incident files, with no server."""

import json
import sqlite3
from contextlib import closing

import psycopg
import pytest

import tactics
from tactics.application.erasure.forget import forget
from tactics.application.installation.keys import Key
from tactics.application.matches import snapshots
from tactics.application.storage import erasure_queries
from tactics.application.storage.errors import StoreError
from tactics.games.sigil.game import Sigil
from tactics.sigil import Campaign
from tests.application.erasure.traces import traces
from tests.helpers import as_file, next_step, play
from tests.server.cluster import sql
from tests.server.crowd import execute, select

NAME = "Zoë Quill"


@pytest.fixture
def db(new_db):
    return new_db()


def players(cli, *more):
    return [each["players"] for each in cli("matches", "--json", *more).json]


def opened(cli, *more, game="sigil"):
    return cli("operator", "open", game, "--json", *more).json["match"]


def exported(cli, match, *more):
    return [*map(json.loads, cli("export", match, "--full", "--out", "-", *more).out.splitlines())]


def test_no_trace_is_left_and_play_goes_on(db, cli, monkeypatch):
    monkeypatch.setattr(snapshots, "EVERY", 2)
    with tactics.Referee(db) as referee:
        climb = play(referee.new("climb", names={"player": NAME}), 5)
        duel = referee.new("sigil", names={"a": NAME.upper().replace("Ë", "ë"), "b": "Zoë"})
        with pytest.raises(tactics.Refusal):
            duel.act("a", {"do": "pick", "hero": NAME})
        mission = Campaign.start(referee, NAME).play()
        Campaign.start(referee, "Bo")
        fixed = opened(cli, "--db", db, "--name", f"a={NAME}", "--label", f"{NAME} v Bo")
        cli("operator", "void", fixed, "--db", db, "--reason", f"{NAME} {'x' * 180}")
        if db.startswith("postgres"):
            sql(db, "ANALYZE")
        places = {"stored_events", "matches", "seats", "seat_lines", "snapshots", "attempts", "files"}
        assert traces(db, NAME) == places

        planned = cli("forget", NAME, "--db", db, "--dry-run", "--json").json
        assert traces(db, NAME) == places
        done = cli("forget", f" {NAME.lower()}", "--db", db, "--json").json
        assert done == planned | {"dry_run": False}
        assert {*done["matches"]} == {climb.id, duel.id, mission.id, fixed}
        assert traces(db, NAME) == set()

        for match in play(climb, 3), play(duel, 1), referee.match(fixed):  # held in memory all along
            assert tactics.replay(as_file(match.log())).trusted
        assert traces(db, NAME) == set()
        assert Campaign.players(referee) == ["Bo"]
    assert players(cli, "--db", db)[1] == {"a": None, "b": "Zoë"}
    assert "a v Zoë" in cli("matches", "--db", db).out


def test_an_unknown_name_is_an_error_that_suggests_near_ones(cli):
    cli("new", "sigil", "--name", "a=Ada Lovelace", "--name", "b=Grace")
    for typed in "Ada Lovlace", "ada":
        run = cli("forget", typed)
        assert (run.status, "Ada Lovelace" in run.err, "Grace" in run.err) == (2, True, False)
    assert cli("forget", " \u200b").status == 2
    assert players(cli) == [{"a": "Ada Lovelace", "b": "Grace"}]


@pytest.mark.parametrize("word", ["red", "Knight"])
def test_a_word_of_the_game_is_a_name_only_where_that_person_played(cli, word):
    cli("new", "versus")
    own, other = (opened(cli, "--name", name, game="versus") for name in (f"red={word}", "blue=Bo"))
    for match in own, other:
        cli("operator", "void", match, "--reason", f"{word} is stuck")
    done = cli("forget", word, "--json").json
    assert (done["matches"], [each["match"] for each in done["kept"]]) == ([own], [other])
    assert [exported(cli, match)[1]["reason"] for match in (own, other)] == [
        "[erased] is stuck",
        f"{word} is stuck",
    ]
    assert players(cli) == [{"blue": "blue", "red": "red"}, {"red": None}, {"blue": "Bo"}]


def test_a_name_in_an_action_stays_and_is_reported(referee):
    match = referee.new("sigil", names={"a": "Ada"})
    match.act(*next_step(match), request="ada-1")
    assert [each["n"] for each in forget(referee.store, "Ada").kept] == [3]


def test_two_names_are_erased_from_one_line_and_a_new_key_signs_it(cli):
    match = opened(cli)
    cli("operator", "void", match, "--reason", "Ada and Bo agreed")
    before = exported(cli, match)
    for step in ("forget", "Ada"), ("key", "rotate"), ("forget", "Bo"):
        assert cli(*step).status == 0
    log = exported(cli, match)
    assert (log[1]["reason"], log[-1]["hash"]) == ("[erased] and [erased] agreed", before[-1]["hash"])
    assert tactics.replay(as_file(log), keys=[Key.local().public]).ok


def test_an_import_keeps_its_signature_until_its_words_change(cli, tmp_path):
    match, copy = opened(cli, "--label", "Ada v Bo"), ("--db", tmp_path / "copy.db")
    cli("forget", "Ada")
    cli("export", match, "--full", "--out", "log")
    cli("import", "log", *copy)
    assert tactics.replay(as_file(exported(cli, match, *copy))).trusted
    assert cli("forget", "Bo", *copy, "--json").json["unsigned"] == [match]
    report = tactics.replay(as_file(exported(cli, match, *copy)))
    assert (report.verdict, report.signer, report.label) == ("verified", None, "[erased] v [erased]")


def test_a_damaged_match_loses_the_name_and_stays_damaged(db, cli):
    cut, altered = (opened(cli, "--db", db, "--name", f"a={NAME}", "--label", NAME) for _ in range(2))
    cli("operator", "void", altered, "--db", db, "--reason", f"{NAME} left")
    where = "WHERE originator_id = $1 AND originator_version = $2"
    for match, n, damage in (
        (cut, 0, lambda row: row[:-5]),
        (altered, 1, lambda row: row.replace(b"left", b"won")),
    ):
        [(row,)] = select(db, f"SELECT state FROM stored_events {where}", match, n)
        execute(db, (f"UPDATE stored_events SET state = $3 {where}", (match, n, damage(row))))
    execute(db, ("DROP TABLE snapshots", ()))
    assert cli("forget", NAME, "--db", db).status == 0
    assert traces(db, NAME) == set()
    report = tactics.replay(as_file(exported(cli, altered, "--db", db)))
    assert (report.verdict, report.at) == ("tampered", 1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_an_incident_file_loses_the_name_and_its_log_verifies(monkeypatch, referee, encoding):
    match = referee.new("sigil", names={"a": NAME, "b": "Bo"})

    def fail(*_):
        raise ValueError(f"No hero for {NAME}")

    with monkeypatch.context() as patch:
        patch.setattr(Sigil, "apply", fail)
        with pytest.raises(tactics.Incident) as caught:
            match.act(*next_step(match))
    path = caught.value.path
    path.write_text(path.read_text(), encoding)
    assert forget(referee.store, NAME).incidents == [str(path)]
    assert b"Quill" not in path.read_bytes()
    assert path.stat().st_mode & 0o077 == 0
    report = tactics.replay(as_file(json.loads(path.read_bytes())["log"]))
    assert (report.verdict, report.players) == ("verified", {"a": None, "b": "Bo"})


def test_a_second_run_finishes_one_that_crashed(db, cli, monkeypatch):
    for _ in range(2):
        cli("new", "sigil", "--db", db, "--name", f"a={NAME}")
    write = erasure_queries.write

    def crash(*arguments):
        write(*arguments)
        raise KeyboardInterrupt

    with tactics.Referee(db) as referee:
        for _ in range(2):
            with monkeypatch.context() as patch:
                patch.setattr(erasure_queries, "write", crash)
                with pytest.raises(KeyboardInterrupt):
                    forget(referee.store, NAME)
        assert traces(db, NAME) == {"files"}
        assert "cut short" in cli("forget", NAME, "--db", db).out
        assert traces(db, NAME) == set()
    assert cli("forget", NAME, "--db", db).status == 2


def test_it_does_not_claim_success_while_a_reader_keeps_the_old_rows(db):
    is_postgres = db.startswith("postgres")
    with tactics.Referee(db) as referee:
        referee.new("sigil", names={"a": NAME})
        referee.store.database.wait_seconds = 0.5
        with closing(psycopg.connect(db, autocommit=True) if is_postgres else sqlite3.connect(db)) as reader:
            reader.execute("BEGIN ISOLATION LEVEL REPEATABLE READ" if is_postgres else "BEGIN")
            reader.execute("SELECT * FROM outages").fetchall()
            with pytest.raises(StoreError, match="may still hold"):
                forget(referee.store, NAME)
        referee.store.database.wait_seconds = 30
        forget(referee.store, NAME)
        assert traces(db, NAME) == set()
