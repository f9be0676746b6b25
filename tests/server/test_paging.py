"""A long log is read in pages."""

import asyncio

from tactics.application.matches.service import MatchService
from tactics.server.metrics import Metrics
from tactics.server.runtime.async_runtime import ServerRuntime
from tests.helpers import play


def test_other_work_goes_on_while_a_full_log_is_read(referee, monkeypatch):
    monkeypatch.setattr("tactics.application.matches.service._PAGE", 2)
    monkeypatch.setattr("tactics.server.runtime.work_sharing._SLICE", -1)
    match = play(referee.new("sigil", seed=1), 5)

    async def read_while_counting_turns(service):
        reading, turns = asyncio.create_task(service.history()), 0
        while not reading.done():
            turns += 1
            await asyncio.sleep(0)
        return reading.result(), turns

    service = MatchService(match.id, ServerRuntime(referee.store, Metrics(), 1), is_online=False)
    lines, turns = asyncio.run(read_while_counting_turns(service))
    assert lines == match.log()[:-1]
    assert turns >= 4
