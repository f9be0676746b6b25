"""Healing, shields, deaths, revivals and summons."""

from tactics.domain.battle.grid import Tile, distance, rounded, shifted, tile_order
from tactics.domain.battle.mechanics.hero_stats import gather_traits, reset_hp
from tactics.domain.battle.moments import FALLING, FELL, KILLED, RECOVERING, Amount, Death, Hit
from tactics.domain.battle.state import Battle
from tactics.domain.battle.units import Side, Unit

_RAISING_SPOTS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1))


def heal(battle: Battle, by: Unit, unit: Unit, amount: float, cause: str) -> tuple[int, int]:
    """Returns the HP restored, and the amount left over."""
    if not (unit.standing and unit.hp):
        return 0, 0
    if RECOVERING.has_listeners(battle):
        amount = RECOVERING(Amount(battle, by, unit, amount)).value
    offered = max(0, rounded(amount))
    if restored := min(offered, unit.max_hp - unit.hp):
        unit.hp += restored
        battle.emit("healed", unit=unit.id, amount=restored, hp=unit.hp, cause=cause, by=by.id)
    return restored, offered - restored


def raise_shield(battle: Battle, by: Unit, unit: Unit, shield: int, cause: str) -> None:
    if shield > unit.shield and unit.standing and not unit.has("withered"):
        unit.shield = shield
        battle.emit("shielded", unit=unit.id, shield=shield, cause=cause, by=by.id)


def wound(battle: Battle, by: Unit, unit: Unit, amount: int, cause: str, *, least: int = 0) -> None:
    """Takes HP directly, past shields and down to `least`. At 0 HP, call `resolve_death` next."""
    if unit.standing and (amount := min(amount, unit.hp - least)) > 0:
        unit.hp -= amount
        battle.emit("hurt", unit=unit.id, amount=amount, hp=unit.hp, cause=cause, by=by.id)


def resolve_death(battle: Battle, unit: Unit, killer: Unit | None = None, hit: Hit | None = None) -> bool:
    """Removes a unit at 0 HP, unless something saves it. Returns whether it fell."""
    if unit.hp or not unit.standing:
        return False
    death = FALLING(Death(battle, killer or unit, unit, hit))
    if unit.hp:
        return False
    battle.emit("died", unit=unit.id, by=killer and killer.id)
    battle.leave(unit)
    if unit.role in ("hero", "monster"):
        unit.side.fallen.append(unit)
        unit.marks["slain"] = int(killer is not None)
    FELL(death)
    if killer and killer.side is not unit.side:
        if hit and hit.use:
            hit.use.kills += 1
        KILLED(death)
    unit.statuses, unit.shield, unit.undo = {}, 0, None
    gather_traits(unit)
    return True


def fade(battle: Battle, unit: Unit, fact: str = "faded") -> None:
    battle.emit(fact, unit=unit.id, name=unit.name)
    battle.leave(unit)


def revive(battle: Battle, by: Unit, tile: Tile | None) -> None:
    """Brings back the ally that fell last."""
    if tile and by.side.fallen:
        unit = by.side.fallen.pop()
        reset_hp(unit, max(1, rounded(unit.max_hp * battle.rules.healing.revived)))
        unit.finished, unit.defending = True, False
        battle.enter(unit, tile)
        battle.emit("revived", unit=unit.id, tile=tile, hp=unit.hp, by=by.id)


def summon(battle: Battle, by: Unit, unit: Unit, tile: Tile) -> None:
    battle.enter(unit, tile)
    battle.emit("summoned", unit=unit.id, name=unit.name, role=unit.role, tile=tile, by=by.id)


def raising_spot(battle: Battle, centre: Tile) -> Tile | None:
    return next((tile for way in _RAISING_SPOTS if battle.is_empty_land(tile := shifted(centre, way))), None)


def nearest_spot(battle: Battle, centre: Tile, radius: int) -> Tile | None:
    spots = filter(battle.is_empty_land, battle.board.within(centre, radius))
    return min(spots, key=lambda tile: (distance(tile, centre), tile_order(tile)), default=None)


def most_wounded(side: Side) -> Unit | None:
    hurt = (unit for unit in side.units if 0 < unit.hp < unit.max_hp)
    return min(hurt, key=lambda unit: unit.hp / unit.max_hp, default=None)
