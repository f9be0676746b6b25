"""The Knight's keywords, statuses, ability and ascensions."""

from tactics.domain.battle import moments
from tactics.domain.battle.content.traits import reusable_handlers
from tactics.domain.battle.mechanics.health import heal, wound
from tactics.domain.battle.mechanics.hits import react
from tactics.domain.battle.mechanics.skill_use import act_again
from tactics.domain.battle.mechanics.statuses import give
from tactics.domain.battle.mechanics.walking import stride
from tactics.domain.battle.moments import Arrival, Attack, Death, Defense, GoingOn, Hit, Taken, Use
from tactics.domain.battle.units import Unit, near


@moments.ATTACK.keyword("charge", Attack.CHARGE)
def charge(hit: Hit, rider: Unit, *, per_tile: float, most: float) -> None:
    tiles = hit.battle.tiles_walked(rider)
    hit.times(1 + min(most * hit.charge_scale, per_tile * hit.charge_scale * tiles))


@moments.ATTACK.actor("vow_of_honor", Attack.CHARGE - 1)
@moments.ATTACK.actor("storm_rider", Attack.CHARGE - 1)
def stronger_charge(hit: Hit, _: Unit, *, charge: float) -> None:
    hit.charge_scale *= charge


@moments.GOING_ON.keyword("relentless", GoingOn.WALK)
def relentless(use: Use, rider: Unit) -> None:
    if use.finishes and stride(use.battle, rider) > use.battle.tiles_walked(rider):
        use.finishes, rider.moved, rider.acted = False, False, True


@moments.ARRIVED.anyone("lance_wall", order=2)
def lance_wall(arrival: Arrival, hero: Unit) -> None:
    foe, tables = arrival.actor, arrival.battle.tables
    walked_up = arrival.tiles and foe.side is not hero.side and hero.is_near(foe, 1)
    if walked_up and (skill := tables.traits["lance_wall"].skill):
        react(arrival.battle, hero, foe, tables.skills[skill], "counter")


@moments.TAKEN.target("cover", Taken.STANCE + 1)
def cover(hit: Hit, _: Unit, *, taken: float) -> None:
    hit.times(taken, Taken.STANCE)


moments.ATTACK.actor("vow_of_honor", Attack.ABILITY + 2)(reusable_handlers.scale_attack)
moments.STRIDE.actor("vow_of_honor")(reusable_handlers.add_move)


@moments.ATTACK.anyone("vow_of_honor", Attack.ABILITY + 5)
def vow_inspires(hit: Hit, hero: Unit, *, allies: float) -> None:
    if hero is not hit.actor and hero.is_ally_near(hit.actor, 1):
        hit.calculation.times("neighbours_vow", allies)


@moments.ALL_STRUCK.actor("templar")
def templar(use: Use, hero: Unit, *, tiles: int, heals: float) -> None:
    if use.skill.aims_at_enemy and use.battle.tiles_walked(hero) >= tiles:
        for ally in near(hero.side.units, use.centre, 1):
            heal(use.battle, hero, ally, ally.max_hp * heals, use.source)


@moments.DEFENSE.anyone("sacred_vow", Defense.AURA + 1)
def sacred_vow_guards(hit: Hit, hero: Unit, *, radius: int, defense: float) -> None:
    if hero is not hit.target and hero.is_ally_near(hit.target, radius):
        hit.times(defense)


@moments.SHARING.anyone("sacred_vow")
def sacred_vow_bears(hit: Hit, hero: Unit, *, radius: int, share: float) -> None:
    if hero is not hit.target and hero.is_ally_near(hit.target, radius) and not hit.strikes_back:
        borne = int(hit.loss * share)
        hit.loss -= borne
        wound(hit.battle, hero, hero, borne, hit.source, least=1)


moments.RESTING.actor("sacred_vow", order=3)(reusable_handlers.heal_holder)


@moments.ATTACK.actor("black_knight", Attack.CHARGE + 1)
def black_knight(hit: Hit, _: Unit, *, attack: float) -> None:
    if not (hit.skill.area or hit.skill.pierce or hit.skill.targets > 1):
        hit.times(attack)


@moments.KILLED.actor("black_knight")
@moments.KILLED.actor("oath_of_ruin")
def kill_terrifies(death: Death, hero: Unit, *, radius: int, stun: int) -> None:
    for foe in near(hero.side.foe.units, death.target.tile, radius):
        give(death.battle, hero, foe, {"stun": stun})


@moments.GOING_ON.actor("oath_of_ruin", GoingOn.AGAIN)
def oath_of_ruin(use: Use, hero: Unit) -> None:
    if use.finishes and use.kills:
        use.finishes = False
        act_again(use.battle, hero, hero, use.source)
