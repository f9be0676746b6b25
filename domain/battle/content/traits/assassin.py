"""The Assassin's cloak, keywords, ability and ascensions."""

from tactics.domain.battle import moments
from tactics.domain.battle.content.traits import reusable_handlers
from tactics.domain.battle.grid import rounded
from tactics.domain.battle.mechanics.health import fade
from tactics.domain.battle.mechanics.hits import deal_fixed
from tactics.domain.battle.mechanics.statuses import end, give
from tactics.domain.battle.moments import Afflicted, Attack, Barring, Death, Forcing, GoingOn, Hit, Use
from tactics.domain.battle.units import Unit, near
from tactics.domain.errors import Refusal


def _cloaking_skills(unit: Unit) -> list[str]:
    return [skill.name for skill in unit.bar if "cloaking" in skill.keywords]


@moments.BARRING.keyword("cloaking")
def cloaked_already(barring: Barring, unit: Unit) -> None:
    if "cloak" in unit.statuses:
        barring.refusal = Refusal("cloaked", f"The {unit} is cloaked already.")


@moments.USING.actor("cloak")
@moments.USING.actor("shadowed")
def attacking_reveals(use: Use, unit: Unit) -> None:
    if use.skill.is_attack:
        end(use.battle, unit, [use.source])


@moments.ENDING.actor("cloak")
def cloak_cools(ending: Afflicted, unit: Unit, *, cooldown: int) -> None:
    if "cloak" in ending.landed and cooldown:
        unit.cooldowns |= dict.fromkeys(_cloaking_skills(unit), cooldown)


@moments.ATTACK.keyword("opener", Attack.CHARGE + 3)
def opener(hit: Hit, _: Unit, *, attack: float) -> None:
    if hit.target.hp == hit.target.max_hp:
        hit.times(attack)


moments.STRIDE.actor("bloodlust")(reusable_handlers.add_move)
moments.KILLED.actor("bloodlust")(reusable_handlers.prolonged_by_kill)


@moments.CRIT_CHANCE.actor("bloodlust")
def bloodlust_crits(hit: Hit, _: Unit, *, crit: float) -> None:
    hit.plus(crit)


@moments.CRIT_FACTOR.actor("bloodlust", order=1)
def bloodlust_crit_factor(hit: Hit, _: Unit, *, crit_factor: float) -> None:
    hit.plus(crit_factor)


@moments.KILLED.actor("bloodlust")
def bloodlust_readies_cloak(death: Death, hero: Unit, *, readies_cloak: int) -> None:
    for skill in _cloaking_skills(hero) if readies_cloak else ():
        if hero.cooldowns.pop(skill, None):
            death.battle.emit("cooldowns_changed", unit=hero.id, cause=death.source, by=hero.id)


@moments.CHANCE.target("phantom")
def phantom(hit: Hit, _: Unit, *, evasion: float) -> None:
    hit.plus(-evasion)


@moments.FORCING.anyone("clone", order=3)
def clone_lures(forcing: Forcing, clone: Unit, *, radius: int) -> None:
    foe = forcing.actor
    lures = clone.side is not foe.side and clone.is_near(foe, radius) and forcing.battle.sees(foe.side, clone)
    if lures and all(other.role == "clone" for other in forcing.forced):
        forcing.forced.append(clone)


@moments.ENDING.actor("clone")
def clone_fades(ending: Afflicted, clone: Unit) -> None:
    if "clone" in ending.landed:
        fade(ending.battle, clone)


@moments.FELL.target("clone")
def clone_bursts(death: Death, clone: Unit, *, burst: float) -> None:
    if owner := death.battle.standing(clone.owner):
        for foe in near(clone.side.foe.units, clone.tile, 1):
            deal_fixed(death.battle, owner, foe, rounded(burst * owner.atk), "reaction")


moments.GIVING.actor("viper", order=9)(reusable_handlers.bleeds)


@moments.ATTACK.actor("viper", Attack.PASSIVE)
def viper(hit: Hit, _: Unit, *, attack: float) -> None:
    if "bleed" in hit.target.statuses:
        hit.times(attack)


moments.ATTACK.target("death_mark", Attack.TARGET + 3)(reusable_handlers.scale_enemy_attack)


@moments.FELL.target("death_mark")
def death_mark_spreads(death: Death, victim: Unit, *, radius: int, poison: int) -> None:
    viper = death.battle.standing(victim.statuses["death_mark"].source)
    for ally in near(victim.side.units, victim.tile, radius) if death.hit else ():
        give(death.battle, viper, ally, {"poison": poison})


moments.GOING_ON.actor("blade_dancer", GoingOn.AGAIN + 2)(reusable_handlers.again_after_kill)
