"""Brings matches and seasons forward from files that this referee signed."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from tactics.application.backup.match_recovery import MatchRecovery
from tactics.application.backup.season_recovery import recover_season
from tactics.application.erasure import forget
from tactics.application.erasure.erased_names import ErasedNames
from tactics.application.installation.keys import given_keys, trusted_keys
from tactics.application.online.names import comparable
from tactics.application.seasons.receipts import season_place
from tactics.application.storage import hold_queries, season_queries
from tactics.application.storage.store import Store
from tactics.application.verification.audit import receipts_in
from tactics.domain.canonical_json import Json
from tactics.domain.errors import BadInput, Divergence
from tactics.domain.events import LONGEST_NAME
from tactics.domain.seasons.events import ID_PREFIX, season_id
from tactics.projections.audit.receipts import Receipt
from tactics.projections.erased_lines import erasable_text
from tactics.projections.replay import unsigned
from tactics.projections.replay_report import BadLog


def recover(store: Store, files: Sequence[str], keys: Iterable[str] = ()) -> Json:
    """`keys` are more of this referee's own, which the home folder has lost."""
    trusted = trusted_keys([]) | given_keys(keys)
    read = [receipt for file in files for receipt in receipts_in(Path(file), trusted)]
    if not read:
        raise BadInput("There is no log or receipt among these files.")
    ignored = [{"file": each.name, "why": _fault(each)} for each in read if not each.counts]
    logs = [each for each in read if each.counts and each.lines]
    of_matches, exports = defaultdict[str, list[Receipt]](list), dict[str, list[Json]]()
    for log in sorted(logs, key=lambda log: len(log.lines)):
        if log.is_full_log and log.lines[-1]["type"] == "sealed":
            log.lines.pop()
        if "season" in (first := log.lines[0]):
            exports[season_id(first["name"])] = log.lines
        else:
            of_matches[first["match"]].append(log)
    names = _NameFilter()
    matches = [
        {"match": match} | _outcome(MatchRecovery(store, match, given, names.clean).run)
        for match, given in sorted(of_matches.items())
    ]
    claimed = (season_place(each.terms or each.lines[0]) for each in read if each.counts)
    places = [place for place in claimed if isinstance(place, dict)]
    seasons = list(_recover_seasons(store, exports, places, names))
    names.erase_from_texts(store)
    return {
        "matches": matches,
        "seasons": seasons,
        "ignored": ignored,
        "held": hold_queries.held_matches(store),
    }


class _NameFilter:
    """Keeps a name that was erased from coming back."""

    def __init__(self) -> None:
        self._erased = ErasedNames.local()
        self._in_texts: set[str] = set()

    def clean(self, line: Json) -> Json:
        private = line.get("private", {})
        for text in filter(None, (erasable_text(line), private.get("reason")) if self._erased else ()):
            self._in_texts.update(each for each in _phrases(text) if each in self._erased)
        is_erased = "name" in private and private["name"] in self._erased
        return {key: value for key, value in unsigned(line).items() if not (is_erased and key == "private")}

    def erase_from_texts(self, store: Store) -> None:
        """A name that a player has taken since is somebody else's."""
        taken = {*map(comparable, forget.known_names(store))} if self._in_texts else set()
        forget.forget_again(store, (each for each in self._in_texts if comparable(each) not in taken))


def _phrases(text: str) -> Iterator[str]:
    edges = sorted({0, len(text), *(edge.start() for edge in re.finditer(r"\b|[^\x00-\x7f]|\s", text))})
    return (text[start:end] for start in edges for end in edges if 0 < end - start <= LONGEST_NAME)


def _fault(receipt: Receipt) -> str:
    return receipt.evidence[0].text.removeprefix("Set aside. ")


def _outcome(attempt: Callable[[], Json]) -> Json:
    """One bad match must not stop the rest."""
    try:
        return attempt()
    except (BadInput, BadLog, Divergence) as error:
        return {"status": "failed", "added": 0, "needs": {}, "notes": [str(error)]}


def _recover_seasons(
    store: Store, exports: dict[str, list[Json]], places: list[Json], names: _NameFilter
) -> Iterator[Json]:
    loaded = filter(None, (season_queries.load(store, each) for each in store.aggregates(ID_PREFIX)))
    openings = {season.id: season.opened.line() for season in loaded}
    for stored_id, opened in (openings | {key: lines[0] for key, lines in exports.items()}).items():
        own = [place for place in places if place["id"] == opened["season"]]
        if own or stored_id in exports:
            attempt = partial(recover_season, store, stored_id, exports.get(stored_id, []), own, names.clean)
            yield {"season": opened["name"]} | _outcome(attempt)
