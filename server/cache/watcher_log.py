"""The watcher's log of one match. It isn't stored, and has a fold of its own, which delays no player."""

import asyncio

from tactics.application.content.game import Game
from tactics.application.matches.live import LiveMatch
from tactics.application.matches.refolding import reopen
from tactics.application.storage.store import Store
from tactics.domain.events import Event
from tactics.domain.game import WATCHER
from tactics.domain.match import Match
from tactics.projections.logs import SeatLogWriter
from tactics.projections.watcher_delay import Moment, WatcherDelay
from tactics.server.runtime.async_runtime import ServerRuntime

_PAGE = 50
"""Events that are read at once."""


def delay_of(match: Match) -> int:
    """How many rounds late its watchers are now."""
    assert isinstance(match.game, Game)
    return 0 if match.result else match.game.watcher_delay()


class WatcherLog:
    def __init__(self, match_id: str, runtime: ServerRuntime) -> None:
        self.lines: list[bytes] = []
        self.events = 0
        """How many have been folded."""
        self.live: LiveMatch | None = None
        self.delay = WatcherDelay(0)
        """Says how many of the lines anybody but the operator may have."""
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
                    self._fold(event)
                    await self._runtime.pause()

    def _fold(self, event: Event) -> None:
        if live := self.live:
            live.fold(event)
        else:
            live = self.live = LiveMatch(reopen(event))
            live.write_seat_logs([SeatLogWriter(WATCHER)])
            live.tell(event, store_lines=False)
            self.delay = WatcherDelay(delay_of(live.match))
        news, live.news = live.news, []
        live.requests.clear()
        self.lines += (each.text for each in news)
        self.events += 1
        now = Moment(len(self.lines) - 1, live.shared_view(WATCHER), live.ms)
        self.delay.add(live.match, event, [each.line for each in news], now)

    async def _write_again(self, events: int) -> None:
        """The old lines are replaced only at the end, since readers' cursors point into them."""
        fresh, self.is_outdated = WatcherLog(self._id, self._runtime), False
        try:
            await fresh.catch_up(events)
        except BaseException:
            self.is_outdated = True
            raise
        self.lines, self.events, self.live, self.delay = fresh.lines, fresh.events, fresh.live, fresh.delay
