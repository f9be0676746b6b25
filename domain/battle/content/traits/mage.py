"""The Mage's ability and ascensions."""

from tactics.domain.battle.content.traits import shared
from tactics.domain.battle.moments import (
    ALL_STRUCK,
    ATTACK,
    CHANCE,
    GIVING,
    REACHING,
    SHAPING,
    USED,
    Attack,
    Hit,
    Use,
)
from tactics.domain.battle.units import Unit

ATTACK.actor("inner_element", Attack.ABILITY)(shared.scale_own_attack)
CHANCE.actor("inner_element")(shared.sure_own_attack)
USED.actor("inner_element")(shared.spent_by_attack)


@GIVING.actor("inner_element", order=2)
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


@SHAPING.actor("inner_element")
def inner_element_ring(use: Use, _: Unit, *, ring: float) -> None:
    use.ring = max(use.ring, ring)


ATTACK.actor("pyromancer", Attack.PASSIVE)(shared.scale_fire)
GIVING.actor("pyromancer", order=9)(shared.fire_bleeds)
ATTACK.actor("firestorm", Attack.ABILITY + 7)(shared.scale_fire)

REACHING.actor("cryomancer", order=1)(shared.add_reach)


@ATTACK.actor("cryomancer", Attack.PASSIVE)
def cryomancer_shatters(hit: Hit, _: Unit, *, attack: float) -> None:
    if "snare" in hit.target.statuses:
        hit.times(attack)


@GIVING.actor("cryomancer", order=9)
def cryomancer_snares(hit: Hit, _: Unit, *, snare: int) -> None:
    if hit.skill.element == "ice":
        hit.give("snare", snare)


ALL_STRUCK.actor("stormcaller")(shared.arc)
