import json

import pytest

import tactics
from tests.helpers import as_file, refused

CHALLENGE, CONCEDE = {"do": "challenge"}, {"do": "concede"}


@pytest.fixture(autouse=True)
def _installed(plugins):
    plugins.example("liars-dice")


def bid(count, face):
    return {"do": "bid", "count": count, "face": face}


def dealt(*faces, **options):
    """Three seats with a die each, unless the options say otherwise. Later rounds roll ones."""
    rolls = [(2 * face - 1) * 2**32 // 12 for face in faces] + [0] * 50
    scenario = {"game": "liars_dice", "rolls": rolls}
    return tactics.new("liars_dice", scenario=scenario, options={"players": 3, "dice": 1} | options)


@pytest.mark.parametrize("players", range(2, 7))
def test_each_of_two_to_six_players_starts_with_five_dice(players):
    match = tactics.new("liars_dice", options={"players": players})
    assert match.view()["position"]["counts"] == dict.fromkeys("abcdef"[:players], 5)


@pytest.mark.parametrize("players", [1, 7, "3", 2.5])
def test_any_other_number_is_refused(players):
    with pytest.raises(tactics.BadInput, match=r"players|float"):
        tactics.new("liars_dice", options={"players": players})


def test_a_seat_sees_only_its_own_dice():
    one, other = dealt(4, 5, 6), dealt(4, 1, 2)
    assert one.view("a")["position"]["dice"] == [4]
    for seat in "a", "watcher":
        told = [json.dumps([line.get("facts") for line in match.log(seat)]) for match in (one, other)]
        assert (told[0], one.view(seat)["position"]) == (told[1], other.view(seat)["position"])


def test_a_bid_must_raise_the_count_or_else_the_face():
    match = dealt(1, 2, 3)
    with refused("illegal_action"):
        match.act("a", CHALLENGE)
    match.act("a", bid(2, 5))
    assert match.actions("b") == [CHALLENGE, bid(2, 6), *(bid(3, face) for face in range(1, 7)), CONCEDE]
    with refused("illegal_action"):
        match.act("b", bid(2, 5))


@pytest.mark.parametrize(("count", "loser", "opener"), [(2, "b", "c"), (3, "a", "b")])
def test_whoever_was_wrong_loses_a_die(count, loser, opener):
    match = dealt(4, 2, 4)
    match.act("a", bid(count, 4))
    [revealed, *_] = match.act("b", CHALLENGE)["facts"]
    assert (revealed["dice"], revealed["loser"]) == ({"a": [4], "b": [2], "c": [4]}, loser)
    assert (match.view()["position"]["out"], match.to_act) == ([loser], [opener])


def test_a_concession_never_gives_the_match_to_a_player_with_no_dice():
    match = dealt(1, 2, 3)
    match.act("a", bid(3, 6))
    match.act("b", CHALLENGE)
    match.act("b", CONCEDE)
    assert match.result == {"winner": "c", "reason": "last_in", "ranks": {"a": 3, "b": 2, "c": 1}}


def test_a_player_who_is_out_can_leave_without_disturbing_the_rest():
    match = dealt(1, 2, 3)
    match.act("a", bid(3, 6))
    match.act("b", CHALLENGE)
    match.act("b", bid(1, 1))
    before = match.view("c")["position"]
    match.act("a", CONCEDE)
    assert (match.view("c")["position"], match.to_act) == (before, ["c"])


def test_the_rest_play_on_when_a_player_runs_out_of_time():
    match = dealt(1, 2, 3, clock=10)
    with refused("out_of_time"):
        match.act("a", bid(1, 1), ms=12_000)
    assert (match.to_act, match.view()["forfeited"]) == (["b"], {"a": "time"})
    match.act("b", bid(2, 6), ms=13_000)
    assert match.view()["clock"]["left"] == {"a": 0, "b": 7_000, "c": 10_000}
    match.act("c", CHALLENGE)
    assert match.result["ranks"] == {"a": 3, "b": 2, "c": 1}
    assert tactics.replay(as_file(match.log())).verdict == "verified"
