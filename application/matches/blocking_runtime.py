"""How the match service waits. It is written once, as coroutines, and runs with or without an event loop."""

from collections.abc import Callable, Coroutine, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from typing import TYPE_CHECKING, Any, Concatenate, NamedTuple, ParamSpec, Protocol, TypeVar

from tactics.application.bots.turns import BotTask
from tactics.application.storage import clock_and_outages
from tactics.application.storage.clock_and_outages import STALL
from tactics.application.storage.errors import StoreError
from tactics.application.storage.game_outages import game_outages
from tactics.application.storage.records import Outage
from tactics.application.storage.store import Commit, Store
from tactics.domain.canonical_json import Json

if TYPE_CHECKING:
    import asyncio

P = ParamSpec("P")
T = TypeVar("T")


class Time(NamedTuple):
    """The referee's time, and every outage before it."""

    now: int
    outages: Sequence[Outage]
    of_games: Mapping[str, Sequence[Outage]] = {}

    def for_game(self, game: str) -> "Time":
        """With that game's own outages merged in."""
        if game not in self.of_games:
            return self
        merged: list[Outage] = []
        for outage in sorted([*self.outages, *self.of_games[game]]):
            if merged and outage.began <= merged[-1].ended + STALL:
                merged[-1] = Outage(merged[-1].began, max(merged[-1].ended, outage.ended))
            else:
                merged.append(outage)
        return Time(self.now, merged)


class Arrival(Protocol):
    """An action in a server's queue. Its times are the referee's."""

    at: int
    counts_from: int
    answered: "asyncio.Event"

    def judged_at(self, seat: str) -> int:
        """The time up to which its seat is charged."""


class BotUnavailable(Exception):
    """A bot couldn't be asked, by the machine's fault and not its own."""


class Runtime:
    """Blocks, and so never suspends: see `run_blocking`. The server's subclass waits on its event loop."""

    is_notified = False
    """Whether it hears of other processes' commits without asking."""

    def __init__(self, store: Store) -> None:
        self.store = store

    def lock(self) -> AbstractAsyncContextManager[Any]:
        """Makes a match's lock. A blocking caller holds a thread lock of its own instead."""
        return nullcontext()

    async def call(self, query: Callable[Concatenate[Store, P], T], /, *args: P.args, **more: P.kwargs) -> T:
        return query(self.store, *args, **more)

    async def call_slow(self, query: Callable[[Store], T]) -> T:
        """As `call`, for a query that may read a whole match."""
        return query(self.store)

    async def commit(self, commit: Commit) -> None:
        self.store.write([commit])

    async def time(self) -> Time:
        """Returns the time of the last heartbeat, since a server may be down and its outage unrecorded."""
        store = self.store
        return Time(clock_and_outages.last_beat(store), clock_and_outages.outages(store), game_outages(store))

    async def pause(self) -> None:
        """Lets other matches have a turn, in the middle of long work."""

    async def offload(self, job: Callable[[], T]) -> T:
        """Runs slow work that can't pause. It must use nothing that play may change meanwhile."""
        return job()

    def earliest_action(self, match: str) -> Arrival | None:
        """Of those that have reached this process and have yet to be played."""
        return None

    async def think(self, task: BotTask, *, urgent: bool) -> Json:
        return task.choose()

    def bot_failed(self, match: str, seat: str, error: Exception) -> None:
        raise error

    def note_attempt(self, match: str, seat: str, attempt: Json) -> None:
        with suppress(StoreError):  # a question is still answered on a full disk
            self.store.add_attempts({(match, seat): [attempt]})


def run_blocking(coroutine: Coroutine[Any, Any, T]) -> T:
    """Runs a coroutine that never suspends. Unlike `asyncio.run`, it works inside a running event loop."""
    try:
        coroutine.send(None)
    except StopIteration as done:
        result: T = done.value
        return result
    raise RuntimeError("A blocking runtime must not suspend.")
