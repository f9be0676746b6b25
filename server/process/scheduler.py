"""What a server does by itself: it beats, ends matches on time, starts bots and takes in others' commits."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, cast

from tactics.application.content.registry import GAMES
from tactics.application.seasons import stored
from tactics.application.storage import game_outages, hold_queries, rollback_check, season_queries
from tactics.application.storage.clock_and_outages import BEAT, STALL
from tactics.application.storage.errors import StoreError
from tactics.application.storage.online_queries import due_by
from tactics.domain.canonical_json import LARGEST
from tactics.server.app_state import ServerState
from tactics.server.errors import problem
from tactics.server.process.subscriptions import Subscriptions
from tactics.server.runtime.work_sharing import SERVER, Lane, Payer

if TYPE_CHECKING:
    from tactics.application.storage.postgres import Postgres

_AT_ONCE = 8
"""Due matches that are loaded together, so that a long one doesn't hold up the rest."""
_RETRY_SECONDS = 60
"""Until a match that can't be read is tried again."""


class Scheduler:
    def __init__(self, state: ServerState) -> None:
        self._state = state
        self._runtime = state.runtime
        self._outages = 0
        self._due_since: dict[str, int] = {}
        self._settling = {lane: asyncio.Semaphore(_AT_ONCE) for lane in ("play", "read")}
        self._retry_at: dict[str, float] = {}

    async def start(self) -> None:
        await self._runtime.heartbeat.start()
        self._every(BEAT / 1000, self._runtime.heartbeat.beat)
        self._every(BEAT / 2000, self._settle_due_matches)
        self._every(1, self._poll_for_commits)
        self._every(1, self._record_season_results)
        self._every(1, self._follow_holds)
        self._every(1, self._tidy)
        self._every(1, self._state.presence.write)
        self._every(1, self._state.presence.read)
        if (database := self._runtime.store.database).is_remote:
            subscriptions = Subscriptions(cast("Postgres", database), self._state.matches, self._hear)
            self._every(0.5, subscriptions.listen)
            self._every(0.1, subscriptions.update)

    def _every(self, seconds: float, job: Callable[[], Awaitable[object]]) -> None:
        async def repeat() -> None:
            while True:
                try:
                    await job()
                except Exception as error:
                    self._state.count_error(error)
                await asyncio.sleep(seconds)

        self._state.start_task(job, repeat())

    async def _settle_due_matches(self) -> None:
        """After an outage every running clock is due its credit."""
        now, outages, _ = await self._runtime.time()
        due = await self._runtime.call(due_by, now)
        self._due_since = {match_id: self._due_since.get(match_id, now) for match_id, _ in due}
        for match_id, bots_only in due:
            # A process that holds the match goes first, since it may have an action for it in its queue.
            if match_id in self._state.matches or now - self._due_since[match_id] >= STALL:
                self._start_settling(match_id, "read" if bots_only else "play")
        if (count := len(outages)) > self._outages:
            credits = self._settle_in_order(await self._runtime.call(due_by, LARGEST))
            self._state.start_task(("credits", count), credits, Payer(SERVER, "read"))
            self._outages = count

    def _start_settling(self, match_id: str, lane: Lane) -> None:
        async def settle() -> None:
            async with self._settling[lane]:
                await self._settle(match_id)

        if self._is_to_settle(match_id):
            self._state.start_task(("settle", match_id), settle(), Payer(SERVER, lane, match_id))

    async def _settle_in_order(self, matches: list[tuple[str, bool]]) -> None:
        for match_id, _ in matches:
            if self._is_to_settle(match_id):
                await self._settle(match_id)

    def _is_to_settle(self, match_id: str) -> bool:
        return self._state.shard.owns(match_id) and self._retry_at.get(match_id, 0) <= time.monotonic()

    async def _settle(self, match_id: str) -> None:
        await self._runtime.work.take_turn()
        with self._state.matches.using(match_id) as match:
            try:
                await match.service.read(lambda live: None)
                await match.service.run(lambda live: None)
            except Exception as error:  # one bad match must not stop the rest
                problem(error)
                await self._runtime.heartbeat.beat()  # fails if it is the whole database that is at fault
                wait = 1 if type(error) is StoreError else _RETRY_SECONDS
                self._retry_at[match_id] = time.monotonic() + wait
            else:
                self._state.start_bots(match)

    async def _record_season_results(self) -> None:
        for season in await self._runtime.call(season_queries.with_new_results):
            if self._retry_at.get(season, 0) <= time.monotonic():
                try:
                    await asyncio.to_thread(stored.updated, self._runtime.store, season)
                except Exception as error:  # one bad season must not stop the rest
                    self._state.count_error(error)
                    self._retry_at[season] = time.monotonic() + _RETRY_SECONDS

    async def _poll_for_commits(self) -> None:
        """Polls for others' commits, since SQLite has no notifications and PostgreSQL's can be lost."""
        known = {match.id: match.service.events for match in self._state.matches.values() if match.users}
        for match_id, events in await asyncio.to_thread(self._runtime.store.database.grown, known):
            self._hear(match_id, events)

    async def _follow_holds(self) -> None:
        """A hold adds no event, so it is not announced as a commit is."""
        held = set(await self._runtime.call(hold_queries.held_matches))
        for known in [each for each in self._state.matches.values() if each.users and each.service.live]:
            if known.feed.is_held != (known.id in held):
                with self._state.matches.using(known.id) as match:
                    await match.service.read(lambda live: None)
        await asyncio.to_thread(rollback_check.write_checkpoint, self._runtime.store)

    def _hear(self, match_id: str, events: int) -> None:
        if (match := self._state.matches.get(match_id)) and match.service.events < events:
            match.service.events_heard_of = max(match.service.events_heard_of, events)
            if match.users:
                self._state.start_task(("catch up", match_id, events), self._catch_up(match_id, events))

    async def _catch_up(self, match_id: str, events: int) -> None:
        with self._state.matches.using(match_id) as match:
            async with match.service.lock:  # it may be this server's own commit, about to be published
                if match.service.events >= events:
                    return
            await match.service.read(lambda live: None)

    async def _tidy(self) -> None:
        self._state.matches.evict_idle()
        self._state.rate_limits.forget_idle_clients()
        self._retry_at = {match: end for match, end in self._retry_at.items() if end > time.monotonic()}
        self._runtime.forget_idle_payers()
        await self._runtime.call(game_outages.dismiss, GAMES.works)
        await self._runtime.attempts.flush(due_only=True)
