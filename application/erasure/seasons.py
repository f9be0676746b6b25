"""Erases a name from the stored seasons. Names and reasons are outside their hashes, so no hash changes."""

from collections.abc import Iterator
from itertools import groupby

import orjson

from tactics.application.erasure.logs import is_game_word, name_in
from tactics.application.erasure.name_search import NameSearch
from tactics.application.erasure.report import GAME_WORD, Change, ErasureReport
from tactics.application.erasure.stored_json import parsed_object
from tactics.application.storage import erasure_queries as queries
from tactics.application.storage.store import Store
from tactics.domain.canonical_json import Json
from tactics.domain.seasons.events import ID_PREFIX
from tactics.projections.logs import without_names

_IN_ITS_NAME = "It is in the season's own name, which its matches' labels repeat, and which can't be changed."


def names(store: Store) -> Iterator[str]:
    rows = queries.events_with_prefix(store, ID_PREFIX)
    return filter(None, (name_in(parsed_object(text)) for _, _, text in rows))


def changes(store: Store, search: NameSearch) -> Iterator[Change]:
    for season, rows in groupby(queries.events_with_prefix(store, ID_PREFIX), lambda row: row[0]):
        yield _change(season, {n: text for _, n, text in rows}, search)


def _change(season: str, rows: dict[int, bytes], search: NameSearch) -> Change:
    lines = {n: parsed_object(text) for n, text in rows.items()}
    opened, report = lines.get(0, {}), ErasureReport()
    place = {"season": opened.get("name", season)}
    entries = [n for n, line in lines.items() if search.is_name(name_in(line))]
    rulings = [n for n, line in lines.items() if search.is_in(_reason_in(line))]
    damaged = {n: search.erased_from_damaged(rows[n]) for n, line in lines.items() if not line}
    if not entries and is_game_word(search, str(opened.get("game")), opened.get("seats", ())):
        report.kept += (place | {"n": n, "why": GAME_WORD} for n in rulings)
        rulings, damaged = [], {}
    if search.is_in(opened.get("name")):
        report.kept.append(place | {"n": 0, "why": _IN_ITS_NAME})
    report.texts += (place | {"n": n, "text": None} for n in rulings)
    erased = {line["n"]: orjson.dumps(line) for line in without_names(lines[n] for n in entries + rulings)}
    statements = [queries.event(season, n, text) for n, text in (erased | damaged).items() if text]
    report.seasons += [place["season"]] if statements else []
    return Change(report, statements)


def _reason_in(line: Json) -> str | None:
    match line:
        case {"type": "ruled", "private": {"reason": str(reason)}}:
            return reason
    return None
