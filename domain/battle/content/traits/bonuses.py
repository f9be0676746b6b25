"""Gear bonuses. `total` is the sum over what is worn, its sets, and the weapons in hand."""

from tactics.domain.battle import moments
from tactics.domain.battle.grid import rounded
from tactics.domain.battle.hooks import MomentData
from tactics.domain.battle.mechanics import hits
from tactics.domain.battle.mechanics.health import heal, wound
from tactics.domain.battle.moments import Afflicting, Attack, Healing, Hit, Taken, Use
from tactics.domain.battle.tables.field_types import ONCE
from tactics.domain.battle.units import Unit


@moments.ATTACK.actor("damage", Attack.GEAR)
def damage(hit: Hit, _: Unit, *, total: int) -> None:
    hit.times(1 + total / 100)


@moments.ATTACK.actor("fire", Attack.GEAR + 1)
@moments.ATTACK.actor("ice", Attack.GEAR + 1)
@moments.ATTACK.actor("lightning", Attack.GEAR + 1)
@moments.ATTACK.actor("light", Attack.GEAR + 1)
@moments.ATTACK.actor("dark", Attack.GEAR + 1)
def element(hit: Hit, hero: Unit, *, total: int) -> None:
    if (hit.skill.element or hero.element) == hit.source:
        hit.times(1 + total / 100)


@moments.ATTACK.actor("physical", Attack.GEAR + 2)
def physical(hit: Hit, _: Unit, *, total: int) -> None:
    if not hit.magic:
        hit.times(1 + total / 100)


@moments.ATTACK.actor("boss_damage", Attack.GEAR + 3)
def boss_damage(hit: Hit, _: Unit, *, total: int) -> None:
    if hit.target.size != "normal":
        hit.times(1 + total / 100)


@moments.ATTACK.actor("execute", Attack.GEAR + 4)
def execute(hit: Hit, _: Unit, *, total: int, below: float) -> None:
    if hit.target.is_below(below):
        hit.times(1 + total / 100)


@moments.TAKEN.target("reduction", Taken.GEAR)
def reduction(hit: Hit, _: Unit, *, total: int, most: int) -> None:
    hit.times(1 - min(most, total) / 100)


@moments.CHANCE.actor("hit")
@moments.CRIT_CHANCE.actor("crit")
def likelier(hit: Hit, _: Unit, *, total: int) -> None:
    hit.plus(total)


@moments.CHANCE.target("evade")
def evade(hit: Hit, _: Unit, *, total: int) -> None:
    hit.plus(-total)


@moments.CRIT_FACTOR.actor("crit_damage")
def crit_damage(hit: Hit, _: Unit, *, total: int) -> None:
    hit.plus(total / 100)


@moments.ADDING.actor("added_fire", order=1)
def added_fire(hit: Hit, _: Unit, *, total: int) -> None:
    hits.add_damage(hit, total / 100, "fire")


@moments.ADDING.actor("added_lightning", order=2)
def added_lightning(hit: Hit, _: Unit, *, total: int) -> None:
    hits.add_damage(hit, total / 100, "lightning")


@moments.WOUNDED.actor("life_steal", order=1)
def life_steal(hit: Hit, hero: Unit, *, total: int) -> None:
    heal(hit.battle, hero, hero, hit.damage * total / 100, hit.source)


@moments.WOUNDED.target("thorns", order=4)
def thorns(hit: Hit, hero: Unit, *, total: int) -> None:
    wound(hit.battle, hero, hit.actor, rounded(hit.damage * total / 100), hit.source, least=1)


@moments.GIVING.actor("bleed_chance", order=3)
@moments.GIVING.actor("poison_chance", order=4)
@moments.GIVING.actor("stun_chance", order=5)
def status_chance(hit: Hit, _: Unit, *, total: int, turns: int) -> None:
    status = hit.source.removesuffix("_chance")
    if hit.battle.chance(total, status):
        hit.give(status, turns)


@moments.TARGETS_STRUCK.actor("strike_twice")
def strike_twice(use: Use, hero: Unit, *, total: int, share: float) -> None:
    if use.target is not hero and use.target.standing and use.battle.chance(total, "strike twice"):
        hits.strike(use, use.target, share, how="extra")


@moments.AFFLICTING.target("ward", order=1)
def ward(afflicting: Afflicting, _: Unit, *, total: int) -> None:
    if afflicting.hostile and afflicting.battle.chance(total, f"ward against {afflicting.name}"):
        afflicting.resisted = True


@moments.COOLING.actor("cooldown", order=1)
def cooldown(use: Use, _: Unit, *, total: int) -> None:
    if 0 < use.cooldown < ONCE:
        use.cooldown = max(1, use.cooldown - total)


@moments.RESTING.actor("regeneration", order=1)
def regeneration(turn: MomentData, hero: Unit, *, total: int) -> None:
    heal(turn.battle, hero, hero, hero.max_hp * total / 100, turn.source)


@moments.HEALING.actor("healing")
def healing(healing: Healing, _: Unit, *, total: int) -> None:
    healing.gear += total / 100
