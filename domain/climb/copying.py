"""Independent copies of a run."""

from copy import copy

from tactics.domain.battle.interface.copying import copy_battle, copy_unit
from tactics.domain.battle.interface.field_access import field_access
from tactics.domain.climb.rewards import RunRewards
from tactics.domain.climb.run import Floor, Haul, Run
from tactics.domain.context import Context


def copy_run(run: Run, context: Context) -> Run:
    twin = copy(run)
    twin.context, twin.haul = context, field_access(Haul).copy(run.haul)
    twin.team, twin.ascended = run.team.copy(), run.ascended.copy()
    twin.chests, twin.weapons_carried = run.chests.copy(), run.weapons_carried.copy()
    twin.floors = {number: _copy_floor(floor) for number, floor in run.floors.items()}
    if not run.is_begun:
        twin.roster = {}
        return twin
    battle = twin.battle = copy_battle(run.battle, context)
    battle.run_hooks = run.battle.run_hooks and RunRewards(twin)
    twin.roster = {
        name: battle.everyone[hero.id] if name in run.team else copy_unit(hero, battle.sides[0])
        for name, hero in run.roster.items()
    }
    return twin


def _copy_floor(floor: Floor) -> Floor:
    twin: Floor = field_access(Floor).copy(floor)
    if floor.stock is not None:
        twin.stock = floor.stock.copy()
    return twin
