"""Verified events a second on one core: from a log's bytes to its verdict, chain and signature included."""

import statistics
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import tactics
from benchmarks.rows import at_least, bot_logs, interleaved, peer

ROUNDS = 3


def rate(logs: list[Path], passes: int) -> float:
    """The median pass, as the peers' scripts give theirs."""
    rates = []
    for _ in range(passes):
        began = time.perf_counter()
        reports = [tactics.replay(log) for log in logs]
        rates.append(sum(report.events for report in reports) / (time.perf_counter() - began))
        assert all(report.verdict == "verified" and report.trusted for report in reports)
    return statistics.median(rates)


def beside_the_peers(folder: Path) -> Iterator[str]:
    rates = interleaved(
        ROUNDS,
        sigil=partial(rate, bot_logs(folder, "sigil", 20), 11),
        grid=partial(rate, bot_logs(folder, "grid", 8), 9),
        boardgame=partial(peer, "boardgame-replay.js", "moves_per_s"),
        versus=partial(rate, bot_logs(folder, "versus", 8), 9),
        showdown=partial(peer, "showdown-replay.js", "decisions_per_s"),
        climb=partial(rate, bot_logs(folder, "climb", 1, floors=30), 3),
    )
    boardgame, showdown = ("boardgame.io", rates["boardgame"]), ("@pkmn/sim", rates["showdown"])
    yield at_least("The grid game, verified events a second", rates["grid"], *boardgame, 3)
    yield at_least("Sigil, the same", rates["sigil"], *boardgame, 1.25)
    yield at_least("Versus, the same", rates["versus"], *showdown, 4)
    yield at_least("The climb to floor 30, the same", rates["climb"], *showdown, 1)
