"""Sets up Sigil positions for tests. It goes through scenarios and the public API, as any user would."""

import tactics
from tactics.application.content.tables import GameCatalog
from tactics.domain.dice import Pcg32
from tactics.games.sigil.greedy_bot import greedy

# Heroes whose passives stay out of most tests' way.
PLAIN = {"a1": "Paladin", "a2": "Druid", "a3": "Scout", "b1": "Paladin", "b2": "Druid", "b3": "Scout"}


def hero(name, **overrides):
    return {"hero": name, **overrides}


def stage(drawing, *, active="a1", hand=(), other_hand=(), options=None, scenario=None, **units):
    """A match on this map, with `active` activated and `hand` in its side's hand.

    Units are given as `a1="Knight"` or `a1=hero("Knight", hp=3)`. Decks are empty unless `scenario` has some.
    """
    side = active[0] if active else "a"
    on_map = {cell.strip("^") for cell in drawing.split()} - {".", ""}
    units = {name: PLAIN[name] for name in on_map - units.keys()} | units
    table = {
        "game": "sigil",
        "map": drawing,
        "units": {name: hero(unit) if isinstance(unit, str) else unit for name, unit in units.items()},
        "hands": {side: list(hand), "b" if side == "a" else "a": list(other_hand)},
        "go": side,
    }
    board = Board(tactics.new("sigil", seed=1, options=options, scenario=table | (scenario or {})))
    if active:
        board.do("activate", unit=active)
    return board


class Facts(list):
    def of(self, kind, *keys):
        """The facts of one kind in order: whole, or as the value or tuple of values under `keys`."""
        found = [fact for fact in self if fact["fact"] == kind]
        if len(keys) == 1:
            return [fact[keys[0]] for fact in found]
        return [tuple(fact[key] for key in keys) for fact in found] if keys else found


class Board:
    """Acts for the side whose go it is, unless told a `seat`."""

    def __init__(self, match):
        self.match = match

    def do(self, do, *, seat=None, **details):
        return Facts(self.match.act(seat or self.go, {"do": do, **details})["facts"])

    def move(self, row, column):
        return self.do("move", to=[row, column])

    def attack(self, target):
        return self.do("attack", target=target)

    def cast(self, card, aim=None):
        """`aim` is a unit's name, a tile or nothing."""
        details = {} if aim is None else {"target": aim} if isinstance(aim, str) else {"to": list(aim)}
        return self.do("cast", card=card, **details)

    def legal(self, do):
        return [action for action in self.match.actions(self.go) if action["do"] == do]

    def ai(self):
        """What the AI would do now."""
        opened = self.match.service.runtime.store.history(self.match.id, -1)[0]
        return greedy(GameCatalog().game_of(opened), self.match.view(self.go), Pcg32(0, 0))

    @property
    def position(self):
        return self.match.view()["position"]

    @property
    def go(self):
        return self.position["go"]

    @property
    def turn(self):
        return self.position["turn"]

    def __getitem__(self, unit):
        return self.position["units"][unit]

    def hp(self, unit):
        return self[unit]["hp"]

    def tile(self, unit):
        tile = self[unit]["tile"]
        return tile and tuple(tile)

    def hand(self, side):
        return self.match.view(side)["position"][side]["hand"]
