"""Crediting an online match's clocks for outages. A clock counts as stopped until its seat is back."""

from collections.abc import Sequence
from itertools import zip_longest

from tactics.application.matches.blocking_runtime import Time
from tactics.application.matches.live import LiveMatch
from tactics.application.storage.clock_and_outages import GRACE
from tactics.application.storage.records import Outage
from tactics.domain.canonical_json import LARGEST
from tactics.domain.events import LONGEST_CLOCK
from tactics.projections.restores import HOLD_REASON


def uncredited_outages(live: LiveMatch, outages: Sequence[Outage]) -> Sequence[Outage]:
    """Returns the outages that may still need credit: those whose grace ends after the last event."""
    match, first = live.match, len(outages)
    while first and outages[first - 1].ended + GRACE > (live.opened_at or 0) + match.ms:
        first -= 1
    return outages[first:] if match.clocks and not match.result else []


def record_reconnect(live: LiveMatch, seat: str, outage: Outage, at: int) -> None:
    if (seat, outage.began) not in live.returns:
        live.returns[seat, outage.began] = live.unsaved.returns[seat, outage.began] = at


def settle_clocks(live: LiveMatch, time: Time, arrived: int | None = None) -> None:
    """Brings the match to `time`: records the credits that are due, and then any time-out.

    Only a clock that had run out by the time `arrived` counts.
    """
    assert live.opened_at is not None
    match, zero, owed = live.match, live.opened_at, uncredited_outages(live, time.outages)
    live.grace_ends = None
    if live.held_since is not None:
        live.ms, live.waited = max(match.ms, time.now - zero), 0
        return
    for outage, following in zip_longest(owed, owed[1:]):
        live.expire(min(outage.began, LARGEST if arrived is None else arrived) - zero, outage.began - zero)
        grace_ends = min(outage.ended + GRACE, following.began if following else LARGEST)
        for seat in list(match.clocks.running if match.clocks else ()):
            back = _back_at(live, seat, outage)
            resumes = min(back or LARGEST, grace_ends)
            stop = resumes if back else min(resumes, max(time.now, outage.ended))
            _credit(live, seat, *(each - zero for each in (outage.began, outage.ended, stop, resumes)))
    live.ms, live.waited = max(match.ms, time.now - zero), 0
    if arrived is not None and match.clocks:
        if match.opened.format >= 2:
            live.waited = max(0, live.ms - max(0, arrived - zero))
        else:
            live.ms = max(match.ms, min(time.now, arrived) - zero)
    live.expire(live.ms - live.waited, live.ms)


def credit_hold(live: LiveMatch, since: int) -> None:
    """Gives each running clock back the time from `since` until now."""
    match = live.match
    for seat, started in list(match.clocks.running.items() if match.clocks else ()):
        start = max(since - (live.opened_at or 0), started, match.seating[seat].credited_until)
        if (amount := min(live.ms - start, LONGEST_CLOCK * 1000)) > 0:
            live.record("credited", ms=live.ms, seat=seat, amount=amount, by="server", reason=HOLD_REASON)


def _back_at(live: LiveMatch, seat: str, outage: Outage) -> int | None:
    if not (join := live.match.joined.get(seat)):
        return None  # its join clock gets the whole grace
    if join.bot or (live.opened_at or 0) + (join.ms or 0) >= outage.ended:
        return outage.ended
    return live.returns.get((seat, outage.began))


def _credit(live: LiveMatch, seat: str, began: int, ended: int, stop: int, resumes: int) -> None:
    match = live.match
    assert match.clocks
    # Not from the last event, whose time may be a secret.
    start = max(began, match.clocks.running[seat], match.seating[seat].credited_until)
    if stop < resumes:
        live.grace_ends = resumes
        if start >= ended and not match.clocks.late(stop):
            return  # the wait is credited in one piece, unless the clock would run out first
    if stop > start:
        reason = "the server was down" if start < ended else "waiting for the player to reconnect"
        amount = min(stop - start, LONGEST_CLOCK * 1000)
        live.record("credited", ms=max(stop, match.ms), seat=seat, amount=amount, by="server", reason=reason)
