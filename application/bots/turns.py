"""Whose turn it is among a match's bots, and what each is shown."""

from collections.abc import Iterator
from typing import NamedTuple

from tactics.application.content.game import Bot, Game, random_action
from tactics.application.content.registry import GAMES
from tactics.application.content.tables import GameCatalog, RulesKey, rules_key
from tactics.domain.canonical_json import Json, checked_copy
from tactics.domain.dice import Pcg32
from tactics.domain.errors import Refusal, one_of
from tactics.domain.game import AnyGame
from tactics.domain.match import Match
from tactics.projections.views import view

BOTS = ("greedy", "random", "search")
MOST_ACTIONS = 20_000
"""Bots stop after this many actions in a row, since without clocks some matches never end."""

_LEAST_THOUGHT = 100
_SPREAD_OF_THOUGHT = {"greedy": 800, "random": 4000}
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

    def choose(self, stand_in: Bot | None = None) -> Json:
        bot = stand_in or bot_named(self.bot)
        return bot(GameCatalog().game(self.rules), self.view, self.dice)


def is_all_bots(match: Match) -> bool:
    """Of the seats that have not left."""
    playing = [joined for seat, joined in match.joined.items() if seat not in match.forfeited]
    return not match.absent and all(joined.bot for joined in playing) and bool(playing)


def bot_to_act(match: Match) -> str | None:
    bots = [seat for seat, joined in match.joined.items() if joined.bot]
    if not bots or (sum(match.acts.values()) >= MOST_ACTIONS and is_all_bots(match)):
        return None
    return next((seat for seat in match.to_act if seat in bots), None)


def play_bots(match: Match, stand_in: Bot | None = None) -> Iterator[None]:
    """For a local match. Records one event a step, until it ends or only people are to act."""
    for _ in range(MOST_ACTIONS):
        if not (seat := bot_to_act(match)):
            return
        task = BotTask.of(match, seat)
        thought = _LEAST_THOUGHT + task.dice.whole(
            _SPREAD_OF_THOUGHT.get(task.bot, _SPREAD_OF_THOUGHT["random"])
        )
        ms = max(match.ms, _began_thinking(match, seat) + thought) if match.clocks else match.ms
        try:
            if not match.expire(ms):
                match.act(seat, task.choose(stand_in), ms, bot_request(match, seat))
        except Refusal as refusal:  # to the caller, a refusal would mean that nothing had changed
            raise RuntimeError(f"The rules refused the action of the bot in seat {seat}.") from refusal
        yield


def _began_thinking(match: Match, seat: str) -> int:
    """Bots that act at once also think at once, and so don't pay for each other's time."""
    clocks = match.play_clocks
    if not clocks or (since := clocks.running.get(seat)) is None:
        return match.ms
    return since if len(clocks.running) > 1 or since < clocks.switched else match.ms


def bot_playing_as(game: str, name: str) -> str:
    """The bot that plays when one is asked for. A log says `random` if the game has no better one."""
    name = one_of("bot", name, BOTS)
    return name if GAMES[game].defines("greedy_action") else "random"


def bot_named(name: str) -> Bot:
    return _greedy if name == "greedy" else random_action


def _greedy(game: AnyGame, view: Json, dice: Pcg32) -> Json:
    assert isinstance(game, Game)
    action: Json = checked_copy(game.greedy_action(view, dice), "A bot's action")
    return action


def bot_request(match: Match, seat: str) -> str:
    return f"auto-{match.acts[seat] + 1}"
