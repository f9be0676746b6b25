"""The one service that loads a match, runs commands on it and commits them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol, TypeVar, cast

from tactics.application.bots.seated import SeatedBots
from tactics.application.bots.turns import BotTask, bot_request, bot_to_act, is_all_bots
from tactics.application.logs.bug_reports import attempt_entry
from tactics.application.logs.incidents import Incident, report_incident
from tactics.application.matches import downtime, loading
from tactics.application.matches.blocking_runtime import Arrival, BotUnavailable, Runtime
from tactics.application.matches.live import LiveMatch
from tactics.application.storage import hold_queries, online_queries
from tactics.application.storage.errors import Conflict, StoreError
from tactics.application.storage.memory import MemoryStore
from tactics.application.storage.records import Outage
from tactics.application.storage.store import Store
from tactics.domain.aggregate import DomainEvent
from tactics.domain.canonical_json import Json, canonical
from tactics.domain.errors import BadInput, Refusal, quoted
from tactics.domain.events import Event, Proof
from tactics.domain.game import WATCHER, AnyGame
from tactics.domain.match import Match
from tactics.projections import views
from tactics.projections.logs import SeatLogWriter, sealed

T = TypeVar("T")
Command = Callable[[LiveMatch], T]

_PAGE = 100
"""Events of a full log that are read at once."""


class SeatLogPublisher(Protocol):
    """Those who follow a match's seat logs."""

    def publish(self, live: LiveMatch) -> None:
        """Called only when all of `live` is committed."""

    def count(self, seat: str) -> int: ...


class MatchService:
    """One match. It takes commands one at a time, and tells nothing before it is committed."""

    def __init__(
        self, match_id: str, runtime: Runtime, *, is_online: bool, readers: SeatLogPublisher | None = None
    ):
        self.id = match_id
        self.runtime = runtime
        self.is_online = is_online
        self.live: LiveMatch | None = None
        """None until it is loaded, and after any failure, since it may then hold what was never stored."""
        self.bots = SeatedBots()
        """Those of a local match. They outlast a reload, with all that they remember."""
        self.is_signed = True
        """False for a copy or an imagined match, which the referee doesn't vouch for."""
        self.events = 0
        self.events_heard_of = 0
        self.lock = runtime.lock()
        self._readers = readers
        self._returned: dict[str, Outage] = {}

    async def create(self, live: LiveMatch, seat: Command[T], also: Sequence[DomainEvent] = ()) -> T:
        """Stores a new match once `seat` has seated its players, in one transaction with `also`."""
        live.bots = self.bots
        try:
            outcome = seat(live)
        except (BadInput, Refusal):
            raise
        except Exception as error:
            lines = [cast("Event", event).line() for event in live.match.pending_events]
            raise report_incident(self.id, sealed(lines), {}, error) from error
        async with self.lock:
            await self._commit(live, also)
        return outcome

    async def read(self, query: Command[T], *, fresh: bool = True) -> T:
        """Runs a quick query. Unless `fresh`, other processes' commits count only once they are heard of."""
        async with self.lock:
            if fresh or self._is_behind:
                await self._catch_up()
            return query(await self._loaded())

    async def run(
        self, command: Command[T], attempt: Json | None = None, arrival: Arrival | None = None
    ) -> T:
        """Runs a command and commits it, retrying on a conflict. `attempt` goes into any incident file."""
        if self.is_online:
            await self.runtime.time()  # which can be slow, so not under the lock
        while True:
            async with self.lock:
                if self._is_behind:
                    await self._catch_up()  # a conflict would find that out too, but costs a whole refold
                live = await self._loaded()
                if not (earlier := arrival and self._action_to_wait_for(live, arrival)):
                    try:
                        return await self._try(live, command, attempt or {}, arrival)
                    except Conflict:
                        continue  # judge it afresh, after what the other writer did
                    except Refusal:
                        if await self._catch_up():  # it may have been refused only for lack of news
                            continue
                        raise
            await earlier.answered.wait()

    async def act(
        self,
        seat: str,
        action: Json,
        request: str | None,
        *,
        ms: int | None = None,
        at: int | None = None,
        proof: Proof | None = None,
        arrival: Arrival | None = None,
        check: Command[None],
    ) -> Json:
        """A request that was accepted gets its first reply again. `check` refuses a caller who may not act.

        `ms` is the time of a local action, and `at` the seat-log line at which an online one was chosen.
        """

        def play(live: LiveMatch) -> Json | None:
            match = live.match
            check(live)
            if request is not None and live.has_accepted(seat, request):
                return None
            if not live.is_online:
                # A waiting seat's outdated time is accepted, or it would learn when the other side acted.
                live.ms = match.ms if ms is None or (ms < match.ms and seat not in match.to_act) else ms
                live.expire(live.ms)
                live.ms = max(live.ms, match.ms) if match.pending_events else live.ms  # bots may have played
            live.check_not_held()
            _check_in_time(match, seat)
            return live.act(
                seat, live.unused_request(seat) if request is None else request, action, at, proof
            )

        try:
            reply = await self.run(play, {"seat": seat, "action": action}, arrival)
            return reply or await self._first_reply(seat, request or "", action)
        except Refusal as refusal:
            self._note_attempt(seat, "action", action, refusal)
            raise

    async def from_view(
        self,
        seat: str,
        work: Callable[[AnyGame, Json], T],
        *,
        fresh: bool = True,
        check: Command[None] = lambda live: None,
    ) -> T:
        """Runs work on a seat's view, which play never changes, so that the match need not wait for it."""

        def bind(live: LiveMatch) -> Callable[[], T]:
            check(live)
            return partial(work, live.match.game, live.shared_view(seat))

        return await self.runtime.offload(await self.read(bind, fresh=fresh))

    async def ask(
        self, seat: str, question: Json, *, fresh: bool = True, check: Command[None] = lambda live: None
    ) -> Json:
        try:
            answer = await self.from_view(
                seat, partial(views.answer_from, question=question), fresh=fresh, check=check
            )
        except Refusal as refusal:
            self._note_attempt(seat, "question", question, refusal)
            raise
        self._note_attempt(seat, "question", question, answer)
        return answer

    async def play_bots(self) -> None:
        """Plays an online match's bots, which think on their own clocks while other commands go on."""
        while turn := await self.read(_bots_turn):
            seat, request, task, urgent = turn
            try:
                action = await self.runtime.think(task, urgent=urgent)
                await self.run(partial(_bot_acts, seat, request, action), {"seat": seat, "action": action})
            except (StoreError, BotUnavailable):
                raise  # the match stays due, and is visited again
            except Exception as error:
                # Retrying would fail in the same way, and stall the match.
                self.runtime.bot_failed(self.id, seat, error)
                try:
                    await self.run(partial(_bot_acts, seat, request, None))
                except (Refusal, Incident):
                    await self.run(partial(_bot_acts, seat, request, {"do": "concede"}))

    async def heard_from(self, seat: str) -> None:
        """Restarts a seat's clock, if this is the first contact with the seat since an outage."""
        time = await self.runtime.time()
        if not time.outages or self._returned.get(seat) == (latest := time.outages[-1]):
            return
        async with self.lock:
            live = await self._loaded()
            outages = time.for_game(live.match.opened.game).outages
            if is_owed := self._record_connected_seats(live, outages):
                downtime.record_reconnect(live, seat, outages[-1], time.now)
        if is_owed:
            await self.run(lambda live: None)
        self._returned[seat] = latest

    async def history(self) -> list[Json]:
        """Every stored event, as its line of the log. It needs no fold."""
        lines: list[Json] = []
        events = await self.runtime.call(lambda store: store.length(self.id))

        def next_page(store: Store) -> list[Json]:
            return store.lines(self.id, range(len(lines), min(len(lines) + _PAGE, events)))

        while len(lines) < events:
            lines += await self.runtime.call(next_page)
            await self.runtime.pause()
        return lines

    @property
    def _is_behind(self) -> bool:
        return self.events_heard_of > self.events or not self.runtime.is_notified

    def _action_to_wait_for(self, live: LiveMatch, arrival: Arrival) -> Arrival | None:
        """A clock that had run out when this action came may be stopped by an earlier one that is queued."""
        clocks, earliest = live.match.clocks, self.runtime.earliest_action(self.id)
        is_due = clocks and clocks.late(arrival.at - (live.opened_at or 0))
        return earliest if is_due and earliest and earliest.at < arrival.at else None

    async def _try(self, live: LiveMatch, command: Command[T], attempt: Json, arrival: Arrival | None) -> T:
        time = (await self.runtime.time()).for_game(live.match.opened.game) if self.is_online else None
        if time and self._record_connected_seats(live, time.outages):
            # Seats may have come back on other servers.
            live.returns |= await self.runtime.call(online_queries.returns, self.id)
        self.live = None
        try:
            if time:
                # Any other command leaves alone each clock that a queued action may yet stop.
                queued = self.runtime.earliest_action(self.id)
                judged = arrival.judged_at(attempt["seat"]) if arrival else queued.at if queued else None
                downtime.settle_clocks(live, time, judged)
            outcome = command(live)
        except Refusal:
            await self._commit(live)  # a credit or a time-out may have come first
            raise
        except (BadInput, StoreError):
            raise
        except Exception as error:
            log = sealed((await self.history())[: self.events])
            raise report_incident(self.id, log, attempt | {"ms": live.ms}, error) from error
        await self._commit(live)
        return outcome

    async def _commit(self, live: LiveMatch, also: Sequence[DomainEvent] = ()) -> None:
        self.live, store = None, self.runtime.store
        if unsaved := live.take_unsaved(with_snapshots=isinstance(store, Store)):
            commit = store.draft(live.match, unsaved)
            commit.events.extend(also)
            await self.runtime.commit(commit)
        self.live, self.events = live, live.match.version + 1
        if self._readers:
            self._readers.publish(live)
        live.news = []

    async def _loaded(self) -> LiveMatch:
        if self.live:
            return self.live
        erasures = await self.runtime.call(lambda store: store.erasures(self.id))
        live, events, last_lines = await self.runtime.call_slow(
            partial(loading.begin_loading, match_id=self.id, is_online=self.is_online)
        )
        live.erasures, live.bots = erasures, self.bots
        if self.is_online:
            live.held_since = await self.runtime.call(hold_queries.held_since, self.id)
        await self._fold(live, events, store_lines=True)
        if last_lines:
            live.write_seat_logs(
                SeatLogWriter(seat, line, views.view(live.match, seat)) for seat, line in last_lines.items()
            )
            for seat, event in live.choosing_since().items():
                lines = await self.runtime.call(online_queries.last_lines, self.id, event)
                live.fresh_from[seat] = lines[seat] if lines else live.fresh_from[seat]
        await self._commit(live)
        return live

    async def _catch_up(self) -> bool:
        """Takes in what other processes have committed, and says whether there was any."""
        if not (live := self.live) or isinstance(self.runtime.store, MemoryStore):
            return False
        if await self.runtime.call(_is_outdated, live):
            self.live = None
            await self._loaded()
            return True
        if not (events := await self.runtime.call(lambda store: store.history(self.id, live.match.version))):
            return False
        self.live = None
        await self._fold(live, events, store_lines=False)
        await self._commit(live)
        return True

    async def _fold(self, live: LiveMatch, events: list[Event], *, store_lines: bool) -> None:
        for event in events:
            live.fold(event, store_lines=store_lines)
            await self.runtime.pause()

    async def _first_reply(self, seat: str, request: str, action: Json) -> Json:
        first = await self.runtime.call(
            loading.first_answer, self.id, seat, request, is_online=self.is_online
        )
        if not first or canonical(first.action) != canonical(action):
            raise Refusal("request_reused", f"The request {quoted(request)} was used for another action.")
        return first.reply

    def _record_connected_seats(self, live: LiveMatch, outages: Sequence[Outage]) -> bool:
        """Counts seats whose sockets outlived an outage as back. Returns whether credit may be due."""
        if (owed := downtime.uncredited_outages(live, outages)) and self._readers:
            for seat in filter(self._readers.count, live.match.game.seats):
                downtime.record_reconnect(live, seat, owed[-1], owed[-1].ended)
        return bool(owed)

    def _note_attempt(self, seat: str, kind: str, sent: Json, outcome: Json | Refusal) -> None:
        """Keeps a question or a refused action for the seat's bug report, if its own player sent it."""
        by_operator = self.is_online and not self._readers
        by_stranger = isinstance(outcome, Refusal) and outcome.code == "bad_token"
        if (live := self.live) and not (seat == WATCHER or by_operator or by_stranger):
            at = live.writers[seat].last["n"] if live.is_online else live.match.version
            self.runtime.note_attempt(self.id, seat, {"at": at} | attempt_entry(kind, sent, outcome))


def _check_in_time(match: Match, seat: str) -> None:
    """Refuses a seat that ran out of time, and any seat if a time-out has just ended the match."""
    late = [each for each, reason in match.forfeited.items() if reason == "time"]
    if seat in late or (late and match.result and match.pending_events):
        so = "the match is over" if match.result else "it is out of the match"
        raise Refusal("out_of_time", f"Seat {seat if seat in late else late[-1]} ran out of time, so {so}.")


def _is_outdated(store: Store, live: LiveMatch) -> bool:
    """Whether the match has changed in some other way than by new events."""
    is_released = live.held_since is not None and hold_queries.held_since(store, live.match.id) is None
    return is_released or store.erasures(live.match.id) != live.erasures


def _bots_turn(live: LiveMatch) -> tuple[str, str, BotTask, bool] | None:
    match = live.match
    if live.is_held or not (seat := bot_to_act(match)):
        return None
    return seat, bot_request(match, seat), BotTask.of(match, seat), not is_all_bots(match)


def _bot_acts(seat: str, request: str, action: Json | None, live: LiveMatch) -> None:
    """Plays a bot's action, or else the first legal one, unless its turn has passed meanwhile."""
    if not live.is_held and seat in live.match.to_act and request == bot_request(live.match, seat):
        live.act(seat, request, action or views.actions(live.match, seat)[0], None, None)
