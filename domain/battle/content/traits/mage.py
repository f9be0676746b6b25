"""The Mage's ability and ascensions."""

from tactics.domain.battle import moments
from tactics.domain.battle.content.traits import reusable_handlers
from tactics.domain.battle.moments import Attack, Hit, Use
from tactics.domain.battle.units import Unit

moments.ATTACK.actor("inner_element", Attack.ABILITY)(reusable_handlers.scale_own_attack)
moments.CHANCE.actor("inner_element")(reusable_handlers.sure_own_attack)
moments.USED.actor("inner_element")(reusable_handlers.spent_by_attack)


@moments.GIVING.actor("inner_element", order=2)
def inner_element_afflicts(
    hit: Hit, _: Unit, *, burn: int, snare: int, shock: int, weak: int, poison: int, bleed: int, longer: int
) -> None:
    by_element = {
        "fire": ("burn", burn),
        "ice": ("snare", snare),
        "lightning": ("shock", shock),
        "light": ("weak", weak),
        "dark": ("poison", poison),
    }
    if hit.use:
        status, turns = by_element.get(hit.skill.element or "", ("bleed", bleed))
        hit.give(status, turns + longer)


@moments.SHAPING.actor("inner_element")
def inner_element_ring(use: Use, _: Unit, *, ring: float) -> None:
    use.ring = max(use.ring, ring)


moments.ATTACK.actor("pyromancer", Attack.PASSIVE)(reusable_handlers.scale_fire)
moments.GIVING.actor("pyromancer", order=9)(reusable_handlers.fire_bleeds)
moments.ATTACK.actor("firestorm", Attack.ABILITY + 7)(reusable_handlers.scale_fire)

moments.REACHING.actor("cryomancer", order=1)(reusable_handlers.add_reach)


@moments.ATTACK.actor("cryomancer", Attack.PASSIVE)
def cryomancer_shatters(hit: Hit, _: Unit, *, attack: float) -> None:
    if "snare" in hit.target.statuses:
        hit.times(attack)


@moments.GIVING.actor("cryomancer", order=9)
def cryomancer_snares(hit: Hit, _: Unit, *, snare: int) -> None:
    if hit.skill.element == "ice":
        hit.give("snare", snare)


moments.ALL_STRUCK.actor("stormcaller")(reusable_handlers.arc)
