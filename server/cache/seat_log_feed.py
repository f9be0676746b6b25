"""The committed lines of one match's seat logs, for those who read along."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import orjson

from tactics.application.installation.keys import Key
from tactics.application.matches.live import HELD, LiveMatch
from tactics.application.matches.loading import seat_lines
from tactics.domain.canonical_json import Json
from tactics.domain.errors import Refusal
from tactics.domain.game import WATCHER
from tactics.projections.signatures import line_text
from tactics.projections.watcher_delay import Moment
from tactics.server.cache.watcher_log import WatcherLog
from tactics.server.runtime.async_runtime import ServerRuntime
from tactics.server.runtime.work_sharing import SERVER, Payer, StartTask

_LATE = "late watcher"
"""Those who read the watcher's log some rounds behind. No seat can have this name."""
_RECENT = 8
_PAGE = 50
_HASH = slice(-66, -2)
"""Where a line's text holds its hash, which is its last key."""
_ERASED = b'{"erased"'
"""How the text of an erased line begins."""


class Identity(NamedTuple):
    """The identity that a token authenticates."""

    seat: str
    reinvited: int = 0
    operator: bool = False
    is_late: bool = False
    """Whether it is a watcher who is kept behind play."""

    @property
    def audience(self) -> str:
        """Names all who are given the same lines at the same time."""
        return _LATE if self.is_late else self.seat


class SeatLogFeed:
    """Nothing is queued for a reader: each asks for what follows its cursor, so a slow one is no load."""

    def __init__(self, match: str, runtime: ServerRuntime, key: Key, start_task: StartTask) -> None:
        self.over = False
        self.is_held = False
        self._held_at = 0
        self.heads: dict[str, int] = {}
        """The `n` of each audience's last line."""
        self._match = match
        self._runtime = runtime
        self._key = key
        self._start_task = start_task
        self._watcher_log: WatcherLog | None = None
        self._events = 0
        self._erasures = 0
        self._opened_at = 0
        self._reinvited: dict[str, int] = {}
        self._recent: dict[str, deque[bytes]] = {}
        self._readers: dict[str, set[Callable[[], None]]] = defaultdict(set)

    @property
    def late(self) -> Moment:
        """Where late watchers stand, as of `update_watchers`."""
        assert self._watcher_log
        return self._watcher_log.delay.shown

    def ms(self, reader: Identity) -> int:
        """The match's time. For a late watcher it stands still, as the clocks in their view do."""
        if reader.is_late:
            return self.late.ms
        return self.ms_at(self._held_at if self.is_held else self._runtime.heartbeat.time)

    def ms_at(self, time: int) -> int:
        """The match's time at one of the referee's times."""
        return max(0, time - self._opened_at)

    def status(self, reader: Identity) -> Json:
        """What a welcome and a heartbeat tell."""
        return {"ms": self.ms(reader)} | ({"held": HELD} if self.is_held else {})

    def publish(self, live: LiveMatch) -> None:
        if live.erasures != self._erasures:
            self._erasures, self._recent = live.erasures, {}
            if self._watcher_log:
                self._watcher_log.is_outdated = True
        with_news = []
        for seat, writer in live.writers.items():
            lines, head = [each.text for each in live.news if each.seat == seat], writer.last["n"]
            if seat not in self._recent or self.heads[seat] + len(lines) != head:
                self._recent[seat] = deque(maxlen=_RECENT)
            self._recent[seat].extend(lines)
            if self.heads.get(seat) != head:
                self.heads[seat] = head
                with_news.append(seat)
        self.over, self._opened_at = live.match.result is not None, live.opened_at or 0
        if self.is_held != live.is_held:
            self.is_held, with_news = live.is_held, [*self._readers]
        if self.is_held:
            started = live.match.clocks.switched if live.match.clocks else 0
            self._held_at = max(live.held_since or 0, self._opened_at + started)
        self._reinvited = {seat: seating.reinvited for seat, seating in live.match.seating.items()}
        self._events = live.match.version + 1
        self.wake(*with_news)  # last, since readers act at once, and one's token may just have been voided
        if self._readers.get(WATCHER) or self._readers.get(_LATE):
            payer = Payer(SERVER, "read", self._match)
            self._start_task(("watchers", self._match), self.update_watchers(), payer)

    async def update_watchers(self) -> None:
        """Brings the watcher's log up to all that has been published."""
        log = self._watcher_log = self._watcher_log or WatcherLog(self._match, self._runtime)
        while log.is_outdated or log.events < self._events:
            await log.catch_up(self._events)
        for audience, head in (WATCHER, len(log.lines) - 1), (_LATE, self.late.n):
            if self.heads.get(audience) != head:  # or they would learn when a hidden move was made
                self.heads[audience] = head
                self.wake(audience)

    def admits(self, reader: Identity) -> bool:
        return reader.reinvited == self._reinvited.get(reader.seat, 0)

    def check(self, reader: Identity) -> None:
        if not self.admits(reader):
            raise Refusal("bad_token", "The operator has given this seat a new invite, so the token is void.")

    def check_cursor(self, reader: Identity, after: int) -> None:
        if after > (head := self.heads[reader.audience]):
            raise self._unknown_line(f"This seat's log ends at n={head}, so nothing follows n={after}.")

    async def check_line(self, reader: Identity, n: int, line_hash: str | None) -> None:
        """As `check_cursor`, for a client that also says which line it has there."""
        self.check_cursor(reader, n)
        if line_hash and n >= 0 and await self.hash_at(reader, n) != line_hash:
            raise self._unknown_line(f"This seat's log has another line at n={n}.")

    def _unknown_line(self, message: str) -> Refusal:
        return Refusal("held", HELD) if self.is_held else Refusal("bad_cursor", message)

    async def lines(self, reader: Identity, after: int, most: int = _PAGE) -> list[bytes]:
        """The next page of lines, or none at the end."""
        self.check(reader)
        head = self.heads[reader.audience]
        until = min(head, after + most)
        if reader.seat == WATCHER and self._watcher_log:
            return self._watcher_log.lines[after + 1 : until + 1]
        if (recent := self.recent_lines(reader, after)) is not None:
            return recent[:most]
        return await self._runtime.call(seat_lines, self._match, reader.seat, after, until)

    def recent_lines(self, reader: Identity, after: int) -> list[bytes] | None:
        """All of a seat's lines that follow `after`. None unless they are in memory."""
        recent, wanted = self._recent[reader.seat], self.heads[reader.seat] - after
        return [recent[n] for n in range(-wanted, 0)] if wanted <= len(recent) else None

    async def hash_at(self, reader: Identity, n: int) -> str | None:
        return next((line[_HASH].decode() for line in await self.lines(reader, n - 1, 1)), None)

    async def whole(self, reader: Identity, after: int) -> list[bytes]:
        """All that follows a line, signed."""
        lines: list[bytes] = []
        while page := await self.lines(reader, after + len(lines)):
            lines += page
            await self._runtime.pause()
        return self.signed(lines)

    def signed(self, lines: list[bytes]) -> list[bytes]:
        """A signature on the last line covers all before it, except that an erased line needs its own."""
        if not lines:
            return lines
        earlier = [self._sign(line) if line.startswith(_ERASED) else line for line in lines[:-1]]
        return [*earlier, self._sign(lines[-1])]

    def _sign(self, text: bytes) -> bytes:
        line = orjson.loads(text) if text.startswith(_ERASED) else {"hash": text[_HASH].decode()}
        signature = self._key.signature(line_text(line, seat_log=True))
        return b'%s,"signature":%s}' % (text[:-1], orjson.dumps(signature))

    @contextmanager
    def reading(self, reader: Identity, on_news: Callable[[], None]) -> Iterator[None]:
        """Calls `on_news` whenever there is news for this reader, and at no other time."""
        self._readers[reader.audience].add(on_news)
        try:
            yield
        finally:
            self._readers[reader.audience].discard(on_news)

    def count(self, seat: str) -> int:
        return len(self._readers[seat])

    def wake(self, *seats: str) -> None:
        for seat in seats:
            for on_news in self._readers[seat]:
                on_news()
