"""Reading a stored match, and its seat logs. These block, so the service calls them through its runtime."""

from functools import partial
from typing import NamedTuple

from tactics.application.matches import snapshots
from tactics.application.matches.live import LiveMatch
from tactics.application.matches.refolding import reopen
from tactics.application.storage import online_queries
from tactics.application.storage.nonblocking import check_may_block
from tactics.application.storage.records import Answer, Schedule
from tactics.application.storage.store import Store
from tactics.domain.canonical_json import Json
from tactics.domain.errors import Refusal
from tactics.domain.events import Event
from tactics.projections.logs import SeatLogWriter


class Loading(NamedTuple):
    live: LiveMatch
    """As it opened, or at a snapshot."""
    events: list[Event]
    """Those that are still to be folded."""
    last_lines: dict[str, Json]
    """By seat, to go on from once they are. Empty if the fold writes the seat logs afresh, or none."""


def begin_loading(store: Store, match_id: str, *, is_online: bool, rewrite: bool = False) -> Loading:
    """Reads a match. With `rewrite`, or if any line is lost, its seat logs are written from the start."""
    opened_at = online_schedule(store, match_id).opened_at if is_online else None
    restored = None if rewrite else snapshots.restored(store, match_id)
    events = store.history(match_id, restored.version if restored else -1)
    live = LiveMatch(restored or reopen(events.pop(0)), opened_at)
    live.lacks_snapshot = not restored and len(events) >= snapshots.EVERY
    if restored and is_online:  # a server must not wait on the store in mid-command
        live.requests = online_queries.requests(store, match_id)
    elif restored:
        live.find_older_request = partial(store.answer, match_id)
    if not is_online:
        live.is_imported = store.imported_seal(match_id) is not None
        return Loading(live, events, {})
    # Only as far as the events that were read, since another process may have gone on.
    if not rewrite and (last := online_queries.last_lines(store, match_id, live.match.version + len(events))):
        texts = {
            seat: online_queries.seat_lines(store, match_id, seat, n - 1, n)[0] for seat, n in last.items()
        }
        return Loading(live, events, {seat: store.database.json(text) for seat, text in texts.items()})
    if restored:
        opened, *events = store.history(match_id)
        live = LiveMatch(reopen(opened), opened_at)
    live.write_seat_logs(map(SeatLogWriter, live.match.game.seats))
    live.tell(live.match.opened, store_lines=True)
    return Loading(live, events, {})


def online_schedule(store: Store, match_id: str) -> Schedule:
    if not (schedule := online_queries.schedule(store, match_id)):
        raise Refusal("unknown_match", "There is no such online match.")
    return schedule


def seat_lines(store: Store, match_id: str, seat: str, after: int, until: int) -> list[bytes]:
    """`until` must have been committed already."""
    if len(lines := online_queries.seat_lines(store, match_id, seat, after, until)) >= until - after:
        return lines
    _restore_seat_lines(store, match_id)
    return online_queries.seat_lines(store, match_id, seat, after, until)


def first_answer(store: Store, match_id: str, seat: str, request: str, *, is_online: bool) -> Answer | None:
    if not (answer := store.answer(match_id, seat, request)) and is_online:
        _restore_seat_lines(store, match_id)
        return store.answer(match_id, seat, request)
    return answer


def _restore_seat_lines(store: Store, match_id: str) -> None:
    check_may_block()  # before the refold, which is slow too
    live, events, _ = begin_loading(store, match_id, is_online=True, rewrite=True)
    for event in events:
        live.fold(event, store_lines=True)
    online_queries.restore_seat_lines(store, match_id, live.unsaved.seat_lines)
