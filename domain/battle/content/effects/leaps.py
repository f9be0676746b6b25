"""Effect blocks that move a unit without a walk, so they add no charge and trigger no trap."""

from typing import Literal

from tactics.domain.battle.grid import Tile, distance, headings, onward, shifted
from tactics.domain.battle.mechanics.aiming import behind, beside
from tactics.domain.battle.mechanics.effect_blocks import block
from tactics.domain.battle.moments import Use
from tactics.domain.battle.units import Unit


def picked_tile(use: Use) -> Tile:
    """The last tile picked, or else where the skill is centred."""
    return next((picked for picked in reversed(use.picks) if not isinstance(picked, Unit)), use.centre)


def set_down(use: Use, unit: Unit, tile: Tile | None, how: str) -> None:
    battle, origin = use.battle, unit.tile
    if tile and battle.is_open(unit, tile):
        battle.put(unit, tile)
        unit.undo = None
        battle.emit("placed", unit=unit.id, origin=origin, to=tile, how=how, by=use.actor.id)


@block
def jump(use: Use, unit: Unit, *, to: Literal["tile", "beside", "behind"] = "tile") -> None:
    """Jumps to the tile picked, or beside or behind the target."""
    if to == "tile":
        set_down(use, unit, picked_tile(use), "jump")
    elif use.target is not unit:
        set_down(use, unit, (beside if to == "beside" else behind)(use.battle, unit, use.target), "jump")


@block
def fetch(use: Use, unit: Unit) -> None:
    """Sets a unit beside the user, if there is room."""
    set_down(use, unit, beside(use.battle, unit, use.actor), "jump")


@block
def swap(use: Use, unit: Unit) -> None:
    """Trades tiles with the user."""
    battle, user = use.battle, use.actor
    moves = ((user, user.tile, unit.tile), (unit, unit.tile, user.tile))
    for mover, _, tile in moves:
        battle.put(mover, tile)
        mover.undo = None
    for mover, origin, tile in moves:
        battle.emit("placed", unit=mover.id, origin=origin, to=tile, how="swap", by=user.id)


@block
def push(use: Use, unit: Unit, *, tiles: int) -> None:
    """Pushes a unit straight away from the user, stopping before the first tile that is not open."""
    _slide(use, unit, use.actor.tile, tiles, "push")


@block
def retreat(use: Use, user: Unit, *, tiles: int) -> None:
    """The user leaps straight away from where the target stood."""
    _slide(use, user, use.centre, tiles, "jump")


@block
def pull(use: Use, unit: Unit) -> None:
    """Pulls a unit towards the user, step by step, until it is adjacent or stuck."""
    tile = unit.tile
    while distance(tile, use.actor.tile) > 1 and (step := _step_towards(use, unit, tile, use.actor.tile)):
        tile = step
    set_down(use, unit, tile, "pull")


@block
def draw_in(use: Use, user: Unit, *, at: int) -> None:
    """Each enemy exactly `at` tiles from where the target stood takes one step towards there."""
    for foe in [foe for foe in user.side.foe.units if distance(foe.tile, use.centre) == at]:
        set_down(use, foe, _step_towards(use, foe, foe.tile, use.centre), "pull")


def _slide(use: Use, unit: Unit, away_from: Tile, tiles: int, how: str) -> None:
    end = None
    for tile in onward(away_from, unit.tile, tiles):
        if not use.battle.is_open(unit, tile):
            break
        end = tile
    set_down(use, unit, end, how)


def _step_towards(use: Use, unit: Unit, tile: Tile, goal: Tile) -> Tile | None:
    steps = (shifted(tile, way) for way in headings(tile, goal))
    return next((step for step in steps if use.battle.is_open(unit, step)), None)
