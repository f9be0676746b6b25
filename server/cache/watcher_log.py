"""The watcher's log of one match. It isn't stored, and has a fold of its own, which delays no player."""

import asyncio

from tactics.application.matches.live import LiveMatch
from tactics.application.matches.refolding import reopen
from tactics.application.storage.store import Store
from tactics.domain.game import WATCHER
from tactics.projections.logs import SeatLogWriter
from tactics.server.runtime.async_runtime import ServerRuntime

_PAGE = 50
"""Events that are read at once."""


class WatcherLog:
    def __init__(self, match_id: str, runtime: ServerRuntime) -> None:
        self.lines: list[bytes] = []
        self.events = 0
        """How many have been folded."""
        self.live: LiveMatch | None = None
        self.is_outdated = False
        """Whether a name was erased since its lines were written."""
        self._id = match_id
        self._runtime = runtime
        self._folding = asyncio.Lock()

    async def catch_up(self, events: int) -> None:
        """To that many committed events. It can be cancelled, and goes on from where it stopped."""
        async with self._folding:
            if self.is_outdated:
                await self._write_again(events)
            while self.events < events:
                until = min(self.events + _PAGE, events) - 1
                for event in await self._runtime.call(Store.history, self._id, self.events - 1, until):
                    if self.live:
                        self.live.fold(event)
                    else:
                        self.live = LiveMatch(reopen(event))
                        self.live.write_seat_logs([SeatLogWriter(WATCHER)])
                        self.live.tell(event, store_lines=False)
                    self.lines += (each.text for each in self.live.news)
                    self.live.news.clear()
                    self.live.requests.clear()
                    self.events += 1
                    await self._runtime.pause()

    async def _write_again(self, events: int) -> None:
        """The old lines are replaced only at the end, since readers' cursors point into them."""
        fresh, self.is_outdated = WatcherLog(self._id, self._runtime), False
        try:
            await fresh.catch_up(events)
        except BaseException:
            self.is_outdated = True
            raise
        self.lines, self.events, self.live = fresh.lines, fresh.events, fresh.live
