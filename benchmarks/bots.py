"""What a bot's author pays for a step of play, and for a copy of a match."""

import json
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import tactics
from benchmarks import random_play
from benchmarks.rows import at_least, interleaved, row
from benchmarks.servers import released_python

TARGETS = {"sigil": 2, "versus": 4, "climb": 2}
_ONE_DIE = {"dice": 1}
"""OpenSpiel's game ends at the first challenge, as ours does with one die each."""


def _random_play(python: object, game: str) -> float:
    # Isolated, or the release would find the outside games that are installed for ours.
    command = [str(python), "-I", random_play.__file__, game]
    return float(json.loads(subprocess.run(command, capture_output=True, check=True).stdout))


def _copy_and_action(game: str) -> tuple[float, float]:
    """The mean seconds of `copy` and of `act` alone, along matches of random play."""
    chance, copying, acting, steps = random.Random(0), 0.0, 0.0, 0
    for seed in range(random_play.MATCHES):
        match = tactics.new(game, seed=seed)
        for _ in range(random_play.STEPS):
            if not (seats := match.to_act):
                break
            action, began = chance.choice(match.actions(seats[0])[:-1]), time.perf_counter()
            match.copy()
            copied = time.perf_counter()
            match.act(seats[0], action)
            copying, acting, steps = (
                copying + copied - began,
                acting + time.perf_counter() - copied,
                steps + 1,
            )
    return copying / steps, acting / steps


def _open_spiel() -> float:
    """Its dice are actions too, but only the players' count as steps."""
    import pyspiel

    game, chance, steps, began = pyspiel.load_game("liars_dice"), random.Random(0), 0, time.process_time()
    for _ in range(20_000):
        state = game.new_initial_state()
        while not state.is_terminal():
            steps += not state.is_chance_node()
            state.apply_action(chance.choice(state.legal_actions()))
    return steps / (time.process_time() - began)


def _our_liars_dice() -> float:
    return sum(random_play.steps_a_second("liars_dice", _ONE_DIE) for _ in range(50)) / 50


def beside_the_release(folder: Path) -> Iterator[str]:
    for game, target in TARGETS.items():
        ours, released = (partial(_random_play, each, game) for each in (sys.executable, released_python()))
        rates = interleaved(3, ours=ours, released=released)
        measure = f"Random play of {game}, steps a second"
        yield at_least(measure, rates["ours"], "release 0.1.0", rates["released"], target)
    for game in TARGETS:
        copy, action = _copy_and_action(game)
        figures = f"{copy * 10**6:,.0f} µs", f"{action * 10**6:,.0f} µs, an action", f"{copy / action:.2f}"
        yield row(f"A copy of a match of {game}", *figures, "5 or less", copy <= 5 * action)
    rates = interleaved(3, ours=_our_liars_dice, theirs=_open_spiel)
    figures = f"{rates['ours']:,.0f}", f"{rates['theirs']:,.0f}, OpenSpiel"
    yield row(
        "Random play of Liar's Dice, steps a second", *figures, f"{rates['ours'] / rates['theirs']:.3f}"
    )
