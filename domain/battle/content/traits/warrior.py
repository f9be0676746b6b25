"""The Warrior's keywords, stances, ability and ascensions."""

from tactics.domain.battle import moments
from tactics.domain.battle.content.traits import reusable_handlers
from tactics.domain.battle.grid import onward
from tactics.domain.battle.mechanics.statuses import give, use_up
from tactics.domain.battle.moments import Attack, Forcing, GoingOn, Hit, Taken, Use
from tactics.domain.battle.units import Unit

moments.GOING_ON.keyword("momentum", GoingOn.AGAIN + 1)(reusable_handlers.again_after_kill)


@moments.SHAPING.keyword("slam")
def slam_hurts(use: Use, user: Unit, *, tiles: int, share: float) -> None:
    if not all(use.battle.is_open(use.target, tile) for tile in onward(user.tile, use.target.tile, tiles)):
        use.share *= share
        use.marks.add("slam")


@moments.ALL_STRUCK.keyword("slam")
def slam_stuns(use: Use, user: Unit, *, stun: int) -> None:
    if "slam" in use.marks and any(hit.target is use.target for hit in use.landed):
        give(use.battle, user, use.target, {"stun": stun})


@moments.STRIKING_BACK.target("riposte_stance", order=1)
def riposte_stance(hit: Hit, unit: Unit, *, share: float) -> None:
    if "duelist" not in unit.traits:
        reusable_handlers.riposte(hit, unit, share)


moments.STRIDE.actor("battle_trance")(reusable_handlers.add_move)


@moments.ATTACK.actor("battle_trance", Attack.STANCE)
def trance_dealt(hit: Hit, _: Unit, *, attack: float) -> None:
    hit.times(attack, Attack.STANCE)


@moments.TAKEN.target("battle_trance", Taken.STANCE)
def trance_taken(hit: Hit, _: Unit, *, taken: float) -> None:
    hit.times(taken, Taken.STANCE)


@moments.SHAPING.actor("double_strike")
def double_strike(use: Use, _: Unit, *, hits: int, later_share: float, later_sure: int) -> None:
    if not use.skill.ultimate:
        use.hits, use.later_share, use.later_sure = max(use.hits, hits), later_share, bool(later_sure)


@moments.CRIT_CHANCE.actor("double_strike")
def double_strike_crits(hit: Hit, _: Unit, *, crit: float) -> None:
    if hit.use and not hit.skill.ultimate and hit.use.target in (hit.target, hit.meant_for):
        hit.plus(crit)


@moments.USED.actor("double_strike")
def double_strike_spent(use: Use, user: Unit) -> None:
    if use.skill.is_attack and not use.skill.ultimate:
        use_up(use.battle, user, "double_strike")


@moments.ATTACK.actor("berserker", Attack.PASSIVE)
def berserker_rages(hit: Hit, hero: Unit, *, below: float, attack: float) -> None:
    if hero.is_below(below):
        hit.times(attack)


moments.KILLED.actor("berserker")(reusable_handlers.heal_holder)
moments.ATTACK.actor("blood_frenzy", Attack.ABILITY + 4)(reusable_handlers.scale_attack)
moments.WOUNDED.actor("blood_frenzy", order=6)(reusable_handlers.drain)
moments.KILLED.actor("blood_frenzy")(reusable_handlers.prolonged_by_kill)

moments.WOUNDED.actor("paladin", order=6)(reusable_handlers.drain)


@moments.TAKEN.anyone("paladin", Taken.AURA)
def paladin_shelters(hit: Hit, hero: Unit, *, taken: float) -> None:
    if hero is not hit.target and hero.is_ally_near(hit.target, 1):
        hit.times(taken)


moments.TAKEN.target("oath_of_protection", Taken.ABILITY)(reusable_handlers.scale_taken)
moments.WOUNDED.target("oath_of_protection", order=2)(reusable_handlers.heal_holder)


@moments.FORCING.anyone("oath_of_protection", order=2)
def oath_draws(forcing: Forcing, hero: Unit, *, radius: int) -> None:
    foe = forcing.actor
    if not forcing.forced and hero.side is not foe.side and hero.is_near(foe, radius):
        forcing.forced, forcing.binds = [hero], "when_able" if foe.is_commanded else "monsters"


@moments.STRIKING_BACK.target("duelist", order=4)
def duelist(hit: Hit, hero: Unit, *, share: float) -> None:
    for _ in range(1 + ("flurry_of_blades" in hero.statuses)):
        reusable_handlers.riposte(hit, hero, share)
