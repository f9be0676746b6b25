"""Working out a hit, for the forecast and the real thing alike. Nothing here rolls or changes a unit."""

from collections.abc import Iterable

from tactics.domain.battle import moments
from tactics.domain.battle.grid import rounded
from tactics.domain.battle.moments import Attack, Defense, Hit
from tactics.domain.battle.tables.enums import Element
from tactics.domain.battle.tables.field_types import as_json
from tactics.domain.battle.tables.rules import Rules
from tactics.domain.battle.tables.skills import Skill
from tactics.domain.battle.traced_calculation import Calculation
from tactics.domain.battle.units import Unit
from tactics.domain.canonical_json import Json

_CALCULATIONS = ("chance", "attack", "defense", "matchup", "taken", "crit_chance", "crit_factor")


def calculate_hit(hit: Hit) -> Hit:
    if hit.fixed is not None:
        hit.chance, hit.height = Calculation("sure", 100), _height(hit)
        return moments.VOIDING(hit)
    if not hit.strikes_back:
        moments.REDIRECTING(hit)
    actor, target, rules = hit.actor, hit.target, hit.battle.rules
    hit.height = _height(hit)
    hit.magic = hit.skill.type == "magic" or (hit.skill.by_weapon and actor.wielded.kind == "magic")
    chance = hit.calculation = hit.chance = _base_chance(hit)
    moments.CHANCE(hit)
    if hit.sure:
        chance.becomes("sure", 100)
    elif not rules.hitting.least <= chance.value <= 100:
        chance.becomes("limit", max(rules.hitting.least, min(100, chance.value)))

    hit.calculation = hit.attack = Calculation("atk", actor.atk)
    hit.attack.times("power", hit.power)
    moments.ATTACK(hit)
    hit.calculation = hit.defense = Calculation("defense", target.defense)
    moments.DEFENSE(hit)
    hit.calculation = hit.matchup = _base_matchup(hit)
    moments.MATCHUP(hit)

    taken = hit.calculation = hit.taken = Calculation(
        "attack_less_defense", hit.attack.value - hit.defense.value
    )
    taken.times("matchup", hit.matchup.value)
    taken.times("defending", rules.damage.defending if target.defending else 1)
    taken.times("share", hit.share)
    taken.times("ground", hit.battle.board.ground(target.tile).taken)
    moments.TAKEN(hit)

    hit.calculation = hit.crit_chance = Calculation("base", 0)
    moments.CRIT_CHANCE(hit)
    hit.calculation = hit.crit_factor = Calculation("base", rules.damage.crit)
    moments.CRIT_FACTOR(hit)
    return moments.VOIDING(hit)


def copy_calculation(hit: Hit, twin: Hit) -> None:
    """Fills in what `calculate_hit` gave the same hit in the same position, if not fixed or redirected."""
    hit.sure, hit.magic, hit.height = twin.sure, twin.magic, twin.height
    hit.chance, hit.attack, hit.defense, hit.matchup = twin.chance, twin.attack, twin.defense, twin.matchup
    hit.taken, hit.crit_chance, hit.crit_factor = twin.taken, twin.crit_chance, twin.crit_factor
    hit.charge_scale, hit.voided_by = twin.charge_scale, twin.voided_by


def factors(hit: Hit) -> dict[str, list[Json]]:
    """Each step of the calculation, with its source."""
    return {name: steps(getattr(hit, name).terms) for name in _CALCULATIONS}


def steps(terms: Iterable[tuple[str, str, float]]) -> list[Json]:
    return [{"source": source, how: as_json(round(value, 6))} for source, how, value in terms]


def damage_steps(hit: Hit, roll: float) -> list[Json]:
    """From the last of the `factors` to the damage of a hit that has landed."""
    damage = hit.battle.rules.damage
    terms = [
        ("taken", "is", hit.taken.value),
        ("damage_roll", "times", damage.lowest_roll + damage.roll_span * roll),
        ("rounded, at least 1", "is", damage_at(hit, roll)),
        *[("crit_factor", "times", hit.crit_factor.value), ("rounded", "is", hit.damage)] * hit.crit,
    ]
    return steps(terms)


def damage_at(hit: Hit, roll: float) -> int:
    """`roll` runs from 0 to 1."""
    if hit.fixed is not None:
        return hit.fixed
    damage = hit.battle.rules.damage
    return max(1, rounded(hit.taken.value * (damage.lowest_roll + damage.roll_span * roll)))


def critical(hit: Hit, damage: int) -> int:
    return rounded(damage * hit.crit_factor.value)


def wheel(rules: Rules, element: Element | None, against: Element | None) -> float:
    if element and against:
        if rules.wheel.get(element) == against:
            return rules.damage.winning
        if rules.wheel.get(against) == element:
            return rules.damage.losing
    return 1


def _height(hit: Hit) -> int:
    board = hit.battle.board
    return board.is_high(hit.actor.tile) - board.is_high(hit.target.tile)


def skill_factor(unit: Unit, skill: Skill) -> float:
    return 1 + unit.tables.rules.levels.per_skill_level * (unit.skill_level(skill) - 1)


def _triangle(hit: Hit) -> int:
    ours, theirs, weapons = hit.actor.wielded.triangle, hit.target.wielded.triangle, hit.battle.rules.weapons
    return (weapons[ours].beats == theirs) - (weapons[theirs].beats == ours) if ours and theirs else 0


def _base_chance(hit: Hit) -> Calculation:
    actor, rules = hit.actor, hit.battle.rules
    points = rules.hitting
    ranged = actor.wielded.kind == "ranged" if hit.skill.by_weapon else hit.skill.range[0] >= 2
    chance = Calculation("base", points.magic if hit.magic else points.ranged if ranged else points.melee)
    chance.plus("player", points.player * actor.side.is_player)
    chance.plus(actor.size, points.size[actor.size])
    if held := actor.wielded.rank:
        chance.plus("weapon_rank", rules.ranks[held].hit)
    if not hit.magic:
        chance.plus("triangle", points.triangle * _triangle(hit))
    chance.plus("height", points.height * hit.height)
    return chance


def _base_matchup(hit: Hit) -> Calculation:
    actor, rules, element = hit.actor, hit.battle.rules, hit.skill.element
    matchup = Calculation("base", 1)
    if element is None:
        matchup.times("triangle", (1, rules.damage.winning, rules.damage.losing)[_triangle(hit)])
    if not actor.side.is_player:
        element = actor.element if element else None
    elif element is None:
        element = actor.element
    matchup.times("wheel", wheel(rules, None if element == "own" else element, hit.target.element))
    return matchup


@moments.ATTACK.always(Attack.RANK)
def weapon_rank(hit: Hit, actor: Unit) -> None:
    if held := actor.wielded.rank:
        hit.times(hit.battle.rules.ranks[held].attack)


@moments.ATTACK.always(Attack.ENRAGED)
def enraged(hit: Hit, actor: Unit) -> None:
    if actor.is_enraged:
        hit.times(hit.battle.rules.damage.enraged)


@moments.ATTACK.always(Attack.SKILL_LEVEL)
def skill_level(hit: Hit, actor: Unit) -> None:
    hit.times(skill_factor(actor, hit.skill))


@moments.ATTACK.always(Attack.HEIGHT)
def high_ground(hit: Hit, actor: Unit) -> None:
    if hit.height > 0:
        hit.times(hit.battle.rules.damage.high_ground)


@moments.DEFENSE.always(Defense.MAGIC)
def magic(hit: Hit, actor: Unit) -> None:
    if hit.magic:
        hit.times(hit.battle.rules.damage.magic_defense)
