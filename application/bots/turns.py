"""Letting the bots in a match take their turns."""

from collections.abc import Iterator

from tactics.bots.players import Bot, random
from tactics.domain.dice import Pcg32
from tactics.domain.match import Match
from tactics.games import GAMES
from tactics.projections.views import view

MOST_ACTIONS = 20_000
"""Bots stop after this many actions in a row, since without clocks some matches never end."""

_LEAST_THOUGHT = 100
_SPREAD_OF_THOUGHT = {"greedy": 800, "random": 4000}
"""In ms. `random` seldom wins by play, so it is slow, and its matches soon end by the clock."""


def play_bots(match: Match, stand_in: Bot | None = None) -> Iterator[None]:
    """Records one event a step, until the match ends or only people are to act."""
    for _ in range(MOST_ACTIONS):
        seat = next((seat for seat in match.to_act if match.joined[seat].bot), None)
        if seat is None:
            return
        name, dice = match.joined[seat].bot or "", bot_dice(match, seat)
        thought = _LEAST_THOUGHT + dice.whole(_SPREAD_OF_THOUGHT.get(name, _SPREAD_OF_THOUGHT["random"]))
        ms = match.ms + (thought if match.clocks else 0)
        if not match.expire(ms):
            bot = stand_in or bot_named(match.opened.game, name)
            action = bot(match.game, view(match, seat), dice)
            match.act(seat, action, ms, bot_request(match, seat))
        yield


def bot_named(game: str, name: str) -> Bot:
    return GAMES[game]().greedy if name == "greedy" else random


def bot_dice(match: Match, seat: str) -> Pcg32:
    """Keyed by the action's number, so a bot plays alike whether or not the match was reloaded."""
    return Pcg32.keyed(bytes.fromhex(match.opened.secret), ["bot", seat, match.acts[seat] + 1])


def bot_request(match: Match, seat: str) -> str:
    return f"auto-{match.acts[seat] + 1}"
