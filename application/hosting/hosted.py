"""A hosted match in memory: its commands, and the lines that they tell each seat. It does no I/O."""

from collections.abc import Mapping, Sequence
from typing import Self, cast

import orjson

from tactics.bots.turns import MOST_ACTIONS
from tactics.database import Statement
from tactics.domain.canonical import Json
from tactics.domain.errors import Divergence, Refusal, one_of
from tactics.domain.events import LONGEST_CLOCK, Acted, Event, Look, Player, Proof
from tactics.domain.game import WATCHER
from tactics.domain.match import Match
from tactics.hosting.outages import STALL, Outage
from tactics.hosting.passes import Place, hashed, new_pass, salted
from tactics.hosting.records import Kept, Told, line_row, place_row
from tactics.projections.logs import Herald
from tactics.projections.proofs import proof_fault
from tactics.projections.verdicts import BadLog
from tactics.projections.views import view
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
        try:
            event.mutate(self.live)
        except Divergence as divergence:
            reason = f"Match {self.live.id} is damaged at n={event.originator_version}: {divergence}"
            raise BadLog("diverged", reason) from None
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

    def arrive(self, now: int, outages: Sequence[Outage]) -> None:
        """Comes before every command. An outage that ended before the last event was credited by then."""
        live, first = self.live, len(outages)
        while first and outages[first - 1].ended - self.opened_at > live.ms:
            first -= 1
        for outage in outages[first:]:
            self._credit_outage(outage.began - self.opened_at, outage.ended - self.opened_at)
        self.ms = max(live.ms, now - self.opened_at)

    def expire(self, ms: int) -> None:
        if self.live.expire(ms):
            self._told()

    def _credit_outage(self, began: int, ended: int) -> None:
        self.expire(began)
        clocks = self.live.clocks
        if clocks and clocks.running and ended > clocks.since:
            # From `since`, which both seats know, and not from the last event, which may be a secret.
            amount = min(ended - max(began, clocks.since), LONGEST_CLOCK * 1000)
            reason = "the server was down"
            self._record("credited", ms=ended, seat=clocks.running, amount=amount, by="server", reason=reason)

    def _due(self) -> int | None:
        """When a server must look at this match, though nobody asks. A bot's own server is given a start."""
        live = self.live
        times = [live.clocks and live.clocks.deadline, self.bot_to_act and live.ms + STALL]
        return min((self.opened_at + time for time in times if isinstance(time, int)), default=None)

    # The players

    def join(self, place: Place, token: str, name: str | None, nonce: str, key: str | None) -> None:
        seat, seating = place.seat, self.live.seating[place.seat]
        if place.reinvited != seating.reinvited or not seating.vacant:
            raise Refusal("invite_used", "This invite has been used. If that was not you, tell the host.")
        if seat in self.live.joined:
            self._record("rejoined", seat=seat, key=key)
        elif player := place.player or (name and salted(name)):
            self.live.join(seat, player, nonce, key=key, ms=self.ms)
            self._told()
        else:
            raise Refusal("name_needed", "Give a name to play under.")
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
