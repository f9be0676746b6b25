"""The Tank's statuses, keywords, ability and ascensions."""

from tactics.domain.battle import moments
from tactics.domain.battle.content.traits import reusable_handlers
from tactics.domain.battle.grid import rounded
from tactics.domain.battle.hooks import MomentData
from tactics.domain.battle.mechanics.health import wound
from tactics.domain.battle.mechanics.statuses import end, give
from tactics.domain.battle.moments import Attack, Barring, Death, Defense, Forcing, Hit, Use
from tactics.domain.battle.state import Battle
from tactics.domain.battle.units import Unit, near
from tactics.domain.errors import Refusal


def _step_in(hit: Hit, protector: Unit, share: float) -> None:
    if not hit.meant_for and protector is not hit.actor:
        hit.meant_for, hit.target = hit.target, protector
        hit.share *= share


@moments.REDIRECTING.target("guarded", order=1)
def bodyguard(hit: Hit, unit: Unit, *, share: float) -> None:
    if tank := hit.battle.standing(unit.statuses["guarded"].source):
        _step_in(hit, tank, share)


def _taunter(battle: Battle, unit: Unit) -> Unit | None:
    """Only while it is seen: otherwise a refusal would tell that it still stands."""
    taunter = battle.standing(unit.statuses["taunted"].source)
    return taunter if taunter and battle.sees(unit.side, taunter) else None


@moments.FORCING.actor("taunted", order=1)
def taunted(forcing: Forcing, unit: Unit) -> None:
    if taunter := _taunter(forcing.battle, unit):
        forcing.forced, forcing.binds = [taunter], "always"


@moments.BARRING.actor("taunted")
def taunt_bars_wide_attacks(barring: Barring, unit: Unit) -> None:
    skill = barring.skill
    if skill.is_attack and not skill.aims_at_enemy and (taunter := _taunter(barring.battle, unit)):
        barring.refusal = Refusal("taunted", f"The {unit} is taunted, and may attack only the {taunter}.")


@moments.LANDED.keyword("aftershock")
def aftershock_builds(hit: Hit, _: Unit, *, share: float) -> None:
    if hit.target.standing:
        hit.target.marks["aftershock"] = hit.target.marks.get("aftershock", 0) + rounded(hit.damage * share)


@moments.TURN_START.always()
def aftershock(turn: MomentData, unit: Unit) -> None:
    if "aftershock" in unit.marks:
        wound(turn.battle, unit, unit, unit.marks.pop("aftershock"), turn.source)


@moments.FELL.always()
def aftershock_lapses(death: Death, _: Unit) -> None:
    death.target.marks.pop("aftershock", None)


moments.USED.actor("iron_maiden")(reusable_handlers.spent_by_attack)
moments.DEFENSE.target("iron_skin", Defense.ABILITY)(reusable_handlers.scale_defense)


@moments.ATTACK.actor("iron_maiden", Attack.ABILITY + 3)
def iron_maiden(hit: Hit, hero: Unit, *, of_defense: float) -> None:
    if hit.use:
        hit.plus(hero.defense * of_defense)


@moments.GIVING.actor("iron_maiden", order=2)
def iron_maiden_stuns(hit: Hit, _: Unit, *, stun: int) -> None:
    if hit.use:
        hit.give("stun", stun)


@moments.SHAPING.actor("iron_maiden")
def iron_maiden_sweeps(use: Use, hero: Unit, *, sweep: int) -> None:
    if sweep and use.skill.aims_at_enemy:
        use.others += [foe for foe in near(hero.side.foe.units, hero.tile, sweep) if foe is not use.target]


@moments.FATAL.target("unbroken", order=1)
def unbroken(hit: Hit, hero: Unit) -> None:
    hit.spared_by = hero
    end(hit.battle, hero, ["unbroken"])


@moments.REDIRECTING.anyone("guardian", order=2)
def guardian(hit: Hit, hero: Unit, *, share: float) -> None:
    if "guardian" not in hit.target.traits and hero.is_ally_near(hit.target, 1):
        _step_in(hit, hero, share)


@moments.DEFENSE.anyone("frost_bulwark", Defense.AURA)
def frost_bulwark(hit: Hit, hero: Unit, *, radius: int, defense: float) -> None:
    if hero.is_ally_near(hit.target, radius):
        hit.times(defense)


@moments.WOUNDED.anyone("frost_bulwark", order=3)
def frost_bulwark_snares(hit: Hit, hero: Unit, *, radius: int, snare: int) -> None:
    if hit.hostile and hero.is_ally_near(hit.target, radius):
        give(hit.battle, hero, hit.actor, {"snare": snare})


@moments.ATTACK.anyone("warlord", Attack.AURA)
def warlord(hit: Hit, hero: Unit, *, radius: int, attack: float) -> None:
    if hero.is_ally_near(hit.actor, radius):
        hit.times(attack)
