"""Effect blocks that leave something on the board: fields, traps, kegs and summons."""

from typing import TypeVar

from tactics.domain.battle.content.effects.leaps import picked_tile
from tactics.domain.battle.generation.units import new_clone, new_summon
from tactics.domain.battle.grid import Tile, lane, rounded
from tactics.domain.battle.mechanics import health, statuses
from tactics.domain.battle.mechanics.effect_blocks import FieldId, StatusId, block
from tactics.domain.battle.moments import Use
from tactics.domain.battle.state import MAX_PLACED, Battle, Field, Keg, Placed
from tactics.domain.battle.units import Unit
from tactics.domain.errors import LimitExceeded

P = TypeVar("P", bound=Placed)


def _place(those: list[P], one: P) -> None:
    if len(those) >= MAX_PLACED:
        raise LimitExceeded.of("fields, traps or kegs", MAX_PLACED)
    those.append(one)


def lay_field(
    battle: Battle, owner: Unit, tile: Tile, kind: str, life: int, radius: int = 0, square: bool = False
) -> None:
    _place(battle.fields, Field(owner.side, owner.id, tile, kind, radius, square, life))
    battle.emit("field_laid", side=owner.side.name, tile=tile, field=kind, radius=radius, by=owner.id)


@block
def field(use: Use, _: Unit, *, kind: FieldId, radius: int, life: int, square: bool = False) -> None:
    """Lays a field on the tile picked, or where the target stood."""
    lay_field(use.battle, use.actor, use.centre, kind, life, radius, square)


@block
def trail(use: Use, user: Unit, *, kind: FieldId, life: int) -> None:
    """Lays a field on each tile from the user to the tile picked."""
    for tile in lane(user.tile, picked_tile(use)):
        lay_field(use.battle, user, tile, kind, life)


@block
def traps(use: Use, user: Unit) -> None:
    """Sets a trap on each tile picked."""
    for tile in use.picks:
        if not isinstance(tile, Unit):
            _place(use.battle.traps, Placed(user.side, user.id, tile))
            use.battle.emit("trap_set", side=user.side.name, tile=tile, by=user.id)


@block
def keg(use: Use, user: Unit) -> None:
    """The skill goes off on the tile picked as the other side's turn starts."""
    _place(use.battle.kegs, Keg(user.side, user.id, use.centre, use.skill.name))
    use.battle.emit("keg_set", side=user.side.name, tile=use.centre, by=user.id)


@block
def clones(
    use: Use, user: Unit, *, count: int, radius: int, share: float, least: int, status: StatusId, turns: int
) -> None:
    """Summons decoys with a share of the user's max HP, which last as long as their status."""
    for _ in range(count):
        if tile := health.nearest_spot(use.battle, user.tile, radius):
            clone = new_clone(user, max(1, least, rounded(user.max_hp * share)))
            health.summon(use.battle, user, clone, tile)
            statuses.give(use.battle, user, clone, {status: turns})


@block
def pet(use: Use, user: Unit) -> None:
    """Summons a pet of the kind that the skill is named for. It replaces any earlier pet."""
    battle = use.battle
    kinds = [kind for kind, skill in battle.tables.raise_skills.items() if skill is use.skill]
    if kinds and (tile := health.raising_spot(battle, user.tile)):
        for earlier in [unit for unit in user.side.units if unit.role == "pet" and unit.owner == user.id]:
            health.fade(battle, earlier)
        health.summon(battle, user, new_summon(user, "pet", kinds[0]), tile)
