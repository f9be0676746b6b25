"""Loads and changes stored seasons. A season is always brought up to date with its matches first."""

from collections.abc import Callable
from contextlib import suppress

from tactics.application.storage import hold_queries, season_queries
from tactics.application.storage.errors import Conflict
from tactics.application.storage.store import Commit, Store
from tactics.domain.errors import BadInput, Refusal, quoted
from tactics.domain.seasons.events import ID_PREFIX, season_id
from tactics.domain.seasons.season import Season

HELD = (
    "The season is on hold, as the database may have lost its last lines. "
    "Give `tactics recover` its last export and the receipts, or run `tactics season release`."
)


def season_named(store: Store, name: str) -> Season:
    if not (season := updated(store, season_id(name))):
        place = store.database.place
        raise BadInput(f"There is no season {quoted(name)} in {place}. `tactics season list` lists them.")
    return season


def season_to_change(store: Store, name: str) -> Season:
    check_not_held(store, season_id(name))
    return season_named(store, name)


def is_held(store: Store, stored_id: str) -> bool:
    return hold_queries.held_since(store, stored_id) is not None


def check_not_held(store: Store, stored_id: str) -> None:
    """For whatever adds to a season's log or signs it."""
    if is_held(store, stored_id):
        raise Refusal("held", HELD)


def release(store: Store, name: str, date: str) -> Season:
    """Lets a held season go on from where the database has it, and declares that in its log."""
    while True:
        season = season_named(store, name)
        if not is_held(store, season.id):
            raise Refusal("not_held", f"The season {quoted(season.opened.name)} is not on hold.")
        season.record("restored", date=date)
        with suppress(Conflict):
            season_queries.save(store, season, [Commit([], hold_queries.lift(season.id))])
            return season_named(store, name)


def all_seasons(store: Store) -> list[Season]:
    """Oldest first."""
    seasons = filter(None, (updated(store, each) for each in store.aggregates(ID_PREFIX)))
    return sorted(seasons, key=lambda season: (season.opened.date, season.opened.name))


def change(store: Store, name: str, command: Callable[[Season], None]) -> Season:
    """Runs a command and stores its events. If another process wrote first, it is judged afresh."""
    while True:
        command(season := season_to_change(store, name))
        with suppress(Conflict):
            season_queries.save(store, season)
            return season


def updated(store: Store, stored_id: str) -> Season | None:
    """Loads a season, and stores the result of each match that has ended since."""
    while season := season_queries.load(store, stored_id):
        if is_held(store, stored_id):
            return season
        for match in season.unfinished:
            if result := store.result(match, is_online=True):
                [last] = store.history(match, after=store.length(match) - 2)
                season.record("finished", match=match, result=result, log=last.hash)
        with suppress(Conflict):
            if season.pending_events:
                season_queries.save(store, season)
            return season
    return None
