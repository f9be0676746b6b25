"""Bots that users write: a function of a view and the legal actions, or a class whose instances are one."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any, cast

from tactics.application.bots.view_rules import RULES_IN_PLAY
from tactics.application.content.registry import describe_fault
from tactics.application.content.tables import RulesKey
from tactics.domain.canonical_json import Json, checked_copy, plain
from tactics.domain.errors import BadInput, quoted
from tactics.domain.game import AnyGame
from tactics.projections.views import actions_from

Chooser = Callable[[Json, list[Json]], Any]
BotCode = Chooser | Callable[[], Chooser]


class BotFailed(BadInput):
    """A user's bot can't be loaded, raised an error, or chose an action that the rules refuse."""


class UserBot:
    """One seat's bot. A class gets one instance, which lasts as long as this object."""

    def __init__(self, label: str, code: BotCode) -> None:
        self.label = label
        self._code: Any = code

    def choose(self, game: AnyGame, rules: RulesKey, view: Json) -> Json:
        actions = plain(actions_from(game, view))
        playing = RULES_IN_PLAY.set((view["match"], rules))
        try:
            return self._choose(view, actions)
        finally:
            RULES_IN_PLAY.reset(playing)

    def _choose(self, view: Json, actions: list[Json]) -> Json:
        seat = view["as"]
        try:
            if isinstance(self._code, type):
                self._code = self._code()
            chosen = self._code(view, actions)
        except (Exception, SystemExit) as error:
            raise self.failed(seat, f"failed: {describe_fault(error)}") from error
        if not isinstance(chosen, dict):
            raise self.failed(seat, f"returned {quoted(chosen)}. It must return an action.")
        action: Json = checked_copy(chosen, f"The action of the bot {self.label}", BotFailed)
        return action

    def failed(self, seat: str, how: str) -> BotFailed:
        return BotFailed(f"The bot {self.label}, in seat {seat}, {how}")

    def copy(self) -> "UserBot":
        """With all that it remembers."""
        try:
            return UserBot(self.label, deepcopy(self._code))
        except Exception as error:
            raise BotFailed(f"The bot {self.label} can't be copied: {describe_fault(error)}") from error


def checked_code(label: str, code: Any) -> BotCode:
    if isinstance(code, type) and not any("__call__" in vars(each) for each in code.__mro__):
        raise BotFailed(f"The bot {label} needs a method __call__(self, view, actions).")
    if not callable(code):
        raise BotFailed(f"The bot {label} is not a function or a class.")
    return cast("BotCode", code)
