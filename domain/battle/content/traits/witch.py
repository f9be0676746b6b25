"""The Witch's statuses, ability and ascensions."""

from tactics.domain.battle import moments
from tactics.domain.battle.content.traits import reusable_handlers
from tactics.domain.battle.generation.units import new_summon
from tactics.domain.battle.grid import rounded
from tactics.domain.battle.hooks import MomentData
from tactics.domain.battle.mechanics.health import nearest_spot, summon, wound
from tactics.domain.battle.mechanics.hits import deal_fixed
from tactics.domain.battle.mechanics.levels import learn
from tactics.domain.battle.mechanics.statuses import give, statuses_among
from tactics.domain.battle.moments import Afflicting, Attack, Death, Hit, Use
from tactics.domain.battle.units import Status, Unit, near

_HEXES = ("poison", "weak", "break", "snare")


@moments.WOUNDED.target("link")
def link_noted(hit: Hit, unit: Unit) -> None:
    """Notes the partner now, since a death clears the status and a killing blow is passed on too."""
    hit.passes_to = hit.battle.standing(unit.statuses["link"].source)


@moments.STRIKING_BACK.anyone("link", order=3)
def voodoo_link(hit: Hit, partner: Unit, *, share: float) -> None:
    # The partner may since have been linked to a third.
    linked = partner is hit.passes_to and partner.statuses["link"].source == hit.target.id
    if linked and (amount := int(hit.damage * share)):
        deal_fixed(hit.battle, hit.actor, partner, amount, "passed_on", hit.use)


@moments.GIVING.actor("poison_ivy", order=2)
def poison_ivy(hit: Hit, _: Unit, *, lock: int, ivy: int, share: float, poison: int) -> None:
    hit.give("lock", lock)
    hit.give("ivy", ivy, share=share)
    hit.give("poison", poison)


@moments.LANDED.actor("poison_ivy")
def poison_ivy_creeps(hit: Hit, hero: Unit, *, lock: int, ivy: int, share: float, spreads_to: int) -> None:
    neighbours = [foe for foe in near(hero.side.foe.units, hit.target.tile, 1) if foe is not hit.target]
    for foe in () if hit.fixed else neighbours[:spreads_to]:
        give(hit.battle, hero, foe, {"lock": lock, "ivy": Status(ivy, {"share": share})})


@moments.KILLED.actor("necromancer", order=120)
def necromancer(death: Death, hero: Unit) -> None:
    victim, skills = death.target, death.battle.tables.raise_skills
    if victim.role == "monster" and victim.name in skills and "spirit" not in victim.marks:
        learn(death.battle, hero, skills[victim.name])


@moments.ACTION_END.anyone("grave_bloom")
def grave_bloom(data: MomentData, hero: Unit, *, most: int, radius: int) -> None:
    battle, foes = data.battle, hero.side.foe
    for dead in foes.fallen:
        if "raised" in dead.marks or not (foes.is_player or dead.marks.get("slain")):
            continue
        tile = nearest_spot(battle, dead.tile, radius) or nearest_spot(battle, hero.tile, radius)
        if tile and sum(unit.role == "skeleton" for unit in hero.side.units) < most:
            dead.marks["raised"] = 1
            summon(battle, hero, new_summon(hero, "skeleton", battle.tables.monsters.summons.skeleton), tile)


@moments.FELL.always()
def may_be_raised_again(death: Death, _: Unit) -> None:
    death.target.marks.pop("raised", None)


moments.ATTACK.actor("blood_witch", Attack.PASSIVE)(reusable_handlers.scale_attack)
moments.WOUNDED.actor("blood_witch", order=6)(reusable_handlers.drain)


@moments.USING.actor("blood_witch", order=1)
def blood_witch_pays(use: Use, hero: Unit, *, cost: float) -> None:
    if use.skill.is_attack and "blood_price" not in use.skill.keywords:
        wound(use.battle, hero, hero, rounded(hero.max_hp * cost), use.source, least=1)


@moments.USING.keyword("blood_price", order=1)
def blood_price(use: Use, hero: Unit, *, cost: float) -> None:
    wound(use.battle, hero, hero, rounded(hero.max_hp * cost), use.source, least=1)


moments.WOUNDED.actor("blood_pact", order=6)(reusable_handlers.drain)


@moments.GIVING.actor("blood_pact", order=2)
def blood_pact(hit: Hit, hero: Unit, *, bleed: int, times: float) -> None:
    hit.gives["bleed"] = Status(
        max(bleed, hit.gives.get("bleed", Status(0)).count), {"times": times}, hero.id
    )


moments.REACHING.actor("hex_queen", order=1)(reusable_handlers.add_reach)


@moments.AFFLICTING.actor("hex_queen", order=2)
def hex_queen_lingers(afflicting: Afflicting, _: Unit, *, longer: int) -> None:
    if afflicting.from_hit and afflicting.name in _HEXES:
        afflicting.status.count += longer


@moments.ATTACK.anyone("hex_queen", Attack.CHARGE + 2)
def hex_queen(hit: Hit, hero: Unit, *, attack: float) -> None:
    if hero.side is hit.actor.side and statuses_among(hit.target, [*_HEXES, "bleed"]):
        hit.times(attack)
