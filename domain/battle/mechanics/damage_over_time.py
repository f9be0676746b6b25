"""Statuses that hurt each turn."""

from tactics.domain.battle.grid import rounded
from tactics.domain.battle.mechanics.health import heal, wound
from tactics.domain.battle.state import Battle
from tactics.domain.battle.units import Unit


def tick(battle: Battle, unit: Unit, name: str) -> None:
    """Past shields, Defend and the ground. A status that has a source feeds it."""
    status = unit.statuses[name]
    numbers = battle.tables.traits[name].numbers | status.numbers
    share = numbers.get("share", 0) * numbers.get("times", 1)
    amount = max(int(numbers.get("least", 0)), rounded(unit.max_hp * share))
    wound(battle, unit, unit, amount, name)
    if source := battle.standing(status.source):
        heal(battle, source, source, amount, name)
