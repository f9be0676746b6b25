"""The bot `search` in games that have a sampler, and no search of their own."""

import pytest

import tactics
from tactics.application.content.registry import GAMES
from tactics.domain.dice import Pcg32

SEEDS = range(5)


@pytest.fixture
def openings(plugins):
    """The numbers that seat a opens with, over several seeds."""

    def search(name):
        plugins.register("searched", {"searched": f"tests.application.content.searched_games:{name}"})
        match = tactics.new("searched")
        game, view = match.read(lambda live: live.match.game), match.view("a")
        chosen = {game.search_action(view, Pcg32(seed, 0))["number"] for seed in SEEDS}
        assert view == match.view("a")
        return chosen

    return search


@pytest.mark.parametrize(
    ("game", "best"),
    [("Solo", 3), ("Planned", 3), ("SecondPlace", 2), ("Teams", 2), ("EndlessUnlessThree", 3)],
)
def test_it_finds_the_best_opening(openings, game, best):
    assert openings(game) == {best}


def test_it_does_not_fear_an_answer_from_a_seat_that_acts_at_the_same_time(openings, monkeypatch):
    monkeypatch.setattr("tests.application.content.searched_games.AtOnce.search_steps", 6000)
    assert 1 not in openings("AtOnce")


@pytest.mark.parametrize("game", ["Endless", "Unsampled"])
def test_it_plays_as_greedy_does_where_it_can_learn_nothing(openings, game):
    assert openings(game) == {2}


def wins_against_random(game, seeds, **request):
    return sum(
        tactics.new(game, seed=seed, bots={seat: "search", other: "random"}, **request).result["winner"]
        == seat
        for seed in seeds
        for seat, other in ("ab", "ba")
    )


def test_it_beats_random_at_nim(plugins, monkeypatch):
    plugins.example("nim")
    monkeypatch.setattr(GAMES["nim"], "search_steps", 500)
    assert wins_against_random("nim", range(10)) >= 18


@pytest.mark.slow
def test_it_beats_random_at_liars_dice(plugins, monkeypatch):
    """An equal player would win 16 of 20 or more about once in 170 tries."""
    plugins.example("liars-dice")
    monkeypatch.setattr(GAMES["liars_dice"], "search_steps", 800)
    assert wins_against_random("liars_dice", range(10), options={"dice": 2}) >= 16


def test_a_seed_gives_the_same_log_with_several_searching_seats(plugins, monkeypatch):
    plugins.example("liars-dice")
    monkeypatch.setattr(GAMES["liars_dice"], "search_steps", 100)
    request = {"seed": 1, "options": {"players": 4, "dice": 1}, "bots": dict.fromkeys("abcd", "search")}
    one, other = (tactics.new("liars_dice", **request) for _ in range(2))
    assert one.over
    assert one.log() == other.log()
