"""The operator's commands, given straight to the database. Its servers take in what they did."""

import os
from collections.abc import Callable
from typing import TypeVar

from tactics.domain.canonical import Json
from tactics.domain.errors import BadInput
from tactics.hosting.founding import Wish, found
from tactics.hosting.hosted import Hosted
from tactics.hosting.outages import last_beat, read_outages, read_returns
from tactics.hosting.records import read_kept
from tactics.keys import Key
from tactics.projections.verdicts import BadLog
from tactics.projections.views import result
from tactics.refolding import refold, reopen
from tactics.shelves import Conflict
from tactics.store import Store
from tactics.unfolded import Unfolded

T = TypeVar("T")

_SHORTEST_TOKEN = 20


def operator_token() -> str:
    """By default it follows from the referee's key, so servers that share that need no other secret."""
    token = os.environ.get("TACTICS_OPERATOR_TOKEN", "").strip() or Key.local().derive("operator")
    if len(token) < _SHORTEST_TOKEN or not (token.isascii() and token.isprintable()):
        raise BadInput(f"TACTICS_OPERATOR_TOKEN needs at least {_SHORTEST_TOKEN} ASCII characters.")
    return token


def open_for_players(store: Store, wish: Wish) -> tuple[str, dict[str, str]]:
    """The match's id, and its invites."""
    hosted, invites = found(wish, lambda game: [], last_beat(store))
    _keep(store, hosted)
    return hosted.live.id, invites


def operate(store: Store, match: str, command: Callable[[Hosted], T]) -> T:
    """It is dated at the last heartbeat, since the server may be down and the outage not yet recorded."""
    while True:
        kept = read_kept(store, match)
        hosted = Hosted(kept)
        for event in kept.events:
            hosted.fold(event)
        hosted.resume()
        hosted.returns = read_returns(store, match)
        hosted.arrive(last_beat(store), read_outages(store))
        outcome = command(hosted)
        try:
            _keep(store, hosted)
        except Conflict:
            continue
        return outcome


def void(store: Store, match: str, reason: str) -> Json:
    """Even a match that no longer refolds."""
    stored = Unfolded(store, match)
    try:
        live = reopen(stored.opened)
        for event in store.history(match, 0):
            refold(live, event)
    except BadLog:
        return stored.void(reason)
    return operate(store, match, lambda hosted: decided(hosted, lambda it: it.void(reason)))


def decided(hosted: Hosted, decision: Callable[[Hosted], None]) -> Json:
    decision(hosted)
    return {"match": hosted.live.id, "n": hosted.live.version, "result": result(hosted.live)}


def _keep(store: Store, hosted: Hosted) -> None:
    if commit := hosted.draft(store):
        store.write([commit])
