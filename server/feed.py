"""The committed lines of one match's seat logs, for those who read along."""

import asyncio
from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import orjson

from tactics.domain.errors import Refusal
from tactics.domain.game import WATCHER
from tactics.hosting.hosted import Hosted
from tactics.hosting.records import read_lines
from tactics.keys import Key
from tactics.projections.signatures import line_text
from tactics.server.desk import Desk

_RECENT = 8
_PAGE = 500
_HASH = slice(-66, -2)
"""Where a line's text holds its hash, which is its last key."""


class Pass(NamedTuple):
    """What a token opens."""

    seat: str
    reinvited: int = 0
    operator: bool = False


class Feed:
    """Nothing is queued for a reader: each asks for what follows its cursor, so a slow one is no load."""

    def __init__(self, match: str, desk: Desk, key: Key) -> None:
        self.events = 0
        self.over = False
        self.heads: dict[str, int] = {}
        """The `n` of each seat's last line."""
        self._match = match
        self._desk = desk
        self._key = key
        self._reinvited: dict[str, int] = {}
        self._recent: dict[str, deque[bytes]] = {}
        self._readers: dict[str, set[asyncio.Event]] = defaultdict(set)

    def publish(self, hosted: Hosted) -> None:
        """Only when all of `hosted` is committed."""
        news, hosted.news = hosted.news, []
        for seat, herald in hosted.heralds.items():
            lines, head = [told.text for told in news if told.seat == seat], herald.last["n"]
            if seat not in self._recent or self.heads[seat] + len(lines) != head:
                # The watcher's lines are not stored, so all of them stay.
                self._recent[seat] = deque(maxlen=None if seat == WATCHER else _RECENT)
            self._recent[seat].extend(lines)
            if self.heads.get(seat) != head:
                self.heads[seat] = head
                self.wake(seat)
        live = hosted.live
        self.events, self.over = live.version + 1, live.result is not None
        self._reinvited = {seat: seating.reinvited for seat, seating in live.seating.items()}

    def admits(self, holder: Pass) -> bool:
        return holder.reinvited == self._reinvited.get(holder.seat, 0)

    def check(self, holder: Pass) -> None:
        if not self.admits(holder):
            raise Refusal("bad_token", "The operator has given this seat a new invite, so the token is void.")

    async def lines(self, holder: Pass, after: int, most: int = _PAGE) -> list[bytes]:
        """The next page of lines, or none at the end."""
        self.check(holder)
        head, recent = self.heads[holder.seat], self._recent[holder.seat]
        until = min(head, after + most)
        if head - after <= len(recent):
            return [recent[n - head - 1] for n in range(after + 1, until + 1)]
        return await self._desk.call(read_lines, self._match, holder.seat, after, until)

    async def hash_at(self, holder: Pass, n: int) -> str | None:
        return next((line[_HASH].decode() for line in await self.lines(holder, n - 1, 1)), None)

    async def whole(self, holder: Pass, after: int = -1) -> list[bytes]:
        """All that follows a line, signed."""
        lines: list[bytes] = []
        while page := await self.lines(holder, after + len(lines)):
            lines += page
            if len(page) == _PAGE:
                await asyncio.sleep(0)  # a long log must not keep other matches waiting
        return self.signed(lines)

    def signed(self, lines: list[bytes]) -> list[bytes]:
        """A signature on the last line covers all before it."""
        if not lines:
            return lines
        signature = self._key.signature(line_text({"hash": lines[-1][_HASH].decode()}, seat_log=True))
        return [*lines[:-1], b'%s,"signature":%s}' % (lines[-1][:-1], orjson.dumps(signature))]

    @contextmanager
    def reading(self, seat: str) -> Iterator[asyncio.Event]:
        """The event is set whenever the seat has news, and at no other seat's."""
        self._readers[seat].add(bell := asyncio.Event())
        try:
            yield bell
        finally:
            self._readers[seat].discard(bell)

    def readers(self, seat: str) -> int:
        return len(self._readers[seat])

    def wake(self, *seats: str) -> None:
        for seat in seats:
            for bell in self._readers[seat]:
                bell.set()
