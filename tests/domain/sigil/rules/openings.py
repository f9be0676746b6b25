"""Sigil matches from their very start, and maps for tests that work their tiles out."""

from functools import cache

import tactics
from tests.domain.sigil.stage import Board

MELEE = {"Knight", "Berserker", "Paladin", "Assassin", "Sentinel"}
RANGED = {"Ranger", "Mage", "Warlock", "Druid", "Scout", "Necromancer"}
TEAM = ["Knight", "Berserker", "Assassin", "Ranger", "Mage"]
# A whole draft. The sixth pick doubles the Knight, since no melee hero is left.
PICKS = [
    *("Knight", "Berserker", "Paladin", "Assassin", "Sentinel"),
    *("Knight", "Ranger", "Mage", "Druid", "Scout"),
]
TILES = [(row, column) for row in range(4) for column in range(5)]


def drafted(picks=PICKS, *, seed=1, **options):
    """A skirmish after these picks."""
    board = Board(tactics.new("sigil", seed=seed, options=options))
    for name in picks:
        board.do("pick", hero=name)
    return board


def mission(team=TEAM, *, seed=1, **options):
    """A mission outside any campaign, with a person on each side."""
    return Board(tactics.new("sigil", seed=seed, options={"mission": 1, "team": team} | options))


@cache
def deployments():
    """The opening position of one mission under many seeds."""
    return [mission(seed=seed).position for seed in range(400)]


def placed(**tiles):
    """The map with each of these units on its tile, as in `placed(a1=(2, 2), b1=(1, 2))`."""
    names = {tile: name for name, tile in tiles.items()}
    assert len(names) == len(tiles)
    return "\n".join(" ".join(names.get((row, column), ".") for column in range(5)) for row in range(4))


def idle(board, *units):
    """Gives each unit a turn in which it does nothing, and returns the facts of the last one's end."""
    for unit in units:
        board.do("activate", unit=unit)
        facts = board.do("end_turn")
    return facts


def offered(board, do, key):
    """The heroes, units or tiles that the legal actions of one kind name."""
    return {tuple(action[key]) if key == "to" else action[key] for action in board.legal(do)}


def is_even(counts, outcomes):
    """Whether just these outcomes came up, about equally often: chi-squared within three deviations."""
    due, freedom = counts.total() / len(outcomes), len(outcomes) - 1
    chi_squared = sum((counts[outcome] - due) ** 2 / due for outcome in outcomes)
    return set(counts) == set(outcomes) and chi_squared < freedom + 3 * (2 * freedom) ** 0.5
