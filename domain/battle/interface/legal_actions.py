"""Listing legal actions, on a battle rebuilt from a view."""

from collections.abc import Iterable, Iterator
from itertools import islice

from tactics.domain.battle.interface.actions import Action, Decide, Defend, Potion, Undo, Wait
from tactics.domain.battle.interface.gear_actions import Bring, Drop, Equip, SwitchSet, Unequip
from tactics.domain.battle.mechanics.aiming import Aim
from tactics.domain.battle.mechanics.hero_stats import holding, slots, slots_for
from tactics.domain.battle.mechanics.skill_availability import as_cast, usable_sets, why_unusable
from tactics.domain.battle.mechanics.walking import can_walk, reach
from tactics.domain.battle.mechanics.weapons import weapon_sets
from tactics.domain.battle.moments import Picked
from tactics.domain.battle.state import Battle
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
        return allowed(battle, side, _decisions(battle))
    actions: list[Json] = [{"do": "end_turn"}]
    for unit in side.units:
        if unit.is_commanded and not unit.is_spent:
            actions += islice(_unit_actions(battle, unit), MAX_LISTED + 1)
            if len(actions) > MAX_LISTED:
                raise LimitExceeded.of("actions in one list", MAX_LISTED)
    return actions + loadout_actions(battle, side)


def loadout_actions(battle: Battle, side: Side) -> list[Json]:
    return allowed(battle, side, _loadout_candidates(side))


def allowed(battle: Battle, side: Side, candidates: Iterable[Action]) -> list[Json]:
    legal = accepted(candidates, lambda action: action.plan(battle, side))
    return [action.model_dump(mode="json", exclude_none=True) for action in legal]


def as_sent(picks: Iterable[Picked]) -> list[int | list[int]]:
    return [picked.id if isinstance(picked, Unit) else list(picked) for picked in picks]


def aims(battle: Battle, unit: Unit, skill: Skill) -> list[list[Picked]]:
    """Every aim of a skill that takes one pick, or a sample if it takes several."""
    aim = Aim(battle, unit, as_cast(unit, skill))
    if len(aim.skill.aim) < 2:
        return list(aim.completions())
    whole = [each for first in aim.choices([]) for each in islice(aim.completions([first]), 1)]
    return whole[:: 1 + len(whole) // (SAMPLE + 1)]


def _unit_actions(battle: Battle, unit: Unit) -> Iterator[Json]:
    number = unit.id
    for skill in () if unit.acted else unit.bar:
        if not why_unusable(battle, unit, skill) and (sets := usable_sets(unit, as_cast(unit, skill))):
            for weapon_set in sets if skill.by_weapon else sets[:1]:
                use = {"do": "use_skill", "unit": number, "skill": skill.name}
                with holding(unit, weapon_set):
                    found = aims(battle, unit, skill)
                other_set = {} if weapon_set == sets[0] else {"set": weapon_set}
                yield from (use | {"picks": as_sent(picks)} | other_set for picks in found)
    if unit.ability and not unit.acted and not why_unusable(battle, unit, unit.ability):
        for picks in aims(battle, unit, unit.ability):
            yield {"do": "use_ability", "unit": number, "picks": as_sent(picks)}
    if can_walk(unit):
        yield from ({"do": "move", "unit": number, "to": list(tile)} for tile in reach(battle, unit))
    small = [Defend(do="defend", unit=number), Potion(do="potion", unit=number), Wait(do="wait", unit=number)]
    yield from allowed(battle, unit.side, [*small, Undo(do="undo", unit=number)])


def _loadout_candidates(side: Side) -> Iterator[Action]:
    items = list(enumerate(side.bag))[-SAMPLE:]
    for hero in side.units:
        if hero.role != "hero":
            continue
        yield from (SwitchSet(do="switch_set", unit=hero.id, set=each) for each in weapon_sets(hero))
        for index, item in items:
            for slot in slots_for(hero, item):
                yield Equip(do="equip", unit=hero.id, item=index, slot=slot)
        worn = [slot for slot in slots(hero) if slot in hero.gear]
        yield from (Unequip(do="unequip", unit=hero.id, slot=slot) for slot in worn)
        yield from _bars(hero)
    yield from (Drop(do="drop", item=index) for index, _ in items)


def _bars(hero: Unit) -> Iterator[Bring]:
    """Between them these hold every skill and ultimate that the hero knows."""
    skills, size = hero.tables.skills, hero.tables.rules.levels.bar
    normal = [name for name in hero.known if not skills[name].ultimate]
    ultimates = [name for name in hero.known if skills[name].ultimate]
    for turn in range(max(-(-len(normal) // size), len(ultimates)) if normal else 0):
        bar = list(dict.fromkeys(normal[(turn * size + place) % len(normal)] for place in range(size)))
        ultimate = ultimates[turn % len(ultimates)] if ultimates else None
        yield Bring(do="bring", unit=hero.id, skills=bar, ultimate=ultimate)


def _decisions(battle: Battle) -> Iterator[Decide]:
    choice = battle.choices[0]
    hero = battle.everyone[choice.unit]
    if choice.kind == "ascension":
        yield from (Decide(do="decide", choice=each.name) for each in hero.hero_class.ascensions)
        return
    yield Decide(do="decide", choice="keep")
    for name in [None] if not choice.skill or battle.tables.skills[choice.skill].ultimate else hero.skills:
        yield Decide(do="decide", choice="replace", drop=name)
