"""The Healer's keywords, statuses, ability and ascensions."""

from tactics.domain.battle import moments
from tactics.domain.battle.content.traits import reusable_handlers
from tactics.domain.battle.grid import rounded
from tactics.domain.battle.mechanics.health import most_wounded, raise_shield
from tactics.domain.battle.mechanics.hits import deal_fixed
from tactics.domain.battle.mechanics.statuses import end, give, statuses_among
from tactics.domain.battle.moments import Afflicting, Barring, Healing, Hit, Mended, Use
from tactics.domain.battle.units import Unit, near
from tactics.domain.errors import Refusal

moments.WOUNDED.keyword("siphon", order=7)(reusable_handlers.siphon)


@moments.BARRING.keyword("needs_fallen")
def needs_fallen(barring: Barring, unit: Unit) -> None:
    if not unit.side.fallen:
        barring.refusal = Refusal("bad_target", f"{barring.skill.name} needs a fallen ally.")


@moments.BARRING.keyword("needs_hurt")
def needs_hurt(barring: Barring, unit: Unit) -> None:
    if not most_wounded(unit.side):
        barring.refusal = Refusal("bad_target", f"{barring.skill.name} needs a hurt ally.")


@moments.FATAL.target("last_light", order=2)
def last_light(hit: Hit, unit: Unit) -> None:
    hit.spared_by = unit


@moments.USING.actor("enlightenment")
def enlightenment_reaches_all(use: Use, _: Unit) -> None:
    use.whole_side = True


@moments.HEALING.actor("enlightenment")
def enlightenment(healing: Healing, _: Unit, *, healing_factor: float) -> None:
    healing.whole *= healing_factor


@moments.MENDED.actor("enlightenment", order=1)
def enlightenment_cleanses(mended: Mended, _: Unit, *, cleanses: int) -> None:
    ailments = statuses_among(mended.target, [*mended.battle.tables.statuses.cleansable, "lock"])
    end(mended.battle, mended.target, ailments[:cleanses])


@moments.HEALING.actor("saint")
def saint(healing: Healing, _: Unit, *, healing_factor: float) -> None:
    healing.passive *= healing_factor


def _overheal(mended: Mended, hero: Unit, times: float, most: float) -> None:
    unit = mended.target
    shield = min(unit.shield + rounded(mended.overflow * times), rounded(unit.max_hp * most))
    raise_shield(mended.battle, hero, unit, shield, mended.source)


@moments.MENDED.actor("saint")
def saint_shields(mended: Mended, hero: Unit, *, most: float) -> None:
    if "divine_choir" not in hero.statuses:
        _overheal(mended, hero, 1, most)


@moments.MENDED.actor("divine_choir")
def divine_choir(mended: Mended, hero: Unit, *, times: float, most: float) -> None:
    _overheal(mended, hero, times, most)


@moments.MENDED.actor("oracle")
def oracle_hastens(mended: Mended, hero: Unit, *, haste: int) -> None:
    give(mended.battle, hero, mended.target, {"haste": haste})


@moments.AFFLICTING.target("oracle")
def oracle_stays_free(afflicting: Afflicting, _: Unit) -> None:
    if afflicting.name == "lock" and not afflicting.hostile:
        afflicting.resisted = True


moments.GIVING.actor("plague_doctor", order=9)(reusable_handlers.bleeds)
moments.WOUNDED.actor("plague_doctor", order=6)(reusable_handlers.siphon)


@moments.MENDED.actor("plague_bloom", order=5)
def plague_bloom(mended: Mended, hero: Unit, *, radius: int, poison: int, share: float) -> None:
    for foe in near(hero.side.foe.units, mended.target.tile, radius):
        give(mended.battle, hero, foe, {"poison": poison})
        deal_fixed(mended.battle, hero, foe, rounded(mended.amount * share), "extra")
