"""Reach, routes and walks."""

from tactics.domain.battle.grid import Tile
from tactics.domain.battle.mechanics.statuses import give
from tactics.domain.battle.moments import ARRIVED, STRIDE, Amount, Arrival
from tactics.domain.battle.state import Battle, Placed
from tactics.domain.battle.units import Side, Unit, near

_HALF_MOVES = 2


def can_walk(unit: Unit) -> bool:
    return not (unit.moved or unit.is_spent or unit.has("held"))


def stride(battle: Battle, unit: Unit) -> int:
    """This turn's Move."""
    return max(0, int(STRIDE(Amount(battle, unit, unit, unit.move)).value))


def reach(battle: Battle, unit: Unit, *, fresh: bool = False) -> list[Tile]:
    """Where its side believes that the unit can stop, in tile order. `fresh` is with a whole move."""
    if unit.has("held") or not (fresh or can_walk(unit)):
        return [unit.tile]
    if unit.has("roaming"):
        return [tile for tile in battle.board.tiles if _can_roam_to(battle, unit, tile)]
    taken = {other.tile for other in unit.side.units if other is not unit}
    reached = battle.board.reach(unit.travel, unit.tile, *_limits(battle, unit, fresh))
    return [tile for tile in reached if tile not in taken]


def route(battle: Battle, unit: Unit, goal: Tile) -> list[Tile] | None:
    """The cheapest way, from the unit's own tile. It bends only around enemies that its side sees."""
    if goal == unit.tile:
        return [goal]
    if unit.has("roaming"):
        return [unit.tile, goal] if _can_roam_to(battle, unit, goal) else None
    if (other := battle.at.get(goal)) and other.side is unit.side:
        return None
    return battle.board.search(unit.travel, unit.tile, *_limits(battle, unit), goal).path(goal)


def walk(battle: Battle, unit: Unit, path: list[Tile]) -> None:
    """A walk can be taken back only if it met, revealed and set off nothing."""
    undo = unit.tile, unit.walked
    path, halted = _cut_short(battle, unit, path)
    unit.moved, unit.walked = True, unit.walked + len(path) - 1
    revealing = _reveals(battle, unit.side, path[-1])
    battle.put(unit, path[-1])
    if battle.unnoticed:
        battle.notice(unit, path)
    battle.emit("walked", unit=unit.id, path=path)
    told = len(battle.context.facts)
    if halted:
        battle.emit("halted", unit=unit.id)
    arrive(battle, unit, len(path) - 1)
    quiet = len(battle.context.facts) == told and not revealing
    unit.undo = undo if quiet and unit.is_commanded else None


def arrive(battle: Battle, unit: Unit, tiles: int) -> None:
    for trap in battle.traps:
        if trap.tile == unit.tile and trap.side is not unit.side and tiles:
            battle.traps.remove(trap)
            battle.emit("trapped", unit=unit.id)
            give(battle, battle.standing(trap.owner), unit, battle.rules.trap)
            break
    ARRIVED(Arrival(battle, unit, unit, tiles))


def _limits(battle: Battle, unit: Unit, fresh: bool = False) -> tuple[int, tuple[Tile, ...]]:
    """A walk's budget, and the tiles that it must go around."""
    budget = _HALF_MOVES * (stride(battle, unit) - (unit.walked if unit.acted and not fresh else 0))
    within = near(unit.side.foe.units, unit.tile, budget)  # no step costs less than 1
    blocked = [foe.tile for foe in within if battle.sees_tile(unit.side, foe.tile)]
    return max(0, budget), tuple(blocked)


def _can_roam_to(battle: Battle, unit: Unit, tile: Tile) -> bool:
    is_free = tile in battle.board.tiles and battle.at.get(tile, unit) is unit
    return is_free and battle.sees_tile(unit.side, tile)


def _cut_short(battle: Battle, unit: Unit, path: list[Tile]) -> tuple[list[Tile], bool]:
    """A walk that meets an unseen enemy stops on the last free tile before it."""
    last_free = 0
    for index, tile in enumerate(path):
        if (other := battle.at.get(tile, unit)).side is not unit.side:
            return path[: last_free + 1], True
        if other is unit:
            last_free = index
    return path, False


def _reveals(battle: Battle, side: Side, lookout: Tile) -> bool:
    """Whether anything of the other side's that the fog hides now would be seen from there."""
    if battle.sight is None:
        return False
    x, y = lookout
    things: tuple[Unit | Placed, ...] = (*side.foe.units, *battle.fields, *battle.kegs)
    for each in things:
        tile = each.tile
        is_near = abs(tile[0] - x) + abs(tile[1] - y) <= battle.sight
        if is_near and each.side is not side and not battle.sees_tile(side, tile):
            return True
    return False
