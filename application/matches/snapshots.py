"""Snapshots, which let a long stored match open without a refold. They are only a cache."""

import inspect
import sys
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

import tactics.domain
from tactics.application.content.registry import GAMES, GameClass
from tactics.application.matches.refolding import reopen
from tactics.application.storage.records import Snapshot
from tactics.application.storage.store import Store
from tactics.domain.errors import TacticsError
from tactics.domain.events import read_event
from tactics.domain.match import Match
from tactics.domain.snapshots import restore_snapshot, take_snapshot

EVERY = 200
"""Events from one snapshot to the next."""
_RULES_LAYERS = ("domain", "projections", "games")
"""The first holds the rules, the second writes a snapshot's position, and the third loads it."""


def rules_source_digest(game: str) -> str:
    """A digest of the code that makes a game's snapshots. One made by any other code is not used."""
    return source_digest(GAMES[game])


@cache
def source_digest(game: GameClass) -> str:
    sources = [Path(tactics.domain.__file__).parents[1] / layer for layer in _RULES_LAYERS]
    if (package := game.__module__.partition(".")[0]) != "tactics":
        module = Path(inspect.getfile(sys.modules[package]))
        sources.append(module.parent if module.stem == "__init__" else module)
    files = sorted(file for each in sources for file in ([each] if each.is_file() else each.rglob("*.py")))
    return sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def due(match: Match, *, lacking: bool) -> Snapshot | None:
    """Returns a snapshot if the pending events cross a multiple of `EVERY`, or if there is no usable one."""
    passed = match.version // EVERY > (match.version - len(match.pending_events)) // EVERY
    state = (passed or lacking) and match.version >= EVERY and not match.result and take_snapshot(match)
    return Snapshot(rules_source_digest(match.opened.game), state) if state else None


def restored(store: Store, match_id: str) -> Match | None:
    """None if there is no snapshot of any use, and the match must be refolded."""
    with suppress(TacticsError, AssertionError, LookupError, TypeError, ValueError):
        snapshot = store.snapshot(match_id)
        if snapshot and snapshot.code == rules_source_digest(snapshot.state["opened"]["game"]):
            state = snapshot.state
            if store.history(match_id, state["n"] - 1, state["n"])[0].hash == state["head"]:
                match = reopen(read_event(match_id, state["opened"]))
                restore_snapshot(match, state)
                return match
    return None
