"""Who is connected, and rematches, with the two seats on different servers."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.server.stage import Seat

NONE_YET = {"match": None, "seat": None, "invite": None}


def until(live, **expected):
    while not expected.items() <= live.next("presence").items():
        pass


def finished(server, game="sigil", **wishes):
    seats = server.seated(game, **wishes)
    next(iter(seats.values())).act({"do": "concede"})
    return seats


def test_each_seat_sees_the_other_come_go_and_offer_across_servers(servers, new_db):
    one = servers(db := new_db()).start()
    seats = finished(one)
    far = Seat(servers(db).start(), seats["b"].match, "b", seats["b"].token)
    with seats["a"].socket(presence=True) as near:
        until(near, connected=["a"], rematch={})
        with far.socket(presence=True) as other:
            until(near, connected=["a", "b"])
            until(other, connected=["a", "b"])
            assert far.post("rematch").json() == NONE_YET
            until(near, rematch={"b": True})
            assert seats["a"].post("rematch", wanted=False).json() == NONE_YET
            until(other, rematch={"a": False, "b": True})
        until(near, connected=["a"])


def test_a_rematch_is_one_match_on_the_same_terms_with_sides_swapped(server):
    seats = finished(server, options={"clock": 90, "increment": 3, "round_limit": 5}, watchers=True)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda seat: seat.post("rematch").raise_for_status(), [*seats.values()] * 2))
    given = {name: seat.post("rematch").json() for name, seat in seats.items()}
    [match] = {each["match"] for each in given.values()}
    assert {name: server.join(match, each["invite"], name).seat for name, each in given.items()} == {
        "a": "b",
        "b": "a",
    }
    assert seats["a"].post("rematch", wanted=False).json() == given["a"]  # too late to take back
    old, new = (server.get(f"/api/matches/{each}").json() for each in (seats["a"].match, match))
    assert (new["options"], new["watchers"]) == (old["options"], True)
    assert new["commitment"] != old["commitment"]


def test_a_bot_always_accepts_and_changes_sides_too(server):
    given = finished(server, bots={"b": "random"})["a"].post("rematch").json()
    assert given["seat"] == "b"
    assert server.get(f"/api/matches/{given['match']}").json()["seats"]["a"]["bot"] == "random"


def test_an_offer_that_was_taken_back_opens_nothing(server):
    seats = finished(server)
    seats["a"].post("rematch")
    seats["a"].post("rematch", wanted=False)
    assert seats["b"].post("rematch").json() == NONE_YET


def test_taking_back_the_last_offer_drops_every_answer(server):
    seats = finished(server)
    with seats["a"].socket(presence=True) as socket:
        seats["a"].post("rematch")
        seats["b"].post("rematch", wanted=False)
        until(socket, rematch={"a": True, "b": False})
        seats["a"].post("rematch", wanted=False)
        until(socket, rematch={})
        seats["b"].post("rematch")
        until(socket, rematch={"b": True})
    assert (
        seats["a"].post("rematch").json()["match"] == seats["b"].post("rematch").json()["match"] is not None
    )


@pytest.mark.parametrize(("is_over", "code"), [(False, "still_running"), (True, "seats_only")])
def test_only_a_seat_of_a_finished_match_can_ask(server, is_over, code):
    seat = (finished(server, watchers=True) if is_over else server.seated("sigil"))["a"]
    token = None if is_over else seat.token
    assert server.post(f"/api/matches/{seat.match}/rematch", token).json()["code"] == code
