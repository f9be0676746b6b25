"""Whose turn it is among a match's bots, and what each is shown."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tactics.application.bots.registry import BUILT_IN, registered_code
from tactics.application.bots.seated import SeatedBots
from tactics.application.bots.user_bots import UserBot
from tactics.application.content.game import Bot
from tactics.application.content.tables import GameCatalog, RulesKey, rules_key
from tactics.domain.canonical_json import Json
from tactics.domain.dice import Pcg32
from tactics.domain.errors import Refusal, quoted
from tactics.domain.match import Match
from tactics.projections.views import view

MOST_ACTIONS = 20_000
"""Bots stop after this many actions in a row, since without clocks some matches never end."""

_LEAST_THOUGHT = 100
_SPREAD_OF_THOUGHT = 800
_SPREAD_OF_RANDOM = 4000
"""In ms. `random` seldom wins by play, so it is slow, and its matches soon end by the clock."""


class BotTask(NamedTuple):
    """All that a bot is shown. It can be sent to another process."""

    bot: str
    rules: RulesKey
    view: Json
    dice: Pcg32

    @classmethod
    def of(cls, match: Match, seat: str) -> "BotTask":
        """The dice go by the action's number, so a bot plays alike whether or not the match was reloaded."""
        dice = Pcg32.keyed(bytes.fromhex(match.opened.secret), ["bot", seat, match.acts[seat] + 1])
        return cls(match.joined[seat].bot or "", rules_key(match.opened), view(match, seat), dice)

    @property
    def keeps_state(self) -> bool:
        return self.bot not in BUILT_IN

    def choose(self, bot: Bot | UserBot | None = None) -> Json:
        """By default with the bot that the log names."""
        bot = bot or BUILT_IN.get(self.bot) or _remembered(self.bot, self.view["match"], self.view["as"])
        game = GameCatalog().game(self.rules)
        if isinstance(bot, UserBot):
            return bot.choose(game, self.rules, self.view)
        return bot(game, self.view, self.dice)


@lru_cache(maxsize=1024)
def _remembered(name: str, match: str, seat: str) -> UserBot:
    """A server's worker keeps a registered bot between its actions."""
    return UserBot(name, registered_code(name))


def is_all_bots(match: Match) -> bool:
    """Of the seats that have not left."""
    playing = [joined for seat, joined in match.joined.items() if seat not in match.forfeited]
    return not match.absent and all(joined.bot for joined in playing) and bool(playing)


def bot_to_act(match: Match) -> str | None:
    bots = [seat for seat, joined in match.joined.items() if joined.bot]
    if not bots or (sum(match.acts.values()) >= MOST_ACTIONS and is_all_bots(match)):
        return None
    return next((seat for seat in match.to_act if seat in bots), None)


def play_bots(match: Match, bots: SeatedBots) -> Iterator[None]:
    """For a local match. Records one event a step, until it ends or only people are to act."""
    for _ in range(MOST_ACTIONS):
        if not (seat := bot_to_act(match)):
            return
        task = BotTask.of(match, seat)
        bot = bots.of(seat, task.bot)
        thought = _LEAST_THOUGHT + task.dice.whole(
            _SPREAD_OF_RANDOM if task.bot == "random" else _SPREAD_OF_THOUGHT
        )
        ms = max(match.ms, _began_thinking(match, seat) + thought) if match.clocks else match.ms
        action = None
        try:
            if not match.expire(ms):
                match.act(seat, action := task.choose(bot), ms, bot_request(match, seat))
        except Refusal as refusal:  # to the caller, a refusal would mean that nothing had changed
            if isinstance(bot, UserBot):
                raise bot.failed(seat, f"chose {quoted(action, 200)}, which was refused: {refusal}") from None
            raise RuntimeError(f"The rules refused the action of the bot in seat {seat}.") from refusal
        yield


def _began_thinking(match: Match, seat: str) -> int:
    """Bots that act at once also think at once, and so don't pay for each other's time."""
    clocks = match.play_clocks
    if not clocks or (since := clocks.running.get(seat)) is None:
        return match.ms
    return since if len(clocks.running) > 1 or since < clocks.switched else match.ms


def bot_request(match: Match, seat: str) -> str:
    return f"auto-{match.acts[seat] + 1}"
