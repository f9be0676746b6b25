"""The building blocks of skills, and whom each can act on.

A block is a function of the use and one unit. Its keyword-only parameters are the keys that a skill's
data gives it.
"""

from collections.abc import Callable
from typing import Concatenate, NewType

from tactics.domain.battle.moments import Use
from tactics.domain.battle.tables.skills import Effect
from tactics.domain.battle.units import Unit, near

StatusId = NewType("StatusId", str)
FieldId = NewType("FieldId", str)
Block = Callable[Concatenate[Use, Unit, ...], None]

BLOCKS: dict[str, Block] = {}


def block(function: Block) -> Block:
    BLOCKS[function.__name__] = function
    return function


def run(use: Use, effect: Effect) -> None:
    for unit in _targets(use, effect):
        if unit.standing and use.actor.standing:
            BLOCKS[effect.do](use, unit, **effect.given)


def _targets(use: Use, effect: Effect) -> list[Unit]:
    user, radius = use.actor, use.area if effect.within is None else effect.within
    match effect.on:
        case "user":
            return [user]
        case "target":
            return [use.target]
        case "picked":
            return [picked for picked in use.picks if isinstance(picked, Unit)]
        case "struck":
            return [use.target] if any(hit.target is use.target for hit in use.landed) else []
        case "all_struck":
            return list(dict.fromkeys(hit.target for hit in use.landed if not hit.meant_for))
        case "allies":
            return near(user.side.units, user.tile, radius)
        case "enemies":
            return near(user.side.foe.units, user.tile, radius)
        case "patients":
            allies = user.side.units
            reached = allies if use.whole_side or not use.picks else near(allies, use.centre, radius)
            return [unit for unit in reached if not unit.has("unhealable")]
