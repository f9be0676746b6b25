"""Effect blocks that heal, shield, revive and hasten."""

from tactics.domain.battle.grid import rounded
from tactics.domain.battle.mechanics import health, skill_use, statuses
from tactics.domain.battle.mechanics.damage import skill_factor
from tactics.domain.battle.mechanics.effect_blocks import block
from tactics.domain.battle.mechanics.weapons import weapons
from tactics.domain.battle.moments import HEALING, MENDED, Healing, Mended, Use
from tactics.domain.battle.units import Unit


@block
def heal(use: Use, unit: Unit) -> None:
    """Heals by the healing formula, at the skill's power."""
    amount = _heal_amount(use) if use.power else 0
    restored, overflow = health.heal(use.battle, use.actor, unit, amount, use.skill.name)
    use.restored += restored
    MENDED(Mended(use.battle, use.actor, unit, amount, overflow))


def _heal_amount(use: Use) -> float:
    healer, rules = use.actor, use.battle.rules
    weapon, ranked = 0.0, 1.0
    if healer.wielded.kind == "magic":
        weapon = weapons(healer)[0].atk * rules.healing.weapon_share
        ranked = rules.ranks[healer.wielded.rank or "C"].attack
    boosts = HEALING(Healing(use.battle, healer, healer))
    base = rules.healing.base + rules.healing.per_level * healer.level
    skilled = ranked * (1 + boosts.gear) * use.power * base * boosts.passive * skill_factor(healer, use.skill)
    return (weapon + skilled) * boosts.whole


@block
def restore(use: Use, unit: Unit, *, share: float) -> None:
    """Heals a share of the unit's own max HP."""
    health.heal(use.battle, use.actor, unit, unit.max_hp * share, use.skill.name)


@block
def mend(use: Use, unit: Unit, *, share: float) -> None:
    """Like `restore`, but skips units that heal skills can't heal."""
    if not unit.has("unhealable"):
        restore(use, unit, share=share)


@block
def shield(use: Use, unit: Unit, *, share: float) -> None:
    """Gives a shield worth a share of the user's max HP."""
    health.raise_shield(use.battle, use.actor, unit, rounded(use.actor.max_hp * share), use.skill.name)


@block
def pay(use: Use, unit: Unit, *, share: float) -> None:
    """Costs a share of max HP, but never the last point."""
    health.wound(use.battle, use.actor, unit, rounded(unit.max_hp * share), use.skill.name, least=1)


@block
def cleanse(use: Use, unit: Unit) -> None:
    """Ends every cleansable status."""
    statuses.end(use.battle, unit, use.battle.tables.statuses.cleansable)


@block
def revive(use: Use, user: Unit, *, radius: int = 0) -> None:
    """Revives the ally that fell last, beside the user or on the nearest spot within `radius`."""
    battle, tile = use.battle, user.tile
    spot = health.nearest_spot(battle, tile, radius) if radius else health.raising_spot(battle, tile)
    health.revive(battle, user, spot)


@block
def refresh(use: Use, unit: Unit) -> None:
    """Makes every skill of a unit other than the user ready."""
    if unit is not use.actor and unit.cooldowns:
        unit.cooldowns = {}
        use.battle.emit("cooldowns_changed", unit=unit.id, cause=use.skill.name, by=use.actor.id)


@block
def act_again(use: Use, unit: Unit) -> None:
    """Gives back the move and the action."""
    skill_use.act_again(use.battle, use.actor, unit, use.skill.name)


@block
def spend_move(use: Use, unit: Unit) -> None:
    """Counts as the unit's move."""
    unit.moved = True
