"""Snapshots, which let a long stored match open without a refold. They are only a cache."""

from functools import cache
from hashlib import sha256
from pathlib import Path

import tactics.domain
from tactics.domain.canonical import Json
from tactics.domain.errors import TacticsError
from tactics.domain.events import read_event
from tactics.domain.match import Match
from tactics.refolding import reopen

EVERY = 200
"""Events from one snapshot to the next."""


@cache
def rules_code() -> str:
    """A digest of the code that makes snapshots. One made by any other code is not used."""
    files = sorted(Path(tactics.domain.__file__).parent.rglob("*.py"))
    return sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def due(match: Match, *, lacking: bool) -> Json | None:
    """A snapshot to keep with the match's pending events, if they pass a mark or it has none of any use."""
    passed = match.version // EVERY > (match.version - len(match.pending_events)) // EVERY
    return match.snapshot() if (passed or lacking) and match.version >= EVERY and not match.result else None


def restored(match_id: str, snapshot: Json) -> Match | None:
    """None if the snapshot is of no use, and the match must be refolded."""
    try:
        match = reopen(read_event(match_id, snapshot["opened"]))
        match.restore(snapshot)
    except (TacticsError, AssertionError, LookupError, TypeError, ValueError):
        return None
    return match
