"""Resolving one hit: its rolls, its damage and its consequences."""

from tactics.domain.battle import moments
from tactics.domain.battle.grid import rounded
from tactics.domain.battle.mechanics.damage import (
    calculate_hit,
    critical,
    damage_at,
    damage_steps,
    factors,
    steps,
    wheel,
)
from tactics.domain.battle.mechanics.health import resolve_death, wound
from tactics.domain.battle.mechanics.statuses import give
from tactics.domain.battle.moments import Hit, How, Use
from tactics.domain.battle.state import Battle
from tactics.domain.battle.tables.enums import Element
from tactics.domain.battle.tables.field_types import as_json
from tactics.domain.battle.tables.skills import Skill
from tactics.domain.battle.traced_calculation import Calculation
from tactics.domain.battle.units import Unit

MAX_DEPTH = 12
"""Reactions to reactions stop here, whatever the data says."""


def strike(use: Use, target: Unit, share: float = 1, *, sure: bool = False, how: How = "skill") -> None:
    """One hit of a skill in use."""
    land(Hit(use.battle, use.actor, target, use.skill, use, how, use.power, share, sure))


def react(battle: Battle, unit: Unit, target: Unit, skill: Skill, how: How, share: float = 1) -> Hit:
    """One hit made outside the unit's own action."""
    land(hit := Hit(battle, unit, target, skill, None, how, skill.power, share))
    return hit


def deal_fixed(
    battle: Battle, unit: Unit, target: Unit, amount: int, how: How, use: Use | None = None
) -> None:
    land(Hit(battle, unit, target, battle.rules.strike, use, how, fixed=max(1, amount)))


def land(hit: Hit) -> None:
    battle = hit.battle
    if not (hit.actor.standing and hit.target.standing) or battle.depth >= MAX_DEPTH:
        return
    if battle.attempts is None:
        calculate_hit(hit)
    else:
        battle.attempts.calculate(hit)
    if battle.context.notes is not None and not hit.fixed:
        about = f"{hit.skill.name}, by {hit.actor.called} on {hit.target.called}"
        battle.context.note("working", about=about, factors=factors(hit))
    battle.depth += 1
    if _connects(hit):
        _hurt(hit)
        _aftermath(hit)
    battle.depth -= 1


def add_damage(hit: Hit, share: float, element: Element) -> None:
    """A share of the hit again, as an element and past shields."""
    cause, matchup = hit.source, wheel(hit.battle.rules, element, hit.target.element)
    added = Calculation("damage", hit.damage)
    added.times(cause, share)
    added.times("wheel", matchup)
    added.becomes("rounded, at least 1", amount := max(1, rounded(added.value)))
    if hit.battle.context.notes is not None:
        hit.battle.context.note("factor", of=f"added_by_{cause}", steps=steps(added.terms))
    wound(hit.battle, hit.actor, hit.target, amount, cause, least=_floor(hit, amount))


def _connects(hit: Hit) -> bool:
    battle, target = hit.battle, hit.target
    if hit.meant_for:
        battle.emit("guarded", unit=target.id, instead_of=hit.meant_for.id)
    if not _rolled(hit, hit.chance.value, "hit"):
        battle.emit("missed", unit=target.id, **_origin(hit))
        moments.MISSED(hit)
        return False
    roll = 0 if hit.fixed else battle.context.dice.roll("damage")
    hit.damage = damage_at(hit, roll)
    if hit.voided_by:
        target.marks[hit.voided_by] = 1
        battle.emit("warded", unit=target.id, ward=hit.voided_by, **_origin(hit))
        return False
    if not hit.fixed and hit.crit_chance.value > 0 and _rolled(hit, hit.crit_chance.value, "crit"):
        hit.damage, hit.crit = critical(hit, hit.damage), True
    if battle.context.notes is not None and not hit.fixed:
        battle.context.note("factor", of="damage", steps=damage_steps(hit, roll))
    return True


def _rolled(hit: Hit, percent: float, label: str) -> bool:
    came = hit.battle.chance(percent, label)
    if hit.battle.context.notes is not None:
        hit.battle.context.note("chance", of=label, side=hit.actor.side.name, percent=percent, came=came)
    return came


def _hurt(hit: Hit) -> None:
    battle, target = hit.battle, hit.target
    soaked = min(target.shield, hit.damage)
    target.shield -= soaked
    hit.loss = hit.damage - soaked
    moments.SHARING(hit)
    target.hp = max(min(target.hp, _floor(hit, hit.loss)), target.hp - hit.loss)
    matchup = None if hit.fixed else as_json(hit.matchup.value)
    battle.emit(
        "hit",
        unit=target.id,
        damage=hit.damage,
        crit=hit.crit,
        hp=target.hp,
        shield=target.shield,
        matchup=matchup,
        **_origin(hit),
    )
    if not hit.fixed:
        moments.ADDING(hit)
    if hit.spared_by:
        battle.emit("spared", unit=target.id, by=hit.spared_by.id)
    moments.WOUNDED(hit)


def _floor(hit: Hit, loss: int) -> int:
    """The least HP that the hit can leave: 1 if something spares the target, and otherwise 0."""
    if loss >= hit.target.hp > 0 and not hit.spared_by:
        moments.FATAL(hit)
    return int(hit.spared_by is not None)


def _aftermath(hit: Hit) -> None:
    battle, actor, target = hit.battle, hit.actor, hit.target
    if hit.use and not hit.fixed:
        hit.use.landed.append(hit)
    if not resolve_death(battle, target, actor, hit) and not hit.fixed:
        for status, count in hit.skill.gives.items():
            hit.give(status, count)
        element = hit.skill.element
        if element == "lightning" or (element and actor.role == "monster" and actor.element == "lightning"):
            hit.give(battle.rules.damage.shock, 1)
        if moments.GIVING(hit).gives:
            give(battle, actor, target, hit.gives, from_hit=True)
    moments.LANDED(hit)
    if not hit.strikes_back:
        moments.STRIKING_BACK(hit)


def _origin(hit: Hit) -> dict[str, object]:
    return {"by": hit.actor.id, "skill": None if hit.fixed else hit.skill.name, "how": hit.how}
