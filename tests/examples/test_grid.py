"""The grid game against its original. The match is the output of `benchmarks/peers/grid-record.js`."""

import gzip
import json
from pathlib import Path

import pytest

import tactics
from tests.helpers import refused

RECORDED = Path(__file__).with_name("grid-in-boardgame-io.jsonl.gz")


@pytest.fixture(autouse=True)
def _installed(plugins):
    plugins.example("grid")


def roll_for(lost):
    """A hit takes 2 and a die. A killing hit may have had less left to take."""
    return (2 * max(lost - 2, 1) - 1) * 2**32 // 12


def test_it_plays_a_whole_match_as_boardgame_io_does():
    steps = [json.loads(line) for line in gzip.decompress(RECORDED.read_bytes()).splitlines()]
    rolls = [roll_for(step["lost"]) for step in steps if "lost" in step]
    match = tactics.new("grid", scenario={"game": "grid", "rolls": rolls})
    for step in steps:
        assert match.to_act == [step["seat"]]
        if "legal" in step:
            assert len(match.actions(step["seat"])) == step["legal"] + 1  # and conceding
        keys = ("unit", "x", "y") if step["type"] == "move" else ("unit", "target")
        match.act(step["seat"], {"do": step["type"], **dict(zip(keys, step["args"], strict=True))})
        if "views" in step:
            assert [match.view(seat)["position"] for seat in "01"] == step["views"]
    assert (len(steps), match.result) == (600, {"winner": None, "reason": "move_limit"})


def test_a_move_in_the_fog_is_told_only_to_its_own_side():
    match = tactics.new("grid")
    moved = {"fact": "moved", "unit": 0, "x": 5, "y": 2}
    assert match.act("0", {"do": "move", "unit": 0, "x": 5, "y": 2})["facts"] == [moved]
    assert [match.log(seat)[-1]["facts"] for seat in ("1", "watcher")] == [[], []]
    with refused("no_target"):
        match.act("0", {"do": "attack", "unit": 0, "target": 1})
