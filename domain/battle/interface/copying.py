"""Independent copies of a battle. They share what play never changes: tables, board, items and handlers."""

from dataclasses import replace
from typing import TypeVar

from tactics.domain.battle.interface.field_access import field_access
from tactics.domain.battle.state import Battle, Placed
from tactics.domain.battle.units import Side, Unit
from tactics.domain.context import Context

P = TypeVar("P", bound=Placed)


def copy_battle(battle: Battle, context: Context) -> Battle:
    """The copy plays on with `context`. It belongs to no run, so it has no `run_hooks`."""
    first, second = (
        Side(side.name, side.is_player, bag=side.bag.copy(), bag_shown=side.bag_shown)
        for side in battle.sides
    )
    sides = dict(zip(battle.sides, (first, second), strict=True))
    twin = Battle(battle.tables, battle.revision, battle.board, context, (first, second))
    twin.ever_held.update(battle.ever_held)
    twin.begun, twin.turn, twin.go = battle.begun, battle.turn, sides[battle.go]
    twin.floor, twin.throne, twin.level_cap = battle.floor, battle.throne, battle.level_cap
    twin.sight, twin.first_alias, twin.next_id = battle.sight, battle.first_alias, battle.next_id
    twin.winner = battle.winner and sides[battle.winner]
    twin.fogged_side = battle.fogged_side and sides[battle.fogged_side]

    units = {number: copy_unit(unit, sides[unit.side]) for number, unit in battle.everyone.items()}
    twin.everyone, twin.units = units, [units[unit.id] for unit in battle.units]
    twin.at = {tile: units[unit.id] for tile, unit in battle.at.items()}
    for side, copy in sides.items():
        copy.units = [units[unit.id] for unit in side.units]
        copy.fallen = [units[unit.id] for unit in side.fallen]
    twin.aliases = {sides[side]: numbers.copy() for side, numbers in battle.aliases.items()}
    twin.unnoticed = [(sides[side], units[unit.id]) for side, unit in battle.unnoticed]

    twin.fields = [_copy_placed(each, sides) for each in battle.fields]
    twin.traps = [_copy_placed(each, sides) for each in battle.traps]
    twin.kegs = [_copy_placed(each, sides) for each in battle.kegs]
    twin.choices = battle.choices.copy()
    return twin


def copy_unit(unit: Unit, side: Side) -> Unit:
    twin: Unit = field_access(Unit).copy(unit)
    twin.side = side
    if unit.statuses:
        twin.statuses = {name: status.copy() for name, status in unit.statuses.items()}
    return twin


def _copy_placed(placed: P, sides: dict[Side, Side]) -> P:
    return replace(placed, side=sides[placed.side])
