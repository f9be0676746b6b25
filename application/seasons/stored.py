"""Loads and changes stored seasons. A season is always brought up to date with its matches first."""

from collections.abc import Callable
from contextlib import suppress

from tactics.application.storage import season_queries
from tactics.application.storage.errors import Conflict
from tactics.application.storage.store import Store
from tactics.domain.errors import BadInput, quoted
from tactics.domain.seasons.events import ID_PREFIX, season_id
from tactics.domain.seasons.season import Season


def season_named(store: Store, name: str) -> Season:
    if not (season := updated(store, season_id(name))):
        place = store.database.place
        raise BadInput(f"There is no season {quoted(name)} in {place}. `tactics season list` lists them.")
    return season


def all_seasons(store: Store) -> list[Season]:
    """Oldest first."""
    seasons = filter(None, (updated(store, each) for each in store.aggregates(ID_PREFIX)))
    return sorted(seasons, key=lambda season: (season.opened.date, season.opened.name))


def change(store: Store, name: str, command: Callable[[Season], None]) -> Season:
    """Runs a command and stores its events. If another process wrote first, it is judged afresh."""
    while True:
        command(season := season_named(store, name))
        with suppress(Conflict):
            season_queries.save(store, season)
            return season


def updated(store: Store, stored_id: str) -> Season | None:
    """Loads a season, and stores the result of each match that has ended since."""
    while season := season_queries.load(store, stored_id):
        for match in season.unfinished:
            if result := store.result(match, is_online=True):
                [last] = store.history(match, after=store.length(match) - 2)
                season.record("finished", match=match, result=result, log=last.hash)
        with suppress(Conflict):
            if season.pending_events:
                season_queries.save(store, season)
            return season
    return None
