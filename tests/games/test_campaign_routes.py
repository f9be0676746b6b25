"""Sigil's campaign online."""

import pytest

from tests.server.answers import CONCEDE, refusal
from tests.server.stage import OPERATOR, eventually


@pytest.fixture
def token(server):
    return server.post("/api/campaign", name="Ada\0🦊").json()["token"]


def begin(server, token, **wishes):
    opened = server.post("/api/campaign/missions", token, **wishes).raise_for_status().json()
    assert list(opened["invites"]) == ["a"]
    return server.join(opened["match"], opened["invites"]["a"])


def progress(server, token):
    return server.get("/api/campaign", token).json()


def statuses(server, token):
    return [mission["status"] for mission in progress(server, token)["missions"]]


def test_the_cards_can_be_read_before_a_mission(server, token):
    in_the_mission = begin(server, token).post("ask", question={"ask": "cards"}).json()
    assert server.get("/api/campaign/cards").json() == in_the_mission


def test_a_mission_is_played_against_the_ai_and_a_loss_opens_nothing(server, token):
    player = begin(server, token)
    assert progress(server, token)["running"] == [{"match": player.match, "mission": 1}]
    assert server.get(player.route).json()["seats"]["b"]["bot"] == "greedy"
    eventually(player.actions)
    player.act()
    player.act(CONCEDE)
    assert (progress(server, token)["player"], progress(server, token)["running"]) == ("Ada\0🦊", [])
    assert statuses(server, token) == ["open", *["locked"] * 5]


def test_a_win_opens_the_next_mission_for_that_token_alone(server, token):
    namesake = server.post("/api/campaign", name="Ada\0🦊").json()["token"]
    server.post(f"{begin(server, token).route}/award", OPERATOR, seat="a", reason="A test").raise_for_status()
    assert statuses(server, token)[:3] == ["won", "open", "locked"]
    assert progress(server, token)["unlocked"] == ["Knight", "Ranger", "Mage", "Paladin"]
    assert begin(server, token).view()["options"]["mission"] == 2
    assert statuses(server, namesake)[:2] == ["open", "locked"]


def test_what_the_campaign_does_not_allow_is_refused(server, token):
    for wishes, due in [
        ({"mission": 2}, (409, "mission_locked")),
        ({"mission": 7}, (409, "unknown_mission")),
        ({"team": ["Knight"]}, (409, "team_short")),
        ({"team": ["Knight", "Paladin", "Assassin", "Ranger", "Mage"]}, (409, "hero_locked")),
        ({"team": ["Nobody"]}, (400, "bad_input")),
    ]:
        assert refusal(server.post("/api/campaign/missions", token, **wishes)) == due
    assert progress(server, token)["running"] == []
    assert refusal(server.post("/api/campaign", name="Ada", track="secret")) == (400, "bad_input")
    assert refusal(server.post("/api/campaign", name=" ")) == (400, "name_needed")


@pytest.mark.parametrize(("stranger", "code"), [(None, "no_token"), ("guess", "bad_token")])
def test_a_campaign_needs_its_token(server, stranger, code):
    assert refusal(server.get("/api/campaign", stranger)) == (401, code)
    assert refusal(server.post("/api/campaign/missions", stranger)) == (401, code)
