"""Reads and writes seasons, and finds the results that their logs are waiting for."""

from collections.abc import Iterator, Sequence

from eventsourcing.application import AggregateNotFoundError

from tactics.application.storage.statements import Statement
from tactics.application.storage.store import Commit, Store
from tactics.domain.seasons.events import SEASON_EVENTS, Finished, Paired
from tactics.domain.seasons.season import Season


def load(store: Store, season_id: str) -> Season | None:
    try:
        season: Season = store.repository_of(SEASON_EVENTS).get(season_id, projector_func=Season.folded)
    except AggregateNotFoundError:
        return None
    return season


def save(store: Store, season: Season, also: Sequence[Commit] = ()) -> None:
    """Stores its pending events in one transaction with `also`. Raises `Conflict` if it was out of date."""
    events = list(season.collect_events())
    store.write([Commit(events, [*_awaited_results(season.id, events)]), *also])


def with_new_results(store: Store) -> list[str]:
    """The seasons that have yet to record the result of a match that is over."""
    query = """SELECT DISTINCT season FROM awaited_results
        WHERE (SELECT status FROM matches WHERE id = match) IN ('over', 'void')
        AND season NOT IN (SELECT id FROM holds)"""
    return [row[0] for row in store.database.select(query)]


def _awaited_results(season_id: str, events: Sequence[object]) -> Iterator[Statement]:
    finished = {event.match for event in events if isinstance(event, Finished)}
    paired = {each.match for event in events if isinstance(event, Paired) for each in event.matches}
    for match in sorted(paired - finished):
        yield "INSERT INTO awaited_results VALUES ($1, $2)", (match, season_id)
    for match in sorted(finished - paired):
        yield "DELETE FROM awaited_results WHERE match = $1", (match,)
