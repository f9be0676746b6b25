"""How much CPU time the bot `search` takes for a whole turn, against `greedy`."""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

import tactics
from benchmarks.rows import row
from tactics.application.bots.turns import BotTask
from tactics.domain.canonical_json import Json

TARGETS = {"sigil": 0.5, "versus": 3}
"""The mean seconds for a turn."""
SEEDS = range(5)
"""Each is played from both sides."""


def _begins_turn(view: Json, before: Json) -> bool:
    """The draft or the choice of a team counts towards the first turn."""
    now, then = view["position"], before["position"]
    if view["game"] == "sigil":
        return bool(then["round"] and not now["turn"])
    return bool(then["battle"] and now["battle"]["turn"] != then["battle"]["turn"])


def _turn_seconds(game: str, seed: int, seat: str, rival: str) -> list[float]:
    match = tactics.new(game, seed=seed, bots={rival: "greedy"})
    turns, before = [0.0], match.view(seat)
    while not match.over:
        task = match.read(lambda live: BotTask.of(live.match, seat))._replace(bot="search")
        if _begins_turn(task.view, before):
            turns.append(0)
        before, began = task.view, time.process_time()
        action = task.choose()
        turns[-1] += time.process_time() - began
        match.act(seat, action)
    return turns


def per_turn(folder: Path) -> Iterator[str]:
    for game, target in TARGETS.items():
        seats = tactics.new(game).seats
        turns = [
            seconds
            for seed in SEEDS
            for seat, rival in (seats, seats[::-1])
            for seconds in _turn_seconds(game, seed, seat, rival)
        ]
        yield row(
            f"The bot search in {game}, mean CPU time of {len(turns)} turns",
            f"{fmean(turns):.2f} s",
            f"{max(turns):.2f} s, the longest",
            target=f"under {target} s",
            met=fmean(turns) < target,
        )
