"""What a bot is, and the one that can play any game."""

from collections.abc import Callable

from tactics.domain.canonical import Json
from tactics.domain.dice import Pcg32
from tactics.domain.game import AnyGame

Bot = Callable[[AnyGame, Json, Pcg32], Json]
"""From the rules, a seat's view and dice of its own, to that seat's next action."""

BOTS = ("greedy", "random")


def random(game: AnyGame, view: Json, dice: Pcg32) -> Json:
    """Any legal action but conceding."""
    choices = game.actions(view["position"], view["as"])
    return choices[dice.whole(len(choices))]
