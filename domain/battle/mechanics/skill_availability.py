"""Whether a unit may use a skill now, and with which weapons."""

from tactics.domain.battle.mechanics.weapons import suits, weapon_sets
from tactics.domain.battle.moments import BARRING, Barring
from tactics.domain.battle.state import Battle
from tactics.domain.battle.tables.field_types import ONCE
from tactics.domain.battle.tables.skills import Skill
from tactics.domain.battle.units import Unit
from tactics.domain.errors import Refusal


def cooldown(unit: Unit, skill: Skill) -> int:
    return unit.ability_cooldown if skill.type == "ability" else unit.cooldowns.get(skill.name, 0)


def as_cast(unit: Unit, skill: Skill) -> Skill:
    """The skill whose aim and effects apply."""
    return unit.tables.skills[unit.last_spell] if skill.echoes and unit.last_spell else skill


def why_unusable(battle: Battle, unit: Unit, skill: Skill) -> Refusal | None:
    if turns := cooldown(unit, skill):
        wait = (
            "can be used once a battle" if turns >= ONCE else f"is ready in {turns} turn{'s' * (turns > 1)}"
        )
        return Refusal("on_cooldown", f"{skill.name} {wait}.")
    if not skill.by_weapon and unit.has("silenced"):
        return Refusal("silenced", f"The {unit} is silenced, and can use only {battle.rules.strike.name}.")
    if skill.echoes and not unit.last_spell:
        return Refusal("no_spell", f"{skill.name} needs an earlier spell to repeat.")
    return BARRING(Barring(battle, unit, unit, skill)).refusal


def usable_sets(unit: Unit, skill: Skill) -> list[int]:
    """The weapon sets that suit a skill, starting with the one in hand."""
    sets = sorted(weapon_sets(unit), key=unit.weapon_set.__ne__)
    return [each for each in sets if suits(unit, each, skill)] if skill.needs_weapon else sets


def set_for(unit: Unit, skill: Skill, asked: int | None) -> int:
    if asked in (None, unit.weapon_set) and suits(unit, unit.weapon_set, skill):
        return unit.weapon_set
    usable = usable_sets(unit, skill)
    if asked is not None and asked not in usable:
        raise Refusal("wrong_weapon", f"{skill.name} can't be used with weapon set {asked}.")
    if not usable:
        raise Refusal("wrong_weapon", f"The {unit} has no weapon set that {skill.name} can be used with.")
    return asked or usable[0]


def shorten_cooldowns(unit: Unit, turns: int = 1) -> None:
    """Includes the class ability's. A once-a-battle cooldown never shortens."""
    if waits := unit.cooldowns.items():
        unit.cooldowns = {
            name: left if left >= ONCE else left - turns for name, left in waits if left > turns
        }
    if 0 < unit.ability_cooldown < ONCE:
        unit.ability_cooldown = max(0, unit.ability_cooldown - turns)
