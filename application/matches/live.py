"""A match in memory: its aggregate, its seat logs, and what it has yet to store."""

from collections.abc import Callable, Iterable
from typing import cast

import orjson

from tactics.application.bots.seated import SeatedBots
from tactics.application.bots.turns import bot_to_act, is_all_bots, play_bots
from tactics.application.content.registry import GAMES
from tactics.application.matches import snapshots
from tactics.application.matches.refolding import damaged
from tactics.application.storage.clock_and_outages import STALL
from tactics.application.storage.records import Answer, PendingWrites, ReconnectTimes, Schedule, SeatLine
from tactics.domain.canonical_json import Json
from tactics.domain.errors import Divergence, LimitExceeded, Refusal
from tactics.domain.events import Acted, Event, Proof
from tactics.domain.match import Match
from tactics.projections.action_signatures import proof_error
from tactics.projections.freshness import keeps_choice_fresh
from tactics.projections.logs import SeatLogWriter
from tactics.projections.views import shared_view

HELD = (
    "This match is on hold, because the server may have lost its latest moves. The clocks are stopped. "
    "Send your receipt to the operator, who can then let play go on."
)


class LiveMatch:
    def __init__(self, match: Match, opened_at: int | None = None) -> None:
        self.match = match
        self.opened_at = opened_at
        """By the referee's time. None for a local match, whose caller supplies its times."""
        self.ms = match.ms
        """The time of the command in hand."""
        self.waited = 0
        """How long before that it arrived, if it is an action."""
        self.bots = SeatedBots()
        """Those of a local match. The service sets them."""
        self.is_imported = False
        self.erasures = 0
        """How often a name had been erased from the match when it was read."""
        self.held_since: int | None = None
        """Set while the referee may have signed lines that the database lacks, and so must add none."""
        self.lacks_snapshot = False
        self.requests: set[tuple[str, str]] = set()
        """Each seat and id of an accepted request."""
        self.find_older_request: Callable[[str, str], object] = lambda seat, request: None
        """Looks in the store for a request from before the snapshot, which `requests` may lack."""
        self.returns: ReconnectTimes = {}
        self.grace_ends: int | None = None
        self.writers: dict[str, SeatLogWriter] = {}
        """An online match writes its seat logs as it goes. A local one derives them when asked."""
        self.fresh_from: dict[str, int] = {}
        """By seat, the first line from which its log tells only of seats that act at the same time as it."""
        self._acting: list[str] = []
        self._outdated_by: dict[str, int] = {}
        """By seat, the last event that outdated its choice. It is known even before the lines are."""
        self.news: list[SeatLine] = []
        """The lines that readers have not yet been given."""
        self.unsaved = PendingWrites()

    @property
    def is_online(self) -> bool:
        return self.opened_at is not None

    @property
    def is_held(self) -> bool:
        return self.held_since is not None and not self.match.result

    def write_seat_logs(self, writers: Iterable[SeatLogWriter]) -> None:
        self.writers = {writer.seat: writer for writer in writers}
        self.fresh_from = {seat: writer.last["n"] for seat, writer in self.writers.items()}
        self._acting = self.match.to_act
        self.match.watch(self.writers)

    def fold(self, event: Event, *, store_lines: bool = False) -> None:
        """Applies an event that is stored already."""
        try:
            event.mutate(self.match)
        except (Divergence, LimitExceeded) as error:
            raise damaged(self.match.opened, event, error) from None
        self.ms = self.match.ms
        self.tell(event, store_lines=store_lines)

    def check_not_held(self) -> None:
        if self.is_held:
            raise Refusal("held", HELD)

    def record(self, kind: str, **inputs: object) -> None:
        self.check_not_held()
        self.match.record(kind, **inputs)
        self.tell_latest()

    def expire(self, ms: int, now: int = 0) -> None:
        """Records each time-out that is due by `ms`. Local bots take their turns between them."""
        while self.match.expire(ms, now):
            self.tell_latest()
            if not self.is_online:
                for _ in play_bots(self.match, self.bots):
                    pass

    def act(self, seat: str, request: str, action: Json, at: int | None, proof: Proof | None) -> Json:
        """Plays an action and returns the reply. Local bots answer here too, to share its commit."""
        match = self.match
        self.check_not_held()
        if not self.is_online:
            match.watch([seat])
        elif not match.result:
            self._check_fresh(seat, action, at)
            if fault := proof_error(match, seat, request, action, proof):
                raise Refusal("bad_proof", fault)
        match.act(seat, action, self.ms, request, proof.model_dump() if proof else None, self.waited)
        if lines := self.tell_latest():
            line = next(each.line for each in lines if each.seat == seat)
            return {"request": request, "n": line["n"], "facts": line["facts"]}
        facts = list(match.witnessed[seat])
        for _ in play_bots(match, self.bots):
            facts += match.witnessed[seat]
        reply = {"request": request, "facts": facts}
        self.unsaved.answers.append(Answer(seat, request, action, reply))
        return reply

    def shared_view(self, seat: str) -> Json:
        """It must not be changed."""
        return self.writers[seat].view if seat in self.writers else shared_view(self.match, seat)

    def choosing_since(self) -> dict[str, int]:
        """Each seat whose choice has outlasted the latest events, with the event at which it began."""
        return {seat: event for seat, event in self._outdated_by.items() if event < self.match.version}

    def has_accepted(self, seat: str, request: str) -> bool:
        return (seat, request) in self.requests or bool(self.find_older_request(seat, request))

    def unused_request(self, seat: str) -> str:
        count = self.match.acts[seat] + 1
        while self.has_accepted(seat, f"auto-{count}"):
            count += 1
        return f"auto-{count}"

    def tell_latest(self) -> list[SeatLine]:
        return self.tell(cast("Event", self.match.pending_events[-1]), store_lines=True)

    def tell(self, event: Event, *, store_lines: bool) -> list[SeatLine]:
        if type(event) is Acted:
            self.requests.add((event.seat, event.request))
        lines = [
            SeatLine(seat, event.originator_version, line, _text(line))
            for seat, writer in self.writers.items()
            for line in writer.tell(self.match, event)
        ]
        self.news += lines
        if self.writers or self.is_online:
            self._note_freshness(event, lines)
        if store_lines:
            self.unsaved.seat_lines += lines
        return lines

    def take_unsaved(self, *, with_snapshots: bool) -> PendingWrites | None:
        """None if there is nothing to store."""
        match, unsaved, self.unsaved = self.match, self.unsaved, PendingWrites()
        if not match.pending_events:
            return unsaved if unsaved.seat_lines or unsaved.returns or unsaved.also else None
        unsaved.erasures = self.erasures
        if with_snapshots:
            unsaved.snapshot, self.lacks_snapshot = snapshots.due(match, lacking=self.lacks_snapshot), False
        if self.opened_at is not None:
            lines = sum(self.writers[seat].last["n"] + 1 for seat in match.game.seats)
            due = self._due()
            due = None if due is None else self.opened_at + due
            unsaved.schedule = Schedule(self.opened_at, due, lines, is_all_bots(match))
        return unsaved

    def _note_freshness(self, event: Event, lines: list[SeatLine]) -> None:
        before, self._acting = self._acting, self.match.to_act
        for seat in self.match.acts:
            if not keeps_choice_fresh(event, seat, before, self._acting):
                self._outdated_by[seat] = event.originator_version
        for each in lines:
            if self._outdated_by.get(each.seat) == event.originator_version:
                self.fresh_from[each.seat] = each.line["n"]

    def _check_fresh(self, seat: str, action: Json, at: int | None) -> None:
        last = self.writers[seat].last["n"]
        if at is None or self.fresh_from[seat] <= at <= last:
            return
        if action.get("do") not in ("concede", *GAMES[self.match.opened.game].simultaneous_actions):
            raise Refusal("stale", f"That was chosen at line {at}, and your log is at {last}.")

    def _due(self) -> int | None:
        """Returns when a server must next check this match. Others wait for a bot's own server first."""
        match = self.match
        times = (
            match.clocks and match.clocks.deadline,
            bot_to_act(match) and match.ms + STALL,
            self.grace_ends,
        )
        return None if match.result else min((time for time in times if isinstance(time, int)), default=None)


def _text(line: Json) -> bytes:
    """Copied, because orjson leaves kilobytes of spare room in its result, and readers keep these."""
    return bytes(memoryview(orjson.dumps(line)))
