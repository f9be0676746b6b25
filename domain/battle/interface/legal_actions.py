"""Listing legal actions, on a battle rebuilt from a view."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import cast

import orjson

from tactics.domain.actions import by_tag, read_action
from tactics.domain.battle.interface.actions import Action, Decide, Defend, Potion, Undo, Wait
from tactics.domain.battle.interface.gear_actions import LOADOUT_ACTIONS
from tactics.domain.battle.mechanics.aiming import Aim
from tactics.domain.battle.mechanics.hero_stats import holding, slots, slots_for
from tactics.domain.battle.mechanics.skill_availability import as_cast, usable_sets, why_unusable
from tactics.domain.battle.mechanics.walking import can_walk, reach
from tactics.domain.battle.mechanics.weapons import weapon_sets
from tactics.domain.battle.moments import Picked
from tactics.domain.battle.state import Battle
from tactics.domain.battle.tables.gear import Item
from tactics.domain.battle.tables.skills import Skill
from tactics.domain.battle.units import Side, Unit
from tactics.domain.canonical_json import Json
from tactics.domain.errors import LimitExceeded
from tactics.domain.game import accepted

SAMPLE = 12
"""The size of the sample that is listed when there are too many choices: multi-pick aims, and items."""
MAX_LISTED = 100_000

_CHECKED = by_tag("do", (Decide, Defend, Potion, Undo, Wait, *LOADOUT_ACTIONS))
"""The actions that are listed by trying each candidate."""


def legal_actions(battle: Battle, side: Side) -> list[Json]:
    if battle.choices:
        return allowed(battle, side, _decisions(battle))
    actions: list[Json] = [{"do": "end_turn"}]
    for unit in side.units:
        if unit.is_commanded and not unit.is_spent:
            for batch in _unit_actions(battle, unit):
                actions += batch
                if len(actions) > MAX_LISTED:
                    raise LimitExceeded.of("actions in one list", MAX_LISTED)
    return actions + loadout_actions(battle, side)


def loadout_actions(battle: Battle, side: Side) -> list[Json]:
    return allowed(battle, side, _loadout_candidates(side))


def allowed(battle: Battle, side: Side, candidates: Iterable[Json]) -> list[Json]:
    return list(accepted(candidates, lambda each: _parsed(orjson.dumps(each)).plan(battle, side)))


@lru_cache(maxsize=2048)
def _parsed(candidate: bytes) -> Action:
    """Every list tries much the same candidates."""
    return cast("Action", read_action(_CHECKED, orjson.loads(candidate)))


def as_sent(picks: Iterable[Picked]) -> list[int | list[int]]:
    return [picked.id if isinstance(picked, Unit) else list(picked) for picked in picks]


def aims(battle: Battle, unit: Unit, skill: Skill) -> list[list[Picked]]:
    """Every aim of a skill that takes one pick, or a sample if it takes several."""
    aim = Aim(battle, unit, as_cast(unit, skill))
    if len(aim.skill.aim) < 2:
        return [[only] for only in aim.choices([])] if aim.skill.aim else [[]]
    whole = [each for first in aim.choices([]) for each in islice(aim.completions([first]), 1)]
    return whole[:: 1 + len(whole) // (SAMPLE + 1)]


def _unit_actions(battle: Battle, unit: Unit) -> Iterator[list[Json]]:
    """In batches."""
    number = unit.id
    for skill in () if unit.acted else unit.bar:
        if not why_unusable(battle, unit, skill) and (sets := usable_sets(unit, as_cast(unit, skill))):
            for weapon_set in sets if skill.by_weapon else sets[:1]:
                if weapon_set == unit.weapon_set:
                    uses = _uses(battle, unit, skill)
                else:
                    with holding(unit, weapon_set):
                        uses = _uses(battle, unit, skill)
                yield uses if weapon_set == sets[0] else [use | {"set": weapon_set} for use in uses]
    if (ability := unit.ability) and not unit.acted and not why_unusable(battle, unit, ability):
        yield [
            {"do": "use_ability", "unit": number, "picks": as_sent(each)}
            for each in aims(battle, unit, ability)
        ]
    if can_walk(unit):
        yield [{"do": "move", "unit": number, "to": [x, y]} for x, y in reach(battle, unit)]
    yield allowed(
        battle, unit.side, [{"do": do, "unit": number} for do in ("defend", "potion", "wait", "undo")]
    )


def _uses(battle: Battle, unit: Unit, skill: Skill) -> list[Json]:
    found = map(as_sent, aims(battle, unit, skill))
    return [{"do": "use_skill", "unit": unit.id, "skill": skill.name, "picks": each} for each in found]


def _loadout_candidates(side: Side) -> Iterator[Json]:
    items = list(enumerate(side.bag))[-SAMPLE:]
    for hero in side.units:
        if hero.role != "hero":
            continue
        if not hero.is_spent:
            yield from _gear_changes(hero, items)
        if not hero.brought:
            yield from _bars(hero)
    yield from ({"do": "drop", "item": index} for index, _ in items)


def _gear_changes(hero: Unit, items: list[tuple[int, Item]]) -> Iterator[Json]:
    for each in weapon_sets(hero):
        if each != hero.weapon_set:
            yield {"do": "switch_set", "unit": hero.id, "set": each}
    for index, item in items:
        for slot in slots_for(hero, item):
            yield {"do": "equip", "unit": hero.id, "item": index, "slot": slot}
    for slot in slots(hero):
        if slot in hero.gear:
            yield {"do": "unequip", "unit": hero.id, "slot": slot}


def _bars(hero: Unit) -> Iterator[Json]:
    """Between them these hold every skill and ultimate that the hero knows."""
    skills, size = hero.tables.skills, hero.tables.rules.levels.bar
    normal = [name for name in hero.known if not skills[name].ultimate]
    ultimates = [name for name in hero.known if skills[name].ultimate]
    for turn in range(max(-(-len(normal) // size), len(ultimates)) if normal else 0):
        bar = list(dict.fromkeys(normal[(turn * size + place) % len(normal)] for place in range(size)))
        ultimate = {"ultimate": ultimates[turn % len(ultimates)]} if ultimates else {}
        yield {"do": "bring", "unit": hero.id, "skills": bar, **ultimate}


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
