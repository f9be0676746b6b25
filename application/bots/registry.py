"""The bots that have names: ours, and those of the `tactics.bots` entry point. A server runs only these."""

import re
import sys
from contextlib import redirect_stdout, suppress
from functools import cache
from typing import TYPE_CHECKING

from tactics.application.bots.user_bots import BotCode, BotFailed, checked_code
from tactics.application.content.game import Bot, Game, random_action
from tactics.application.content.registry import GAMES, describe_fault
from tactics.application.installation.home import entry_points
from tactics.domain.canonical_json import Json, checked_copy
from tactics.domain.dice import Pcg32
from tactics.domain.errors import one_of
from tactics.domain.events import BOT_NAME, CUSTOM_BOT
from tactics.domain.game import AnyGame

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

GROUP = "tactics.bots"


def _greedy(game: AnyGame, view: Json, dice: Pcg32) -> Json:
    assert isinstance(game, Game)
    action: Json = checked_copy(game.greedy_action(view, dice), "A bot's action")
    return action


def _search(game: AnyGame, view: Json, dice: Pcg32) -> Json:
    assert isinstance(game, Game)
    action: Json = checked_copy(game.search_action(view, dice), "A bot's action")
    return action


BUILT_IN: dict[str, Bot] = {"greedy": _greedy, "random": random_action, "search": _search}


@cache
def registered() -> dict[str, list["EntryPoint"]]:
    """By name. Finding them imports none of them."""
    found: dict[str, list[EntryPoint]] = {}
    for point in entry_points(GROUP):
        found.setdefault(point.name, []).append(point)
    return found


def registered_code(name: str) -> BotCode:
    if not (points := registered().get(name)):
        raise BotFailed(f"The bot {name} is not installed.")
    if len(points) > 1 or name == CUSTOM_BOT or not re.fullmatch(BOT_NAME, name):
        rule = "up to 40 lower-case letters, digits, _ and -, a letter first"
        raise BotFailed(f"The bot {name} needs a name that no other has, of {rule}.")
    try:
        with redirect_stdout(sys.stderr):
            code = points[0].load()
    except (Exception, SystemExit) as error:
        raise BotFailed(f"The bot {name} can't be loaded: {describe_fault(error)}") from error
    return checked_code(name, code)


def bot_playing_as(game: str, name: object) -> str:
    """The bot that plays when one is asked for. Where a game lacks one of ours, the next weaker plays."""
    name = (
        name
        if isinstance(name, str) and name in BUILT_IN
        else one_of("bot", name, [*BUILT_IN, *registered()])
    )
    rules = GAMES[game]
    if name not in BUILT_IN:
        if game not in getattr(registered_code(name), "games", [game]):
            raise BotFailed(f"The bot {name} doesn't play {game}.")
        return name
    if (
        name == "search"
        and rules.has_search
        and (rules.defines("search_action") or rules.defines("resample"))
    ):
        return name
    return "greedy" if name != "random" and rules.defines("greedy_action") else "random"


def bots_of(game: str) -> list[str]:
    """Those that can play it, and that differ from each other."""
    found = []
    for name in dict.fromkeys([*BUILT_IN, *registered()]):
        with suppress(BotFailed):
            found += [name] * (bot_playing_as(game, name) == name)
    return found
