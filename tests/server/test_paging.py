"""A long log is read in pages."""

import asyncio
from contextlib import closing

import tactics
from tactics.server.desk import Desk
from tactics.server.metrics import Metrics
from tactics.server.table import Table
from tactics.store import Store


def test_other_work_goes_on_while_a_full_log_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr("tactics.server.table._PAGE", 2)
    with tactics.Referee(tmp_path / "matches.db") as referee:
        match = referee.new("sigil", seed=1)
        while match.events < 8:
            match.act(seat := match.to_act[0], match.actions(seat)[0])
        expected = match.log()

    async def read_while_counting_turns(table):
        reading, turns = asyncio.create_task(table.full_log(7, None)), 0
        while not reading.done():
            turns += 1
            await asyncio.sleep(0)
        return reading.result(), turns

    with closing(Store(tmp_path / "matches.db")) as store:
        table = Table(match.id, Desk(store, Metrics()), pulse=None, key=None)
        (*lines, seal), turns = asyncio.run(read_while_counting_turns(table))
    assert (lines, seal["n"]) == (expected[:7], 7)
    assert turns >= 4
