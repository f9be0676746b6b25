"""The installed games, found by the `tactics.games` entry point. Each is imported on first use."""

import inspect
import re
import sys
import traceback
from collections.abc import Iterator, Mapping
from contextlib import redirect_stdout
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tactics.application.content.game import Game
from tactics.application.content.narration import ForgivingNarrator
from tactics.application.installation.home import entry_points
from tactics.domain.actions import action_models, question_models
from tactics.domain.errors import BadInput
from tactics.domain.events import Package
from tactics.projections.story import Narrator

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

GROUP = "tactics.games"
GAME_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_-]{0,39}")
CLOCK_OPTIONS = {"clock", "setup_clock", "increment"}
CORE_OPTIONS = {*CLOCK_OPTIONS, "season"}

GameClass = type[Game[Any, Any]]


class BrokenGame(BadInput):
    """A plug-in that is installed, and can't be used."""

    game = ""


class Registry(Mapping[str, GameClass]):
    """Has every installed game's name, ours first. Looking up a broken one raises `BrokenGame`."""

    def __init__(self) -> None:
        self.refresh()

    def refresh(self) -> None:
        """Looks again at what is installed."""
        self._points: dict[str, list[EntryPoint]] = {}
        self._loaded: dict[str, GameClass | str] = {}
        self._packages: dict[str, Package | None] = {}
        for point in entry_points(GROUP):
            self._points.setdefault(point.name, []).append(point)

    def __iter__(self) -> Iterator[str]:
        return iter(self._points)

    def __len__(self) -> int:
        return len(self._points)

    def __contains__(self, name: object) -> bool:
        return name in self._points

    def __getitem__(self, name: str) -> GameClass:
        if name not in self._loaded:
            self._loaded[name] = self._load(name)
        if isinstance(found := self._loaded[name], str):
            raise self.broken(name, found)
        return found

    def working(self) -> dict[str, GameClass]:
        return {name: self[name] for name in self if not self.fault(name)}

    def works(self, name: str) -> bool:
        return name in self and not self.fault(name)

    def fault(self, name: str) -> str | None:
        """Why a game can't be loaded."""
        try:
            self[name]
        except BrokenGame as error:
            return str(error)
        return None

    def package(self, name: str) -> Package | None:
        """None for a game that ships with tactics."""
        if name not in self._packages:  # each reading parses the package's metadata
            self._packages[name] = _package(self._points[name][0])
        return self._packages[name]

    def broken(self, name: str, cause: str | BaseException) -> BrokenGame:
        source = f", of the package {package}," if (package := self.package(name)) else ""
        error = BrokenGame(f"The game {name}{source} is broken: {describe_fault(cause)}")
        error.game = name
        return error

    def warn(self, name: str, cause: str | BaseException) -> None:
        """Logs a fault that the caller has worked around."""
        _warn_once(str(cause if isinstance(cause, BrokenGame) else self.broken(name, cause)))

    def blamed(self, error: BaseException) -> BrokenGame | None:
        """Names the outside game whose method raised `error`, or gave the core what did."""
        loaded = self._loaded.items()
        outside = {game: name for name, game in loaded if self.package(name) and not isinstance(game, str)}
        for frame, _ in traceback.walk_tb(error.__traceback__):
            module = frame.f_globals.get("__name__")
            for game, name in outside.items():
                if type(frame.f_locals.get("self")) is game or module == game.__module__:
                    return self.broken(name, error)
        return None

    def _load(self, name: str) -> GameClass | str:
        """The class, or what is wrong with it."""
        point = self._points[name][0]
        alike = (points for each, points in self._points.items() if each.casefold() == name.casefold())
        rival = next((each for points in alike for each in points if each is not point), None)
        if rival and _package(point):  # ours can't be displaced, or their logs would stop verifying
            return f"{_package(rival) or 'tactics'} has a game of the same name. Uninstall or rename one."
        if not GAME_NAME.fullmatch(name):
            return "a game's name has up to 40 letters without accents, digits, _ and -, a letter first."
        try:
            with redirect_stdout(sys.stderr):  # a stray print would spoil a command's JSON
                game = _checked(point.load(), point.value)
            if _package(point) and not isinstance(game, str):  # ours stay unbuilt, for a quick start
                for model in (*game.action_models, *game.question_models, game.options_model):
                    model.model_rebuild()
            return game
        except (Exception, SystemExit) as error:
            return describe_fault(error)


def _checked(game: Any, target: str) -> GameClass | str:
    if not (isinstance(game, type) and issubclass(game, Game)):
        return f"its entry point, {target}, is not a subclass of tactics.game.Game."
    members = inspect.getmembers(game, lambda each: getattr(each, "__isabstractmethod__", False))
    if lacking := ["action_models"] * (not getattr(game, "action_models", None)) + [*dict(members)]:
        return f"{game.__name__} lacks {', '.join(lacking)}."
    if taken := sorted(CORE_OPTIONS & game.options_model.model_fields.keys()):
        return f"every game has the option {taken[0]}, so its own needs another name."
    if not isinstance(game.narrator, Narrator):
        return "its narrator is not a tactics.game.Narrator."
    if not isinstance(game.data_folder, Path | None):
        return "its data_folder is not a pathlib.Path."
    action_models(game)
    question_models(game)
    return game


def describe_fault(cause: str | BaseException) -> str:
    """An error's type and text, and where it was raised."""
    if isinstance(cause, str | BadInput):
        return str(cause)
    if isinstance(cause, SyntaxError):
        return f"{type(cause).__name__}: {cause.msg} ({cause.filename}, line {cause.lineno})"
    last = " ".join("".join(traceback.format_exception_only(cause)).split())
    frames = [each for each in traceback.extract_tb(cause.__traceback__) if "importlib" not in each.filename]
    return last + "".join(f" ({each.filename}, line {each.lineno})" for each in frames[1:][-1:])


@lru_cache(maxsize=256)
def _warn_once(message: str) -> None:
    import logging

    logging.getLogger("tactics").warning("%s", "".join(filter(str.isprintable, message)))


def _package(point: "EntryPoint") -> Package | None:
    if point.module.startswith("tactics.") or not point.dist:
        return None
    return Package(name=point.dist.name, version=point.dist.version)


GAMES = Registry()


def narrator_of(game: str | None) -> Narrator:
    """The game's narrator, or one with only the core's words if the game is missing or broken."""
    if not (game and GAMES.works(game)):
        return Narrator()
    own = GAMES[game].narrator
    return ForgivingNarrator.of(own, partial(GAMES.warn, game)) if GAMES.package(game) else own
