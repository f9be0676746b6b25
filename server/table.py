"""One match on this server: it takes commands one at a time, and tells nothing before it is committed."""

import asyncio
import time
from collections.abc import Callable
from typing import TypeVar

from tactics.domain.canonical import Json
from tactics.domain.errors import BadInput, Overrun, Refusal
from tactics.domain.events import Event
from tactics.hosting.hosted import Hosted
from tactics.hosting.outages import GRACE, Outage, read_returns
from tactics.hosting.records import read_kept
from tactics.incidents import Incident, report_incident
from tactics.keys import Key
from tactics.projections.logs import seal
from tactics.server.desk import Desk
from tactics.server.feed import Feed
from tactics.server.pulse import Pulse
from tactics.shelves import Conflict
from tactics.store import Store

T = TypeVar("T")

_SLICE = 0.005
"""Seconds of refolding, after which other matches get their turn."""
_PAGE = 100
"""Events of a full log that are read at once."""


class Table:
    def __init__(self, match: str, desk: Desk, pulse: Pulse, key: Key) -> None:
        self.id = match
        self.feed = Feed(match, desk, key)
        self.hosted: Hosted | None = None
        """None until it is loaded, and after any failure, since it may then hold what was never kept."""
        self.opened_at = 0
        self.heard = 0
        """The most events that the database is known to have."""
        self.users = 0
        self.used_at = time.monotonic()
        self.lock = asyncio.Lock()
        self._desk = desk
        self._pulse = pulse
        self._watched = False
        self._returned: dict[str, Outage] = {}

    @property
    def ms(self) -> int:
        return max(0, self._pulse.time - self.opened_at)

    async def read(self, look: Callable[[Hosted], T], *, watched: bool = False) -> T:
        """Of the match as the database has it. `watched` begins the watcher's log, if there is none yet."""
        async with self.lock:
            if watched and not self._watched:
                self._watched, self.hosted = True, None
            await self._catch_up()
            return look(await self._loaded())

    async def run(self, command: Callable[[Hosted], T], attempt: Json | None = None) -> T:
        """Returns once all that the command did is committed. `attempt` goes into an incident file."""
        now = await self._pulse.now()  # before the lock, so that nobody is charged for waiting on it
        async with self.lock:
            if self.heard > self.feed.events:  # a conflict would find that out too, but costs a whole refold
                await self._catch_up()
            while True:
                try:
                    return await self._try(await self._loaded(), command, now, attempt or {})
                except Conflict:
                    continue
                except Refusal:
                    if not await self._catch_up():  # or it was refused only for lack of news
                        raise

    async def greet(self, seat: str) -> None:
        """A seat has been heard from. If that is the first time since an outage, its clock runs again."""
        now = await self._pulse.now()
        outage = self._pulse.outages[-1] if self._pulse.outages else None
        if outage and now < outage.ended + GRACE and self._returned.get(seat) != outage:
            async with self.lock:
                hosted = await self._loaded()
                if self._note_readers(hosted):
                    hosted.note_return(seat, outage, now)
            await self.run(lambda hosted: None)
            self._returned[seat] = outage

    async def adopt(self, hosted: Hosted) -> None:
        """Commits a match that has just been opened, or loaded."""
        self.opened_at = hosted.opened_at
        await self._commit(hosted)

    async def full_log(self, events: int, result: Json | None) -> list[Json]:
        lines: list[Json] = []
        while len(lines) < events:
            until = min(len(lines) + _PAGE, events) - 1
            page = await self._desk.call(Store.history, self.id, len(lines) - 1, until)
            lines += [event.line() for event in page]
            await asyncio.sleep(0)  # a long log must not keep other matches waiting
        return [*lines, seal(lines[-1], result)]

    async def _try(self, hosted: Hosted, command: Callable[[Hosted], T], now: int, attempt: Json) -> T:
        if self._note_readers(hosted):
            hosted.returns |= await self._desk.call(read_returns, self.id)  # seats may be on other servers
        try:
            hosted.arrive(now, self._pulse.outages)
            hosted.expire(hosted.ms)
            outcome = command(hosted)
        except Overrun:
            self.hosted = None
            raise
        except (Refusal, BadInput):
            await self._commit(hosted)  # a credit or a time-out may have come first
            raise
        except Exception as error:
            self.hosted = None
            raise await self._incident(attempt | {"ms": hosted.ms}, error) from error
        await self._commit(hosted)
        return outcome

    def _note_readers(self, hosted: Hosted) -> bool:
        """A seat whose socket outlived an outage was never away. Says whether an outage is unsettled."""
        if outages := hosted.unsettled(self._pulse.outages):
            for seat in filter(self.feed.readers, hosted.live.game.seats):
                hosted.note_return(seat, outages[-1], outages[-1].ended)
        return bool(outages)

    async def _incident(self, attempt: Json, error: Exception) -> Incident:
        return report_incident(self.id, await self.full_log(self.feed.events, None), attempt, error)

    async def _commit(self, hosted: Hosted) -> None:
        self.hosted = None
        if commit := hosted.draft(self._desk.store):
            await self._desk.commit(commit)
        self.hosted = hosted
        self.feed.publish(hosted)

    async def _loaded(self) -> Hosted:
        if not self.hosted:
            kept = await self._desk.call(read_kept, self.id, from_the_start=self._watched)
            hosted = Hosted(kept, watched=self._watched)
            await self._fold(hosted, kept.events)
            hosted.resume()
            await self.adopt(hosted)
        assert self.hosted
        return self.hosted

    async def _catch_up(self) -> bool:
        """Takes in what other processes have committed, and says whether there was any."""
        if not (hosted := self.hosted):
            return False
        if not (events := await self._desk.call(Store.history, self.id, hosted.live.version)):
            return False
        self.hosted = None
        await self._fold(hosted, events)
        await self._commit(hosted)
        return True

    async def _fold(self, hosted: Hosted, events: list[Event]) -> None:
        pause = time.monotonic() + _SLICE
        for event in events:
            hosted.fold(event)
            if time.monotonic() > pause:
                await asyncio.sleep(0)
                pause = time.monotonic() + _SLICE
