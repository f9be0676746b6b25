"""Erases a name from the stored matches, each in one transaction."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

import orjson

from tactics.application.erasure.logs import LogEraser, name_in, seat_hashes
from tactics.application.erasure.name_search import NameSearch, texts
from tactics.application.erasure.report import GAME_WORD, Change, ErasureReport
from tactics.application.erasure.stored_json import parsed, parsed_object
from tactics.application.storage import erasure_queries as queries
from tactics.application.storage.database import as_text
from tactics.application.storage.erasure_queries import MatchRows, SeatLineRow
from tactics.application.storage.statements import Statement
from tactics.application.storage.store import Store
from tactics.domain.canonical_json import Json
from tactics.projections.erased_lines import erasable_text

_PAGE = 100
"""Events that are read at once."""
_IN_PLAY = "It is in an action, a request's id or the setup, which can't be changed."


def names(store: Store) -> Iterator[str]:
    for rows in queries.all_matches(store):
        joined = (name_in(parsed_object(text)) for text in rows.lines.values())
        yield from filter(None, chain(joined, _fixed_names(rows).values()))


def changes(store: Store, search: NameSearch) -> Iterator[Change]:
    for rows in queries.all_matches(store):
        yield _MatchEraser(store, rows, search).change()


class _MatchEraser:
    def __init__(self, store: Store, rows: MatchRows, search: NameSearch) -> None:
        self._store, self._rows, self._search = store, rows, search
        self._lines = {n: parsed_object(text) for n, text in sorted(rows.lines.items())}
        self._eraser = LogEraser(search, rows.game, self._lines.values(), _fixed_names(rows))
        self._report = ErasureReport()

    def change(self) -> Change:
        rows, report = self._rows, self._report
        reworded = [n for n, line in self._lines.items() if self._eraser.has_text(line)]
        if not self._eraser.erases_text:
            report.kept += ({"match": rows.id, "n": n, "why": GAME_WORD} for n in reworded)
            reworded = []
        label, players = self._label(), self._players()
        statements = [*self._names(), *self._attempts()]
        if not (statements or reworded or (label, players) != (rows.label, rows.players)):
            return Change(report, [])
        told = queries.seat_lines_of_no_action(self._store, rows.id)
        statements += [*self._texts(reworded, told), *self._seat_lines(told), queries.no_snapshot(rows.id)]
        report.matches.append(rows.id)
        if reworded and "signature" in parsed_object(rows.imported_seal):
            report.unsigned.append(rows.id)
        if not self._eraser.is_game_word:
            report.kept += ({"match": rows.id, "n": n, "why": _IN_PLAY} for n in self._mentions_in_play())
        return Change(report, [queries.summary(rows, label, players), *statements])

    def _label(self) -> str:
        if not self._eraser.erases_text or self._eraser.is_in_season:
            return self._rows.label
        return self._column(self._rows.label, self._eraser.erased_text, str | None)

    def _players(self) -> str:
        def erased(players: Json) -> Json:
            named = players.keys() - self._eraser.unnamed_seats
            return players | {seat: None for seat in named if self._search.is_name(players[seat])}

        return self._column(self._rows.players, erased, dict)

    def _names(self) -> Iterator[Statement]:
        rows = self._rows
        for n, line in self._lines.items():
            if not line and (erased := self._from_damaged(rows.lines[n])):
                yield queries.event(rows.id, n, erased)
            elif (nameless := self._eraser.without_name(line)) != line:
                yield queries.event(rows.id, n, orjson.dumps(nameless))
        for seat, text in rows.fixed_names.items():
            player = parsed_object(text)
            if self._search.is_name(player.get("name")) or (not player and self._from_damaged(text or "")):
                yield queries.no_fixed_name(rows.id, seat)

    def _attempts(self) -> Iterator[Statement]:
        """They are kept only for bug reports, so one that has the name is dropped."""

        def others(attempts: list[Json]) -> list[Json]:
            return [each for each in attempts if not any(map(self._is_in_json_text, texts(each)))]

        for seat, text in () if self._eraser.is_game_word else self._rows.attempts.items():
            if (erased := self._column(text, others, list)) != text:
                yield queries.attempts(self._rows.id, seat, erased)

    def _texts(self, numbers: list[int], told: list[SeatLineRow]) -> Iterator[Statement]:
        match = self._rows.id
        hashes = seat_hashes(self._log(), numbers) if numbers else {}
        for row in told:  # what was really sent, even if the match no longer replays
            if row.event in hashes and erasable_text(line := parsed_object(row.line)):
                hashes[row.event][row.seat] = line.get("hash")
        for n in numbers:
            previous = self._store.lines(match, range(n - 1, n))[0]["hash"] if n else ""
            line = self._eraser.without_text(previous, self._lines[n], hashes[n])
            self._report.texts.append({"match": match, "n": n, "text": erasable_text(line)})
            yield queries.event(match, n, orjson.dumps(line))

    def _seat_lines(self, told: list[SeatLineRow]) -> Iterator[Statement]:
        for row in told if self._eraser.erases_text else ():
            if self._eraser.has_text(line := parsed_object(row.line)):
                erased = self._eraser.without_text(str(parsed_object(row.previous).get("hash")), line)
                yield queries.seat_line(self._rows.id, row, orjson.dumps(erased))
            elif not line and (text := self._from_damaged(row.line)):
                yield queries.seat_line(self._rows.id, row, text)

    def _mentions_in_play(self) -> Iterator[int]:
        for line in self._log():
            if self._search.is_in([line.get(key) for key in ("action", "request", "setup")]):
                yield line["n"]

    def _log(self) -> Iterator[Json]:
        count = self._rows.events
        for first in range(0, count, _PAGE):
            yield from self._store.lines(self._rows.id, range(first, min(first + _PAGE, count)))

    def _column(self, text: str, erase: Callable[[Any], object], kind: Any) -> str:
        """A column of JSON, which is left as it is written unless it has the name."""
        with suppress(orjson.JSONDecodeError):
            if isinstance(value := orjson.loads(text), kind):
                return text if (erased := erase(value)) == value else as_text(erased)
        return erased_bytes.decode() if (erased_bytes := self._from_damaged(text)) else text

    def _from_damaged(self, stored: bytes | str) -> bytes | None:
        return self._search.erased_from_damaged(stored) if self._eraser.erases_text else None

    def _is_in_json_text(self, text: str) -> bool:
        if (value := parsed(text)) is not None:
            return self._search.is_in(value)
        return bool(self._search.erased_from_damaged(text))  # it was cut short


def _fixed_names(rows: MatchRows) -> Json:
    return {seat: parsed_object(text).get("name") for seat, text in rows.fixed_names.items()}
