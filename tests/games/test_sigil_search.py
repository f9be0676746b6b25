"""Sigil's bot `search`, and the example that it is measured against."""

from runpy import run_path

import pytest

import tactics
import tactics.tables
from tactics.domain.dice import Pcg32
from tests.domain.sigil.stage import hero, stage
from tests.helpers import as_file
from tests.plugins import EXAMPLES

forecaster = run_path(str(EXAMPLES / "bots/forecaster.py"))["forecaster"]


def choice(match, seat="a", seed=0):
    return match.read(lambda live: live.match.game).search_action(match.view(seat), Pcg32(seed, 0))


def play_turn(board):
    while not board.match.over and board.go == "a":
        board.match.act("a", choice(board.match))


def test_it_walks_and_plays_a_sigil_before_the_card_that_would_end_its_turn():
    """Sigil of Smite deals 2 and Hammer Down 4. Only a2 can get in range, by one move."""
    drawing = "b1 . . . .\n. . . . .\na2 . . . .\n. . . . a1"
    hand = ["Hammer Down", "Sigil of Smite"]
    board = stage(drawing, active=None, hand=hand, a2="Knight", b1=hero("Paladin", hp=6))
    play_turn(board)
    assert board.match.result == {"winner": "a", "reason": "last_standing"}


def test_it_kills_the_enemy_that_has_yet_to_act():
    drawing = ". . . . .\n. b1 . . .\n. a1 b2 . .\n. . . . ."
    board = stage(drawing, b1=hero("Knight", hp=1, acted=True), b2=hero("Knight", hp=1))
    play_turn(board)
    assert (board.hp("b1"), board.hp("b2")) == (1, 0)


def test_it_keeps_a_card_that_an_attack_makes_needless():
    drawing = "b2 . . . .\n. . . b1 .\n. . . a1 .\n. . . . ."
    board = stage(drawing, hand=["Shadow Strike"], b1=hero("Knight", hp=1))
    play_turn(board)
    assert (board.hp("b1"), board.hand("a")) == (0, ["Shadow Strike"])


def test_it_closes_in_on_an_enemy_out_of_reach():
    board = stage("b1 . . . .\n. . . . .\n. . . . .\n. . . . a1")
    play_turn(board)
    assert board.tile("a1") in [(2, 4), (3, 3)]


def test_cards_that_it_cannot_see_change_none_of_its_actions():
    match = tactics.new("sigil", seed=1, bots={"b": "greedy"})
    while not match.view("a")["position"]["round"]:
        match.act("a", match.actions("a")[0])
    one, other = (tactics.imagine(match.view("a"), seed=seed) for seed in range(2))
    assert one.view("b")["position"]["b"]["hand"] != other.view("b")["position"]["b"]["hand"]
    assert choice(one) == choice(other) == choice(match)


def test_it_drafts_by_the_tables(tmp_path):
    tactics.tables.export_data("sigil", tmp_path / "data")
    heroes = next(tmp_path.glob("data/**/heroes.toml"))
    heroes.write_text(heroes.read_text().replace("max_hp = 4", "max_hp = 99"))  # the Scout
    match = tactics.new("sigil", data=tmp_path / "data")
    assert {choice(match, seed=seed)["hero"] for seed in range(3)} == {"Scout"}


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [
        {"suite": "full", "card_damage": "attack", "sigil_cost": "turn", "draw": "active", "clock": 600},
        {"dead_owner": "locked", "mission": 1, "team": ["Knight", "Berserker", "Assassin", "Ranger", "Mage"]},
    ],
)
def test_a_seed_gives_the_same_log_and_it_verifies(options):
    request = {"seed": 3, "options": options | {"round_limit": 1}, "bots": {"a": "search", "b": "search"}}
    one, other = (tactics.new("sigil", **request) for _ in range(2))
    assert one.result["reason"] == "round_limit"
    assert one.log() == other.log()
    assert tactics.replay(as_file(one.log())).verdict == "verified"


def wins(bot, rival, seeds):
    return sum(
        tactics.new("sigil", seed=seed, bots={seat: bot, other: rival}).result["winner"] == seat
        for seed in seeds
        for seat, other in ("ab", "ba")
    )


@pytest.mark.slow
def test_it_beats_the_forecaster_which_beats_greedy():
    assert wins("search", forecaster, [0]) == 2
    assert wins(forecaster, "greedy", range(10)) >= 14
