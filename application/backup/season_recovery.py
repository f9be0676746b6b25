"""Brings a season forward from its exported log, and lets it go on once that is safe."""

from collections.abc import Collection, Sequence

from tactics.application.backup.match_recovery import Cleaner
from tactics.application.online import holds
from tactics.application.referee.first_event import today
from tactics.application.seasons import stored
from tactics.application.seasons.site import season_lines
from tactics.application.storage import hold_queries, season_queries
from tactics.application.storage.store import Commit, Store
from tactics.domain.canonical_json import Json
from tactics.domain.errors import BadInput
from tactics.domain.seasons.events import read_season_event
from tactics.domain.seasons.season import Season


def recover_season(
    store: Store, stored_id: str, exported: Sequence[Json], places: Collection[Json], clean: Cleaner
) -> Json:
    """`exported` is its signed log, if one was given. `places` are those that the matches' terms name."""
    season = season_queries.load(store, stored_id)
    ours = season_lines(store, season) if season else []
    shared = holds.shared_length(ours, exported)
    notes = []
    if shared < min(len(ours), len(exported)):
        if not any(line["type"] == "restored" for line in ours[shared:]):
            store.database.run(hold_queries.hold(stored_id))
            raise BadInput(f"Its exported log and the database differ from line {shared} on. It is held.")
        notes.append(f"Its exported log was not used: a declared restore gave up its lines from n={shared}.")
        exported = []
    for line in exported[len(ours) :]:
        event = read_season_event(stored_id, clean(line))
        season = event.mutate(season) if season else Season.open(event)
        assert season
        season.pending_events.append(event)
    assert season
    if added := len(season.pending_events):
        season_queries.save(store, season, [Commit([], [hold_queries.hold(stored_id)])])
    needs = _go_on(store, season, places)
    lost = [match for match in season.matches if not store.length(match)]
    notes += [f"The database lacks its match {match}. Give its full log, or rule on it." for match in lost]
    return {"status": "held" if needs else "playing", "added": added, "needs": needs, "notes": notes}


def _go_on(store: Store, season: Season, places: Collection[Json]) -> dict[str, str]:
    """Lifts the hold, or says what that needs. The restore is declared, since a later export may exist."""
    known = {paired.hash for paired in season.rounds}
    given_up = max((each.originator_version for each in season.restores), default=0)
    if lost := [place["round"] for place in places if place["hash"] not in known and place["n"] > given_up]:
        store.database.run(hold_queries.hold(season.id))
        return {"log": f"An export that has round {max(lost)}, which a match's terms name."}
    if hold_queries.held_since(store, season.id) is None:
        return {}
    if not season.matches.keys().isdisjoint(hold_queries.held_matches(store)):
        return {"matches": "The receipts of all its held matches, or else `tactics season release`."}
    stored.release(store, season.opened.name, today())
    return {}
