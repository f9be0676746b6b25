"""Prints the steps a second of random play through the public API: `random_play.py GAME [OPTIONS]`.

It runs under this release or an earlier one, so it imports nothing else of the benchmarks.
"""

import json
import random
import sys
import time

import tactics

MATCHES = 10
STEPS = 200
"""At most, in each match."""


def steps_a_second(game: str, options: dict[str, object]) -> float:
    chance, steps, began = random.Random(0), 0, time.process_time()
    for seed in range(MATCHES):
        match = tactics.new(game, seed=seed, options=options)
        for _ in range(STEPS):
            if not (acting := match.to_act):
                break
            match.act(acting[0], chance.choice(match.actions(acting[0])[:-1]))  # anything but conceding
            steps += 1
    return steps / (time.process_time() - began)


if __name__ == "__main__":
    game, options = sys.argv[1], json.loads(sys.argv[2]) if sys.argv[2:] else {}
    tactics.new(game, options=options)  # loads the game
    print(steps_a_second(game, options))
