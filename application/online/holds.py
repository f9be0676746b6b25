"""Holding a match whose latest lines may be lost, and letting it go on."""

from collections.abc import Sequence
from typing import Literal

import orjson

from tactics.application.matches import downtime, loading
from tactics.application.matches.live import LiveMatch
from tactics.application.storage import hold_queries, online_queries
from tactics.application.storage.hold_queries import ShownLine
from tactics.application.storage.store import Store
from tactics.domain.canonical_json import Json
from tactics.projections.restores import HOLD_REASON, declares_restore, ends_match

Standing = Literal["agrees", "held", "superseded", "contradicts"]


def stored_seat_log(store: Store, match: str, seat: str, last: int) -> list[Json]:
    """`last` is the `n` of a line that is committed. Any later lines come too."""
    texts = loading.seat_lines(store, match, seat, -1, last)
    return [*map(orjson.loads, texts + online_queries.seat_lines(store, match, seat, last))]


def shared_length(ours: Sequence[Json], theirs: Sequence[Json]) -> int:
    """How many lines two logs begin with alike."""
    pairs = enumerate(zip(ours, theirs, strict=False))
    return next((n for n, (a, b) in pairs if a["hash"] != b["hash"]), min(len(ours), len(theirs)))


def is_superseded(ours: Sequence[Json], theirs: Sequence[Json]) -> bool:
    """Whether their log has lines that ours gave up in a declared restore."""
    shared = shared_length(ours, theirs)
    return shared < len(theirs) and any(map(declares_restore, ours[shared:]))


def last_line(receipt: Sequence[Json], *, is_handed_in: bool) -> ShownLine:
    last = receipt[-1]
    return ShownLine(receipt[0]["as"], last["n"], last["hash"], ends_match(last), is_handed_in)


def take_evidence(store: Store, receipt: Sequence[Json], last: int) -> Standing:
    """Holds a match if this seat log, which the referee signed, has a line that the database lacks."""
    match = receipt[0]["match"]
    ours = stored_seat_log(store, match, receipt[0]["as"], last)
    if shared_length(ours, receipt) == len(receipt):
        return "agrees"
    if is_superseded(ours, receipt):
        return "superseded"
    if store.result(match, is_online=True):
        return "contradicts"
    hold_queries.note_shown(store, match, last_line(receipt, is_handed_in=False))
    hold_queries.hold_match(store, match)
    return "held"


def lacked_lines(store: Store, match: str) -> list[ShownLine]:
    """The signed lines that seats have shown, and that the database doesn't have."""

    def is_stored(line: ShownLine) -> bool:
        found = online_queries.seat_lines(store, match, line.seat, line.n - 1, line.n)
        return any(orjson.loads(text)["hash"] == line.hash for text in found)

    return [line for line in hold_queries.shown_lines(store, match) if not is_stored(line)]


def lift(live: LiveMatch, declared: str | None = None) -> None:
    """Ends the hold, and gives back its time. `declared` is the reason, if signed lines may be given up."""
    since, live.held_since, version = live.held_since, None, live.match.version
    live.unsaved.also += hold_queries.lift(live.match.id)
    if declared is not None:
        live.record("restored", ms=live.ms, reason=declared)
    if not live.match.result:
        downtime.credit_hold(live, since or 0)
        if live.match.version == version:  # the audit must see that there was a hold, clocks or none
            seat = live.match.game.seats[0]
            live.record("credited", ms=live.ms, seat=seat, amount=0, by="server", reason=HOLD_REASON)
