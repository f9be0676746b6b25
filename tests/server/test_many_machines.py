"""The guide's recipes for more than one machine, run as they stand."""

import os
import re
import subprocess
import sys
from contextlib import ExitStack, closing

import pytest

import tactics
from tactics.application.client import transport
from tests.server.cluster import sql
from tests.server.crowd import Crowd, checked_log, of_type
from tests.server.nginx import from_the_guide, nginx
from tests.server.stage import Server, eventually
from tests.server.test_logs_and_metrics import figures

CONCEDE = {"do": "concede"}


@pytest.fixture
def pair(servers, postgres):
    db = postgres.new_database()
    launched = [servers(db, "--proxy", "127.0.0.1", warm=True).launch() for _ in range(2)]
    return [server.ready() for server in launched]


@pytest.fixture
def url(pair, tmp_path):
    with nginx(tmp_path, *pair) as url:
        yield url


def seat_requests(server):
    return len(re.findall(r'"route": "/api/matches/', server.log_file.read_text()))


def sockets(server):
    return figures(server)["tactics_sockets",]


def test_a_match_s_traffic_reaches_one_server_and_survives_its_death(pair, url, tmp_path, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "tactics.pem"))
    monkeypatch.setattr(transport, "_tls", transport._tls.__wrapped__)
    homes, opener = {}, Server(tmp_path, pair[0].db)
    opener.http.base_url = url
    with closing(opener), ExitStack() as stack:
        for _ in range(30):
            before = [(seat_requests(server), sockets(server)) for server in pair]
            match, invites = opener.open("sigil", options={"clock": "off"})
            players = {
                seat: stack.enter_context(
                    tactics.connect(url, match, invite, name=seat, receipt=tmp_path / f"{match}-{seat}")
                )
                for seat, invite in invites.items()
            }
            after = [(seat_requests(server), sockets(server)) for server in pair]
            [(home, old, new)] = [
                each for each in zip(pair, before, after, strict=True) if each[1] != each[2]
            ]
            assert new[0] > old[0]
            assert new[1] == old[1] + 2
            homes[home] = match, players
            if len(homes) == 2:
                break
        assert len(homes) == 2, "matches are spread over both"

        pair[0].kill()
        for match, players in homes.values():
            assert players["a"].actions()
            players["a"].act(CONCEDE)
            assert not players["b"].wait()
            assert len(of_type(checked_log(pair[1].db, match), "acted")) == 1


def test_the_client_s_socket_trusts_what_its_requests_trust(pair, url, tmp_path):
    """Here the certificate is in certifi's bundle, and not in the system's."""
    match, invites = pair[0].open("sigil")
    script = f"""
import certifi, tactics
certifi.where = lambda: "tactics.pem"
tactics.connect({url!r}, {match!r}, {invites["a"]!r}, name="Ada", receipt="receipt", patience=1).close()
"""
    env = {name: value for name, value in os.environ.items() if not name.startswith("SSL_CERT")}
    run = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, env=env, capture_output=True, text=True
    )
    assert (run.returncode, run.stderr) == (0, "")


def test_matches_are_played_on_partitioned_tables(postgres, servers, tmp_path):
    with tactics.Referee(db := postgres.new_database()) as referee:
        older = [referee.new("sigil").id for _ in range(3)]
    sql(db, from_the_guide("sql"))
    whole = "SELECT relname FROM pg_class WHERE relkind = 'r' AND NOT relispartition AND relowner = "
    whole += "current_user::regrole AND relnamespace = 'public'::regnamespace ORDER BY 1"
    assert [name for (name,) in sql(db, whole)] == [
        "awaited_results",
        "checkpoint",
        "game_outages",
        "heartbeat",
        "holds",
        "outages",
        "referee_keys",
        "servers",
        "shown_lines",
        "tactics_version",
        "unfinished_erasures",
    ]

    pair = [servers(db, warm=True).start() for _ in range(2)]
    crowd = Crowd(tmp_path, *pair, matches=4)
    crowd.play_on(60)
    eventually(lambda: sql(db, "SELECT 1 FROM matches WHERE cardinality(listeners) = 2"))
    crowd.check()
    with tactics.Referee(db) as referee:
        referee.match(older[0]).act("a", CONCEDE)
        assert [each["match"] for each in referee.matches()[:3]] == older
    assert not [server for server in pair if '"level": "error"' in server.log_file.read_text()]
