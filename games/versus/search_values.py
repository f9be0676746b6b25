"""What a position is worth to a side, for the bot `search`. One healthy hero is worth 1."""

from math import sqrt

from tactics.domain.battle.state import Battle
from tactics.domain.battle.units import Unit

ACTION = 0.2
"""An action that a hero has yet to take this turn."""

_VICTORY = 5
_ROLES = {"hero": 1, "clone": 0.1}
_OTHER_ROLES = 0.2
_STANDING = 0.4
"""The share of a unit's worth that it keeps down to its last HP, since it strikes as hard as ever."""
_SHIELD = 0.7
_DAMAGE_TO_COME = 0.6
"""What a point of shield counts for, and one that a status has yet to deal, beside a point of HP."""
_TURNS_AHEAD = 2
"""The most turns of a status that count."""
_GOOD_STATUS = 0.025
_BAD_STATUS = 0.025
_BAD_FLAGS = {"stunned": 0.2, "silenced": 0.06, "held": 0.02}
"""These three are for each turn."""
_COOLDOWN = 0.004
"""For each turn, so that a strong skill is kept when a weak one does as well."""
_LONGEST_COOLDOWN = 5
_PATIENT_TURNS = 12
_IMPATIENCE = 0.25
"""Each turn after those, harm to the enemy counts for this much more, so that no standoff lasts."""


def position_value(battle: Battle) -> float:
    """To the side whose turn it is."""
    side, boldness = battle.go, 1 + _IMPATIENCE * max(0, battle.turn - _PATIENT_TURNS)
    value = float(_VICTORY * (side.foe.is_beaten - side.is_beaten))
    for unit in side.foe.units:
        value -= boldness * _unit_value(unit)
    for unit in side.units:
        value += _unit_value(unit)
        if unit.is_commanded and not (unit.acted or unit.is_spent):
            value += ACTION
        for turns in unit.cooldowns.values():
            value -= _COOLDOWN * min(turns, _LONGEST_COOLDOWN)
    return value


def _unit_value(unit: Unit) -> float:
    """HP counts for more as it runs out, so blows gather on the wounded."""
    health, statuses = (unit.hp + _SHIELD * unit.shield) / unit.max_hp, 0.0
    for name, status in unit.statuses.items():
        trait, turns = unit.tables.traits[name], min(status.count, _TURNS_AHEAD)
        if trait.status != "bad":
            statuses += _GOOD_STATUS * turns
        elif not trait.timed and "share" in trait.numbers:
            health -= _DAMAGE_TO_COME * trait.numbers["share"] * turns
        else:
            statuses -= _BAD_STATUS * turns
            for flag in trait.flags:
                statuses -= _BAD_FLAGS.get(flag, 0) * turns
    worth = _STANDING + (1 - _STANDING) * sqrt(max(0, health)) + max(statuses, -0.75 * _STANDING)
    return worth * _ROLES.get(unit.role, _OTHER_ROLES)
