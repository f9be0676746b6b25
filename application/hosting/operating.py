"""The operator's commands, given straight to the database. Its servers take in what they did."""

import os
from collections.abc import Callable
from typing import TypeVar

from tactics.domain.canonical import Json
from tactics.domain.errors import BadInput
from tactics.hosting.founding import Wish, found
from tactics.hosting.hosted import Hosted
from tactics.hosting.outages import read_outages
from tactics.hosting.records import read_kept
from tactics.keys import Key
from tactics.projections.views import result
from tactics.shelves import Conflict
from tactics.store import Store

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
    hosted, invites = found(wish, lambda game: [], store.now())
    _keep(store, hosted)
    return hosted.live.id, invites


def operate(store: Store, match: str, command: Callable[[Hosted], T]) -> T:
    """No clock is judged here, since the server may be down just now."""
    while True:
        kept = read_kept(store, match)
        hosted = Hosted(kept)
        for event in kept.events:
            hosted.fold(event)
        hosted.resume()
        hosted.arrive(store.now(), read_outages(store))
        outcome = command(hosted)
        try:
            _keep(store, hosted)
        except Conflict:
            continue
        return outcome


def decided(hosted: Hosted, decision: Callable[[Hosted], None]) -> Json:
    decision(hosted)
    return {"match": hosted.live.id, "n": hosted.live.version, "result": result(hosted.live)}


def _keep(store: Store, hosted: Hosted) -> None:
    if commit := hosted.draft(store):
        store.write([commit])
