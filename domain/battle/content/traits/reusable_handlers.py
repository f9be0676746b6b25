"""Handlers that several traits subscribe, each with numbers of its own."""

from tactics.domain.battle.hooks import MomentData
from tactics.domain.battle.mechanics import hits
from tactics.domain.battle.mechanics.health import heal, most_wounded
from tactics.domain.battle.mechanics.skill_use import act_again
from tactics.domain.battle.mechanics.statuses import end, lengthen, use_up
from tactics.domain.battle.moments import Amount, Death, Hit, Reaching, Use
from tactics.domain.battle.units import Unit, near


def scale_attack(hit: Hit, _: Unit, *, attack: float) -> None:
    hit.times(attack)


def scale_own_attack(hit: Hit, _: Unit, *, attack: float) -> None:
    """Applies only to the unit's own action, and not to counters or other reactions."""
    if hit.use:
        hit.times(attack)


def scale_enemy_attack(hit: Hit, _: Unit, *, attack: float) -> None:
    if hit.hostile:
        hit.times(attack)


def scale_defense(hit: Hit, _: Unit, *, defense: float) -> None:
    hit.times(defense)


def scale_taken(hit: Hit, _: Unit, *, taken: float) -> None:
    hit.times(taken)


def scale_fire(hit: Hit, _: Unit, *, attack: float) -> None:
    if hit.skill.element == "fire":
        hit.times(attack)


def fire_bleeds(hit: Hit, _: Unit, *, bleed: int) -> None:
    if hit.skill.element == "fire":
        hit.give("bleed", bleed)


def bleeds(hit: Hit, _: Unit, *, bleed: int) -> None:
    hit.give("bleed", bleed)


def sure_own_attack(hit: Hit, _: Unit) -> None:
    if hit.use:
        hit.sure = True


def add_move(stride: Amount, _: Unit, *, move: int) -> None:
    stride.value += move


def add_reach(reaching: Reaching, _: Unit, *, reach: int) -> None:
    reaching.most += reach


def drain(hit: Hit, attacker: Unit, *, drain: float) -> None:
    heal(hit.battle, attacker, attacker, hit.damage * drain, hit.source)


def siphon(hit: Hit, attacker: Unit, *, siphon: float) -> None:
    if ally := most_wounded(attacker.side):
        heal(hit.battle, attacker, ally, hit.damage * siphon, hit.source)


def spent_by_attack(use: Use, user: Unit) -> None:
    if use.skill.is_attack:
        use_up(use.battle, user, use.source)


def prolonged_by_kill(death: Death, killer: Unit, *, per_kill: int) -> None:
    lengthen(death.battle, killer, death.source, per_kill)


def ready_ability(death: Death, killer: Unit) -> None:
    if killer.ability_cooldown:
        killer.ability_cooldown = 0
        death.battle.emit("cooldowns_changed", unit=killer.id, cause=death.source, by=killer.id)


def again_after_kill(use: Use, user: Unit) -> None:
    """Lets the user act again after a kill, once a turn."""
    if use.finishes and use.kills and use.source not in user.turn_marks:
        user.turn_marks[use.source] = 1
        use.finishes = False
        act_again(use.battle, user, user, use.source)


def arc(use: Use, user: Unit, *, radius: int, share: float) -> None:
    """One more hit, on the first enemy near the target that was not picked."""
    if use.skill.aims_at_enemy:
        for foe in near(user.side.foe.units, use.centre, radius):
            if foe is not use.target and foe not in use.others:
                hits.strike(use, foe, share, how="extra")
                return


def riposte(hit: Hit, unit: Unit, share: float) -> None:
    """Strikes back with the skill that the current trait names."""
    tables = hit.battle.tables
    if hit.distance == 1 and hit.hostile and (skill := tables.traits[hit.source].skill):
        hits.react(hit.battle, unit, hit.actor, tables.skills[skill], "riposte", share)


def add_fire(hit: Hit, _: Unit, *, fire: float) -> None:
    hits.add_damage(hit, fire, "fire")


def heal_holder(data: MomentData, holder: Unit, *, heals: float) -> None:
    heal(data.battle, holder, holder, holder.max_hp * heals, data.source)


def end_status(data: MomentData, holder: Unit) -> None:
    end(data.battle, holder, [data.source])
