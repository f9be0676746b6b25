"""Both sides lose their last hero at once."""

import pytest

import tactics
from tactics.application.balance import win_rates
from tactics.projections.battle.story import NARRATOR
from tests.domain.battle.stage import fight, hero, monster
from tests.rulebook import rule

DRAW = {"winner": None, "reason": "mutual_wipe"}


def keg_between(owner, **more):
    units = {side: hero("Gunslinger", side=side, hp=1) for side in ("blue", "red")}
    keg = {"side": owner, "owner": 1 + (owner == "red"), "tile": [1, 0], "skill": "Powder Keg"}
    return {
        "game": "versus",
        "map": "blue . red",
        "units": units,
        "kegs": [keg],
        "go": owner,
        "rolls": [0] * 8,
    } | more


def blown_up(owner, **more):
    match = tactics.new("versus", scenario=keg_between(owner, **more))
    match.act(owner, {"do": "end_turn"})
    return match


@rule("ACT-096")
@pytest.mark.parametrize("owner", ["blue", "red"])
def test_it_is_a_draw_whoever_set_the_keg(owner):
    assert blown_up(owner).result == DRAW
    assert blown_up(owner, revision=1).result == {"winner": "blue", "reason": "last_standing"}


def test_in_the_climb_the_floor_is_won_since_every_monster_is_gone():
    keg = {"side": "player", "owner": 1, "tile": [1, 0], "skill": "Powder Keg"}
    board = fight("a . x", a=hero("Gunslinger", hp=1), x=monster("Goblin", hp=1), scenario={"kegs": [keg]})
    assert board.end_turn().of("died", "unit") == ["x", "a"]
    assert board.match.result == {"winner": "player", "reason": "fight_won"}


def test_bots_stop_at_a_draw_and_balance_counts_half_a_win(cli, monkeypatch):
    stuck = {side: hero("Gunslinger", side=side, hp=1, finished=True) for side in ("blue", "red")}
    scenario, opened = keg_between("blue", units=stuck), win_rates.local_match
    monkeypatch.setattr(
        win_rates,
        "local_match",
        lambda game, wishes, **how: opened(game, wishes | {"scenario": scenario}, **how),
    )
    rows = cli("balance", "versus", "--matches", 1, "--jobs", 1, "--json").json["rows"]
    assert {row["name"]: row["rate"] for row in rows if row["kind"] == "seat"} == {"blue": 0.5, "red": 0.5}


def test_the_story_tells_a_draw_from_a_match_that_was_called_off(cli):
    blown_up("red").export("draw.jsonl")
    assert "The match is drawn as both sides lose their last hero at once." in cli("show", "draw.jsonl").out
    aborted = NARRATOR.ending({"winner": None, "reason": "aborted"})
    assert aborted == "The match is called off, as a player missed the deadline for setting up."
