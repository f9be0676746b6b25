"""Giving and ending statuses."""

from collections.abc import Iterable, Mapping

from tactics.domain.battle.grid import rounded
from tactics.domain.battle.hooks import add_trait, remove_trait
from tactics.domain.battle.mechanics.health import heal, wound
from tactics.domain.battle.moments import AFFLICTED, AFFLICTING, ENDING, Afflicted, Afflicting
from tactics.domain.battle.state import Battle
from tactics.domain.battle.units import Status, Unit

MAX_COUNT = 999


def give(
    battle: Battle,
    by: Unit | None,
    unit: Unit,
    statuses: Mapping[str, Status | int],
    *,
    from_hit: bool = False,
    copied: bool = False,
) -> None:
    """Every status is given through here, so wards and immunities hold against every source.

    `by` is None for a trap or field whose owner is gone. A `copied` status is not lengthened or spread again.
    """
    if not unit.standing:
        return
    landed = {}
    for name, given in sorted(statuses.items()):
        status = Status(given) if isinstance(given, int) else given.copy()
        if status.count < 1:  # edited data may turn a status off that way
            continue
        trait = battle.tables.traits[name]
        if trait.sourced and by and status.source is None:
            status.source = by.id
        hostile = trait.status == "bad" and (by is None or by.side is not unit.side)
        moment = AFFLICTING(Afflicting(battle, by or unit, unit, name, status, hostile, from_hit, copied))
        if moment.resisted or _is_immune(unit, name) or (trait.status == "good" and unit.has("withered")):
            battle.emit("resisted", unit=unit.id, status=name)
            continue
        _put_on(unit, name, status)
        battle.emit("status", unit=unit.id, status=name, count=unit.statuses[name].count, by=by and by.id)
        if hostile:
            landed[name] = status
    if landed and by and by.standing and not copied:
        AFFLICTED(Afflicted(battle, by, unit, landed))


def _is_immune(unit: Unit, status: str) -> bool:
    return not unit.traits.keys().isdisjoint(unit.tables.immune_to.get(status, ()))


def _put_on(unit: Unit, name: str, status: Status) -> None:
    """Effects never stack: the larger count is kept, and of a bad status the stronger numbers."""
    count, numbers, source = min(status.count, MAX_COUNT), dict(status.numbers), status.source
    if old := unit.statuses.get(name):
        count, source = max(count, old.count), source or old.source
        if unit.tables.traits[name].status == "bad":
            numbers = old.numbers | {
                key: max(value, old.numbers.get(key, value)) for key, value in numbers.items()
            }
    unit.statuses[name] = Status(count, numbers, source, status.charges)
    add_trait(unit, name, numbers)


def end(battle: Battle, unit: Unit, names: Iterable[str]) -> None:
    """Ends those of `names` that the unit bears."""
    for name in names:
        if name in unit.statuses:
            ENDING(Afflicted(battle, unit, unit, {name: unit.statuses[name]}))
            if unit.standing:
                battle.emit("status_ended", unit=unit.id, status=name)
            if unit.statuses.pop(name, None):
                remove_trait(unit, name)


def wear_off(battle: Battle, unit: Unit, name: str) -> None:
    """Takes one off a status's count."""
    if status := unit.statuses.get(name):
        status.count -= 1
        if status.count <= 0:
            end(battle, unit, [name])


def use_up(battle: Battle, unit: Unit, name: str) -> None:
    """Takes one off a status's charges."""
    if status := unit.statuses.get(name):
        status.charges -= 1
        if status.charges <= 0:
            end(battle, unit, [name])


def lengthen(battle: Battle, unit: Unit, name: str, turns: int) -> None:
    if turns and (status := unit.statuses.get(name)):
        status.count = min(MAX_COUNT, status.count + turns)
        battle.emit("status", unit=unit.id, status=name, count=status.count, by=None)


def statuses_among(unit: Unit, names: Iterable[str]) -> list[str]:
    return [name for name in names if name in unit.statuses]


def tick(battle: Battle, unit: Unit, name: str) -> None:
    """Deals a status's damage, ignoring shields, Defend and the ground. Its source, if any, heals as much."""
    status = unit.statuses[name]
    numbers = battle.tables.traits[name].numbers | status.numbers
    share = numbers.get("share", 0) * numbers.get("times", 1)
    amount = max(int(numbers.get("least", 0)), rounded(unit.max_hp * share))
    wound(battle, unit, unit, amount, name)
    if source := battle.standing(status.source):
        heal(battle, source, source, amount, name)
