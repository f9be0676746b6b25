"""Plays bouts until the time is up, and keeps the score."""

import time
import traceback
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from pathlib import Path

from tactics.application.logs.writing import write_log
from tests.soak.bout import Bout


def soak(games, seeds, seconds, jobs, folder):
    """A tally for each game. The logs of failures go into `folder`."""
    if jobs == 1:
        return _play(games, seeds, seconds, folder)
    shares = [seeds[job::jobs] for job in range(jobs)]
    tallies = defaultdict(Counter)
    with ProcessPoolExecutor(jobs) as pool:
        for share in pool.map(_play, repeat(games), shares, repeat(seconds), repeat(folder)):
            for game, tally in share.items():
                tallies[game].update(tally)
    return tallies


def _play(games, seeds, seconds, folder):
    tallies, end = {game: Counter() for game in games}, time.monotonic() + seconds
    for seed in seeds:
        for game in games:
            bout, began = Bout(game, seed), time.process_time()
            try:
                bout.run()
            except Exception:
                tallies[game]["failures"] += 1
                _report(bout, folder)
            tallies[game].update(matches=1, events=len(bout.lines), seconds=time.process_time() - began)
        if time.monotonic() > end:
            break
    return tallies


def _report(bout, folder):
    told = [f"FAILED {bout.game}, seed {bout.seed}, after {len(bout.lines)} events", traceback.format_exc()]
    if bout.lines:
        write_log(path := Path(folder, f"{bout.game}-{bout.seed}.jsonl"), bout.log())
        told.append(f"Its log so far: {path}")
    told.append(f"To repeat it: python -m tests.soak matches --game {bout.game} --seed {bout.seed} --count 1")
    print(*told, sep="\n", end="\n\n", flush=True)
