"""The most that play can give, worked out from the tables, for judging a save."""

from collections import defaultdict
from collections.abc import Iterator
from math import ceil

from tactics.domain.battle.generation.items import flat_numbers
from tactics.domain.battle.generation.units import new_monster
from tactics.domain.battle.mechanics.hero_stats import Stats, hero_stats, plain_stats
from tactics.domain.battle.tables.all_tables import Tables
from tactics.domain.battle.tables.enums import WEAPON_SLOTS, WORN_SLOTS
from tactics.domain.battle.tables.field_types import as_number
from tactics.domain.battle.tables.monsters import Kind
from tactics.domain.battle.units import Side, Unit
from tactics.domain.climb.position_model import HIGHEST
from tactics.domain.climb.team_strength import gear_points

SLACK = 2
"""A save may be from a practice fight's scenario, or from before the data was retuned."""

_SLOTS = len(WEAPON_SLOTS) + len(WORN_SLOTS)


class Ceilings:
    """For a climb whose highest floor is `floor`."""

    def __init__(self, tables: Tables, floor: int, *, practice: bool) -> None:
        gear, tower = tables.gear, tables.tower
        best = [item.model_copy(update=flat_numbers(tables, item, floor)) for item in gear.legendaries]
        flat = [max(getattr(item, key) for item in best) for key in ("hp", "atk", "defense")]
        move = max(*(item.move for item in best), *(grade.boots_move for grade in gear.grades.values()))
        self.item = Stats(*(SLACK * most for most in (*flat, move)))
        self.bonuses = SLACK * max(len(item.bonuses) for item in best)
        self.powers = SLACK * max(len(item.powers) for item in best)
        self.bonus = {name: SLACK * most for name, most in _largest_bonuses(tables).items()}
        self.numbers = tables.cache.get((_spans_by_name,), lambda: _spans_by_name(tables))
        """The least and the most that the data gives any number of each name."""
        waves = tower.reinforcements
        self.monsters = tower.monsters.most + len(tower.more_slots_at) + len(waves.turns) * waves.count
        points = _SLOTS * max(gear_points(tower, item, floor) for item in best)
        gear_levels = SLACK * points / tower.strength.points_per_level
        self.level = _practice_level(tables, floor) if practice else _run_level(tables, floor, gear_levels)

    def stats(self, unit: Unit) -> Stats:
        tables = unit.tables
        if unit.role == "hero":
            usual = [hero_stats(unit)]
        elif unit.role == "clone":  # its owner may have changed gear since
            plain = plain_stats(tables, unit.hero_class.base, unit.level)
            usual = [Stats(*(own + _SLOTS * worn for own, worn in zip(plain, self.item, strict=True)))]
        else:
            fresh = new_monster(tables, Side("", is_player=False), unit.name, unit.level)
            usual = [Stats(fresh.max_hp, fresh.atk, fresh.defense, fresh.move)]
            if isinstance(kind := tables.kinds[unit.name], Kind):  # a summon grows as a hero does
                usual.append(plain_stats(tables, tables.monsters.types[kind.type].base, unit.level))
        return Stats(*(SLACK * max(1, *each) for each in zip(*usual, strict=True)))


def _practice_level(tables: Tables, floor: int) -> int:
    """Its monsters are set against heroes that have no gear."""
    steps, heroes = tables.tower.difficulty, SLACK * tables.tower.practice.highest_level
    return ceil(_level_by_floor(tables, floor) + max(1, steps.per_strength) * heroes) + steps.cap_above


def _run_level(tables: Tables, floor: int, gear_levels: float) -> int:
    """Floors follow the heroes' levels, and the cap on those follows the floors. This is where both meet."""
    steps = tables.tower.difficulty
    if steps.per_strength >= 1:
        return SLACK * HIGHEST
    by_heroes = steps.per_strength * (gear_levels + steps.cap_above)
    return ceil((_level_by_floor(tables, floor) + by_heroes) / (1 - steps.per_strength)) + steps.cap_above


def _level_by_floor(tables: Tables, floor: int) -> float:
    steps = tables.tower.difficulty
    steeper = steps.per_steeper_floor * max(0, floor - steps.steeper_from)
    return 1 + steps.per_floor * floor + steeper + steps.boss_levels


def _largest_bonuses(tables: Tables) -> dict[str, int]:
    gear = tables.gear
    given = [(bonus.id, span[1]) for bonus in gear.bonuses for span in bonus.rolls.values()]
    given += [(gift.bonus, gift.rolls[1]) for prefix in gear.prefixes for gift in prefix.gives]
    given += [each for item in gear.legendaries for each in item.bonuses.items()]
    return dict(sorted(given))  # the last of each name is its largest


def _spans_by_name(tables: Tables) -> dict[str, tuple[float, float]]:
    found = defaultdict[str, list[float]](lambda: [0])
    for each in (*tables.traits.values(), *(skill for _, skill in tables.every_skill())):
        for name, number in _named_numbers(each.model_dump()):
            found[name].append(number)
    width = tables.tower.size.most
    found["x"] = found["y"] = [-width, width]  # a heading
    return {name: (min(numbers), max(numbers)) for name, numbers in found.items()}


def _named_numbers(value: object, name: str = "") -> Iterator[tuple[str, float]]:
    if isinstance(value, dict):
        for key, each in value.items():
            yield from _named_numbers(each, key)
    elif isinstance(value, list):
        for each in value:
            yield from _named_numbers(each, name)
    elif isinstance(number := as_number(value), int | float):
        yield name, number
