"""What is known of each installed game without playing it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from tactics.application.content.registry import GAMES, BrokenGame
from tactics.application.installation.home import release
from tactics.application.referee.first_event import start_of
from tactics.domain.canonical_json import Json
from tactics.domain.errors import BadInput
from tactics.domain.events import Package
from tactics.domain.game import MOST_SEATS


class InstalledGame(NamedTuple):
    game: str
    package: str
    version: str
    seats: Sequence[str] = ()
    """Under the default options."""
    players: Sequence[int] = ()
    """The fewest seats, and the most."""
    fault: str | None = None


def installed_games() -> list[InstalledGame]:
    return [_describe(name) for name in GAMES]


def plugin_faults() -> list[str]:
    """What is wrong with each outside game that can't be played."""
    return [fault for name in GAMES if GAMES.package(name) and (fault := _describe(name).fault)]


def player_counts(game: str, options: Json) -> list[int]:
    """The values that the game accepts for its option `players`, if it has one, from the least up."""
    counts = []
    for count in range(1, MOST_SEATS + 1):
        with suppress(BadInput):
            start_of(game, [], options | {"players": count})
            counts.append(count)
    return counts


def _describe(name: str) -> InstalledGame:
    package = GAMES.package(name) or Package(name="tactics", version=release())
    known = InstalledGame(name, package.name, package.version)
    try:
        seats = list(start_of(name, [], {}).seats)
        counts = player_counts(name, {}) or [len(seats)]
    except BrokenGame as error:
        return known._replace(fault=str(error))
    except BadInput as error:
        if any(field.is_required() for field in GAMES[name].options_model.model_fields.values()):
            return known  # its seats are unknown until those options are chosen
        return known._replace(fault=f"The game {name} can't start with its default options: {error}")
    except (Exception, SystemExit) as error:
        return known._replace(fault=str(GAMES.broken(name, error)))
    return known._replace(seats=seats, players=[counts[0], counts[-1]])
