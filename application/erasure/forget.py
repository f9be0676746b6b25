"""Erases a name everywhere. Each step is atomic, and a second run finishes what a first one left."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from difflib import get_close_matches
from itertools import chain

from tactics.application.erasure import game_records, incidents, matches, seasons
from tactics.application.erasure.erased_names import note_erased
from tactics.application.erasure.name_search import NameSearch
from tactics.application.erasure.report import ErasureReport
from tactics.application.online.names import comparable
from tactics.application.storage import erasure_queries
from tactics.application.storage.errors import Conflict, StoreError
from tactics.application.storage.store import Store
from tactics.domain.errors import BadInput, quoted

_STORED = (seasons, game_records, matches)
"""Matches come last, since the others give their names to new matches."""
_MOST_SUGGESTIONS = 5


def forget(store: Store, name: str, *, dry_run: bool = False) -> ErasureReport:
    known = known_names(store)
    search, report = NameSearch(name, known), ErasureReport()
    if not dry_run:
        erasure_queries.prepare(store)
    while _erase_from_store(store, search, report, dry_run=dry_run):
        pass  # a server may have stored the name again meanwhile
    report.incidents += map(str, incidents.erase(search, dry_run=dry_run))
    if report and not dry_run:
        note_erased(name)
    was_unfinished = not dry_run and _purge(store)
    if not (report or was_unfinished):
        raise BadInput(f"{store.database.place} holds no name {quoted(name)}.{_suggestions(name, known)}")
    return report


def forget_again(store: Store, names: Iterable[str]) -> None:
    """For names that an older copy has brought back."""
    for name in names:
        with suppress(BadInput):  # it went with another spelling of it
            forget(store, name)


def known_names(store: Store) -> set[str]:
    return {*chain.from_iterable(kind.names(store) for kind in _STORED), *incidents.names()}


def _erase_from_store(store: Store, search: NameSearch, report: ErasureReport, *, dry_run: bool) -> bool:
    """Returns whether it tried to write anything."""
    has_written = False
    for found, statements in chain.from_iterable(kind.changes(store, search) for kind in _STORED):
        with suppress(Conflict):
            if statements and not dry_run:
                has_written = True
                erasure_queries.write(store, statements)
            report.add(found)
    return has_written


def _purge(store: Store) -> bool:
    try:
        return erasure_queries.finish(store)
    except StoreError as error:
        state = "The name is erased, but the database's files may still hold its bytes."
        raise StoreError(f"{state} {error} Mend that, and run the same command again.") from error


def _suggestions(name: str, known: Collection[str]) -> str:
    search = NameSearch(name)
    others = {comparable(each): each for each in sorted(known) if not search.is_name(each)}
    longer = [each for each in others if comparable(name) in each]
    near = [*dict.fromkeys([*get_close_matches(comparable(name), others), *longer])][:_MOST_SUGGESTIONS]
    return f" Did you mean {' or '.join(quoted(others[each]) for each in near)}?" if near else ""
