"""Sigil in numbers, for reinforcement learning. One index is one action."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from typing import get_args

from tactics.application.content.encoding import numbered, row
from tactics.domain.sigil.board import Direction
from tactics.domain.sigil.cards import KINDS, Aim
from tactics.domain.sigil.options import Options
from tactics.domain.sigil.position_model import STATS
from tactics.domain.sigil.state import OTHER
from tactics.domain.sigil.tables import Tables
from tactics.game import Encoding, Feature, Json

_FACINGS = get_args(Direction)
_SCALE = 10
"""Brings HP, stats and counts of cards to about 1."""


class SigilEncoding(Encoding):
    def __init__(self, tables: Tables, options: Options) -> None:
        rules = tables.rules
        self._tables, self._options = tables, options
        self._heroes, self._cards = numbered(sorted(tables.heroes)), numbered(sorted(tables.every_card))
        self.choice_names = list(self._every_choice())
        self._index = numbered(self.choice_names)
        slots = len(rules.slots)
        self.sections = {
            "match": (11,),
            "board": (rules.rows, rules.columns, 2 + 2 * slots),
            "teams": (2, len(self._heroes)),
            "units": (2, slots, 8 + len(STATS) + len(_FACINGS)),
            "heroes": (2, slots, len(self._heroes)),
            "hand": (len(self._cards),),
            "piles": (2, 2),
        }

    def _every_choice(self) -> Iterator[str]:
        rules = self._tables.rules
        tiles = [f"{y},{x}" for y, x in product(range(rules.rows), range(rules.columns))]
        own, enemies = ([f"{whose} {n + 1}" for n in range(len(rules.slots))] for whose in ("own", "enemy"))
        yield from ("end_turn", "undo", "stop")
        for do, aims in {"pick": self._heroes, "activate": own, "attack": enemies}.items():
            yield from (f"{do} {aim}" for aim in aims)
        yield from (f"{do} {tile}" for do in ("move", "step") for tile in tiles)
        targets = {Aim.ENEMY: enemies, Aim.DASH_ENEMY: enemies, Aim.ALLY: own, Aim.OTHER_ALLY: own}
        targets[Aim.TILE] = tiles
        for card in self._cards:
            aimed = targets.get(KINDS[self._tables.every_card[card].kind].aim)
            yield from (f"cast {card}: {each}" for each in aimed or ["no target"])

    def choices(self, view: Json, actions: list[Json], chosen: Sequence[int]) -> dict[int, Json]:
        return {self._index[_name(each, view["as"])]: each for each in actions if each["do"] != "concede"}

    def features(self, view: Json) -> Iterator[Feature]:
        position, seat = view["position"], view["as"]
        turn = position["turn"] or {}
        yield from row("match", (), self._progress(position, seat, turn))
        yield from (("board", (*tile, 0), 1) for tile in self._options.high_ground)
        if stance := turn.get("before_move"):
            yield "board", (*stance["tile"], 1), 1
        for whose, side in enumerate((seat, OTHER[seat])):
            camp = position[side]
            yield from (("teams", (whose, self._heroes[hero]), 1) for hero in camp["team"])
            yield from row("piles", (whose,), (camp["hand_size"] / _SCALE, camp["deck_size"] / _SCALE))
        for card, count in Counter(position[seat]["hand"]).items():
            yield "hand", (self._cards[card],), count
        for name, unit in position["units"].items():
            yield from self._unit(name, unit, seat, turn)

    def _progress(self, position: Json, seat: str, turn: Json) -> list[float]:
        return [
            seat == "b",
            not position["round"],
            position["round"] / self._options.round_limit,
            position["go"] == seat,
            position["opener"] == seat,
            bool(turn),
            *(turn.get(key) or 0 for key in ("move_spent", "action_spent", "undos", "steps")),
            bool(turn.get("before_move")),
        ]

    def _unit(self, name: str, unit: Json, seat: str, turn: Json) -> Iterator[Feature]:
        rules, whose, slot = self._tables.rules, int(name[0] != seat), int(name[1]) - 1
        yield "heroes", (whose, slot, self._heroes[unit["hero"]]), 1
        if not unit["tile"]:
            return
        y, x = unit["tile"]
        yield "board", (y, x, 2 + whose * len(rules.slots) + slot), 1
        values = [1, y / rules.rows, x / rules.columns, unit["primed"], unit["acted"]]
        values += [name == turn.get("unit"), name == turn.get("stepper")]
        values += [unit[stat] / _SCALE for stat in ("hp", *STATS)]
        yield from row("units", (whose, slot), values + [unit["facing"] == each for each in _FACINGS])


def _name(action: Json, seat: str) -> str:
    if unit := action.get("unit") or action.get("target"):
        aim = f"{'own' if unit[0] == seat else 'enemy'} {unit[1]}"
    else:
        aim = action.get("hero") or ",".join(map(str, action.get("to", ())))
    if action["do"] == "cast":
        return f"cast {action['card']}: {aim or 'no target'}"
    return f"{action['do']} {aim}" if aim else action["do"]
