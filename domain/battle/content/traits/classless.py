"""The statuses, keywords and fields that no one class owns."""

from tactics.domain.battle import moments
from tactics.domain.battle.content.traits import reusable_handlers
from tactics.domain.battle.hooks import MomentData
from tactics.domain.battle.mechanics.health import heal
from tactics.domain.battle.mechanics.statuses import give, tick, wear_off
from tactics.domain.battle.moments import Amount, Attack, Barring, Death, Defense, Hit, Taken
from tactics.domain.battle.state import Battle
from tactics.domain.battle.tables.rules import FieldKind
from tactics.domain.battle.units import Unit, near
from tactics.domain.errors import Refusal

moments.ATTACK.actor("rally", Attack.STATUS)(reusable_handlers.scale_attack)
moments.ATTACK.actor("weak", Attack.STATUS + 2)(reusable_handlers.scale_attack)
moments.ATTACK.target("frozen", Attack.TARGET + 2)(reusable_handlers.scale_enemy_attack)
moments.DEFENSE.target("break", Defense.BROKEN)(reusable_handlers.scale_defense)
moments.TAKEN.target("guard", Taken.GUARD)(reusable_handlers.scale_taken)
moments.STRIDE.actor("haste")(reusable_handlers.add_move)
moments.STRIDE.actor("slow")(reusable_handlers.add_move)
moments.WOUNDED.keyword("drain", order=5)(reusable_handlers.drain)


@moments.TURN_START.actor("burn", order=1)
@moments.TURN_START.actor("bleed", order=2)
@moments.TURN_START.actor("poison", order=3)
def hurts_each_turn(turn: MomentData, unit: Unit, *, share: float, least: int) -> None:
    """`tick` reads the numbers, which are named here so that the data must have them."""
    tick(turn.battle, unit, turn.source)
    wear_off(turn.battle, unit, turn.source)


@moments.RESTING.actor("regen", order=2)
def regen(turn: MomentData, unit: Unit, *, share: float) -> None:
    heal(turn.battle, unit, unit, unit.max_hp * share, turn.source)


@moments.ATTACK.actor("ivy", Attack.STATUS + 3)
@moments.DEFENSE.target("ivy", Defense.IVY)
def ivy(hit: Hit, _: Unit, *, share: float) -> None:
    hit.times(1 - share)


@moments.MATCHUP.actor("prism")
def prism(hit: Hit, _: Unit, *, least: float) -> None:
    if hit.calculation.value < least:
        hit.becomes(least)


@moments.RECOVERING.target("wither")
def wither(healing: Amount, _: Unit, *, share: float) -> None:
    healing.value *= share


@moments.ATTACK.keyword("finisher", Attack.STATUS + 1)
def finisher(hit: Hit, _: Unit, *, below: float, attack: float) -> None:
    if hit.target.is_below(below):
        hit.times(attack)


@moments.BARRING.keyword("before_moving")
def before_moving(barring: Barring, unit: Unit) -> None:
    if unit.moved:
        barring.refusal = Refusal("moved", f"{barring.skill.name} works only before the {unit} moves.")


def _own_fields(battle: Battle, unit: Unit) -> dict[str, FieldKind]:
    fields = [field for field in battle.fields if field.side is unit.side and field.covers(unit.tile)]
    return {field.kind: battle.rules.fields[field.kind] for field in fields}


@moments.ATTACK.always(Attack.ABILITY + 6)
def field_attack(hit: Hit, attacker: Unit) -> None:
    if hit.battle.fields:
        for name, kind in _own_fields(hit.battle, attacker).items():
            hit.calculation.times(name, kind.attack)


@moments.STRIDE.always()
def field_move(stride: Amount, unit: Unit) -> None:
    if stride.battle.fields:
        stride.value += sum(kind.move for kind in _own_fields(stride.battle, unit).values())


@moments.FELL.always()
def grave_burst(death: Death, _: Unit) -> None:
    dead = death.target
    if dead.role in ("pet", "skeleton"):
        for foe in near(dead.side.foe.units, dead.tile, 1):
            give(death.battle, None, foe, dead.tables.monsters.summons.burst)
