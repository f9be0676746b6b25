"""Brings one match forward from its signed logs, and lifts its hold if no seat can have a later line."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import combinations

from tactics.application.matches.blocking_runtime import Runtime, run_blocking
from tactics.application.matches.live import LiveMatch
from tactics.application.matches.refolding import reopen
from tactics.application.matches.service import MatchService
from tactics.application.online import holds
from tactics.application.storage import hold_queries, online_queries
from tactics.application.storage.store import Store
from tactics.domain.canonical_json import Json
from tactics.domain.errors import BadInput
from tactics.domain.events import Event, read_event
from tactics.projections.audit.receipts import Receipt
from tactics.projections.logs import SeatLogWriter
from tactics.projections.rebuilding import people, rebuild_events
from tactics.projections.restores import credits_downtime

Cleaner = Callable[[Json], Json]
"""Makes a file's line fit to store."""


class MatchRecovery:
    def __init__(self, store: Store, match: str, logs: Sequence[Receipt], clean: Cleaner) -> None:
        self._store, self._id, self._clean = store, match, clean
        self._service = MatchService(match, Runtime(store), is_online=True)
        self._logs = sorted(logs, key=lambda log: len(log.lines))  # a seat's longest comes last, and counts
        self._notes: list[str] = []

    def run(self) -> Json:
        """Raises `BadInput` if the files can't be used."""
        added = 0 if self._store.length(self._id) else self._store_lost_match()
        if not online_queries.schedule(self._store, self._id):
            raise BadInput("It is not an online match of this database.")
        self._logs = [log for log in self._logs if self._is_current(log)]
        self._notes += [
            f"No key here signed the end of {log.name}. If you had a newer key, give it with --key."
            for log in self._logs
            if log.has_unsigned_end
        ]
        self._check_logs_agree()
        self._remove_fork()
        if any(len(log.lines) > len(self._stored_like(log)) for log in self._logs):
            hold_queries.hold_match(self._store, self._id)
        if self._is_held:
            added += run_blocking(self._service.run(self._add_from_full_logs))
            added += run_blocking(self._service.run(self._add_from_receipts))
            for log in (log for log in self._logs if not log.is_full_log):
                line = holds.last_line(log.lines, is_handed_in=not log.has_unsigned_end)
                hold_queries.note_shown(self._store, self._id, line)
        needs = run_blocking(self._service.run(self._lift_if_safe)) if self._is_held else {}
        status = "held" if needs else "finished" if self._live.match.result else "playing"
        return {"status": status, "added": added, "needs": needs, "notes": self._notes + self._locked_out()}

    @property
    def _live(self) -> LiveMatch:
        return run_blocking(self._service.read(lambda live: live))

    @property
    def _is_held(self) -> bool:
        return hold_queries.held_since(self._store, self._id) is not None

    def _stored_like(self, log: Receipt) -> list[Json]:
        if log.is_full_log:
            return run_blocking(self._service.history())
        seat = log.seat or ""
        return holds.stored_seat_log(self._store, self._id, seat, self._live.writers[seat].last["n"])

    def _is_current(self, log: Receipt) -> bool:
        if not log.is_full_log and log.seat not in self._live.writers:
            self._notes.append(f"{log.name} is a watcher's log, which holds no seat's actions.")
        elif holds.is_superseded(self._stored_like(log), log.lines):
            self._notes.append(f"{log.name} is from before the match was released, so it was not used.")
        else:
            return True
        return False

    def _check_logs_agree(self) -> None:
        for shorter, longer in combinations(self._logs, 2):
            shared = holds.shared_length(shorter.lines, longer.lines)
            if shorter.seat == longer.seat and shared < len(shorter.lines):
                raise BadInput(
                    f"{shorter.name} and {longer.name} differ from line {shared} on. Give only one."
                )

    def _remove_fork(self) -> None:
        """A server that woke on an old database has credited its downtime. That can go if no seat saw it."""
        forks = {log: n for log in self._logs if (n := self._fork(log)) is not None}
        if not forks:
            return
        first, history = min(forks.values()), run_blocking(self._service.history())
        unseen = {log.seat for log in self._logs if self._last_shared_event(log) < first}
        has_all = unseen >= {*people(self._live.match)} or any(log.is_full_log for log in forks)
        is_seen = any(self._last_shared_event(log) >= first for log in self._logs)
        if not self._live.match.result:
            hold_queries.hold_match(self._store, self._id)
        if is_seen or not all(map(credits_downtime, history[first:])):
            mend = " It is held: release it or void it." * (not self._live.match.result)
            raise BadInput(f"{next(iter(forks)).name} and the database differ from event {first} on.{mend}")
        if not has_all:
            raise BadInput("The server has credited downtime since. Give every seat's receipt together.")
        hold_queries.drop_events(self._store, self._id, first)

    def _fork(self, log: Receipt) -> int | None:
        """The first stored event that the log contradicts."""
        ours = self._stored_like(log)
        if (shared := holds.shared_length(ours, log.lines)) == min(len(ours), len(log.lines)):
            return None
        return self._event_of(log, shared)

    def _last_shared_event(self, log: Receipt) -> int:
        shared = holds.shared_length(self._stored_like(log), log.lines)
        return self._event_of(log, shared - 1) if shared else -1

    def _event_of(self, log: Receipt, n: int) -> int:
        return n if log.is_full_log else hold_queries.event_of_line(self._store, self._id, log.seat or "", n)

    def _store_lost_match(self) -> int:
        if not (lines := self._longest_full_log()):
            raise BadInput("The database lacks it, and receipts don't say how it opened. Give its full log.")
        if "hosting" not in lines[0]:
            raise BadInput("It is not an online match. Store its log with `tactics import`.")
        opened, *events = self._events(lines)
        now = run_blocking(self._service.runtime.time()).now
        live = LiveMatch(reopen(opened), now - max(line.get("ms", 0) for line in lines))

        def fill(live: LiveMatch) -> int:
            live.match.pending_events.append(opened)
            live.write_seat_logs(map(SeatLogWriter, live.match.game.seats))
            live.tell_latest()
            live.held_since = now
            live.unsaved.also.append(hold_queries.hold(self._id, now))
            return 1 + _append(live, events)

        return run_blocking(self._service.create(live, fill))

    def _add_from_full_logs(self, live: LiveMatch) -> int:
        return _append(live, self._events(self._longest_full_log()[live.match.version + 1 :]))

    def _add_from_receipts(self, live: LiveMatch) -> int:
        receipts = {log.seat: self._with_original_words(log) for log in self._logs if log.seat}
        fixed = {each.seat: each.player for each in online_queries.credentials(self._store, self._id)}
        events = rebuild_events(live.match, live.writers, receipts, fixed)
        return _append(live, self._events(event.line() for event in events))

    def _with_original_words(self, log: Receipt) -> list[Json]:
        """An erased line keeps its hash, by which an earlier receipt's copy of it is found."""
        whole = {line["hash"]: line for each in self._logs for line in each.lines if "erased" not in line}
        return [whole.get(line["hash"], line) for line in log.lines]

    def _longest_full_log(self) -> list[Json]:
        return next((log.lines for log in reversed(self._logs) if log.is_full_log), [])

    def _events(self, lines: Iterable[Json]) -> list[Event]:
        return [*map(partial(read_event, self._id), map(self._clean, lines))]

    def _lift_if_safe(self, live: LiveMatch) -> dict[str, str]:
        """Gives what each seat has yet to supply."""
        needs = {} if live.match.result else self._needs(live)
        if not needs:
            holds.lift(live)
        return needs

    def _needs(self, live: LiveMatch) -> dict[str, str]:
        match = live.match
        handed_in = {
            each.seat for each in hold_queries.shown_lines(self._store, self._id) if each.is_handed_in
        }
        if not people(match):
            return dict.fromkeys(match.game.seats, "Only bots play, so no receipt can show where it stood.")
        needs = {
            seat: "Its receipt, if anybody has joined as this seat."
            if seat in match.absent
            else "Its receipt."
            for seat in people(match)
            if seat not in handed_in
        }
        how = "Give it together with every other seat's."
        if match.opened.format < 2 or len(people(match)) < len(match.game.seats):
            how = "Only a full log has the rest of this match."
        elif any(_goes_on_with_erased_line(log, live) for log in self._logs):
            how = (
                "A name was erased from the next line, so it takes a full log, or a receipt from before that."
            )
        for line in holds.lacked_lines(self._store, self._id):
            last = live.writers[line.seat].last["n"]
            needs[line.seat] = f"Its receipt goes up to line {line.n}, and the database to line {last}. {how}"
        return needs

    def _locked_out(self) -> list[str]:
        match = self._live.match
        invited = {(each.seat, each.reinvited) for each in online_queries.credentials(self._store, self._id)}
        return [
            f"The invite of {seat} was lost. Once the match plays on, run `tactics operator reinvite`."
            for seat in people(match)
            if not match.result and (seat, match.seating[seat].reinvited) not in invited
        ]


def _goes_on_with_erased_line(log: Receipt, live: LiveMatch) -> bool:
    """Its event can't be rebuilt, since the hashes are of words that are gone."""
    if not log.seat:
        return False
    n = live.writers[log.seat].last["n"] + 1
    return n < len(log.lines) and "erased" in log.lines[n]


def _append(live: LiveMatch, events: Sequence[Event]) -> int:
    for event in events:
        live.fold(event, store_lines=True)
        live.match.pending_events.append(event)
    return len(events)
