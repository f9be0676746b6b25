"""Matches of many seats that act at once, played through a real server and audited."""

import time
from contextlib import ExitStack

import pytest

import tactics
from tactics.application.installation.keys import Key
from tactics.application.logs.writing import write_log
from tactics.projections.signatures import action_text
from tests.cli.outside.games import Bridge
from tests.projections.audit.cases import CONCEDE, STRANGER, Case, Ruling, read, refolded
from tests.projections.audit.conftest import audit, papers  # noqa: F401
from tests.server.stage import OPERATOR, eventually

ONE, THREE = ({"do": "bid", "number": number} for number in (1, 3))


@pytest.fixture
def seated(install, servers, tmp_path):
    """Opens a match with fixed names, and gives its server and a signing client for each seat."""
    with ExitStack() as stack:

        def seat(game, seats, **options):
            server = servers(tmp_path / "server.db").start()
            names = {seat: f"Player {seat}" for seat in seats}
            match, invites = server.open(game, OPERATOR, options=options, names=names)
            clients = (
                tactics.connect(server.url, match, invites[each], receipt=tmp_path / each) for each in seats
            )
            return server, [stack.enter_context(client) for client in clients]

        yield seat


def papers_of(clients, folder):
    eventually(lambda: not any(client.actions() for client in clients))
    assert not any(client.wait() for client in clients)
    clients[0].export(folder / "log")
    return Case(read(folder / "log"), {each.seat: read(folder / each.seat) for each in clients}, Key.local())


def assert_cleared(ruling):
    assert (ruling.verdict, ruling.failing) == ("upheld", set())
    assert {ruling[each] for each in ("names", "dice", "receipts", "proofs", "clocks", "operator")} == {
        "holds"
    }
    assert "was told more" not in ruling.says("proofs")


def test_teams_under_clocks_with_forfeits_and_an_outage(audit, cli, papers, seated, tmp_path):  # noqa: F811
    server, (north, east, south, west) = seated("bridge", Bridge.seats, clock=600)
    for client in north, east, south, west:
        assert client.wait()
    time.sleep(2.2)  # more than a network may add, so that a wrong claim would show
    north.act(THREE), east.act(ONE)
    south.actions()  # hears of those two, which must not restart its own timer
    south.act(THREE), west.act(ONE)

    server.kill()
    time.sleep(0.6)  # past a heartbeat, so that the outage ends after the last event
    server.start()
    assert west.wait()
    west.act(CONCEDE)
    for client in north, east, south:
        assert client.wait()
        client.act(ONE)
    case = papers_of([north, east, south, west], tmp_path)

    assert_cleared(ruling := audit(case))
    assert all(times["credited"] for times in ruling.figures("clocks").values())
    assert "Team NS wins" in cli(*papers(case)).out
    partial = audit(case.only("East"))
    assert (partial.verdict, partial.failing, partial["dice"]) == ("upheld", set(), "cannot tell")
    assert "no usable receipt of West" in partial.says("receipts")

    dropped = [line for line in case.log if line.get("action") != CONCEDE]
    cheat = audit(case.with_log(refolded(dropped)).only("North"))
    assert (cheat.verdict, cheat["receipts"]) == ("failed", "fails")


def test_eight_seats_of_which_several_run_out_of_time(audit, seated, tmp_path):  # noqa: F811
    _, clients = seated("votes", "abcdefgh", players=8, clock=10)
    for client in clients[:5]:
        assert client.wait()
        client.act({"do": "vote", "number": 3 if client.seat in "ab" else 1})
    case = papers_of(clients, tmp_path)
    assert_cleared(ruling := audit(case))
    assert ruling.says("clocks").count("ran out of time") == 3
    assert (clients[0].result["winner"], clients[0].result["ranks"]["b"]) == (None, 1)
    assert "a, b, c, d, e, f, g and h can show" in ruling.says("receipts")

    # The referee leaves out e's vote, and has it run out of time before the others.
    first = next(line for line in case.log if line["type"] == "timed_out")
    lines = [line for line in case.log if (line["type"], line.get("seat")) != ("acted", "e")]
    lines.insert(lines.index(first), first | {"seat": "e"})
    assert audit(case.with_log(refolded(lines)).only("e")).failing == {"receipts", "clocks"}


def test_an_action_that_was_held_back_for_a_later_round_is_pointed_out(cli, install, tmp_path):
    match = tactics.new("bridge", options={"clock": "off"})
    for seat in Bridge.seats * 2:
        match.act(seat, ONE)
    lines, told = match.log(), match.log("North")
    lines[1]["key"] = STRANGER.public
    for line, n in (lines[5], 4), (lines[9], 5):  # both before the first round was counted
        proof = {"n": n, "hash": told[n]["hash"], "took": 0}
        text = action_text(match.id, "North", line["request"], ONE, proof)
        line["proof"] = proof | {"value": STRANGER.signature(text)["value"]}
    write_log(tmp_path / "log", refolded(lines))
    ruling = Ruling(cli("audit", "log", "--json"))
    assert ruling.says("proofs").count("was told more") == 1
    assert "North chose this at line 5" in ruling.says("proofs")
