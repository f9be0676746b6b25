"""Erases a name from the lines of a match's logs, wherever they are stored."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import lru_cache
from itertools import islice

from tactics.application.content.registry import GAMES
from tactics.application.content.tables import released
from tactics.application.erasure.name_search import NameSearch, texts
from tactics.application.verification.replay import replay_events
from tactics.domain.canonical_json import Json, link
from tactics.domain.errors import TacticsError
from tactics.domain.events import LONGEST_REASON
from tactics.domain.game import WATCHER
from tactics.projections.erased_lines import erasable_text, marked, with_text
from tactics.projections.logs import SeatLogWriter
from tactics.projections.restores import HOLD_REASON
from tactics.projections.story import FOR_A_BUG_REPORT

_OUR_REASONS = (
    *("the server was down", "waiting for the player to reconnect", HOLD_REASON),
    *("through the server", "read from the database", FOR_A_BUG_REPORT),
)
"""No person wrote these, so they name nobody."""


class LogEraser:
    """For one match."""

    def __init__(self, search: NameSearch, game: str, lines: Collection[Json], fixed: Json) -> None:
        """`lines` need not include actions. `fixed` has the names that the operator fixed, by seat."""
        self.search = search
        joins = [line for line in lines if line.get("type") == "joined"]
        is_local = not any("hosting" in line for line in lines)
        self.is_in_season = any(map(_opens_season_match, lines))
        """If so its label is the season's name and the round, which no person wrote."""
        self.unnamed_seats = [join.get("seat") for join in joins if _has_default_name(join, is_local)]
        """Those that go by their seat's or their bot's name, which is no person's."""
        self.plays = any(map(self._is_own_join, joins)) or any(map(search.is_name, fixed.values()))
        seats = [*(join.get("seat") for join in joins), *fixed]
        self.is_game_word = is_game_word(search, game, seats)
        self.erases_text = self.plays or not self.is_game_word
        """In somebody else's match, "red" or "Knight" means the seat or the hero."""

    def without_name(self, line: Json) -> Json:
        return {key: line[key] for key in line if key != "private"} if self._is_own_join(line) else line

    def has_text(self, line: Json) -> bool:
        """Whether the name is in its reason or label."""
        text = erasable_text(line)
        return text not in _OUR_REASONS and not _opens_season_match(line) and self.search.is_in(text)

    def erased_text(self, text: str | None) -> str | None:
        return text and self.search.erased(text, LONGEST_REASON)

    def without_text(self, previous: str, line: Json, seat_hashes: Json | None = None) -> Json:
        """`previous` is the hash of the line before."""
        erased = with_text(line, self.erased_text(erasable_text(line)) or "")
        if line.get("erased", line.get("hash")) != link(previous, line):
            return erased  # it was altered before, which a mark would hide
        return marked(previous, erased | ({"seat_hashes": seat_hashes} if seat_hashes else {}))

    def _is_own_join(self, line: Json) -> bool:
        return self.search.is_name(name_in(line)) and line.get("seat") not in self.unnamed_seats


def is_game_word(search: NameSearch, game: str, seats: Iterable[object]) -> bool:
    return any(map(search.is_name, seats)) or _is_in_data(search, game)


def name_in(line: Json) -> str | None:
    match line:
        case {"private": {"name": str(name)}}:
            return name
    return None


def seat_hashes(log: Iterable[Json], events: Collection[int]) -> dict[int, Json]:
    """For each of these events, the hash of the line that tells each seat of it. Damage cuts this short."""
    found: dict[int, Json] = {n: {} for n in events}
    writers: list[SeatLogWriter] = []
    with suppress(Exception):  # a fault in a game's code must not keep a name from being erased
        for match, event in islice(replay_events(log), max(events) + 1):
            if not writers:
                writers = [SeatLogWriter(seat) for seat in (*match.game.seats, WATCHER)]
                match.watch(writer.seat for writer in writers)
            for writer in writers:
                for line in writer.tell(match, event):
                    if event.originator_version in found and erasable_text(line):
                        found[event.originator_version][writer.seat] = line["hash"]
    return found


def _opens_season_match(line: Json) -> bool:
    return isinstance(hosting := line.get("hosting"), dict) and bool(hosting.get("season"))


def _has_default_name(join: Json, is_local: bool) -> bool:
    return (name := name_in(join)) is not None and name == join.get("bot", is_local and join.get("seat"))


@lru_cache(maxsize=64)
def _is_in_data(search: NameSearch, game: str) -> bool:
    with suppress(TacticsError):
        return GAMES.works(game) and any(map(search.is_name, _words(released(game).raw)))
    return False


def _words(data: object) -> Iterable[str]:
    if not isinstance(data, dict):
        return texts(data)
    return (word for key, value in data.items() for word in (key, *_words(value)))
