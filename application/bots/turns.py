"""Letting the bots in a match take their turns."""

from collections.abc import Iterator

from tactics.bots.players import random
from tactics.domain.dice import Pcg32
from tactics.domain.match import Match
from tactics.games import GAMES
from tactics.projections.views import view

MOST_ACTIONS = 20_000
"""Bots stop after this many actions in a row, since without clocks some matches never end."""

_LEAST_THOUGHT = 100
_SPREAD_OF_THOUGHT = {"greedy": 800, "random": 4000}
"""In ms. `random` seldom wins by play, so it is slow, and its matches soon end by the clock."""


def play_bots(match: Match) -> Iterator[None]:
    """Records one event a step, until the match ends or only people are to act."""
    greedy = GAMES[match.opened.game]().greedy
    for _ in range(MOST_ACTIONS):
        seat = next((seat for seat in match.to_act if match.joined[seat].bot), None)
        if seat is None:
            return
        count = match.acts[seat] + 1
        # Keyed by the action's number, so a bot plays alike whether or not the match was reloaded.
        dice = Pcg32.keyed(bytes.fromhex(match.opened.secret), ["bot", seat, count])
        name = "greedy" if match.joined[seat].bot == "greedy" else "random"
        thought = _LEAST_THOUGHT + dice.whole(_SPREAD_OF_THOUGHT[name])
        ms = match.ms + (thought if match.clocks else 0)
        if not match.expire(ms):
            bot = greedy if name == "greedy" else random
            match.act(seat, bot(match.game, view(match, seat), dice), ms, f"auto-{count}")
        yield
