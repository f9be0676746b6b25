"""A match as callers hold it, whether it lives in memory or in a database."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from typing import Any, Unpack

from tactics.bots.turns import play_bots
from tactics.domain import match as domain
from tactics.domain.actions import checked_action
from tactics.domain.canonical import LARGEST, Json, canonical, plain
from tactics.domain.errors import Overrun, Refusal, one_of, quoted
from tactics.domain.events import LONGEST_REQUEST, Event, Look, Opened
from tactics.domain.game import WATCHER, AnyGame
from tactics.files import StrPath
from tactics.games import GAMES
from tactics.incidents import report_incident
from tactics.keys import Key
from tactics.logs.writing import write_log
from tactics.opening import Wishes, open_match, open_save
from tactics.projections import views
from tactics.projections.logs import seal, seat_log, without_names
from tactics.projections.verdicts import BadLog
from tactics.refolding import refold, reopen
from tactics.reports import attempted
from tactics.saves import make_save, read_save
from tactics.scenarios import Scenario, play_out
from tactics.shelves import Answered, Conflict, Memory, Shelf
from tactics.unfolded import Unfolded


def new(game: str, **wishes: Unpack[Wishes]) -> "Match":
    """Opens a match in memory, with its seats joined. `Referee.new` opens a stored one."""
    return start(Memory(), *open_match(game, wishes, stored=False))


def load(save: StrPath, *, seed: int | None = None, options: Mapping[str, Any] | None = None) -> "Match":
    """Opens a new match in memory from a save: the same world, and fresh dice."""
    opened = open_save(read_save(Path(save)), Wishes(seed=seed, options=options), stored=False)
    return start(Memory(), opened, None)


def start(shelf: Shelf, live: domain.Match, scenario: Scenario | None) -> "Match":
    """Shelves a match that has just opened, and plays its scenario's actions."""
    shelf.commit(live)
    match = Match(shelf, live.id, live)
    if scenario:
        play_out(scenario, match)
    return match


class Match:
    """Get one from `tactics.new` or a `Referee`. Every read takes in what other processes have done."""

    def __init__(self, shelf: Shelf, match_id: str, live: domain.Match | None = None) -> None:
        self.id = match_id
        self._shelf = shelf
        self._live = live
        self._record_look: Callable[[str, Look], None] | None = None
        self._note_attempt: Callable[[str, str, Json], None] | None = None
        self._unfolded: Unfolded | None = None
        """A referee sets these three."""
        self._lock = RLock()

    def __repr__(self) -> str:
        return f"<tactics.Match {self.id}>"

    @property
    def game(self) -> str:
        return self._opened().game

    @property
    def seats(self) -> list[str]:
        return list((GAMES[self.game]().rules if self.game in GAMES else self._current().game).seats)

    @property
    def events(self) -> int:
        """How many events the full log holds."""
        with self._lock:
            return self._current().version + 1

    @property
    def over(self) -> bool:
        return self.result is not None

    @property
    def result(self) -> Json | None:
        with self._lock:
            try:
                return views.result(self._current())
            except BadLog:
                if not self._unfolded:
                    raise
                return self._unfolded.result

    @property
    def to_act(self) -> list[str]:
        """The seats that have something to do besides conceding."""
        with self._lock:
            return self._current().to_act

    def view(self, seat: str = WATCHER) -> Json:
        with self._lock:
            return views.view(*self._looked_at(seat))

    def actions(self, seat: str) -> list[Json]:
        """What `act` accepts from `seat` now: first an action that moves play on, and `concede` last."""
        with self._lock:
            live, seat = self._current(), self._eyes(seat)
            return [] if seat == WATCHER or self._barred(live, seat) else views.actions(live, seat)

    def ask(self, seat: str, question: Json) -> Json:
        """Answers from what `seat` may know, changing and rolling nothing. Raises `Refusal`."""
        with self._lock:
            live, seat = self._looked_at(seat)
            with self._noting_refusals(seat, "question", question):
                answer = views.answer(live, seat, question)
            self._note(seat, attempted("question", question, answer))
            return answer

    def act(self, seat: str, action: Json, *, request: str | None = None, ms: int | None = None) -> Json:
        """Plays an action, and returns once it is kept. Raises `Refusal` if the rules don't allow it.

        The answer holds the `request` id and the `facts` that the seat witnessed, bots' replies included.
        A `request` that the seat has had accepted gets its first answer again. `ms` is the time since
        the match opened, by default that of the last event.
        """
        action = _checked_inputs(action, request, ms)
        with self._lock:
            seat = one_of("seat", seat, self.seats)
            while True:
                try:
                    with self._noting_refusals(seat, "action", action):
                        answer: Json = plain(self._act(self._current(), seat, action, request, ms))
                except Conflict:
                    continue  # judge it afresh, after what the other writer did
                return answer

    def log(self, seat: str | None = None, *, after: int = -1) -> list[Json]:
        """The lines of the full log, or of one seat's, whose `n` is above `after`."""
        with self._lock:
            lines, foreign = self._log(seat), self._shelf.imported_seal(self.id)
        if not foreign:
            lines[-1] = Key.local().sign(lines[-1], seat_log=seat is not None)
        elif seat is None:
            lines[-1] = foreign
        return [plain(line) for line in lines if line["n"] > after]

    def export(self, path: StrPath, seat: str | None = None, *, names: bool = True) -> None:
        """Writes the full log, or one seat's. The full log of a running match holds its secrets."""
        lines = self.log(seat)
        write_log(Path(path), lines if names else without_names(lines))

    def save(self, path: StrPath, seat: str | None = None) -> None:
        """Writes a save, whole or not at all. In a game with secrets, it is `seat`'s view."""
        with self._lock:
            self._looked_at(seat or WATCHER)
            save = make_save(self._current(), None if seat is None else self._eyes(seat))
        write_log(Path(path), [save])

    def _log(self, seat: str | None) -> list[Json]:
        how: Look = "watched" if seat else "exported"
        try:
            self._looked_at(seat or WATCHER, how)
            return self._full_log() if seat is None else list(seat_log(self._folds(), self._eyes(seat)))
        except BadLog:
            if not (stored := self._unfolded) or (seat and not stored.seat_log(seat)):
                raise
            stored.look(how, "read from the database")
            return stored.seat_log(seat) if seat else stored.full_log()

    def _act(self, live: domain.Match, seat: str, action: Json, request: str | None, ms: int | None) -> Json:
        if request is None:
            request = self._unused_request(live, seat)
        elif first := self._shelf.answered(self.id, seat, request):
            if canonical(first.action) != canonical(action):
                raise Refusal("request_reused", f"The request {quoted(request)} was used for another action.")
            return first.answer
        if refusal := self._barred(live, seat):
            raise refusal
        if ms is None or (ms < live.ms and seat not in live.to_act):
            ms = live.ms  # refusing an idle seat for its time would tell it when the other side last acted
        late = live.clocks and live.clocks.late(ms)
        attempt = {"seat": seat, "action": action, "ms": ms}
        with self._guarded(live, attempt):
            expired = live.expire(ms)
        if expired:
            self._commit(live)
            raise Refusal(
                "out_of_time", f"Seat {late} ran out of time before this action, so the match is over."
            )
        with self._guarded(live, attempt):
            live.watch([seat])
            live.act(seat, action, ms, request)
            facts = list(live.witnessed[seat])
            for _ in play_bots(live):  # in the same commit, so no crash can leave a bot owing a reply
                facts += live.witnessed[seat]
        answer = {"request": request, "facts": facts}
        self._commit(live, Answered(seat, request, action, answer))
        return answer

    def _barred(self, live: domain.Match, seat: str) -> Refusal | None:
        if live.result:
            return None
        if self._shelf.imported_seal(self.id):
            return Refusal(
                "read_only", "This match was imported, and only its own referee can go on with it."
            )
        if live.opened.hosting:
            return Refusal("hosted", "This match is played online, so its actions go through the server.")
        return Refusal("bot_seat", f"A bot plays seat {seat}.") if live.joined[seat].bot else None

    def _looked_at(self, seat: str, how: Look = "watched") -> tuple[domain.Match, str]:
        """Whoever reads the database of a running online match is its operator, and that is recorded."""
        live, seat = self._current(), self._eyes(seat)
        if self._record_look and live.opened.hosting and not live.result:
            self._record_look(self.id, how)
            live = self._current()
        return live, seat

    @contextmanager
    def _noting_refusals(self, seat: str, kind: str, sent: object) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self._note(seat, attempted(kind, sent, refusal))
            raise

    def _note(self, seat: str, attempt: Json) -> None:
        if self._note_attempt and self._live and not self._live.opened.hosting:
            self._note_attempt(self.id, seat, {"at": self._live.version} | attempt)

    def _unused_request(self, live: domain.Match, seat: str) -> str:
        count = live.acts[seat] + 1
        while self._shelf.answered(self.id, seat, f"auto-{count}"):
            count += 1
        return f"auto-{count}"

    @contextmanager
    def _guarded(self, live: domain.Match, attempt: Json) -> Iterator[None]:
        """Whatever stops the rules halfway, the next use refolds the match from what was kept."""
        self._live, kept = None, live.version + 1
        try:
            yield
        except Overrun:
            raise
        except Exception as error:
            if isinstance(error, Refusal) and not live.pending_events:
                self._live = live
                raise
            # Without a refold, which would run the very rules that have just failed.
            raise report_incident(self.id, self._sealed(kept, None), attempt, error) from error

    def _commit(self, live: domain.Match, answered: Answered | None = None) -> None:
        self._live = None  # if the commit fails, `live` holds events that were never kept
        self._shelf.commit(live, answered)
        self._live = live

    def _current(self) -> domain.Match:
        with self._lock:
            live, self._live = self._live or self._shelf.snapshot(self.id), None
            for folded, _ in self._folds(live):
                live = folded
            assert live
            self._live = live
            return live

    def _folds(self, live: domain.Match | None = None) -> Iterator[tuple[domain.Match, Event]]:
        """Each kept event that `live` lacks, with the match just after it."""
        for event in self._history(live.version if live else -1):
            if live:
                refold(live, event)
            else:
                live = reopen(event)
            yield live, event

    def _opened(self) -> Opened:
        return self._unfolded.opened if self._unfolded and not self._live else self._current().opened

    def _history(self, after: int) -> Iterable[Event]:
        return self._shelf.history(self.id, after)

    def _full_log(self) -> list[Json]:
        live = self._current()
        return self._sealed(live.version + 1, views.result(live))

    def _sealed(self, events: int, result: Json | None) -> list[Json]:
        lines = [event.line() for event in self._history(-1)][:events]
        return [*lines, seal(lines[-1], result)]

    def _rules(self) -> AnyGame:
        return self._current().game

    def _eyes(self, seat: str) -> str:
        return one_of("seat", seat, [*self.seats, WATCHER])


def _is_request(request: object) -> bool:
    """A lone surrogate, as a shell makes of a stray byte, is not text."""
    return (
        isinstance(request, str)
        and len(request) <= LONGEST_REQUEST
        and not any("\ud800" <= letter <= "\udfff" for letter in request)
    )


def _checked_inputs(action: Any, request: object, ms: object) -> Json:
    """What an event must be able to hold, whichever game it is of."""
    if request is not None and not _is_request(request):
        raise Refusal("bad_request", f"A request id is text of up to {LONGEST_REQUEST} characters.")
    if ms is not None and not (type(ms) is int and 0 <= ms <= LARGEST):
        raise Refusal("bad_time", "ms is a whole number of milliseconds since the match opened.")
    return checked_action(action)
