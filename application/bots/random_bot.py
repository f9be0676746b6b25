"""The names of the bots, and the one that can play any game."""

from tactics.domain.canonical_json import Json
from tactics.domain.dice import Pcg32
from tactics.domain.game import AnyGame

BOTS = ("greedy", "random")


def random(game: AnyGame, view: Json, dice: Pcg32) -> Json:
    """Any legal action but conceding. A kind is drawn first, or moves would crowd out the rest."""
    choices = game.legal_actions(view["position"], view["as"])
    kinds = list(dict.fromkeys(choice["do"] for choice in choices))
    kind = kinds[dice.whole(len(kinds))] if len(kinds) > 1 else kinds[0]
    choices = [choice for choice in choices if choice["do"] == kind]
    return choices[dice.whole(len(choices))]
