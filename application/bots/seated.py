"""The bots that sit in one local match."""

from collections.abc import Mapping

from tactics.application.bots.registry import BUILT_IN, bot_playing_as, registered_code
from tactics.application.bots.specs import BotPath
from tactics.application.bots.user_bots import BotCode, BotFailed, UserBot, checked_code
from tactics.application.content.game import Bot
from tactics.domain.events import CUSTOM_BOT

GivenBot = str | BotCode | BotPath
"""A name, or code."""


def logged_name(game: str, bot: GivenBot) -> str:
    return CUSTOM_BOT if isinstance(bot, BotPath) or callable(bot) else bot_playing_as(game, bot)


class SeatedBots:
    """Code lasts only as long as its process, so a stored match must be given it again."""

    def __init__(self, given: Mapping[str, GivenBot] = {}, stand_in: Bot | None = None) -> None:
        """`stand_in` plays in the place of our own bots."""
        self._users: dict[str, UserBot] = {}
        self._stand_in = stand_in
        self.seat(given)

    def seat(self, given: Mapping[str, GivenBot]) -> None:
        for seat, bot in given.items():
            if isinstance(bot, BotPath):
                self._users[seat] = UserBot(bot.text, bot.load())
            elif callable(bot):
                label = getattr(bot, "__name__", type(bot).__name__)
                self._users[seat] = UserBot(label, checked_code(label, bot))

    def of(self, seat: str, name: str) -> Bot | UserBot:
        """`name` is the one in the log."""
        if name in BUILT_IN:
            return self._stand_in or BUILT_IN[name]
        if seat not in self._users:
            if name == CUSTOM_BOT:
                how = f"`--bot {seat}=module:name`, or in Python `referee.match(id, bots=...)`"
                raise BotFailed(f"A bot of your own plays seat {seat}. Give it again with {how}.")
            self._users[seat] = UserBot(name, registered_code(name))
        return self._users[seat]

    def copy(self) -> "SeatedBots":
        twin = SeatedBots(stand_in=self._stand_in)
        twin._users = {seat: bot.copy() for seat, bot in self._users.items()}
        return twin
