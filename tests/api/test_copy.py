"""`Match.copy`."""

import copy
import random

import pytest

import tactics
from tests.helpers import refused, unsigned

GAMES = [("sigil", {"clock": 600}), ("versus", {}), ("climb", {}), ("liars_dice", {"players": 3})]


def play_at_random(match, seed, count):
    chance = random.Random(seed)
    for step in range(count):
        if not match.over:
            seat = match.to_act[0]
            action = chance.choice(match.actions(seat)[:-1])
            match.act(seat, action, ms=1000 * seed + 10 * step)


@pytest.mark.parametrize(("game", "options"), GAMES)
def test_a_copy_goes_on_as_the_original_would_and_neither_touches_the_other(plugins, game, options):
    plugins.example("liars-dice")
    match, untouched = (tactics.new(game, seed=3, options=options) for _ in range(2))
    for each in match, untouched:
        play_at_random(each, 1, 20)
    same, astray = match.copy(), match.copy()
    play_at_random(astray, 2, 40)
    for each in match, same, untouched:
        play_at_random(each, 3, 40)
    assert match.log() == same.log() == untouched.log() != astray.log()
    assert [same.view(seat) for seat in same.seats] == [untouched.view(seat) for seat in same.seats]


def test_a_copy_shares_nothing_that_can_change_with_its_aggregate():
    """A field that is added to the aggregate must be added to its `copy`."""
    match = tactics.new("sigil", options={"clock": 60, "setup_clock": 60}).read(lambda live: live.match)
    shared = {name for name, value in vars(match.copy()).items() if value is vars(match)[name]}
    unchanging = str, int, type(None), type(match.created_on)
    assert {name for name in shared if not isinstance(vars(match)[name], unchanging)} == {
        *("opened", "game", "_actions")
    }


def test_a_copy_of_a_stored_match_stores_nothing_and_is_not_signed(referee, tmp_path):
    stored = referee.new("sigil", seed=1, bots={"b": "greedy"})
    first = stored.act("a", action := stored.actions("a")[0], request="one")
    before, twin = stored.log(), stored.copy()
    assert twin.act("a", action, request="one") == first
    twin.act("a", {"do": "concede"})
    assert stored.log() == before
    twin.export(tmp_path / "twin.jsonl")
    report = tactics.replay(tmp_path / "twin.jsonl")
    assert (report.verdict, report.signer) == ("verified", None)
    stored.act("a", {"do": "concede"})
    assert unsigned(stored.log()) == twin.log()


def test_a_copy_takes_its_own_copy_of_what_a_bot_remembers():
    class Counting:
        turns = 0

        def __call__(self, view, actions):
            self.turns += 1
            return actions[self.turns % (len(actions) - 1)]

    match = tactics.new("sigil", seed=1, bots={"b": Counting})
    play_at_random(match, 1, 10)
    twin = match.copy()
    for each in twin, match:
        play_at_random(each, 2, 10)
    assert twin.log() == match.log()


@pytest.mark.parametrize("copy_of", [copy.copy, copy.deepcopy])
def test_python_s_own_copies_are_independent_too_so_a_bot_may_keep_an_imagined_match(copy_of):
    class Planner:
        def __call__(self, view, actions):
            self.guess = tactics.imagine(view)
            return actions[0]

    match = tactics.new("sigil", bots={"a": Planner})
    copy_of(match).act("b", {"do": "concede"})
    assert not match.over


def test_a_running_online_match_is_not_copied(server):
    player = server.seated("sigil")["a"]
    with tactics.Referee(server.db) as referee:
        with refused("hosted"):
            referee.match(player.match).copy()
        player.act({"do": "concede"})
        assert referee.match(player.match).copy().result == {"winner": "b", "reason": "conceded"}
