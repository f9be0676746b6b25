"""`campaign new`, `show`, `play` and `list`."""

import pytest

import tactics
from tactics.domain.dice import Pcg32
from tactics.games.sigil.greedy_bot import greedy


@pytest.fixture(autouse=True)
def _ada(cli):
    assert cli("campaign", "new", "Ada").status == 0


def statuses(cli):
    return [mission["status"] for mission in cli("campaign", "show", "Ada", "--json").json["missions"]]


def play_as_the_ai_would(match_id):
    with tactics.Referee() as referee:
        match = referee.match(match_id)
        while not match.over:
            match.act("a", greedy(match.read(lambda live: live.match.game), match.view("a"), Pcg32(0, 0)))
        return match.result["winner"]


def test_a_new_campaign_has_one_mission_open(cli):
    assert statuses(cli) == ["open", *["locked"] * 5]
    text = cli("campaign", "show", "ada").out
    assert "The Sworn Oath" in text
    assert "Unlocked: Knight, Ranger, Mage." in text


def test_a_name_has_one_campaign(cli):
    run = cli("campaign", "new", "ADA")
    assert run.status == 2
    assert "has a campaign already" in run.err


def test_list_names_the_players(cli):
    assert cli("campaign", "new", "Bo", "--track", "later", "--json").json["track"] == "later"
    assert cli("campaign", "list").out == "Ada\nBo\n"
    assert cli("campaign", "list", "--json").json == ["Ada", "Bo"]
    assert "No campaigns yet" in cli("campaign", "list", "--db", "other.db").out


def test_a_mission_is_a_stored_match_against_the_ai(cli):
    team = "knight, Assassin,Berserker,Mage,Ranger"
    match = cli("campaign", "play", "Ada", 1, "--team", team, "--json").json["match"]
    view = cli("view", match, "--as", "a", "--json").json
    assert view["to_act"] == ["a"]
    assert sorted(view["position"]["a"]["team"]) == ["Assassin", "Berserker", "Knight", "Mage", "Ranger"]
    assert f"Mission 1 is being played in match {match}." in cli("campaign", "show", "Ada").out

    cli("act", match, "--as", "a", "concede")
    assert "being played" not in cli("campaign", "show", "Ada").out
    assert statuses(cli)[:2] == ["open", "locked"]


@pytest.mark.slow
def test_a_win_unlocks_the_boss_and_the_next_mission(cli):
    matches = (cli("campaign", "play", "Ada", "--seed", seed, "--json").json["match"] for seed in range(30))
    assert any(play_as_the_ai_would(match) == "a" for match in matches)
    assert statuses(cli)[:3] == ["won", "open", "locked"]
    assert "Unlocked: Knight, Ranger, Mage, Paladin." in cli("campaign", "show", "Ada").out
    match = cli("campaign", "play", "Ada", "--json").json["match"]
    assert cli("view", match, "--json").json["options"]["mission"] == 2


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ([2], "mission_locked"),
        ([7], "unknown_mission"),
        (["--team", "Knight"], "team_short"),
        (["--team", "Knight,Paladin,Assassin,Ranger,Mage"], "hero_locked"),
    ],
)
def test_a_mission_that_may_not_be_played_is_refused(cli, words, code):
    run = cli("campaign", "play", "Ada", *words)
    assert (run.status, run.out) == (1, "")
    assert run.err.startswith(f"Refused ({code}): ")
    as_json = cli("campaign", "play", "Ada", *words, "--json")
    assert (as_json.status, as_json.json["code"]) == (1, code)
    assert cli("matches", "--json").json == []
