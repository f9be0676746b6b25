"""Whole matches of each game, rebuilt from their seats' receipts alone."""

import random
from pathlib import Path

import pytest

from tests.server.answers import CONCEDE, duel
from tests.server.stage import OPERATOR, eventually

pytestmark = pytest.mark.parametrize("new_db", ["sqlite"], indirect=True)


def rebuilt_like_the_original(host, seats):
    original = seats[0].log("full-log")
    for seat in seats:
        Path(seat.seat).write_bytes(seat.get("log").content)
    host.restore()
    assert host.recover(*(seat.seat for seat in seats))["status"] == "finished"
    return seats[0].log("full-log") == original


@pytest.mark.parametrize("game", ["sigil", "versus", "climb"])
def test_random_play_with_hidden_moves_and_an_operator_s_look(host, game):
    seats, choose = host.server.seated(game, options={"clock": 600}), random.Random(7).choice
    host.back_up()
    first, *others = seats.values()
    for step in range(120):
        if not (to_act := first.view()["to_act"]):
            break
        seat = seats[choose(to_act)]
        seat.act(choose(seat.actions()[:-1]))
        if step == 9:
            host.server.get(f"{first.route}/view", OPERATOR).raise_for_status()
    else:
        first.act(CONCEDE)
    assert rebuilt_like_the_original(host, [first, *others])


def test_a_time_out_after_an_outage(host):
    seats = duel(host.server, options={"clock": 10})
    host.back_up()
    host.roll_back(host.snapshot(), outage=10_000)
    assert eventually(lambda: seats[0].view()["result"])["reason"] == "time"
    assert rebuilt_like_the_original(host, seats)


def test_a_new_invite_and_the_join_that_used_it(host):
    blue, red = duel(host.server)
    host.back_up()
    invites = host.ok("operator", "reinvite", red.match, "--seat", "red", "--reason", "Lost")["invites"]
    red = host.server.join(red.match, invites["red"])
    red.act(CONCEDE)
    assert rebuilt_like_the_original(host, [blue, red])
