"""One use of a skill or an ability, in order, and the counterattack that may follow."""

from typing import get_args

from tactics.domain.battle.grid import distance
from tactics.domain.battle.mechanics.aiming import skill_range, tile_of
from tactics.domain.battle.mechanics.effect_blocks import run
from tactics.domain.battle.mechanics.hero_stats import wield
from tactics.domain.battle.mechanics.hits import react
from tactics.domain.battle.mechanics.hp_losses import noting_losses
from tactics.domain.battle.mechanics.skill_availability import as_cast
from tactics.domain.battle.moments import COOLING, GOING_ON, USED, USING, Picked, Use
from tactics.domain.battle.state import Battle
from tactics.domain.battle.tables.skills import NoCounter, Skill
from tactics.domain.battle.units import Unit


def prepare(battle: Battle, unit: Unit, chosen: Skill, picks: list[Picked]) -> Use:
    skill = as_cast(unit, chosen)
    target = next((picked for picked in picks if isinstance(picked, Unit)), unit)
    centre = tile_of(picks[-1]) if picks and target is unit else target.tile
    power = skill.power if skill is chosen else skill.power * chosen.power
    use = Use(battle, unit, target, skill, chosen, picks, power, centre, skill.area, skill.hits)
    use.cooldown, use.finishes = chosen.cooldown, not (chosen.free or chosen.type == "ability")
    return use


def perform(use: Use, weapon_set: int = 0) -> None:
    if use.battle.context.notes is None:
        _perform(use, weapon_set)
    else:
        with noting_losses(use.battle):
            _perform(use, weapon_set)


def _perform(use: Use, weapon_set: int) -> None:
    battle, unit, chosen = use.battle, use.actor, use.chosen
    switch_set(battle, unit, weapon_set or unit.weapon_set)
    unit.undo = None
    picks = [picked.id if isinstance(picked, Unit) else picked for picked in use.picks]
    fact = "used_ability" if chosen.type == "ability" else "used_skill"
    battle.emit(fact, unit=unit.id, skill=chosen.name, picks=picks)
    USING(use)
    for effect in use.skill.blocks:
        run(use, effect)
    _record(use)
    if unit.standing:
        GOING_ON(use)
    USED(use)
    if use.finishes and unit.standing:
        finish(battle, unit)
    if not no_counter(use):
        use.counter = react(battle, use.target, unit, battle.rules.strike, "counter")
    use.landed.clear()  # each hit refers to the use, and a cycle would have to wait for the collector


def switch_set(battle: Battle, unit: Unit, weapon_set: int) -> None:
    if weapon_set != unit.weapon_set:
        wield(unit, weapon_set)
        battle.emit("switched_set", unit=unit.id, set=weapon_set)


def finish(battle: Battle, unit: Unit) -> None:
    """Ends a unit's turn. A pet and its owner share one action, so both finish."""
    for each in unit.side.units:
        partner = (each.role == "pet" and each.owner == unit.id) or (
            unit.role == "pet" and unit.owner == each.id
        )
        if (each is unit or partner) and not each.finished:
            each.finished, each.undo = True, None
            if each.is_commanded:
                battle.emit("finished", unit=each.id)


def act_again(battle: Battle, by: Unit, unit: Unit, cause: str) -> None:
    unit.moved = unit.acted = unit.finished = False
    unit.undo = None
    battle.emit("acts_again", unit=unit.id, cause=cause, by=by.id)


def no_counter(use: Use) -> str | None:
    """The first reason why the target doesn't strike back."""
    skill, target = use.skill, use.target
    if not skill.is_attack:
        return "not_an_attack"
    if use.chosen.ultimate:
        return "ultimate"
    if use.area or skill.pierce or skill.targets > 1 or use.others:
        return "area_attack"
    if not skill.aims_at_enemy or use.chosen.echoes:
        return "not_aimed_at_one_unit"
    if not (target.standing and use.actor.standing):
        return "fallen"
    if target.role == "clone":
        return "clone"
    if reasons := [reason for name in target.traits if (reason := target.tables.traits[name].no_counter)]:
        return min(reasons, key=get_args(NoCounter).index)
    monster_type = target.monster_type
    least, most = skill_range(
        use.battle, target, use.battle.rules.strike, monster_type.counter_range if monster_type else None
    )
    return None if least <= distance(target.tile, use.actor.tile) <= most else "out_of_range"


def _record(use: Use) -> None:
    unit, chosen = use.actor, use.chosen
    if chosen.type == "ability":
        unit.ability_cooldown = chosen.cooldown
        return
    if unit.side.is_player:
        unit.uses[chosen.name] = unit.uses.get(chosen.name, 0) + 1
    if use.skill.is_attack:
        unit.attacks.append(chosen.name)
    if chosen.type == "magic" and not chosen.echoes:
        unit.last_spell = chosen.name
    if chosen.cooldown and COOLING(use).cooldown:
        unit.cooldowns[chosen.name] = use.cooldown
