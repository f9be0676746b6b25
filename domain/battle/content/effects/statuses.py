"""Effect blocks that give, end and change statuses and cooldowns."""

from tactics.domain.battle.content.effects.leaps import picked_tile
from tactics.domain.battle.mechanics import statuses
from tactics.domain.battle.mechanics.effect_blocks import StatusId, block
from tactics.domain.battle.mechanics.health import resolve_death
from tactics.domain.battle.moments import Use
from tactics.domain.battle.tables.field_types import ONCE, Numbers
from tactics.domain.battle.units import Status, Unit, near


@block
def give(
    use: Use, unit: Unit, *, status: StatusId, turns: int, charges: int = 1, numbers: Numbers | None = None
) -> None:
    """Gives a status. `numbers` replace its usual ones."""
    statuses.give(use.battle, use.actor, unit, {status: Status(turns, numbers or {}, None, charges)})


@block
def face(use: Use, unit: Unit, *, status: StatusId) -> None:
    """Gives a status whose numbers `x` and `y` point towards the tile picked."""
    tile = picked_tile(use)
    heading: Numbers = {"x": tile[0] - unit.tile[0], "y": tile[1] - unit.tile[1]}
    statuses.give(use.battle, use.actor, unit, {status: Status(1, heading)})


@block
def bind(use: Use, unit: Unit, *, status: StatusId, turns: int) -> None:
    """Gives a status whose source is the other unit picked."""
    partner = next((picked for picked in use.picks if isinstance(picked, Unit) and picked is not unit), unit)
    statuses.give(use.battle, use.actor, unit, {status: Status(turns, source=partner.id)})


@block
def end(use: Use, unit: Unit, *, status: StatusId) -> None:
    """Ends one status."""
    statuses.end(use.battle, unit, [status])


@block
def strip(use: Use, unit: Unit) -> None:
    """Takes the shield, and the good statuses that can be stripped."""
    battle, traits = use.battle, use.battle.tables.traits
    if unit.shield:
        unit.shield = 0
        battle.emit("shielded", unit=unit.id, shield=0, cause=use.skill.name, by=use.actor.id)
    good = [
        name for name in sorted(unit.statuses) if traits[name].status == "good" and traits[name].strippable
    ]
    statuses.end(battle, unit, good)


@block
def spread(use: Use, unit: Unit, *, radius: int) -> None:
    """Copies the unit's contagious statuses to its allies nearby."""
    lists = use.battle.tables.statuses
    caught = {
        name: unit.statuses[name]
        for name in statuses.statuses_among(unit, [*lists.cleansable, *lists.contagious])
    }
    for other in near(unit.side.units, unit.tile, radius):
        if other is not unit:
            statuses.give(use.battle, use.actor, other, caught)


@block
def fester(use: Use, unit: Unit, *, status: StatusId, times: int) -> None:
    """Deals a status's damage at once, and multiplies the turns that it has left."""
    if held := unit.statuses.get(status):
        statuses.tick(use.battle, unit, status)
        if resolve_death(use.battle, unit, use.actor):
            use.kills += 1
        else:
            statuses.lengthen(use.battle, unit, status, held.count * (times - 1))


@block
def delay(use: Use, unit: Unit, *, turns: int) -> None:
    """Delays every skill that has a cooldown, ready or not, and a class ability that isn't ready."""
    for skill in unit.bar:
        if skill.cooldown and (later := unit.cooldowns.get(skill.name, 0) + turns) < ONCE:
            unit.cooldowns[skill.name] = later
    if unit.ability_cooldown:
        unit.ability_cooldown += turns
    use.battle.emit("cooldowns_changed", unit=unit.id, cause=use.skill.name, by=use.actor.id)
