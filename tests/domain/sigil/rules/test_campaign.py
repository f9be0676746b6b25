import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from threading import Barrier

import pytest

import tactics
from tactics.application.storage.store import Store
from tactics.domain.sigil.campaign import CAMPAIGN_EVENTS
from tactics.sigil import Campaign
from tests.domain.sigil.rules.openings import TEAM, mission
from tests.domain.sigil.stage import Board
from tests.helpers import refused
from tests.rulebook import rule

STARTERS = ["Knight", "Ranger", "Mage"]
# Each mission's title and the AI's team, whose first hero is the boss.
MISSIONS = {
    "page": {
        "The Sworn Oath": ["Paladin", "Knight", "Mage", "Ranger", "Berserker"],
        "The Wild Heart": ["Druid", "Mage", "Paladin", "Knight", "Berserker"],
        "The Quick Shadow": ["Scout", "Ranger", "Knight", "Berserker", "Paladin"],
        "The Wild Rage": ["Berserker", "Knight", "Mage", "Paladin", "Ranger"],
        "The Pact of Shadows": ["Warlock", "Mage", "Knight", "Berserker", "Paladin"],
        "The Silent Blade": ["Assassin", "Scout", "Ranger", "Berserker", "Knight"],
    },
    "later": {
        "The Sworn Oath": ["Paladin", "Knight", "Mage", "Ranger", "Assassin"],
        "The Wild Heart": ["Druid", "Mage", "Paladin", "Berserker", "Knight"],
        "The Quick Shadow": ["Scout", "Ranger", "Knight", "Assassin", "Berserker"],
        "The Pact of Shadows": ["Warlock", "Mage", "Paladin", "Knight", "Berserker"],
        "The Iron Watcher": ["Sentinel", "Paladin", "Knight", "Warlock", "Druid"],
        "The Pale Hand": ["Necromancer", "Warlock", "Assassin", "Knight", "Berserker"],
    },
}
# Legal in every mission once the Paladin is unlocked.
VETERANS = ["Knight", "Paladin", "Berserker", "Ranger", "Mage"]
ONE_ROUND = {"round_limit": 1}


@pytest.fixture
def campaign(referee):
    return Campaign.start(referee, "Ada")


@cache
def rehearsed(track, number, team, winner):
    """A seed, and side a's actions under it, that give a one-round mission this winner."""
    options = {"track": track, "mission": number, "team": list(team), **ONE_ROUND}
    for seed in range(500):
        match = tactics.new("sigil", seed=seed, options=options, bots={"a": "greedy", "b": "greedy"})
        if match.result["winner"] == winner:
            lines = [line for line in match.log() if line["type"] == "acted"]
            return seed, [line["action"] for line in lines if line["seat"] == "a"]
    pytest.fail(f"No seed makes {winner} the winner of mission {number}.")


def on_the_brink(campaign, number, team=TEAM, winner="a"):
    """A mission played up to the player's last action, and that action."""
    seed, (*actions, last) = rehearsed(campaign.progress()["track"], number, tuple(team), winner)
    match = campaign.play(number, team, seed=seed, options=ONE_ROUND)
    for action in actions:
        match.act("a", action)
    return match, last


def finish(campaign, number, team=TEAM, winner="a"):
    match, last = on_the_brink(campaign, number, team, winner)
    match.act("a", last)
    assert match.result["winner"] == winner
    return match


def win(campaign, number):
    return finish(campaign, number, TEAM if number == 1 else VETERANS)


def statuses(campaign):
    return [each["status"] for each in campaign.progress()["missions"]]


def unlocked(campaign):
    return sorted(campaign.progress()["unlocked"])


def counted(referee):
    """Whether each mission that the one campaign has counted was won, from its stored events."""
    [name] = referee.store.aggregates("campaign:")
    events = referee.store.repository_of(CAMPAIGN_EVENTS).event_store.get(name)
    return [event.won for event in events if event.type == "mission_ended"]


@rule("SIG-006")
def test_a_new_campaign(campaign):
    """The player sets out with three heroes, the Knight, the Ranger and the Mage, and with every mission
    still to win."""
    assert unlocked(campaign) == sorted(STARTERS)
    assert "won" not in statuses(campaign)


@rule("SIG-007")
@pytest.mark.slow
def test_the_missions_open_one_by_one(campaign):
    """Six missions make up the campaign, against the Paladin, the Druid, the Scout, the Berserker, the
    Warlock and lastly the Assassin. The first can be played at any time, and each of the others takes a win
    in the mission before."""
    bosses = ["Paladin", "Druid", "Scout", "Berserker", "Warlock", "Assassin"]
    assert [each["boss"] for each in campaign.progress()["missions"]] == bosses
    for number in range(1, 7):
        assert statuses(campaign) == ["won"] * (number - 1) + ["open"] + ["locked"] * (6 - number)
        for later in range(number + 1, 7):
            with refused("mission_locked"):
                campaign.play(later)
        win(campaign, number)
    assert statuses(campaign) == ["won"] * 6
    assert unlocked(campaign) == sorted(STARTERS + bosses)
    assert not campaign.play(1, seed=1).over


@rule("SIG-007")
@pytest.mark.parametrize("number", [-1, 0, 7])
def test_there_are_only_six(campaign, number):
    with refused("unknown_mission"):
        campaign.play(number)


@rule("SIG-008")
def test_the_player_names_a_team_and_faces_the_ai(campaign):
    """In a mission the player takes side A against the AI on side B. Nothing is drafted: the player simply
    names a team, out of the heroes unlocked so far and whichever guests are permitted."""
    board = Board(campaign.play(1, TEAM, seed=1))
    assert {board[f"a{slot}"]["hero"] for slot in range(1, 6)} == set(TEAM)
    assert (board.position["round"], board.match.to_act) == (1, ["a"])
    with refused("draft_over"):
        board.do("pick", hero="Paladin")
    with refused("bot_seat"):
        board.do("activate", seat="b", unit="b1")
    board.do("activate", unit="a1")
    assert board.do("end_turn").of("activated", "unit")[0].startswith("b")


@rule("SIG-008")
def test_a_hero_is_fielded_only_once_unlocked(campaign):
    with refused("hero_locked"):
        campaign.play(1, ["Knight", "Berserker", "Assassin", "Ranger", "Druid"])
    with refused("hero_locked"):
        campaign.play(1, VETERANS)
    win(campaign, 1)
    assert campaign.play(1, VETERANS, seed=1).view()["position"]["a"]["team"] == VETERANS


@rule("SIG-009")
@pytest.mark.slow
def test_guests_fill_the_missing_melee_places(campaign):
    """Until the player has unlocked three melee heroes, guests make up the shortfall, no more and no less.
    The guests on offer are the Berserker and the Assassin, and playing as one leaves a hero locked."""

    def fields(*melee):
        try:
            campaign.play(1, [*melee, "Ranger", "Mage"], seed=1).act("a", {"do": "concede"})
        except tactics.Refusal as refusal:
            return refusal.code
        return True

    assert fields("Knight", "Berserker", "Assassin") is True
    assert fields("Knight", "Berserker") == "team_short"
    assert fields("Knight", "Berserker", "Sentinel") == "hero_locked"

    for number in (1, 2, 3):  # the Paladin takes one place
        win(campaign, number)
        assert not {"Berserker", "Assassin"} & set(unlocked(campaign))
        assert fields("Knight", "Paladin", "Berserker") is fields("Knight", "Paladin", "Assassin") is True
        assert fields("Knight", "Berserker", "Assassin") == "too_many_guests"

    win(campaign, 4)  # and the Berserker the other
    assert fields("Knight", "Paladin", "Berserker") is True
    assert fields("Knight", "Paladin", "Assassin") == "hero_locked"


@rule("SIG-010")
@pytest.mark.parametrize("track", MISSIONS)
@pytest.mark.parametrize("team", [TEAM, ["Sentinel", "Paladin", "Knight", "Druid", "Warlock"]])
def test_the_ais_teams(track, team):
    """The player's team has no bearing on the AI's. That starts with the boss, and is completed from the
    mission's priority list and after that from the fill order in `campaign.toml`, skipping any hero that it
    already has or whose role is full."""
    fielded = [mission(team, track=track, mission=number).position["b"]["team"] for number in range(1, 7)]
    assert fielded == list(MISSIONS[track].values())


@rule("SIG-010")
@pytest.mark.parametrize("track", MISSIONS)
def test_the_campaign_lists_the_same_teams(referee, track):
    missions = Campaign.start(referee, "Ada", track=track).progress()["missions"]
    assert [(each["title"], each["enemies"]) for each in missions] == list(MISSIONS[track].items())


@rule("SIG-011")
@pytest.mark.slow
def test_only_the_first_win_is_rewarded(campaign):
    """The first win in a mission is recorded, and adds its boss to the player's heroes. The mission stays
    playable, but winning it again earns nothing, and nothing is gained or lost by a defeat or a draw."""
    win(campaign, 1)
    rewarded = (["won", "open", *["locked"] * 4], sorted([*STARTERS, "Paladin"]))
    assert (statuses(campaign), unlocked(campaign)) == rewarded
    for winner in ("a", "b", None):
        finish(campaign, 1, VETERANS, winner)
        assert (statuses(campaign), unlocked(campaign)) == rewarded


@rule("SIG-011")
@pytest.mark.parametrize("winner", ["b", None])
@pytest.mark.slow
def test_a_loss_or_a_draw_earns_nothing(campaign, winner):
    finish(campaign, 1, winner=winner)
    assert statuses(campaign)[:2] == ["open", "locked"]
    assert unlocked(campaign) == sorted(STARTERS)


ACT_AND_WAIT = """
import json, sys, tactics
db, match, action = sys.argv[1:]
tactics.Referee(db).match(match).act("a", json.loads(action))
print("acted", flush=True)
sys.stdin.read()
"""


@rule("SIG-011")
@pytest.mark.slow
def test_a_win_counts_once_though_the_process_is_killed(campaign, referee, tmp_path):
    match, last = on_the_brink(campaign, 1)
    command = [sys.executable, "-c", ACT_AND_WAIT, tmp_path / "matches.db", match.id, json.dumps(last)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as player:
        assert player.stdout.readline() == "acted\n"
        player.kill()
        assert player.wait() != 0

    for _ in range(2):
        with tactics.Referee(tmp_path / "matches.db") as restarted:
            assert unlocked(Campaign(restarted, "Ada")) == sorted([*STARTERS, "Paladin"])
    assert counted(referee) == [True]


@rule("SIG-011")
def test_a_win_counts_once_though_two_settle_it_together(campaign, referee, tmp_path, monkeypatch):
    win(campaign, 1)
    both_have_read, keep = Barrier(2, timeout=60), Store.save

    def keep_together(store, *aggregates, **more):
        both_have_read.wait()
        keep(store, *aggregates, **more)

    def settle(_):
        with tactics.Referee(tmp_path / "matches.db") as own:
            return unlocked(Campaign(own, "Ada"))

    monkeypatch.setattr(Store, "save", keep_together)
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(settle, range(2))) == [sorted([*STARTERS, "Paladin"])] * 2
    assert counted(referee) == [True]


@rule("SIG-012")
def test_progress_outlives_the_referee(campaign, referee, tmp_path):
    """A campaign is saved, so a returning player finds the same heroes unlocked, the same missions won and
    the team that they fielded last."""
    team = ["Paladin", "Assassin", "Knight", "Mage", "Ranger"]
    win(campaign, 1)
    campaign.play(2, team, seed=1)
    referee.close()

    with tactics.Referee(tmp_path / "matches.db") as reopened:
        campaign = Campaign(reopened, "Ada")
        assert unlocked(campaign) == sorted([*STARTERS, "Paladin"])
        assert statuses(campaign)[:3] == ["won", "open", "locked"]
        assert campaign.progress()["last_team"] == team
        assert set(campaign.play(seed=1).view()["position"]["a"]["team"]) == set(team)
        assert unlocked(Campaign.start(reopened, "Bo")) == sorted(STARTERS)


@rule("SIG-013")
@pytest.mark.slow
def test_the_later_track(referee):
    """With `track=later`, chosen when a campaign starts, the player has the Assassin and the Berserker from
    the outset, besides the Knight, the Ranger and the Mage. Its six missions are its own, against the
    Paladin, the Druid, the Scout, the Warlock, the Sentinel and the Necromancer."""
    campaign = Campaign.start(referee, "Ada", track="later")
    heroes = [*STARTERS, "Assassin", "Berserker"]
    assert unlocked(campaign) == sorted(heroes)
    assert campaign.progress()["guests"] == []
    for number, enemies in enumerate(MISSIONS["later"].values(), 1):
        assert finish(campaign, number).view()["position"]["b"]["team"] == enemies
        heroes.append(enemies[0])
        assert unlocked(campaign) == sorted(heroes)
