"""Stored matches."""

import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO, Self, Unpack

from eventsourcing.application import LRUCache

from tactics import attempts
from tactics.domain import match as domain
from tactics.domain.canonical import Json
from tactics.domain.errors import BadInput, one_of, quoted
from tactics.domain.events import Look
from tactics.files import StrPath
from tactics.match import Match, start
from tactics.opening import Wishes, open_match, open_save
from tactics.replaying import folds, verified
from tactics.reports import bug_report
from tactics.saves import read_save
from tactics.shelves import Conflict
from tactics.store import Store, StoreError
from tactics.unfolded import Unfolded

_LIVE_MATCHES = 1024


class Referee:
    """Keeps matches in a SQLite file or at a postgresql:// URL, which any number of processes may share.

    `db` defaults to `TACTICS_DB`, then to `matches.db` in `TACTICS_HOME`.
    """

    def __init__(self, db: StrPath | None = None) -> None:
        self._store = Store(db)
        self._live: LRUCache[str, Match] = LRUCache(_LIVE_MATCHES)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._store.close()

    def new(self, game: str, **wishes: Unpack[Wishes]) -> Match:
        """Opens a stored match, with its seats joined. Its id is fresh even under a seed."""
        return self._held(start(self._store, *open_match(game, wishes, stored=True)))

    def load(
        self, save: StrPath, *, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> Match:
        """Opens a new stored match from a save: the same world, and fresh dice."""
        opened = open_save(read_save(Path(save)), Wishes(seed=seed, options=options), stored=True)
        return self._held(start(self._store, opened, None))

    def match(self, match_id: str) -> Match:
        """A stored match, by its id or any prefix that is unique."""
        try:
            return self._live.get(match_id)
        except KeyError:
            pass
        prefix = match_id.strip().lower()
        found = (
            [row["match"] for row in self._store.matches(prefix)] if re.fullmatch("[0-9a-f]+", prefix) else []
        )
        if not found:
            is_log = match_id.endswith((".jsonl", ".gz"))
            mend = "`tactics show` reads a log file." if is_log else "`tactics matches` lists them."
            raise BadInput(f"There is no match {quoted(match_id)} in {self._store.place}. {mend}")
        if len(found) > 1:
            raise BadInput(f"{len(found)} matches begin with {prefix}, such as {found[0]} and {found[1]}.")
        if found[0] != match_id:
            return self.match(found[0])
        return self._held(Match(self._store, match_id))

    def matches(self) -> list[Json]:
        """A summary of each stored match, oldest first."""
        return self._store.matches()

    def import_log(self, log: StrPath | BinaryIO) -> Match:
        """Stores a full log that verifies, to be read and never played on or signed.

        A later export of an imported match extends it, and one that adds nothing changes nothing.
        """
        lines, _ = verified(log)
        while True:
            try:
                return self.match(self._import(lines))
            except Conflict:
                continue

    def _report(self, match_id: str, seat: str, *, names: bool) -> list[Json]:
        """In local play the player may have the full log. Online they may not, until the match is over."""
        match = self.match(match_id)
        seat, hosting = one_of("seat", seat, match.seats), match._opened().hosting
        log = match.log(None if match.over or not hosting or hosting.local else seat)
        return bug_report(seat, log, attempts.recall(self._store, match.id, seat), names=names)

    def _note_attempt(self, match: str, seat: str, attempt: Json) -> None:
        with suppress(StoreError):  # a question is still answered on a full disk
            attempts.remember(self._store, {(match, seat): [attempt]})

    def _record_look(self, match: str, how: Look) -> None:
        from tactics.hosting.operating import operate

        if not self._store.imported_seal(match):
            operate(self._store, match, lambda hosted: hosted.look(how, "read from the database"))

    def _held(self, match: Match) -> Match:
        """Kept folded, for the next time that it is asked for."""
        match._record_look, match._note_attempt = self._record_look, self._note_attempt
        match._unfolded = Unfolded(self._store, match.id)
        self._live.put(match.id, match)
        return match

    def _import(self, lines: list[Json]) -> str:
        matches, events = zip(*folds(lines), strict=True)
        match: domain.Match = matches[-1]
        known = self._store.history(match.id, -1)
        for ours, theirs in zip(known, events, strict=False):
            if ours.hash != theirs.hash:
                raise BadInput(
                    f"Match {match.id} is stored already, and differs from this log at "
                    f"n={ours.originator_version}. Import it into another database with --db."
                )
        if len(events) > len(known):
            if known and not self._store.imported_seal(match.id):
                raise BadInput(
                    f"Match {match.id} is refereed here, and this log goes on past its last event."
                )
            match.pending_events.extend(events[len(known) :])
            self._store.commit(match, seal=lines[-1])
        return match.id
