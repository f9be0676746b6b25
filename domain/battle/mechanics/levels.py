"""Experience, levels, and the skills that come with them."""

from dataclasses import replace

from tactics.domain.battle.grid import rounded
from tactics.domain.battle.mechanics.hero_stats import Stats, form, hero_stats, updating_stats
from tactics.domain.battle.moments import KILLED, LANDED, MISSED, USED, Death, Hit, Use
from tactics.domain.battle.state import Battle, Choice
from tactics.domain.battle.tables.heroes import Ascension
from tactics.domain.battle.tables.skills import Skill
from tactics.domain.battle.units import Unit
from tactics.domain.canonical_json import Json


def gain(battle: Battle, unit: Unit, award: int) -> None:
    cap, experience = battle.level_cap, battle.rules.experience
    if cap is None or unit.role != "hero" or not unit.standing or unit.level >= cap:
        return
    amount = max(1, rounded(award * experience.credited))
    unit.xp += amount
    battle.emit("gained_xp", unit=unit.id, amount=amount)
    while unit.level < cap and unit.xp >= (needed := _level_cost(battle, unit)):
        unit.xp -= needed
        _level_up(battle, unit)
    if unit.level >= cap:
        unit.xp = 0


def next_level_xp(battle: Battle, unit: Unit) -> int | None:
    """The XP at which the unit gains a level, or None if it can gain none."""
    can_grow = unit.role == "hero" and unit.level < (battle.level_cap or 0)
    return _level_cost(battle, unit) if can_grow else None


def last_level_gains(battle: Battle, unit: Unit) -> Json | None:
    """What the unit's present level gave, or None if it gains no levels or is at its first."""
    has_grown = battle.level_cap is not None and unit.role == "hero" and unit.level > 1
    return gains_since(unit, unit.level - 1) if has_grown else None


def gains_since(hero: Unit, level: int) -> Json:
    """Both levels are reckoned in today's gear, so that gear counts for nothing."""
    was_ascended = level >= hero.tables.rules.levels.ascended.level
    before = replace(hero, level=level, ascension=hero.ascension if was_ascended else None)
    changes = zip(Stats._fields, hero_stats(hero), hero_stats(before), strict=True)
    became = hero.hero_class.forms[form(hero) - 1] if form(hero) > form(before) else None
    if hero.ascension and not was_ascended:
        became = hero.ascension.name
    return {
        "change": {"hp" if stat == "max_hp" else stat: now - then for stat, now, then in changes},
        "learned": [skill.name for skill in hero.hero_class.skills if level < skill.level <= hero.level],
        "became": became,
    }


def _level_cost(battle: Battle, hero: Unit) -> int:
    return hero.level * battle.rules.experience.per_level


def _level_up(battle: Battle, hero: Unit) -> None:
    before = form(hero)
    with updating_stats(hero):
        hero.level += 1
    battle.emit("levelled", unit=hero.id, level=hero.level)
    if form(hero) > before:
        battle.emit("evolved", unit=hero.id, form=hero.hero_class.forms[form(hero) - 1])
    for skill in hero.hero_class.skills:
        if skill.level == hero.level:
            learn(battle, hero, skill)
    if hero.level == battle.rules.levels.ascended.level and not hero.ascension:
        battle.choices.append(Choice(hero.id, "ascension"))


def learn(battle: Battle, hero: Unit, skill: Skill, *, urgent: bool = False) -> None:
    """The skill takes a free slot if there is one. Otherwise the player may swap it for another."""
    if skill.name in hero.known:
        return
    hero.known.append(skill.name)
    battle.emit("learned", unit=hero.id, skill=skill.name)
    if not skill.ultimate and len(hero.skills) < battle.rules.levels.bar:
        set_bar(battle, hero, [*hero.skills, skill.name], hero.ultimate)
    else:
        battle.choices.insert(0 if urgent else len(battle.choices), Choice(hero.id, "skill", skill.name))


def set_bar(battle: Battle, hero: Unit, skills: list[str], ultimate: str | None) -> None:
    """A skill that stays keeps its cooldown, and one that comes in is ready."""
    for name in {*hero.skills, hero.ultimate} - {*skills, ultimate}:
        hero.cooldowns.pop(name or "", None)
    hero.skills, hero.ultimate = list(skills), ultimate
    battle.emit("brought", unit=hero.id, skills=list(skills), ultimate=ultimate)


def ascend(battle: Battle, hero: Unit, ascension: Ascension) -> None:
    with updating_stats(hero):
        hero.ascension, hero.element = ascension, ascension.element
    battle.emit("ascended", unit=hero.id, ascension=ascension.name)


@MISSED.always()
def miss_experience(hit: Hit, attacker: Unit) -> None:
    if hit.hostile:
        gain(hit.battle, attacker, hit.battle.rules.experience.miss)


@LANDED.always(order=-1)
def hit_experience(hit: Hit, attacker: Unit) -> None:
    if hit.battle.level_cap and hit.target.standing and hit.hostile:
        experience = hit.battle.rules.experience
        for_damage = rounded(hit.damage / experience.damage_per_point)
        for_status = experience.with_status if hit.skill.gives else 0
        gain(hit.battle, attacker, experience.hit + for_damage + for_status)


@USED.always(order=100)
def skill_experience(use: Use, user: Unit) -> None:
    if not use.battle.level_cap:
        return
    experience = use.battle.rules.experience
    if use.skill.type == "heal":
        extra = min(experience.most_for_healing, rounded(use.restored / experience.healing_per_point))
        gain(use.battle, user, experience.heal + extra)
    elif use.skill.type in ("buff", "util") and use.skill.xp:
        gain(use.battle, user, experience.buff)


@KILLED.always(order=110)
def kill_experience(death: Death, killer: Unit) -> None:
    if not death.battle.level_cap:
        return
    battle, experience = death.battle, death.battle.rules.experience
    worth = (experience.kill + death.target.level) * experience.size[death.target.size]
    others = [unit for unit in killer.side.units if unit.role == "hero" and unit is not killer]
    gain(battle, killer, rounded(worth * experience.killers_share) if others else worth)
    for other in others:
        gain(battle, other, max(1, rounded(worth * experience.others_share / len(others))))


@KILLED.always(order=115)
def spoils(death: Death, killer: Unit) -> None:
    if death.battle.run_hooks:
        death.battle.run_hooks.on_kill(killer, death.target)
