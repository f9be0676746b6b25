"""The spans in which a game's matches couldn't be played, because its package was missing or broken."""

from collections import defaultdict
from collections.abc import Callable

from tactics.application.storage.records import Outage
from tactics.application.storage.store import Store


def note_playable_games(store: Store, is_playable: Callable[[str], bool], now: int) -> None:
    """A starting server begins an outage for each game that it lacks, and ends that of each that it has."""
    database = store.database
    down = _still_down(store)
    timed = {game for (game,) in database.select("SELECT DISTINCT game FROM matches WHERE due IS NOT NULL")}
    for game in sorted(timed - down):
        if not is_playable(game):
            database.run(
                ("INSERT INTO game_outages VALUES ($1, $2, NULL) ON CONFLICT DO NOTHING", (game, now))
            )
    for game in filter(is_playable, sorted(down)):
        database.run(("UPDATE game_outages SET ended = $1 WHERE game = $2 AND ended IS NULL", (now, game)))


def game_outages(store: Store) -> dict[str, list[Outage]]:
    """Those that have ended, by game."""
    found = defaultdict(list)
    for game, began, ended in store.database.select("SELECT * FROM game_outages WHERE ended IS NOT NULL"):
        found[game].append(Outage(began, ended))
    return dict(found)


def dismiss(store: Store, is_playable: Callable[[str], bool]) -> None:
    """While a server that has the game is running, another's lack of it is no outage."""
    for game in filter(is_playable, _still_down(store)):
        store.database.run(("DELETE FROM game_outages WHERE game = $1 AND ended IS NULL", [game]))


def _still_down(store: Store) -> set[str]:
    return {game for (game,) in store.database.select("SELECT game FROM game_outages WHERE ended IS NULL")}
