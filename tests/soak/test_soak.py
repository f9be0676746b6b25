"""The soak itself works: a tiny run passes, and a planted fault doesn't."""

import re

import pytest
from typer.testing import CliRunner

import tactics
from tactics.domain.battle.mechanics import statuses
from tactics.domain.sigil import rounds
from tests.soak.command import app
from tests.soak.memory import levels_off, resident_sizes

pytestmark = pytest.mark.slow

MIB = 2**20


@pytest.fixture
def soak(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda command: CliRunner().invoke(app, command, catch_exceptions=False)


def test_a_tiny_soak_passes(soak):
    run = soak("matches --count 2 --jobs 1")
    assert run.exit_code == 0, run.output
    assert sorted(re.findall(r"(\w+): 2 matches, .* 0 failed", run.output)) == ["climb", "sigil", "versus"]


def draw_and_keep(state, side):
    camp = state.sides[side]
    camp.hand.append(camp.deck[0])
    state.emit("drew", side=side, card=camp.deck[0])


def forget_the_handlers(unit, trait):
    unit.traits = {name: numbers for name, numbers in unit.traits.items() if name != trait}


@pytest.mark.parametrize(
    ("game", "fault"),
    [
        ("sigil", (rounds, "_draw", draw_and_keep)),
        ("versus", (statuses, "remove_trait", forget_the_handlers)),
    ],
)
def test_a_planted_fault_is_caught_with_the_command_that_repeats_it(soak, monkeypatch, game, fault):
    monkeypatch.setattr(*fault)
    run = soak(f"matches --game {game} --count 2 --jobs 1")
    assert run.exit_code == 1
    assert "invariants.py" in run.output
    assert tactics.replay(re.search("Its log so far: (.*)", run.output)[1]).verdict == "verified"

    again = soak(re.search("To repeat it: python -m tests.soak (.*)", run.output)[1])
    assert again.exit_code == 1
    assert again.output.splitlines()[0] == run.output.splitlines()[0]


def test_a_server_is_measured_through_every_fate(home):
    sizes = list(resident_sizes(home, count=10, seed=0, warm=True))
    assert [done for done, size in sizes if size > 10 * MIB] == list(range(1, 11))


@pytest.mark.parametrize(
    ("mebibytes", "level"),
    [
        ([90, 104, 110, 110, 111, 110], True),
        ([90, 120, 100, 120, 100, 120], True),
        (range(90, 108, 3), False),
    ],
)
def test_a_plateau_or_a_sawtooth_levels_off_and_a_slope_does_not(mebibytes, level):
    assert levels_off([(400 * n, size * MIB) for n, size in enumerate(mebibytes, 1)]) == level
