"""`serve --workers`: several processes behind one port."""

import json
import re
import signal
import socket

import psutil
import pytest

import tactics
from tests.helpers import as_file
from tests.server.stage import OPERATOR, PATIENCE, eventually


@pytest.fixture
def two(servers, new_db):
    server = servers(new_db(), "--workers=2").start()
    family = psutil.Process(server.process.pid).children(recursive=True)
    yield server
    server.kill()
    eventually(lambda: all(map(has_ended, family)))  # they stop with their supervisor


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def workers(server):
    return [
        each for each in psutil.Process(server.process.pid).children() if "spawn_main" in str(each.cmdline())
    ]


def figure(server, name, worker):
    text = server.get("/metrics", OPERATOR, worker=worker).raise_for_status().text
    return float(re.search(rf"^tactics_{name} (\S+)$", text, re.M)[1])


def one_on_each(server):
    """A seat to act for each worker, by the rule that the first eight digits of an id choose."""
    seats = {}
    while len(seats) < 2:
        seat = server.seated("sigil")["a"]
        seats[int(seat.match[:8], 16) % 2] = seat
    return seats[0], seats[1]


def test_each_match_s_work_is_done_by_its_own_worker(two):
    first, second = one_on_each(two)
    before = [figure(two, "events_total", worker) for worker in (0, 1)]
    with second.socket() as live:
        live.next("welcome")
        first.act()  # over one connection that is kept alive, as is the next
        second.act()
        live.send(type="act", request="last", action={"do": "concede"})
        live.next("accepted")
        assert [figure(two, "sockets", worker) for worker in (0, 1)] == [0, 1]
    assert [figure(two, "events_total", worker) - before[worker] for worker in (0, 1)] == [1, 2]
    assert tactics.replay(as_file(second.log("full-log"))).verdict == "verified"
    assert two.get("/metrics", worker=2).status_code == 404


def test_a_body_that_looks_like_a_request_is_not_taken_for_one(two):
    first, second = one_on_each(two)
    body = f"GET {second.route} HTTP/1.1\r\nHost: x\r\n\r\n".encode()
    with socket.create_connection(("127.0.0.1", two.port), PATIENCE) as raw:
        raw.sendall(
            f"POST {first.route}/nowhere HTTP/1.1\r\nHost: x\r\nContent-Length: {len(body)}\r\n\r\n".encode()
        )
        received = raw.recv(2**16)
        raw.sendall(body)
        two.get("/healthz")  # so that the body is read by itself
        raw.sendall(b"GET /healthz HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n")
        while more := raw.recv(2**16):
            received += more
    assert re.findall(rb"HTTP/1.1 (\d+)", received) == [b"404", b"200"]


def test_a_worker_that_dies_is_replaced_and_its_matches_go_on(two):
    seats = one_on_each(two)
    for dead in (killed := workers(two)):
        dead.kill()
    eventually(lambda: two.log_file.read_text().count('"serving"') == 4)
    for seat in seats:
        seat.act()
    assert len(set(workers(two)) - set(killed)) == 2


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_stops_every_worker_cleanly(two, number):
    two.process.send_signal(number)
    assert two.process.wait(PATIENCE) == 0
    logged = [json.loads(line) for line in two.log_file.read_text().splitlines()]
    assert sorted(line["worker"] for line in logged if line["event"] == "stopped") == [0, 1]
