"""Whether a real server's memory levels off, as matches are finished and abandoned in every way."""

from contextlib import ExitStack, closing
from random import Random
from socket import SHUT_RDWR

import psutil

from tests.server.stage import ROOMY, Server, eventually

ROUNDS = 10
IDLE_MATCHES = 50
"""Far fewer than by default, so that the server is full early in the run."""
LEAK_A_MATCH = 1024
NOISE = 2 * 2**20
"""In bytes. A match that stayed in memory would hold tens of times the first."""


def resident_sizes(home, count, seed, warm=False):
    """After each tenth of `count` matches, how many there have been and the server's size in bytes."""
    chance, limits = Random(seed), ROOMY | {"idle_matches": IDLE_MATCHES}
    with closing(Server(home, home / "matches.db", limits=limits, warm=warm).start()) as server:
        for done in range(1, count + 1):
            is_first_round = done * ROUNDS <= count  # all of Versus, whose cache of battles is slow to fill
            chance.choice(FATES)(server, "versus" if is_first_round or chance.random() < 0.1 else "sigil")
            if done * ROUNDS % count < ROUNDS:
                eventually(lambda: _is_settled(server))
                yield done, psutil.Process(server.process.pid).memory_info().rss


def levels_off(sizes):
    """The second half may add little to the peak of the first, in which caches fill."""
    early, late = sizes[: len(sizes) // 2], sizes[len(sizes) // 2 :]
    growth = max(size for _, size in late) - max(size for _, size in early)
    return growth <= NOISE + LEAK_A_MATCH * (late[-1][0] - early[-1][0])


def _is_settled(server):
    lines = server.get("/metrics").text.splitlines()
    figures = {name: float(value) for name, value in (line.split() for line in lines if line[0] != "#")}
    return not figures["tactics_sockets"] and figures["tactics_matches_in_memory"] <= IDLE_MATCHES


def _play_a_little(seats):
    anyone = next(iter(seats.values()))
    for _ in range(3):
        if to_act := anyone.view()["to_act"]:
            seats[to_act[0]].act()
    anyone.send({"do": "cheat"})
    return anyone


def _sockets(stack, seats):
    sockets = [stack.enter_context(seat.socket(story=True)) for seat in seats.values()]
    for live in sockets:
        live.next("welcome")
    return sockets


def never_joined(server, game):
    server.open(game)


def half_joined(server, game):
    match, invites = server.open(game)
    with server.join(match, invites.popitem()[1]).socket() as live:
        live.next("welcome")


def conceded(server, game):
    seats = server.seated(game)
    with ExitStack() as stack:
        sockets = _sockets(stack, seats)
        loser = _play_a_little(seats)
        loser.act({"do": "concede"})
        for live in sockets:
            live.next("sealed")
    loser.log("full-log")


def cut_off(server, game):
    """Both connections drop with no goodbye. In Versus, the clock then ends the match."""
    seats = server.seated(game, options={"clock": 30})
    with ExitStack() as stack:
        sockets = _sockets(stack, seats)
        _play_a_little(seats)
        for live in sockets:
            live.raw.socket.shutdown(SHUT_RDWR)


FATES = (never_joined, half_joined, conceded, cut_off)
