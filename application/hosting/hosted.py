"""A hosted match in memory: its commands, and the lines that they tell each seat. It does no I/O."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest
from typing import Self, cast

import orjson

from tactics.bots.turns import MOST_ACTIONS
from tactics.database import Statement
from tactics.domain.canonical import LARGEST, Json
from tactics.domain.errors import Refusal, one_of
from tactics.domain.events import LONGEST_CLOCK, Acted, Event, Look, Player, Proof
from tactics.domain.game import WATCHER
from tactics.domain.match import Match
from tactics.hosting.names import check_name
from tactics.hosting.outages import GRACE, STALL, Outage, Returns, return_row
from tactics.hosting.passes import Place, hashed, new_pass, salted
from tactics.hosting.records import Kept, Told, line_row, place_row
from tactics.projections.logs import Herald
from tactics.projections.proofs import proof_fault
from tactics.projections.signatures import is_sound_key
from tactics.projections.views import view
from tactics.refolding import refold
from tactics.store import Commit, Served, Store

_ONE_LOOK = 60_000
"""For this many milliseconds, the operator's further looks are covered by the one that was recorded."""
_NEVER_STALE = ("choose_team", "concede")


class Hosted:
    """To load one: `fold` each of the kept events, then `resume`."""

    def __init__(self, kept: Kept, *, watched: bool = False) -> None:
        self.live = live = kept.start
        self.opened_at = kept.opened_at
        self.requests = kept.requests
        self.ms = 0
        """The time of the command in hand."""
        self.returns: Returns = {}
        self._grace_ends: int | None = None
        self.heralds: dict[str, Herald] = {}
        self.news: list[Told] = []
        """Lines that the holder has not yet taken away."""
        self._rows: list[Statement] = []
        self._last_lines = kept.last_lines
        if kept.last_lines is None:
            self._employ([Herald(seat) for seat in (*live.game.seats, *[WATCHER] * watched)])
            self._tell(live.opened, store=True)

    @classmethod
    def open(
        cls, match: Match, now: int, bots: Mapping[str, str], fixed: Mapping[str, Player]
    ) -> tuple[Self, dict[str, str]]:
        """Seats the bots, and gives an invite for each other seat."""
        hosted = cls(Kept(now, match, [], None, {}))
        for seat, bot in bots.items():
            match.join(seat, fixed.get(seat) or salted(bot), "", bot)
            hosted._told()
        return hosted, {seat: hosted._invite(seat, fixed.get(seat)) for seat in match.absent}

    def fold(self, event: Event) -> None:
        """An event that is stored already."""
        refold(self.live, event)
        self._tell(event, store=self._last_lines is None)

    def resume(self) -> None:
        if self._last_lines:
            self._employ(
                [Herald(seat, line, view(self.live, seat)) for seat, line in self._last_lines.items()]
            )
        self._last_lines = {}

    def draft(self, store: Store) -> Commit | None:
        """Takes what there is to store."""
        live, rows, self._rows = self.live, self._rows, []
        if not live.pending_events:
            return Commit([], rows) if rows else None
        lines = sum(self.heralds[seat].last["n"] + 1 for seat in live.game.seats)
        commit = store.draft(live, served=Served(self.opened_at, self._due(), lines))
        commit.also.extend([*rows, *store.database.notice(live.id, live.version + 1)])
        return commit

    @property
    def is_all_bots(self) -> bool:
        return not self.live.absent and all(joined.bot for joined in self.live.joined.values())

    @property
    def bot_to_act(self) -> str | None:
        """Bots left alone stop at a limit, since without clocks some matches never end."""
        live = self.live
        bots = [seat for seat, joined in live.joined.items() if joined.bot]
        if not bots or (self.is_all_bots and sum(live.acts.values()) >= MOST_ACTIONS):
            return None
        return next((seat for seat in live.to_act if seat in bots), None)

    # Time

    def unsettled(self, outages: Sequence[Outage]) -> Sequence[Outage]:
        """Those that may still be owed for. One whose grace ended by the last event was settled by then."""
        live, first = self.live, len(outages)
        while first and outages[first - 1].ended + GRACE - self.opened_at > live.ms:
            first -= 1
        return outages[first:] if live.clocks and not live.result else []

    def note_return(self, seat: str, outage: Outage, at: int) -> None:
        if (seat, outage.began) not in self.returns and at < outage.ended + GRACE:
            self.returns[seat, outage.began] = at
            self._rows.append(return_row(self.live.id, seat, outage.began, at))

    def arrive(self, now: int, outages: Sequence[Outage]) -> None:
        """Comes before every command."""
        self._grace_ends, owed = None, self.unsettled(outages)
        for outage, following in zip_longest(owed, owed[1:]):
            self.expire(outage.began - self.opened_at)
            grace_ends = min(outage.ended + GRACE, following.began if following else LARGEST)
            for seat in list(self.live.clocks.running if self.live.clocks else ()):
                self._credit_outage(seat, outage, grace_ends, now)
        self.ms = max(self.live.ms, now - self.opened_at)

    def expire(self, ms: int) -> None:
        if self.live.expire(ms):
            self._told()

    def _credit_outage(self, seat: str, outage: Outage, grace_ends: int, now: int) -> None:
        """A seat's clock counts as stopped from the outage's start until the seat is back."""
        live, zero = self.live, self.opened_at
        assert live.clocks
        back = outage.ended if live.joined[seat].bot else self.returns.get((seat, outage.began), LARGEST)
        resumes, ended = min(back, grace_ends) - zero, outage.ended - zero
        # Not from the last event, whose time may be a secret.
        start = max(outage.began - zero, live.clocks.running[seat], live.seating[seat].credited_until)
        stop = resumes if back < grace_ends else min(resumes, max(now - zero, ended))
        if stop < resumes:
            self._grace_ends = resumes
            if start >= ended and not live.clocks.late(stop):
                return  # the wait is credited in one piece, unless the clock would run out first
        if stop > start:
            reason = "the server was down" if start < ended else "waiting for the player to reconnect"
            amount = min(stop - start, LONGEST_CLOCK * 1000)
            self._record(
                "credited", ms=max(stop, live.ms), seat=seat, amount=amount, by="server", reason=reason
            )

    def _due(self) -> int | None:
        """When a server must look at this match, though nobody asks. A bot's own server is given a start."""
        live = self.live
        times = [live.clocks and live.clocks.deadline, self.bot_to_act and live.ms + STALL]
        times += [] if live.result else [self._grace_ends]
        return min((self.opened_at + time for time in times if isinstance(time, int)), default=None)

    # The players

    def join(
        self, place: Place, token: str, name: str | None, nonce: str, key: str | None, fixed: Iterable[str]
    ) -> None:
        """`fixed` are the names that the operator has given to seats."""
        seat, seating = place.seat, self.live.seating[place.seat]
        if place.reinvited != seating.reinvited or not seating.vacant:
            raise Refusal("invite_used", "This invite has been used. If that was not you, tell the host.")
        if key and not is_sound_key(key):
            raise Refusal(
                "bad_key", "That is not a sound Ed25519 public key. Anybody could sign for a weak one."
            )
        if seat in self.live.joined:
            self._record("rejoined", seat=seat, key=key)
        else:
            if not place.player:
                seated = (join.private.name for join in self.live.joined.values() if join.private)
                check_name(name or "", [*fixed, *seated])
            self.live.join(seat, place.player or salted(name or ""), nonce, key=key, ms=self.ms)
            self._told()
        self._rows.append(place_row(self.live.id, place._replace(token=hashed(token))))

    def act(
        self, seat: str, request: str, action: Json, at: int | None = None, proof: Proof | None = None
    ) -> Json:
        """Gives the seat's line that holds the action."""
        live, herald = self.live, self.heralds[seat]
        if live.result and live.result.reason == "time" and live.result.winner != seat:
            raise Refusal("out_of_time", f"Seat {seat} ran out of time before this action, and has lost.")
        if not live.result:
            if at is not None and at != herald.last["n"] and action.get("do") not in _NEVER_STALE:
                raise Refusal(
                    "stale", f"That was chosen at line {at}, and your log is at {herald.last['n']}."
                )
            if fault := proof_fault(live, seat, request, action, proof):
                raise Refusal("bad_proof", fault)
        live.act(seat, action, self.ms, request, proof.model_dump() if proof else None)
        return next(told.line for told in self._told() if told.seat == seat)

    # The operator

    def credit(self, seat: str, seconds: int, reason: str) -> None:
        amount = seconds * 1000
        self._record(
            "credited", ms=self.ms, seat=self._seat(seat), amount=amount, by="operator", reason=reason
        )

    def award(self, seat: str, reason: str) -> None:
        self._record("awarded", ms=self.ms, seat=self._seat(seat), reason=reason)

    def void(self, reason: str) -> None:
        self._record("voided", ms=self.ms, reason=reason)

    def reinvite(self, seat: str, reason: str) -> dict[str, str]:
        seat = self._seat(seat)
        self._record("reinvited", ms=self.ms, seat=seat, reason=reason)
        return {seat: self._invite(seat, None)}

    def look(self, how: Look, reason: str) -> None:
        last = self.live.watched_at
        if not (self.live.result or (how == "watched" and last is not None and self.ms - last < _ONE_LOOK)):
            self._record("looked", ms=self.ms, how=how, reason=reason)

    def _seat(self, seat: str) -> str:
        return one_of("seat", seat, self.live.game.seats)

    def _invite(self, seat: str, player: Player | None) -> str:
        invite = new_pass()
        place = Place(seat, self.live.seating[seat].reinvited, hashed(invite), None, player)
        self._rows.append(place_row(self.live.id, place))
        return invite

    # Telling

    def _employ(self, heralds: list[Herald]) -> None:
        self.heralds = {herald.seat: herald for herald in heralds}
        self.live.watch(self.heralds)

    def _record(self, kind: str, **inputs: object) -> None:
        self.live.record(kind, **inputs)
        self._told()

    def _told(self) -> list[Told]:
        return self._tell(cast("Event", self.live.pending_events[-1]), store=True)

    def _tell(self, event: Event, *, store: bool) -> list[Told]:
        news = [
            Told(seat, line, orjson.dumps(line))
            for seat, herald in self.heralds.items()
            for line in herald.tell(self.live, event)
        ]
        for told in news:
            if isinstance(event, Acted) and told.line["type"] == "acted":
                self.requests[told.seat, event.request] = told.line["n"]
            if store and told.seat != WATCHER:
                self._rows.append(line_row(self.live.id, event.originator_version, told))
        self.news += news
        return news
