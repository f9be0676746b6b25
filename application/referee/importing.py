"""Stores a full log that was refereed elsewhere, all or nothing, without holding it in memory."""

from contextlib import suppress
from itertools import islice
from typing import BinaryIO

from tactics.application.installation.files import StrPath
from tactics.application.logs.spool import Spool
from tactics.application.matches import imported_seals
from tactics.application.storage.errors import Conflict
from tactics.application.storage.records import PendingWrites
from tactics.application.storage.store import Store
from tactics.application.verification.replay import full_log_of, open_replay, verified_lines
from tactics.domain.canonical_json import Json
from tactics.domain.errors import BadInput
from tactics.domain.events import read_event
from tactics.projections.replay import FullLog, unsigned

_PAGE = 100


def import_log(store: Store, log: StrPath | BinaryIO) -> str:
    """Gives the match's id. The log is verified first, so that the transaction is short."""
    replay = open_replay(log)
    lines, folded = verified_lines(replay), full_log_of(replay)
    while True:
        with suppress(Conflict):
            _store_new_events(store, folded, lines)
            return folded.match.id


def _store_new_events(store: Store, folded: FullLog, lines: Spool[Json]) -> None:
    match = folded.match
    erasures = store.erasures(match.id)
    known, last = store.length(match.id), match.version
    _check_agreement(store, match.id, lines, min(known, last + 1))
    if known > last:
        return
    if not (old_seal := store.imported_seal(match.id)) and known:
        raise BadInput(f"Match {match.id} is refereed here, and this log goes on past its last event.")
    earlier = (read_event(match.id, unsigned(line)) for line in islice(lines, known, last))
    match.pending_events.append(folded.event)
    seal = imported_seals.to_store(lines, old_seal)
    store.write_long(earlier, store.draft(match, PendingWrites(imported_seal=seal, erasures=erasures)))


def _check_agreement(store: Store, match: str, lines: Spool[Json], count: int) -> None:
    pages = (store.history(match, n - 1, min(n + _PAGE, count) - 1) for n in range(0, count, _PAGE))
    for ours, theirs in zip((event for page in pages for event in page), lines, strict=False):
        if ours.hash != theirs["hash"]:
            raise BadInput(
                f"Match {match} is stored already, and differs from this log at "
                f"n={ours.originator_version}. Import it into another database with --db."
            )
