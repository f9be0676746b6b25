"""Short ways to draw a map and to read what a card did."""

import tactics
from tests.domain.sigil.stage import Board

ATTACK = {"card_damage": "attack"}

# Between them, these two drafts field all 11 heroes. Both sides have the Knight.
_MELEE = ["Knight", "Berserker", "Paladin", "Assassin", "Sentinel", "Knight"]
DRAFTS = [
    [*_MELEE, "Ranger", "Mage", "Warlock", "Druid"],
    [*_MELEE, "Scout", "Necromancer", "Mage", "Ranger"],
]


def rows(*top):
    """A map with these rows at the top, and empty ones below."""
    return "\n".join([*top, *[". . . . ."] * (4 - len(top))])


def at(**tiles):
    """A map with each unit on its tile."""
    units = {tile: unit for unit, tile in tiles.items()}
    return "\n".join(" ".join(units.get((row, column), ".") for column in range(5)) for row in range(4))


def drafted(picks=DRAFTS[0], *, seed=1, **wishes):
    board = Board(tactics.new("sigil", seed=seed, **wishes))
    for pick in picks:
        board.do("pick", hero=pick)
    return board


def idle(board, turns=1):
    """Has that many units do nothing with their turns, and returns what happened."""
    facts = []
    for _ in range(turns):
        facts += board.do(**board.legal("activate")[0]) + board.do("end_turn")
    return facts


def decks(board):
    """Plays a fresh match on until both decks are in the hands, in the order they had."""
    idle(board, board.position["a"]["deck_size"])
    return {side: board.hand(side) for side in "ab"}


def aims(board):
    """The units and tiles at which the cards in hand can be cast."""
    return {cast.get("target") or tuple(cast.get("to", ())) for cast in board.legal("cast")}


def damage(facts):
    return facts.of("damaged", "unit", "cause", "amount")


def healing(facts):
    return facts.of("healed", "unit", "cause", "amount")


def moves(facts):
    return [(unit, tuple(tile)) for unit, tile in facts.of("moved", "unit", "to")]


def sequence(facts):
    return [fact["fact"] for fact in facts]
