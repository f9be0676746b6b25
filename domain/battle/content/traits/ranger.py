"""The Ranger's statuses, keywords, ability and ascensions."""

from tactics.domain.battle import moments
from tactics.domain.battle.content.effects.striking import foes_in_reach
from tactics.domain.battle.content.traits import reusable_handlers
from tactics.domain.battle.mechanics.statuses import statuses_among, use_up
from tactics.domain.battle.moments import Attack, Defense, GoingOn, Hit, Reaching, Use
from tactics.domain.battle.units import Unit

moments.REACHING.actor("steady_aim", order=1)(reusable_handlers.add_reach)
moments.CHANCE.actor("steady_aim")(reusable_handlers.sure_own_attack)
moments.USED.actor("steady_aim")(reusable_handlers.spent_by_attack)


@moments.ATTACK.target("mark", Attack.STANCE + 1)
def hunters_mark(hit: Hit, _: Unit, *, attack: float) -> None:
    if hit.hostile:
        hit.times(attack, Attack.STANCE)


@moments.DEFENSE.keyword("ignores_defense", Defense.IGNORED)
def ignores_defense(hit: Hit, _: Unit) -> None:
    hit.becomes(0)


@moments.REACHING.actor("hunters_eye", order=1)
def hunters_eye_reaches(reaching: Reaching, _: Unit, *, reach: int) -> None:
    if not reaching.skill.ultimate:
        reaching.most += reach


@moments.SHAPING.actor("hunters_eye")
def hunters_eye_spreads(use: Use, _: Unit, *, targets: int) -> None:
    if not (use.skill.ultimate or use.area or use.skill.pierce):
        use.others = list(dict.fromkeys([*use.others, *foes_in_reach(use)]))[: targets - 1]


@moments.ATTACK.actor("hunters_eye", Attack.ABILITY + 1)
def hunters_eye(hit: Hit, _: Unit, *, attack: float) -> None:
    if hit.use and not hit.skill.ultimate:
        hit.times(attack)


@moments.DEFENSE.actor("hunters_eye", Defense.ABILITY + 1)
def hunters_eye_pierces(hit: Hit, _: Unit, *, defense: float) -> None:
    if hit.use:
        hit.times(defense)


@moments.USED.actor("hunters_eye")
def hunters_eye_spent(use: Use, hero: Unit, *, lasts: int) -> None:
    if use.skill.is_attack and not (use.skill.ultimate or lasts):
        use_up(use.battle, hero, "hunters_eye")


moments.REACHING.actor("sniper", order=1)(reusable_handlers.add_reach)
moments.DEFENSE.actor("sniper", Defense.PASSIVE)(reusable_handlers.scale_defense)


@moments.ATTACK.actor("sniper", Attack.PASSIVE)
def sniper(hit: Hit, hero: Unit, *, attack: float) -> None:
    if not hero.moved:
        hit.times(attack)


moments.REACHING.actor("deadeye_focus", order=1)(reusable_handlers.add_reach)
moments.USED.actor("deadeye_focus")(reusable_handlers.spent_by_attack)


@moments.DEFENSE.actor("deadeye_focus", Defense.ABILITY + 2)
def deadeye_pierces(hit: Hit, _: Unit) -> None:
    if hit.use:
        hit.becomes(0)


@moments.CRIT_CHANCE.actor("deadeye_focus", order=9)
def deadeye_crits(hit: Hit, _: Unit) -> None:
    if hit.use:
        hit.becomes(100)


@moments.CRIT_FACTOR.actor("deadeye_focus", order=9)
def deadeye_crit_factor(hit: Hit, _: Unit, *, crit_factor: float) -> None:
    if hit.use:
        hit.becomes(crit_factor)


@moments.ATTACK.actor("trapper", Attack.PASSIVE)
def trapper(hit: Hit, _: Unit, *, attack: float) -> None:
    if statuses_among(hit.target, ["snare", "stun"]):
        hit.times(attack)


@moments.GIVING.actor("trapper", order=9)
def trapper_snares(hit: Hit, _: Unit, *, snare: int) -> None:
    if "snare" in hit.gives:
        hit.give("snare", snare)


@moments.ATTACK.target("trap_mark", Attack.TARGET + 1)
def trap_mark(hit: Hit, _: Unit, *, attack: float) -> None:
    if "trapper" in hit.actor.traits:
        hit.times(attack)


@moments.GOING_ON.actor("tempest_archer", GoingOn.WALK)
def tempest_archer(use: Use, hero: Unit) -> None:
    if use.finishes and use.skill.is_attack and not hero.moved:
        use.finishes, hero.acted = False, True
