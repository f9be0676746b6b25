"""What soaks have found."""

import gc
import weakref
from contextlib import closing

import pytest

from tactics.server.hall import Hall
from tactics.server.settings import Limits, Settings


class Cycle:
    """As a match's state is."""

    def __init__(self):
        self.itself = self


@pytest.fixture
def _no_collector():
    gc.disable()
    yield
    gc.enable()


@pytest.mark.usefixtures("_no_collector")
def test_a_server_frees_the_matches_that_it_has_cleared(tmp_path):
    settings, held = (
        Settings(db=str(tmp_path / "matches.db"), limits=Limits(idle_matches=1)),
        weakref.WeakSet(),
    )
    with closing(Hall(settings)) as hall:
        for number in range(150):
            with hall.table(f"{number:032x}") as table:
                table.hosted = Cycle()
                held.add(table.hosted)
        for _ in range(2):
            hall.clear_idle_tables()
        assert len(held) == 1
