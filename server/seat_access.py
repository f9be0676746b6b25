"""A seat's authenticated operations, shared by HTTP and WebSocket."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Self, TypeVar

import orjson

from tactics.application.content.game import Game
from tactics.application.content.tables import GameCatalog
from tactics.application.content.web_files import drawing_lines
from tactics.application.logs.bug_reports import bug_report
from tactics.application.logs.writing import ascii_json
from tactics.application.matches import exporting
from tactics.application.matches.blocking_runtime import Arrival
from tactics.application.matches.live import LiveMatch
from tactics.application.matches.service import Command
from tactics.application.online import operator
from tactics.application.online.tokens import secret_matches
from tactics.application.protocol.requests import Act
from tactics.application.storage.errors import StoreError
from tactics.application.storage.online_queries import credentials
from tactics.application.storage.store import Store
from tactics.domain.canonical_json import Json, plain
from tactics.domain.errors import Refusal
from tactics.domain.events import Proof
from tactics.domain.game import WATCHER, AnyGame
from tactics.projections import views
from tactics.projections.refusal_notes import action_fields, note_text
from tactics.projections.replay import Replay
from tactics.projections.replay_report import BadLog
from tactics.projections.story import FOR_A_BUG_REPORT
from tactics.server.app_state import ServerState
from tactics.server.cache.match_cache import CachedMatch
from tactics.server.cache.seat_log_feed import Identity
from tactics.server.cache.watcher_log import delay_of
from tactics.server.errors import SignedRefusal

T = TypeVar("T")


class SeatAccess:
    def __init__(self, state: ServerState, match: CachedMatch, identity: Identity) -> None:
        self.state = state
        self.identity = identity
        self.seat = identity.seat
        self.feed = match.feed
        self._match = match
        self._service = match.service

    @classmethod
    async def authenticate(cls, state: ServerState, match: CachedMatch, token: str | None) -> Self:
        if state.is_operator(token):
            return cls(state, match, Identity(WATCHER, operator=True))
        for held in await state.runtime.call(credentials, match.id) if token else ():
            if secret_matches(token or "", held.token):
                if state.runtime.heartbeat.is_fresh:
                    await _note_contact(match, held.seat)
                else:  # a read must not wait for a database that takes no writes
                    state.start_task(("contact", match.id, held.seat), _note_contact(match, held.seat))
                return cls(state, match, Identity(held.seat, held.reinvited))
        terms, delay = await match.service.read(lambda live: (views.terms(live.match), delay_of(live.match)))
        if token is not None:
            await match.service.read(LiveMatch.check_not_held)  # the token may have been lost with its join
            raise Refusal("bad_token", "That token opens no seat of this match.")
        if not terms["watchers"]:
            raise Refusal("no_token", "This match is not open to watchers. Send your seat's token.")
        return cls(state, match, Identity(WATCHER, is_late=delay > 0))

    async def read(self, query: Command[T]) -> T:
        def checked(live: LiveMatch) -> T:
            self._check(live)
            return query(live)

        return await self._service.read(checked)

    async def begin_reading(self) -> None:
        """Brings the feed up to date for this seat."""
        await self._record_watching()
        await self.read(lambda live: None)
        if self.seat == WATCHER:
            await self.feed.update_watchers()

    async def view(self) -> Json:
        if self.identity.is_late:
            await self.begin_reading()
            return self.feed.late.view
        await self._record_watching()
        return await self.read(lambda live: live.shared_view(self.seat))

    async def actions(self, *, fresh: bool = True) -> bytes:
        """As JSON, since a long list is best written where it is made."""

        def listed(game: AnyGame, view: Json) -> bytes:
            return orjson.dumps(views.actions_from(game, view))

        return await self._service.from_view(self.seat, listed, fresh=fresh, check=self._check)

    async def drawing(self) -> list[list[Json]] | None:
        def drawn(game: AnyGame, view: Json) -> list[list[Json]] | None:
            assert isinstance(game, Game)
            return drawing_lines(game, plain(view))

        if self.identity.is_late:
            return await self._from_late_view(drawn)
        await self._record_watching()
        return await self._service.from_view(self.seat, drawn, fresh=False, check=self._check)

    async def ask(self, question: Json, *, fresh: bool = True) -> Json:
        if self.identity.is_late:
            return await self._from_late_view(partial(views.answer_from, question=question))
        await self._record_watching()
        return await self._service.ask(self.seat, question, fresh=fresh, check=self._check)

    async def act(self, sent: Act, arrival: Arrival | None) -> Json:
        seat = self.own_seat()
        try:
            return await self._play(seat, sent, arrival)
        except Refusal as refusal:
            if refusal.code == "bad_token":
                raise  # whoever holds a void token is no longer the seat
            raise SignedRefusal(refusal, self._note_refusal(sent, refusal, arrival)) from None

    async def refusals(self) -> list[Json]:
        seat = self.own_seat()
        await self.read(lambda live: None)
        attempts = await self.state.runtime.attempts.of_seat(self._match.id, seat)
        return [each["refusal"] for each in attempts if "refusal" in each]

    def _note_refusal(self, sent: Act, refusal: Refusal, arrival: Arrival | None) -> Json:
        """It must not wait, or the seat's log could move on from where it stood at the refusal."""
        note = {
            "match": self._match.id,
            "seat": self.seat,
            "request": sent.request,
            **action_fields(sent.action),
            "at": sent.at,
            "proof": sent.proof and sent.proof.model_dump(),
            "code": refusal.code,
            "ms": self.feed.ms_at(arrival.counts_from) if arrival else self.feed.ms(self.identity),
            "n": self.feed.heads.get(self.seat, -1),
        }
        note["signature"] = self.state.key.signature(note_text(note))
        self.state.runtime.attempts.add(self._match.id, self.seat, {"refusal": note})
        return note

    async def _play(self, seat: str, sent: Act, arrival: Arrival | None) -> Json:
        is_misplaced = await self._is_misplaced(sent.proof)

        def check(live: LiveMatch) -> None:
            self._check(live)
            if is_misplaced:
                live.check_not_held()
                raise Refusal("bad_proof", "The proof names a line that is not in your seat log.")

        reply = await self._service.act(
            seat, sent.action, sent.request, at=sent.at, proof=sent.proof, arrival=arrival, check=check
        )
        self.state.start_bots(self._match)
        return reply

    async def full_log(self, *, while_running: bool, reason: str = "through the server") -> Iterator[Json]:
        """Taking its lines blocks."""
        if not await exporting.outcome(self._service):
            if not while_running:
                raise Refusal(
                    "still_running", "The full log holds every secret, so it waits for the match's end."
                )
            await operator.look(self._service, "exported", reason)
        return await exporting.signed_lines(self._service, None, self.state.key)

    async def replay(self) -> bytes:
        """As JSON. It shows every secret, so it is only for those who may have the full log."""
        from tactics.application.debugging.viewer import viewer_content  # start-up need not load it

        lines, trusted = await self.full_log(while_running=False), set(self.state.keys)
        if await self.state.runtime.call(Store.length, self._match.id) > self.state.limits.replay_events:
            advice = "Download the full log from the match's menu, and give it to `tactics replay --html`."
            raise Refusal("too_large", f"This match is too long for the server to replay. {advice}")
        return await self.state.runtime.run_long(
            lambda: ascii_json(viewer_content(Replay(lines, GameCatalog()), trusted))
        )

    async def report(self, *, names: bool) -> list[Json]:
        seat, state, hosting = self.own_seat(), self.state, (await exporting.opened(self._service)).hosting
        if (hosting and hosting.local and state.settings.local) or await exporting.outcome(self._service):
            whole = await self.full_log(while_running=True, reason=FOR_A_BUG_REPORT)
            lines = await state.runtime.call_slow(lambda _: list(whole))
        else:
            lines = await exporting.signed_log(self._service, seat, state.key)
        attempts = await state.runtime.attempts.of_seat(self._match.id, seat)
        return bug_report(seat, lines, attempts, names=names)

    @property
    def live(self) -> LiveMatch | None:
        """The match, unless it is being changed or loaded."""
        return self._service.live

    def own_seat(self) -> str:
        if self.seat == WATCHER:
            raise Refusal("seats_only", "That needs a seat's token.")
        return self.seat

    async def _from_late_view(self, work: Callable[[AnyGame, Json], T]) -> T:
        game = await self._service.read(lambda live: live.match.game, fresh=False)
        return await self.state.runtime.offload(partial(work, game, await self.view()))

    async def _is_misplaced(self, proof: Proof | None) -> bool:
        if not proof:
            return False
        if proof.n > self.feed.heads.get(self.seat, -1) or not self.feed.admits(self.identity):
            await self.begin_reading()
        return await self.feed.hash_at(self.identity, proof.n) != proof.hash

    def _check(self, live: LiveMatch) -> None:
        self.feed.check(self.identity)

    async def _record_watching(self) -> None:
        if self.identity.operator:
            await self.read(lambda live: None)  # a look at a damaged match shows nothing, and is not recorded
            await operator.look(self._service, "watched", "through the server")


async def _note_contact(match: CachedMatch, seat: str) -> None:
    with suppress(StoreError, BadLog):  # a read needs no write, and says for itself what is wrong
        await match.service.heard_from(seat)
