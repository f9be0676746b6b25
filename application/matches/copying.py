"""An independent copy of a match, in memory."""

from functools import partial
from typing import cast

from tactics.application.matches.blocking_runtime import Runtime
from tactics.application.matches.live import LiveMatch
from tactics.application.matches.service import MatchService
from tactics.application.storage.memory import MemoryStore
from tactics.application.storage.store import Store
from tactics.domain.errors import Refusal


def copy_of(service: MatchService, live: LiveMatch) -> MatchService:
    """`live` is the service's own, with nothing left to commit."""
    match, store = live.match, service.runtime.store
    if live.is_online and not match.result:
        raise Refusal("hosted", "A copy would hold this match's secrets. Use `tactics.imagine` on a view.")
    if is_in_memory := isinstance(store, MemoryStore):
        memory = store.copy()
    else:
        memory = MemoryStore(store.history(match.id, until=match.version), store.answers(match.id))
    twin = MatchService(match.id, Runtime(cast("Store", memory)), is_online=False)
    # A stored match has one history, so the referee signs no other under its id.
    twin.is_signed = service.is_signed and is_in_memory
    twin.bots, twin.events = service.bots.copy(), service.events
    twin.live = LiveMatch(match.copy())
    twin.live.bots, twin.live.is_imported = twin.bots, live.is_imported
    twin.live.requests, twin.live.find_older_request = live.requests.copy(), partial(memory.answer, match.id)
    return twin
