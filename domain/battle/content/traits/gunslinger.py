"""The Gunslinger's statuses, keywords, ability and ascensions."""

from tactics.domain.battle import moments
from tactics.domain.battle.content.traits import reusable_handlers
from tactics.domain.battle.grid import distance
from tactics.domain.battle.hooks import MomentData
from tactics.domain.battle.mechanics.aiming import skill_range
from tactics.domain.battle.mechanics.hits import react
from tactics.domain.battle.mechanics.statuses import wear_off
from tactics.domain.battle.moments import Attack, Barring, Death, GoingOn, Hit, Use
from tactics.domain.battle.units import Unit
from tactics.domain.errors import Refusal


@moments.CRIT_CHANCE.actor("lucky_coin", order=8)
def lucky_coin(hit: Hit, _: Unit) -> None:
    if not hit.strikes_back:
        hit.becomes(100)


@moments.LANDED.actor("lucky_coin")
def lucky_coin_spent(hit: Hit, hero: Unit) -> None:
    if not (hit.strikes_back or hit.fixed):
        wear_off(hit.battle, hero, "lucky_coin")


@moments.ATTACK.keyword("high_noon", Attack.STANCE + 2)
def high_noon(hit: Hit, hero: Unit, *, per_enemy: float) -> None:
    least, most = skill_range(hit.battle, hero, hit.skill)
    enemies = sum(least <= distance(hero.tile, foe.tile) <= most for foe in hit.battle.seen_foes(hero.side))
    hit.times(1 + per_enemy * enemies, Attack.STANCE)


moments.USED.actor("quick_draw")(reusable_handlers.spent_by_attack)


@moments.ATTACK.actor("quick_draw", Attack.ABILITY + 8)
def quick_draw(hit: Hit, hero: Unit, *, first: float, later: float) -> None:
    if hit.use:
        hit.times(later if "quick_draw" in hero.turn_marks else first)


@moments.GOING_ON.actor("quick_draw", GoingOn.ATTACK)
def quick_draw_goes_on(use: Use, hero: Unit) -> None:
    if use.skill.is_attack:
        hero.turn_marks["quick_draw"] = 1
        if use.finishes and hero.statuses["quick_draw"].charges > 1:
            use.finishes, hero.moved = False, True


@moments.BARRING.actor("quick_draw")
def quick_draw_varies(barring: Barring, hero: Unit, *, different: int) -> None:
    if different and barring.skill.name in hero.attacks:
        barring.refusal = Refusal(
            "used", f"The {hero} has used {barring.skill.name} this turn: choose another."
        )


@moments.SHAPING.actor("outlaw")
def outlaw(use: Use, _: Unit, *, hits: int, share: float) -> None:
    if use.skill.hits == use.skill.targets == 1:
        use.hits = hits
        use.share *= share


moments.REACHING.actor("bounty_hunter", order=1)(reusable_handlers.add_reach)


@moments.ATTACK.actor("bounty_hunter", Attack.PASSIVE)
def bounty_hunter(hit: Hit, _: Unit, *, attack: float) -> None:
    if hit.target.size != "normal":
        hit.times(attack)


def is_hunting(hunter: Unit, quarry: Unit) -> bool:
    return "wanted" in quarry.statuses and quarry.statuses["wanted"].source == hunter.id


@moments.CHANCE.target("wanted")
def wanted_is_sure(hit: Hit, quarry: Unit) -> None:
    if is_hunting(hit.actor, quarry):
        hit.sure = True


@moments.ATTACK.target("wanted", Attack.TARGET)
def wanted(hit: Hit, quarry: Unit, *, attack: float) -> None:
    if is_hunting(hit.actor, quarry):
        hit.times(attack)


@moments.KILLED.target("wanted")
def bounty_claimed(death: Death, quarry: Unit) -> None:
    if is_hunting(death.actor, quarry):
        reusable_handlers.ready_ability(death, death.actor)


moments.ALL_STRUCK.actor("trickshot")(reusable_handlers.arc)


@moments.ARRIVED.anyone("overwatch", order=1)
@moments.TURN_END.anyone("overwatch", order=1)
def overwatch(data: MomentData, hero: Unit, *, x: int, y: int, length: int, share: float) -> None:
    """Also runs as a turn ends, to catch a unit that stood still in the cone."""
    foe = data.actor
    dx, dy = foe.tile[0] - hero.tile[0], foe.tile[1] - hero.tile[1]
    ahead, aside = dx * x + dy * y, abs(dx * y - dy * x)
    in_cone = 1 <= ahead <= length and aside <= (ahead + 1) // 2
    if in_cone and foe.side is not hero.side and "overwatch" not in foe.turn_marks:
        foe.turn_marks["overwatch"] = 1
        skill = next(skill for skill in hero.bar if skill.is_attack and skill.aims_at_enemy)
        react(data.battle, hero, foe, skill, "reaction", share)


moments.TURN_START.actor("overwatch", order=9)(reusable_handlers.end_status)
