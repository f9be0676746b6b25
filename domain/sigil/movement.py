"""Every way in which a unit changes tile."""

from typing import Literal

from tactics.domain.sigil.board import Direction, Tile, beyond, direction, distance
from tactics.domain.sigil.combat import deal
from tactics.domain.sigil.moments import Relocated, Sliding
from tactics.domain.sigil.state import State, Unit

Slide = Literal["push", "pull"]
How = Literal["move", "step", "dash", "swap"] | Slide


def place(state: State, unit: Unit, tile: Tile, facing: Direction) -> None:
    if state.occupant[unit.tile] is unit:  # in a swap, its partner is there already
        del state.occupant[unit.tile]
    state.occupant[tile] = unit
    unit.tile, unit.facing = tile, facing


def relocate(state: State, unit: Unit, tile: Tile, how: How, facing: Direction | None = None) -> None:
    """Unless told otherwise, the unit faces the way it went."""
    origin = unit.tile
    place(state, unit, tile, facing or direction(origin, tile))
    state.emit("moved", unit=unit.id, origin=origin, to=tile, facing=unit.facing, how=how)
    state.announce(Relocated(unit))


def is_immune(state: State, target: Unit) -> bool:
    return state.announce(Sliding(target)).immune


def slide_way(caster: Unit, target: Unit, how: Slide) -> Direction:
    return direction(caster.tile, target.tile) if how == "push" else direction(target.tile, caster.tile)


def slide(state: State, caster: Unit, target: Unit, how: Slide, tiles: int, impact: int) -> None:
    if not (target.hp and tiles):
        return
    if is_immune(state, target):
        state.emit("resisted", unit=target.id, how=how)
        return
    for _ in range(tiles):
        # A push only lengthens the axis that set its way, so this keeps it straight.
        tile = beyond(target.tile, slide_way(caster, target, how))
        if not state.is_empty(tile):
            state.emit("blocked", unit=target.id, how=how)
            if impact:
                deal(state, caster, target, impact, "impact")
            return
        relocate(state, target, tile, how, target.facing if how == "push" else direction(tile, caster.tile))


def landing(state: State, caster: Unit, target: Unit) -> Tile | None:
    """Where a dash-attack on `target` puts its caster."""
    tiles = [tile for tile in state.adjacent[target.tile] if tile == caster.tile or state.is_empty(tile)]
    return min(tiles, key=lambda tile: distance(tile, caster.tile), default=None)
