"""What soaks have found."""

import gc
import sys
import weakref
from contextlib import closing

import pytest

from tactics.server.app_state import ServerState
from tactics.server.settings import Limits, Settings
from tests.domain.battle.stage import hero
from tests.domain.versus.opening import red
from tests.domain.versus.test_fog import apart


class Cycle:
    """As an outside game's state may be."""

    def __init__(self, blocks):
        self.itself, self.units = self, [object() for _ in range(blocks)]


@pytest.fixture
def _no_collector():
    gc.disable()
    yield
    gc.enable()


@pytest.mark.usefixtures("_no_collector")
@pytest.mark.slow
def test_a_server_frees_the_matches_that_it_has_cleared(tmp_path):
    settings, held = (
        Settings(db=str(tmp_path / "matches.db"), limits=Limits(idle_matches=1)),
        weakref.WeakSet(),
    )
    with closing(ServerState(settings)) as state:
        blocks = sys.getallocatedblocks() // 150  # together they double the memory
        for number in range(150):
            with state.matches.using(f"{number:032x}") as match:
                match.service.live = Cycle(blocks)
                held.add(match.service.live)
        for _ in range(2):
            state.matches.evict_idle()
        assert len(held) == 1


def test_a_ward_hides_an_unseen_attacker_and_is_told_in_words(cli):
    """Its fact once had the name of the operator's `voided`, which is open to all."""
    archer = hero("Ranger", at=[0, 0], statuses={"steady_aim": 1})
    spotter, target = hero("Tank", at=[3, 0]), red(at=[8, 0], statuses={"glacial_scales": 2})
    battle = apart(8, B=archer, S=spotter, R=target)
    battle.use("B", "Shot", "R")
    battle.match.export("red.jsonl", "red")
    [warded] = [fact for fact in battle.match.log("red")[-1]["facts"] if "ward" in fact]
    assert (warded["by"], warded["skill"]) == (None, None)
    assert "An unseen attack does nothing" in cli("show", "red.jsonl").out
