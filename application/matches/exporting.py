"""A stored match's first event, result and logs, which can be read even if it no longer refolds."""

import orjson

from tactics.application.installation.keys import Key
from tactics.application.matches import loading
from tactics.application.matches.service import MatchService
from tactics.application.storage import online_queries
from tactics.application.verification.replay import derived_seat_log
from tactics.domain.canonical_json import Json
from tactics.domain.events import Opened
from tactics.domain.game import WATCHER
from tactics.projections.logs import recorded_result, sealed
from tactics.projections.replay_report import BadLog
from tactics.projections.views import result


async def opened(service: MatchService) -> Opened:
    if service.live:
        return service.live.match.opened
    [first] = await service.runtime.call(lambda store: store.history(service.id, -1, 0))
    assert isinstance(first, Opened)
    return first


async def outcome(service: MatchService) -> Json | None:
    try:
        return await service.read(lambda live: result(live.match))
    except BadLog:
        return recorded_result((await service.history())[-1])


async def signed_log(service: MatchService, seat: str | None, key: Key | None = None) -> list[Json]:
    """The full log, or a seat's. An import keeps its own seal. `key` defaults to the local referee's."""
    foreign = await service.runtime.call(lambda store: store.imported_seal(service.id))
    *lines, last = await _seat_log(service, seat) if seat else sealed(await service.history())
    if foreign:
        return [*lines, last if seat else foreign]
    return [*lines, (key or Key.local()).sign(last, seat_log=seat is not None)]


async def _seat_log(service: MatchService, seat: str) -> list[Json]:
    if not service.is_online or seat == WATCHER:
        await service.read(lambda live: None)  # or the log of a damaged match would just stop short
        return derived_seat_log(await service.history(), seat)
    try:
        last = await service.read(lambda live: live.writers[seat].last["n"])
        texts = await service.runtime.call(loading.seat_lines, service.id, seat, -1, last)
    except BadLog:  # lost lines can't be rebuilt, so give those that are stored
        texts = await service.runtime.call(online_queries.seat_lines, service.id, seat)
    return list(map(orjson.loads, texts))
