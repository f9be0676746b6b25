"""`tactics.Referee`: the matches of one database."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, Self, Unpack

from eventsourcing.application import LRUCache

from tactics.application.bots.seated import GivenBot, logged_name
from tactics.application.content.saves import read_save
from tactics.application.installation.files import StrPath
from tactics.application.matches.blocking_runtime import Runtime
from tactics.application.matches.live import LiveMatch
from tactics.application.matches.service import MatchService
from tactics.application.referee.importing import import_log
from tactics.application.referee.match_handle import Match, play_scenario
from tactics.application.referee.new_match import MatchRequest, Opening, by_seat, local_match, local_save
from tactics.application.storage import online_queries
from tactics.application.storage.store import Store
from tactics.domain.canonical_json import Json
from tactics.domain.errors import BadInput, quoted

_CACHED_MATCHES = 1024


class Referee:
    """Keeps matches in a SQLite file or at a postgresql:// URL, which any number of processes may share.

    `db` defaults to `TACTICS_DB`, then to `matches.db` in `TACTICS_HOME`.
    """

    def __init__(self, db: StrPath | None = None) -> None:
        self.store = Store(db)
        self._cache: LRUCache[str, Match] = LRUCache(_CACHED_MATCHES)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.store.close()

    def new(self, game: str, **request: Unpack[MatchRequest]) -> Match:
        """Opens a stored match, with its seats joined. Its id is fresh even under a seed."""
        return self._create(local_match(game, request, stored=True))

    def load(
        self, save: StrPath, *, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> Match:
        """Opens a new stored match from a save: the same world, and fresh dice."""
        return self._create(local_save(read_save(Path(save)), seed, options, stored=True))

    def match(self, match_id: str, *, bots: Mapping[str, GivenBot] | None = None) -> Match:
        """A stored match, by its id or any prefix that is unique. `bots` gives again those that are code."""
        if bots:
            match = self.match(match_id)
            match.read(partial(_seat_again, bots))
            return match
        with suppress(KeyError):
            return self._cache.get(match_id)
        prefix = match_id.strip().lower()
        found = (
            [row["match"] for row in self.store.matches(prefix)] if re.fullmatch("[0-9a-f]+", prefix) else []
        )
        if not found:
            is_log = match_id.endswith((".jsonl", ".gz"))
            mend = "`tactics show` reads a log file." if is_log else "`tactics matches` lists them."
            raise BadInput(f"There is no match {quoted(match_id)} in {self.store.database.place}. {mend}")
        if len(found) > 1:
            raise BadInput(f"{len(found)} matches begin with {prefix}, such as {found[0]} and {found[1]}.")
        if found[0] != match_id:
            return self.match(found[0])
        is_online = online_queries.schedule(self.store, match_id) is not None
        self._cache.put(
            match_id, match := Match(MatchService(match_id, Runtime(self.store), is_online=is_online))
        )
        return match

    def matches(self) -> list[Json]:
        """A summary of each stored match, oldest first."""
        return self.store.matches()

    def import_log(self, log: StrPath | BinaryIO) -> Match:
        """Stores a full log that verifies, to be read and never played on or signed.

        A later export of an imported match extends it, and one that adds nothing changes nothing.
        """
        return self.match(import_log(self.store, log))

    def _create(self, opening: Opening) -> Match:
        service, _ = opening.create_in(self.store)
        self._cache.put(service.id, match := Match(service))
        return play_scenario(match, opening.scenario)


def _seat_again(bots: Mapping[str, GivenBot], live: LiveMatch) -> None:
    joined = live.match.joined
    given = by_seat(bots, list(joined), "bots")
    for seat, bot in given.items():
        if logged_name(live.match.opened.game, bot) != joined[seat].bot:
            raise BadInput(f"Seat {seat} was given to {joined[seat].bot or 'a person'}, and can't change.")
    live.bots.seat(given)
