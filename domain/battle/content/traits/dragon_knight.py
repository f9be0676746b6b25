"""The Dragon Knight's statuses, keywords, ability and ascensions."""

from tactics.domain.battle import moments
from tactics.domain.battle.content.effects.placing import lay_field
from tactics.domain.battle.content.traits import reusable_handlers
from tactics.domain.battle.grid import rounded
from tactics.domain.battle.hooks import MomentData
from tactics.domain.battle.mechanics.hits import deal_fixed, react
from tactics.domain.battle.mechanics.statuses import give
from tactics.domain.battle.moments import Arrival, Attack, Barring, Hit, Taken, Use
from tactics.domain.battle.units import Unit, near
from tactics.domain.errors import Refusal


@moments.TAKEN.target("dragon_scales", Taken.STANCE + 2)
def dragon_scales(hit: Hit, _: Unit, *, taken: float) -> None:
    if hit.magic:
        hit.times(taken, Taken.STANCE)


@moments.STRIKING_BACK.target("dragon_scales", order=2)
def dragon_scales_throw_back(hit: Hit, hero: Unit, *, share: float) -> None:
    if hit.distance == 1 and hit.hostile:
        deal_fixed(hit.battle, hero, hit.actor, rounded(share * hit.damage), "riposte")


@moments.TURN_END.actor("wyrmbond")
def wyrmbond(turn: MomentData, hero: Unit) -> None:
    tables = turn.battle.tables
    if (foes := near(hero.side.foe.units, hero.tile, 1)) and (skill := tables.traits["wyrmbond"].skill):
        react(turn.battle, hero, min(foes, key=lambda foe: foe.hp), tables.skills[skill], "reaction")


moments.STRIDE.actor("beast_mode")(reusable_handlers.add_move)
moments.ADDING.actor("beast_mode", order=4)(reusable_handlers.add_fire)


@moments.GIVING.actor("beast_mode", order=1)
def beast_mode_burns(hit: Hit, _: Unit, *, burn: int, burn_chance: float) -> None:
    if hit.battle.chance(burn_chance, "burn"):
        hit.give("burn", burn)


@moments.SHAPING.actor("beast_mode")
def beast_mode_ring(use: Use, _: Unit, *, ring: float) -> None:
    if use.skill.aims_at_enemy:
        use.ring = max(use.ring, ring)


@moments.ARRIVED.actor("beast_mode", order=3)
def beast_mode_trail(arrival: Arrival, hero: Unit, *, trail: int) -> None:
    if trail and arrival.tiles:
        lay_field(arrival.battle, hero, hero.tile, "fire", trail)


moments.ATTACK.actor("inferno_rider", Attack.PASSIVE)(reusable_handlers.scale_fire)
moments.GIVING.actor("inferno_rider", order=9)(reusable_handlers.fire_bleeds)


@moments.GIVING.actor("frost_wyrm", order=9)
def frost_wyrm(hit: Hit, _: Unit, *, snare: int) -> None:
    hit.give("snare", snare)


@moments.VOIDING.target("glacial_scales", order=1)
def glacial_scales_void(hit: Hit, _: Unit) -> None:
    if hit.distance > 1 and not hit.fixed:
        hit.voided_by = hit.source


@moments.TAKEN.target("glacial_scales", Taken.ABILITY + 1)
def glacial_scales(hit: Hit, _: Unit, *, taken: float) -> None:
    if hit.distance == 1:
        hit.times(taken)


@moments.WOUNDED.target("glacial_scales", order=3)
def glacial_scales_snare(hit: Hit, hero: Unit, *, snare: int) -> None:
    if hit.distance == 1 and hit.hostile and not hit.fixed:
        give(hit.battle, hero, hit.actor, {"snare": snare})


@moments.COOLING.actor("storm_dragoon")
def storm_dragoon(use: Use, _: Unit) -> None:
    if "sky_dive" in use.skill.keywords:
        use.cooldown = 0


@moments.BARRING.keyword("from_the_sky")
def from_the_sky(barring: Barring, hero: Unit) -> None:
    if "sky_lord" in hero.statuses and hero.statuses["sky_lord"].count > 1:
        barring.refusal = Refusal(
            "on_cooldown", f"{barring.skill.name} opens on the turn after the {hero} rises."
        )
