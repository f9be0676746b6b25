"""A stored match's first event, result and logs, which can be read even if it no longer refolds."""

from collections.abc import Iterable, Iterator
from functools import partial

import orjson

from tactics.application.installation.keys import Key
from tactics.application.matches import imported_seals, loading
from tactics.application.matches.refolding import damaged, reopen
from tactics.application.matches.service import MatchService
from tactics.application.storage import online_queries
from tactics.application.storage.store import Store
from tactics.domain.canonical_json import LARGEST, Json
from tactics.domain.errors import Divergence, LimitExceeded
from tactics.domain.events import Event, Opened
from tactics.domain.game import WATCHER
from tactics.domain.match import Match
from tactics.projections.logs import recorded_result, seal, seat_log
from tactics.projections.replay_report import BadLog
from tactics.projections.views import result

_PAGE = 100
"""Lines that are read at once."""


async def opened(service: MatchService) -> Opened:
    if service.live:
        return service.live.match.opened
    [first] = await service.runtime.call(lambda store: store.history(service.id, -1, 0))
    assert isinstance(first, Opened)
    return first


async def stored_result(service: MatchService) -> Json | None:
    return await service.runtime.call(lambda store: store.result(service.id, is_online=service.is_online))


async def outcome(service: MatchService) -> Json | None:
    if not service.live and (ended := await stored_result(service)):
        return ended
    try:
        return await service.read(lambda live: result(live.match))
    except BadLog:
        return recorded_result(await service.runtime.call(_last_line, service.id))


async def signed_log(service: MatchService, seat: str | None, key: Key | None = None) -> list[Json]:
    lines = await signed_lines(service, seat, key)
    return await service.runtime.call_slow(lambda _: list(lines))


async def signed_lines(service: MatchService, seat: str | None, key: Key | None = None) -> Iterator[Json]:
    """The full log or a seat's, as it stands now. Taking its lines reads the store, and so blocks.

    An import keeps its own seal. `key` defaults to the local referee's.
    """
    store, match = service.runtime.store, service.id
    foreign = await service.runtime.call(lambda store: store.imported_seal(match))
    events = await service.runtime.call(lambda store: store.length(match))
    if not seat:
        lines = _full_log(store, match, events)
    elif service.is_online and seat != WATCHER:
        lines = await _stored_seat_log(service, seat)
    else:
        lines = seat_log(_refolded(store, match, events), seat)

    def signed(lines: Iterator[Json]) -> Iterator[Json]:
        sign = partial((key or Key.local()).sign, seat_log=seat is not None)
        last = next(lines)
        for line in lines:
            yield sign(last) if "erased" in last else last
            last = line
        yield sign(last)

    if foreign:
        return lines if seat else imported_seals.with_signatures(lines, foreign)
    return signed(lines) if service.is_signed else lines


def _pages(count: int) -> Iterable[range]:
    return (range(first, min(first + _PAGE, count)) for first in range(0, count, _PAGE))


def _last_line(store: Store, match: str) -> Json:
    events = store.length(match)
    return store.lines(match, range(events - 1, events))[0]


def _full_log(store: Store, match: str, events: int) -> Iterator[Json]:
    for numbers in _pages(events):
        yield from (page := store.lines(match, numbers))
    yield seal(page[-1], recorded_result(page[-1]))


def _refolded(store: Store, match_id: str, count: int) -> Iterator[tuple[Match, Event]]:
    events = (event for page in _pages(count) for event in store.history(match_id, page[0] - 1, page[-1]))
    match = reopen(next(events))
    yield match, match.opened
    for event in events:
        try:
            event.mutate(match)
        except (Divergence, LimitExceeded) as error:
            raise damaged(match.opened, event, error) from None
        yield match, event


async def _stored_seat_log(service: MatchService, seat: str) -> Iterator[Json]:
    store, match = service.runtime.store, service.id
    try:
        if not service.live and (
            lasts := await service.runtime.call(online_queries.last_lines, match, LARGEST)
        ):
            last = lasts[seat]
        else:
            last = await service.read(lambda live: live.writers[seat].last["n"])
    except BadLog:  # lost lines can't be rebuilt, so give those that are stored
        return map(orjson.loads, await service.runtime.call(online_queries.seat_lines, match, seat))
    pages = (loading.seat_lines(store, match, seat, page[0] - 1, page[-1]) for page in _pages(last + 1))
    return (orjson.loads(text) for page in pages for text in page)
