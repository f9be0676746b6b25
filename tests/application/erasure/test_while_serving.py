"""`tactics forget` while servers hold the match in memory."""

import pytest

import tactics
from tests.application.erasure.traces import traces
from tests.helpers import as_file
from tests.projections.audit.cases import CONCEDE, Ruling
from tests.server.crowd import checked_log, execute
from tests.server.stage import OPERATOR, Seat

NAME = "Zoë Quill"


@pytest.fixture
def server(servers, new_db):
    return servers(new_db(), warm=True).start()


def hashes(lines):
    return [line["hash"] for line in lines]


def test_no_server_shows_the_name_or_writes_it_back(server, servers, cli):
    other = servers(server.db, warm=True).start()
    match, invites = server.open(
        "sigil", OPERATOR, label=f"{NAME} v Bo", watchers=True, options={"clock": 600}
    )
    a, b = server.join(match, invites["a"], NAME), server.join(match, invites["b"], "Bo")
    server.post(f"{a.route}/credit", OPERATOR, seat="a", seconds=5, reason=f"{NAME} was cut off")
    readers = [Seat(each, match, "", token) for each in (server, other) for token in (b.token, None)]
    before = [reader.log() for reader in readers]
    mover = a if a.actions() else b
    action = mover.actions()[0]

    assert cli("forget", NAME, "--db", server.db).status == 0
    mover.act(action)  # the first that this server hears of it
    assert traces(server.db, NAME) == set()

    for reader, earlier in zip(readers, before, strict=True):
        for route in "", "/names", "/log":
            assert "Quill" not in reader.server.get(a.route + route, reader.token).raise_for_status().text
        log = reader.log()
        assert hashes(log)[: len(earlier)] == hashes(earlier)
        assert tactics.replay(as_file(log)).trusted
    assert {seat: each["name"] for seat, each in other.get(a.route).json()["seats"].items()} == {
        "a": None,
        "b": "Bo",
    }

    told = b.log()
    execute(server.db, ("DELETE FROM seat_lines WHERE match = $1", (match,)))
    assert Seat(servers(server.db, warm=True).start(), match, "b", b.token).log() == told


def test_clients_join_and_play_on_and_the_audit_upholds_them(server, cli, tmp_path):
    match, invites = server.open("sigil", OPERATOR, names={"a": NAME, "b": "Bo"}, options={"clock": 600})

    def connect(seat):
        return tactics.connect(server.url, match, invites[seat], receipt=tmp_path / seat)

    with connect("b") as b:
        route = f"/api/matches/{match}/credit"
        server.post(route, OPERATOR, seat="a", seconds=5, reason=f"{NAME} is late").raise_for_status()
        b.actions()
        assert cli("forget", NAME, "--db", server.db).status == 0
        with connect("a") as a:
            b.actions()
            assert a.names == b.names == {"b": "Bo"}
            a.act(CONCEDE)
        assert not b.wait()
        b.export(tmp_path / "log")
    assert ("Quill" in (tmp_path / "a").read_text(), "Quill" in (tmp_path / "b").read_text()) == (False, True)
    ruling = Ruling(cli("audit", "log", "a", "b", "a.terms", "--json"))
    assert (ruling.verdict, ruling.failing, ruling["proofs"]) == ("upheld", {"operator"}, "holds")
    checked_log(server.db, match)
    assert traces(server.db, NAME) == set()


def test_an_online_campaign_goes_on_under_another_name(server, cli):
    token = server.post("/api/campaign", name=NAME).json()["token"]
    [record] = cli("forget", NAME, "--db", server.db, "--json").json["records"]
    assert (record["kind"], record["deleted"]) == ("campaign", False)
    assert server.get("/api/campaign", token).json()["player"] == "Anonymous"
    assert traces(server.db, NAME) == set()
