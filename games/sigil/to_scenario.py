"""A position written back as a scenario's table, and the ways to shrink one."""

from collections.abc import Iterator

from tactics.domain.sigil.position_model import STATS
from tactics.domain.sigil.state import SIDES, State
from tactics.game import Json
from tactics.projections.sigil.view import position_view


def to_scenario(state: State) -> Json | None:
    if not state.round:
        return None
    position, rules = position_view(state, SIDES), state.tables.rules
    rows = [[_cell(state, (row, column)) for column in range(rules.columns)] for row in range(rules.rows)]
    return {
        "map": "".join(" ".join(row).rstrip() + "\n" for row in rows),
        **{key: position[key] for key in ("round", "go", "opener", "turn")},
        "units": {name: _unit(state, unit) for name, unit in position["units"].items()},
        "hands": _filled({side: list(camp.hand) for side, camp in state.sides.items()}),
        "decks": _filled({side: list(camp.deck) for side, camp in state.sides.items()}),
    }


def _filled(piles: Json) -> Json:
    return {side: cards for side, cards in piles.items() if cards}


def _cell(state: State, tile: tuple[int, int]) -> str:
    unit = state.occupant.get(tile)
    return ((unit.id if unit else "") + "^" * (tile in state.options.high_ground) or ".").ljust(3)


def _unit(state: State, unit: Json) -> Json:
    hero = state.tables.heroes[unit["hero"]]
    usual = {stat: getattr(hero, stat) for stat in STATS} | {"primed": False, "acted": False}
    return {key: value for key, value in unit.items() if key != "tile" and value != usual.get(key)}


def shrink_scenario(table: Json) -> Iterator[tuple[Json, object]]:
    """Yields the scenario with one thing removed, largest first, and the id of any removed unit."""
    for name in table["units"]:
        units = {other: unit for other, unit in table["units"].items() if other != name}
        drawn = table["map"].replace(f"{name}^", "^  ").replace(name, ". ")
        yield table | {"units": units, "map": drawn}, name
    for pile in ("decks", "hands"):
        for side, cards in table.get(pile, {}).items():
            fewer: list[list[str]] = (
                [[], *(cards[:place] + cards[place + 1 :] for place in range(len(cards)))] if cards else []
            )
            yield from ((table | {pile: _filled(table[pile] | {side: each})}, None) for each in fewer)
