"""Listing legal actions, on a battle rebuilt from a view.

Trying each candidate's `plan` would be several times slower, so tests keep the lists in step with the plans.
"""

from collections.abc import Iterable, Iterator
from itertools import islice

from tactics.domain.battle.interface.actions import Decide
from tactics.domain.battle.mechanics.aiming import Aim
from tactics.domain.battle.mechanics.hero_stats import holding, slots, slots_for, why_unwearable
from tactics.domain.battle.mechanics.skill_availability import as_cast, usable_sets, why_unusable
from tactics.domain.battle.mechanics.walking import can_walk, reach
from tactics.domain.battle.mechanics.weapons import weapon_sets
from tactics.domain.battle.moments import Picked
from tactics.domain.battle.state import Battle
from tactics.domain.battle.tables.enums import Slot
from tactics.domain.battle.tables.gear import Item
from tactics.domain.battle.tables.skills import Skill
from tactics.domain.battle.units import Side, Unit
from tactics.domain.canonical_json import Json
from tactics.domain.errors import LimitExceeded
from tactics.domain.game import accepted

SAMPLE = 12
"""The size of the sample that is listed when there are too many choices: multi-pick aims, and items."""
MAX_LISTED = 100_000


def legal_actions(battle: Battle, side: Side) -> list[Json]:
    if battle.choices:
        return list(accepted(_decisions(battle), lambda each: Decide(**each).plan(battle, side)))
    actions: list[Json] = [{"do": "end_turn"}]
    for unit in side.units:
        if unit.is_commanded and not unit.is_spent:
            for batch in _unit_actions(battle, unit):
                actions += batch
                if len(actions) > MAX_LISTED:
                    raise LimitExceeded.of("actions in one list", MAX_LISTED)
    actions += loadout_actions(side)
    return actions


def loadout_actions(side: Side) -> list[Json]:
    items, actions = list(enumerate(side.bag))[-SAMPLE:], []
    for hero in side.units:
        if hero.role != "hero":
            continue
        if not hero.is_spent:
            actions += _gear_changes(hero, items)
        if not hero.brought:
            actions += _bars(hero)
    return actions + [{"do": "drop", "item": index} for index, _ in items]


def as_sent(picks: Iterable[Picked]) -> list[int | list[int]]:
    return [picked.id if isinstance(picked, Unit) else list(picked) for picked in picks]


def aims(battle: Battle, unit: Unit, skill: Skill) -> list[list[Picked]]:
    """Every aim of a skill that takes one pick, or a sample if it takes several."""
    if not (cast := as_cast(unit, skill)).aim:
        return [[]]
    aim = Aim(battle, unit, cast)
    if len(cast.aim) == 1:
        return [[only] for only in aim.choices([])]
    whole = [each for first in aim.choices([]) for each in islice(aim.completions([first]), 1)]
    return whole[:: 1 + len(whole) // (SAMPLE + 1)]


def _unit_actions(battle: Battle, unit: Unit) -> Iterator[list[Json]]:
    """In batches."""
    number = unit.id
    if not unit.acted:
        yield from _skill_uses(battle, unit)
        if (ability := unit.ability) and not why_unusable(battle, unit, ability):
            yield [
                {"do": "use_ability", "unit": number, "picks": as_sent(each)}
                for each in aims(battle, unit, ability)
            ]
    if can_walk(unit):
        yield [{"do": "move", "unit": number, "to": [x, y]} for x, y in reach(battle, unit)]
    allowed = {
        "defend": not unit.acted,
        "potion": not unit.acted and unit.potions and unit.hp != unit.max_hp,
        "wait": True,
        "undo": unit.undo and battle.at.get(unit.undo[0], unit) is unit,
    }
    yield [{"do": do, "unit": number} for do, is_allowed in allowed.items() if is_allowed]


def _skill_uses(battle: Battle, unit: Unit) -> Iterator[list[Json]]:
    for skill in unit.bar:
        cast = as_cast(unit, skill)
        if (cast.aims_at_enemy and not unit.side.foe.units) or why_unusable(battle, unit, skill):
            continue
        sets = usable_sets(unit, cast)
        for weapon_set in sets if skill.by_weapon else sets[:1]:
            if weapon_set == unit.weapon_set:
                uses = _uses(battle, unit, skill)
            else:
                with holding(unit, weapon_set):
                    uses = _uses(battle, unit, skill)
            yield uses if weapon_set == sets[0] else [use | {"set": weapon_set} for use in uses]


def _uses(battle: Battle, unit: Unit, skill: Skill) -> list[Json]:
    found = map(as_sent, aims(battle, unit, skill))
    return [{"do": "use_skill", "unit": unit.id, "skill": skill.name, "picks": each} for each in found]


def _gear_changes(hero: Unit, items: list[tuple[int, Item]]) -> list[Json]:
    number = hero.id
    changes: list[Json] = [
        {"do": "switch_set", "unit": number, "set": each}
        for each in weapon_sets(hero)
        if each != hero.weapon_set
    ]
    if items and not hero.acted:
        changes += [
            {"do": "equip", "unit": number, "item": index, "slot": slot}
            for index, item in items
            for slot in _slots_to_wear(hero, item)
        ]
    return changes + [
        {"do": "unequip", "unit": number, "slot": slot} for slot in slots(hero) if slot in hero.gear
    ]


def _slots_to_wear(hero: Unit, item: Item) -> list[Slot]:
    """Every list asks again, of each hero and each item in the bag."""
    key = _slots_to_wear, hero.hero_class, item
    by_training: dict[tuple[int, str], list[Slot]] = hero.tables.cache.get(key, dict)
    if (training := (hero.level, hero.least_rank)) not in by_training:
        by_training[training] = [] if why_unwearable(hero, item) else slots_for(hero, item)
    return by_training[training]


def _bars(hero: Unit) -> list[Json]:
    """Between them these hold every skill and ultimate that the hero knows."""
    skills, size = hero.tables.skills, hero.tables.rules.levels.bar
    normal = [name for name in hero.known if not skills[name].ultimate]
    ultimates = [name for name in hero.known if skills[name].ultimate]
    if not normal or (not ultimates and hero.ultimate and not skills[hero.ultimate].ultimate):
        return []
    bars: list[Json] = []
    for turn in range(max(-(-len(normal) // size), len(ultimates))):
        first = turn * size % len(normal)
        bar = list(dict.fromkeys((normal[first:] + normal[:first])[:size]))
        ultimate = {"ultimate": ultimates[turn % len(ultimates)]} if ultimates else {}
        bars.append({"do": "bring", "unit": hero.id, "skills": bar, **ultimate})
    return bars


def _decisions(battle: Battle) -> Iterator[Json]:
    choice = battle.choices[0]
    hero = battle.everyone[choice.unit]
    if choice.kind == "ascension":
        yield from ({"do": "decide", "choice": each.name} for each in hero.hero_class.ascensions)
        return
    yield {"do": "decide", "choice": "keep"}
    if not choice.skill or battle.tables.skills[choice.skill].ultimate:
        yield {"do": "decide", "choice": "replace"}
    else:
        yield from ({"do": "decide", "choice": "replace", "drop": name} for name in hero.skills)
