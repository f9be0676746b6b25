"""Saves and practice fights online."""

import gzip
import json

import pytest

from tactics.domain.canonical_json import canonical
from tests.server.answers import CONCEDE, END_TURN, climber, digest, duel, refusal
from tests.server.stage import OPERATOR


def load(server, save):
    return server.http.post("/api/saves", content=save if isinstance(save, bytes) else canonical(save))


def edited(save):
    """With its digest made good."""
    return save | {"digest": digest({key: save[key] for key in save if key != "digest"})}


@pytest.fixture
def save(server):
    player = climber(server)
    player.act({"do": "start"})
    return player.get("save").json()


@pytest.mark.parametrize("wrap", [bytes, gzip.compress])
def test_a_climb_goes_on_from_its_save_with_fresh_dice(server, wrap):
    before = climber(server)
    before.act({"do": "start"})
    before.act(END_TURN)
    opened = load(server, wrap(before.get("save").content)).json()
    after = server.join(opened["match"], opened["invites"]["player"])
    assert after.view()["position"] == before.view()["position"]
    assert after.view()["dice"]["commitment"] != before.view()["dice"]["commitment"]
    after.act(END_TURN)


def test_every_practice_fight_can_be_played(server):
    fights = server.get("/api/games").json()["practice"]
    assert {"floor-1", "shoves"} < set(fights)
    for wishes in *({"scenario": fight} for fight in fights), {"options": {"practice": 20_000}}:
        player = climber(server, **wishes)
        assert (player.view()["position"]["phase"], player.actions()[-1]) == ("battle", CONCEDE)
        assert load(server, player.get("save").content).status_code == 201


def test_what_is_no_sound_save_is_refused(server, save):
    cut = canonical(save)[:-99]
    for bad in b"", b"\x1f\x8b\x00", b"\xff\xfe\x00", cut, save | {"game": "chess"}, save | {"edits": [{}]}:
        assert refusal(load(server, bad)) == (400, "bad_input")
    assert refusal(load(server, edited(save | {"position": {}}))) == (400, "bad_input")
    richer = [{"op": "replace", "path": "/tower/slots", "value": 9}]
    assert refusal(load(server, edited(save | {"edits": richer}))) == (409, "edited_data")


def test_a_host_cannot_deal_two_players_a_position(server):
    blue, _ = duel(server)
    seen = blue.get("save").json()
    assert (seen["kind"], seen["position"]) == ("view", blue.view())
    assert refusal(load(server, seen)) == (400, "bad_input")
    staged = server.get(f"{blue.route}/view", OPERATOR).json()["position"]["battle"]
    answer = load(server, edited(seen | {"kind": "position", "position": staged}))
    assert answer.json() == {"code": "bad_input", "message": "A versus match can't begin from a save."}


def test_a_save_is_measured_unpacked_too(server, save):
    save["position"]["run"]["haul"]["items"] = ["x" * 2**19]
    assert refusal(load(server, gzip.compress(json.dumps(edited(save)).encode()))) == (413, "too_large")


def test_a_heap_of_faults_is_never_worded_whole(server, save):
    save["position"]["battle"]["order"] = [None] * 5000
    assert "order[0]: expected a whole number" in load(server, edited(save)).json()["message"]
    save["position"]["battle"] |= {"order": [], **dict.fromkeys(map(str, range(5000)))}
    assert "5,000 of its values are wrong" in load(server, edited(save)).json()["message"]


def _overtrained(battle):
    battle["units"]["1"]["xp"] = 10**9


def _crowd(battle):
    battle["map"] = ["g" * 32] * 32
    for number in range(100, 160):
        battle["units"][str(number)] = battle["units"]["11"] | {
            "id": number,
            "tile": list(divmod(number + 500, 32)),
        }
        battle["order"].append(number)


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (lambda battle: battle.update(map=["g" * 33] * 33), "1,089 tiles, where the limit is 1,024"),
        (_crowd, "units, where the limit is 64"),
        (_overtrained, "1,000,000,000 XP"),
        (lambda battle: battle["units"]["11"].update(move=13), "13 move"),
        (lambda battle: battle["units"]["1"].update(skills=["Slash"] * 13), "13 skills"),
        (
            lambda battle: battle["sides"][0].update(bag=[{"name": "x", "piece": "charm"}] * 2001),
            "2,001 items",
        ),
    ],
)
def test_a_save_that_would_keep_the_server_busy_is_refused(server, save, edit, words):
    edit(save["position"]["battle"])
    answer = load(server, edited(save))
    assert refusal(answer) == (409, "outsize_save")
    assert words in answer.json()["message"]
