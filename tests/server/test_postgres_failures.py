"""Frozen processes, a failover, and databases that were not set up as the guide says."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import psycopg
import pytest

import tactics
from tactics.application.matches import snapshots
from tests.server.cluster import Cluster, sql
from tests.server.crowd import checked_log, of_type
from tests.server.stage import PATIENCE, Seat, eventually
from tests.server.system import children, frozen

CONCEDE = {"do": "concede"}
OTHERS = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"


@pytest.fixture
def clusters(postgres_programs):
    made = []

    def start(**more):
        made.append(Cluster(postgres_programs, **more))
        made[-1].start()
        return made[-1]

    yield start
    for cluster in made:
        cluster.remove()


@contextmanager
def frozen_cluster(cluster):
    with frozen(cluster.pid), ExitStack() as backends:
        for pid in children(cluster.pid):
            backends.enter_context(frozen(pid))
        yield


@contextmanager
def locked_row(db, match):
    with psycopg.connect(db) as holder:
        holder.execute("SELECT FROM matches WHERE id = %s FOR UPDATE", [match])
        yield holder


def assert_conceded_once(db, player):
    eventually(lambda: player.send(CONCEDE, "once").status_code == 200)
    assert len(of_type(checked_log(db, player.match), "acted")) == 1


def test_a_server_frozen_in_a_commit_holds_no_rows(servers, postgres):
    db = postgres.new_database()
    one, other = (servers(db, warm=True).start() for _ in range(2))
    player = one.seated("sigil")["a"]
    waiting = f"SELECT 1 {OTHERS} AND wait_event_type = 'Lock' AND query LIKE '%INTO matches%'"
    with ThreadPoolExecutor() as pool, locked_row(db, player.match) as holder:
        pool.submit(player.send, CONCEDE, "once")
        eventually(lambda: sql(db, waiting))
        with frozen(one.process.pid):
            holder.rollback()
            eventually(lambda: not sql(db, waiting))
            assert not sql(db, f"SELECT 1 {OTHERS} AND backend_xid IS NOT NULL AND wait_event = 'ClientRead'")
            assert_conceded_once(db, Seat(other, player.match, "a", player.token))


def test_a_row_that_another_program_holds_is_not_waited_for_for_ever(servers, postgres):
    server = servers(postgres.new_database(), warm=True).start()
    player = server.seated("sigil")["a"]
    with locked_row(server.db, player.match):
        assert player.send(CONCEDE, "once").json()["code"] == "store_unavailable"
    assert_conceded_once(server.db, player)


def test_a_frozen_database_gets_refusals_and_keeps_no_server_from_stopping(servers, clusters):
    cluster = clusters()
    db = cluster.new_database()
    stays, stops = (servers(db, warm=True).start() for _ in range(2))
    players = [server.seated("sigil", options={"clock": "off"})["a"] for server in (stays, stops)]
    with ThreadPoolExecutor(60) as pool, frozen_cluster(cluster):
        sent = [pool.submit(players[0].send, CONCEDE, "once") for _ in range(50)]
        pool.submit(players[1].send, CONCEDE, "once")
        assert stays.get("/healthz").status_code == stops.get("/healthz").status_code == 200
        stops.process.terminate()
        assert {each.result().json()["code"] for each in sent} == {"store_unavailable"}
        assert stops.process.wait(PATIENCE) == 0
    assert_conceded_once(db, players[0])


def test_after_a_failover_the_server_moves_to_the_new_primary(servers, clusters):
    """The old one stays up, read-only, with the server's connections open."""
    old = clusters()
    name = old.new_database().rpartition("/")[2]
    new = clusters(standby_of=old)
    db = f"postgresql://tactics@127.0.0.1:{old.port},127.0.0.1:{new.port}/{name}"
    player = servers(db, warm=True).start().seated("sigil", options={"clock": "off"})["a"]
    sql(old.url(), "ALTER SYSTEM SET default_transaction_read_only = on")
    sql(old.url(), "SELECT pg_reload_conf()")
    eventually(lambda: sql(new.url(name), "SELECT 1 FROM matches WHERE status = 'running'"))
    with tactics.Referee(new.url(name)) as referee:
        assert referee.match(player.match).events == 3, "a standby can be read"
    new.promote()
    assert_conceded_once(new.url(name), player)
    eventually(lambda: not sql(old.url(name), f"SELECT 1 {OTHERS} AND query NOT LIKE 'autovacuum%'"))


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_any_name_is_kept_in_any_encoding(servers, postgres, cli, encoding):
    db, names = postgres.new_database(f"ENCODING {encoding} TEMPLATE template0"), {"a": "Łukasz", "b": "棋 é"}
    server = servers(db, warm=True).start()
    fixed = ["--name", "a=Łukasz", "--label", "Łódź 🐉"]
    match, invites = cli("operator", "open", "sigil", *fixed, "--db", db, "--json").json.values()
    a, _ = (server.join(match, invites[seat], name) for seat, name in names.items())
    assert a.send({"do": "pick", "hero": "Łukasz"}).status_code == 409
    assert "Łukasz" in str(a.log("report"))
    a.act(CONCEDE, request="Ł")
    [listed] = cli("matches", "--db", db, "--json", "--label", "Łódź 🐉").json
    assert listed["players"] == names
    checked_log(db, match)


def test_a_role_needs_only_grants_on_the_tables(postgres, monkeypatch):
    monkeypatch.setattr(snapshots, "EVERY", 5)
    db = postgres.new_database()
    role = f"player_{db.rpartition('_')[2]}"
    tactics.Referee(db).close()
    sql(db, f"CREATE ROLE {role} LOGIN; REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    sql(db, f"GRANT SELECT, INSERT, UPDATE ON ALL TABLES IN SCHEMA public TO {role}")
    with tactics.Referee(db.replace("tactics@", f"{role}@")) as referee:
        match = referee.new("climb", seed=1)
        while match.events <= 6:
            match.act("player", {"do": "switch_set", "unit": 1, "set": 2 - match.events % 2})
    assert sql(db, "SELECT match FROM snapshots") == [(match.id,)]
