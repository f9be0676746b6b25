"""Erases a name from the records that games keep beside their matches."""

from collections.abc import Iterator

import orjson

from tactics.application.content.game import PlayerRecords
from tactics.application.content.registry import GAMES
from tactics.application.erasure.name_search import NameSearch
from tactics.application.erasure.report import Change, ErasureReport
from tactics.application.erasure.stored_json import parsed_object
from tactics.application.storage import erasure_queries as queries
from tactics.application.storage.store import Store
from tactics.domain.canonical_json import Json


def names(store: Store) -> Iterator[str]:
    return (first[records.key] for _, records, _, first in _records(store))


def changes(store: Store, search: NameSearch) -> Iterator[Change]:
    for game, records, aggregate, first in _records(store):
        if search.is_name(name := first[records.key]) and name != records.stand_in:
            is_deleted = records.stand_in is None
            nameless = orjson.dumps(first | {records.key: records.stand_in})
            statement = (
                queries.no_aggregate(aggregate) if is_deleted else queries.event(aggregate, 0, nameless)
            )
            found = {"game": game, "kind": records.kind, "id": aggregate, "deleted": is_deleted}
            yield Change(ErasureReport(records=[found]), [statement])


def _records(store: Store) -> Iterator[tuple[str, PlayerRecords, str, Json]]:
    for game, rules in GAMES.working().items():
        for records in rules.player_records:
            for aggregate, n, text in queries.events_with_prefix(store, records.prefix):
                if not n and isinstance((first := parsed_object(text)).get(records.key), str):
                    yield game, records, aggregate, first
