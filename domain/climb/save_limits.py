"""What a server asks of a save: no more than play can reach, so that no action on it is slow."""

from collections.abc import Collection, Iterator

from tactics.domain.battle.state import Battle
from tactics.domain.battle.tables.gear import Item
from tactics.domain.battle.tables.monsters import Champion
from tactics.domain.battle.units import Unit
from tactics.domain.climb.position_model import HIGHEST
from tactics.domain.climb.run import Run
from tactics.domain.climb.save_ceilings import SLACK, Ceilings

_UNITS = 64
_FIELDS = 100
_MONSTER_MOVE = 12
_ITEMS = 2000
_LONGEST_NAME = 90
_IN_A_BATTLE = 10**5
_IN_A_RUN = 10**8
_GOLD = 10**14
"""These three are for what only ever goes up. They leave room to play on within the position's own limits."""
_BLOW = 100
"""No hit or shield is this many times the largest stat in the battle."""

Limits = Iterator[tuple[str, float, float]]
"""Each is what is measured, how much of it the save has, and the most that it may have."""


def exceeded_save_limit(run: Run) -> str | None:
    """Describes the first limit that a loaded run exceeds."""
    for what, found, most in _limits(run):
        if found > most:
            return f"{found:,} {what}, where the limit is {most:,}"
    return None


def _limits(run: Run) -> Limits:
    """Sizes come first, so that the rest are quick to check."""
    battle = run.battle
    yield "as its floor", max(run.highest, battle.floor), HIGHEST if run.practice else run.highest
    most = Ceilings(run.tables, run.highest, practice=run.practice)
    yield from _battle_limits(battle, most)
    yield from _run_limits(run, most)
    units = list(dict.fromkeys([*battle.everyone.values(), *run.roster.values()]))
    stocked = [item for floor in run.floors.values() for item in floor.stock or ()]
    items = [*run.bag, *stocked, *(item for unit in units for item in unit.gear.values())]
    for item in items:
        yield from _item_limits(item, most)
    for unit in units:
        yield from _stat_limits(unit, most)
    blow = _BLOW * max(most.item.max_hp, *(max(unit.max_hp, unit.atk) for unit in units))
    for unit in units:
        yield from _skill_limits(unit)
        yield from _condition_limits(unit, most, blow)


def _battle_limits(battle: Battle, most: Ceilings) -> Limits:
    tables, (player, monsters) = battle.tables, battle.sides
    width, heroes, units = tables.tower.size.most, len(tables.roster), battle.everyone.values()
    yield "tiles", len(battle.board.tiles), width * width
    yield "tiles along a side", max(battle.board.width, battle.board.height), width
    yield "units", len(battle.units), _UNITS
    yield (
        "fallen summons",
        sum(not unit.standing and unit.role not in ("hero", "monster") for unit in units),
        0,
    )
    yield "monsters", sum(unit.role == "monster" for unit in units), most.monsters
    yield "heroes", sum(unit.role == "hero" for unit in units), heroes
    yield (
        "units on the wrong side",
        sum((unit.role == "monster") != (unit.side is monsters) for unit in units),
        0,
    )
    yield "items in the bag", len(player.bag), _ITEMS
    yield "items in the monsters' bag", len(monsters.bag), 0
    yield "fields", len(battle.fields), _FIELDS
    yield (
        "as a field's radius",
        max((each.radius for each in battle.fields), default=0),
        most.numbers["radius"][1],
    )
    yield (
        "turns left for a field",
        max((each.life for each in battle.fields), default=0),
        SLACK * most.numbers["life"][1],
    )
    yield "kegs", len(battle.kegs), heroes
    yield (
        "kegs of a skill that sets none",
        sum(not tables.skills[keg.skill].does("keg") for keg in battle.kegs),
        0,
    )
    yield "waiting choices", len(battle.choices), len(tables.skills) + most.monsters
    yield "as its level cap", battle.level_cap or 0, most.level
    yield "turns", battle.turn, _IN_A_BATTLE
    yield "as its next id", battle.next_id, _IN_A_BATTLE


def _run_limits(run: Run, most: Ceilings) -> Limits:
    tower, heroes, summary = run.tower, len(run.tables.roster), run.summary or {}
    yield "gold", run.gold, _GOLD
    yield "chests", len(run.chests), SLACK * len(tower.chests)
    if run.practice:
        return
    yield "floors that were skipped", sum(floor not in run.floors for floor in range(1, run.highest)), 0
    yield "as a floor that was shown", max(run.floors), run.highest
    yield "as the floor of its last shop", run.last_shop, run.highest
    yield "heroes in its team", len(run.team), SLACK * run.slots
    yield "battles or combined items", max(run.tries, run.combined), _IN_A_RUN
    yield "gold from one battle", run.haul.gold, _IN_A_RUN
    for each in run.ascended, run.weapons_carried, run.haul.before, summary.get("heroes", ()):
        yield "entries in a list of heroes", len(each), heroes
    found = [*run.haul.items, *summary.get("items", ())]
    yield "items from one battle", len(found), _ITEMS
    names = [*found, *run.ascended, *run.weapons_carried, *run.haul.before, summary.get("gift") or ""]
    names += [hero["hero"] for hero in summary.get("heroes", ())]
    names += [floor.biome for floor in run.floors.values()]
    yield "letters in a name", max(map(len, names)), _LONGEST_NAME
    for floor in run.floors.values():
        yield "as a floor's level", floor.level, most.level
        yield "chests on a floor", max(len(floor.chests), len(floor.opened)), SLACK * len(tower.chests)
        yield "items in a shop", len(floor.stock or ()), SLACK * tower.shop.stock


def _item_limits(item: Item, most: Ceilings) -> Limits:
    found = item.hp, item.atk, item.defense, item.move
    for name, value, ceiling in zip(("HP", "ATK", "DEF", "move"), found, most.item, strict=True):
        yield f"{name} on an item", value, ceiling
    yield "bonuses on an item", len(item.bonuses), most.bonuses
    yield "powers on an item", len(item.powers), most.powers
    for name, value in item.bonuses.items():
        yield f"as an item's bonus to {name}", value, most.bonus.get(name, 0)


def _stat_limits(unit: Unit, most: Ceilings) -> Limits:
    yield f"as the level of {unit.called}", unit.level, most.level
    yield f"XP for {unit.called}", unit.xp, max(0, unit.level * unit.tables.rules.experience.per_level - 1)
    if unit.role not in ("hero", "clone"):
        yield "move for a monster or summon", unit.move, _MONSTER_MOVE
    found = unit.max_hp, unit.atk, unit.defense, unit.move
    for name, value, ceiling in zip(("max HP", "ATK", "DEF", "move"), found, most.stats(unit), strict=True):
        yield f"{name} for {unit.called}", value, ceiling
    yield f"potions for {unit.called}", unit.potions, SLACK * unit.tables.rules.healing.potions


def _skill_limits(unit: Unit) -> Limits:
    tables, own = unit.tables, _learnable(unit)
    yield "skills on a bar", len(unit.skills), SLACK * tables.rules.levels.bar
    yield f"skills known to {unit.called}", len(unit.known), len(own)
    held = {*unit.skills, *unit.known, unit.ultimate} - {None}
    yield f"skills that {unit.called} can't learn", len(held.difference(own)), 0
    used = {*unit.cooldowns, *unit.uses, *unit.attacks}
    yield f"records of skills that don't exist, for {unit.called}", len(used - tables.skills.keys()), 0
    yield f"uses of a skill by {unit.called}", max(unit.uses.values(), default=0), _IN_A_RUN


def _learnable(unit: Unit) -> Collection[str]:
    tables = unit.tables
    if unit.role in ("hero", "clone"):
        hero = unit.hero_class
        return {skill.name for skill in (*hero.skills, *(each.ultimate for each in hero.ascensions))}
    if isinstance(kind := tables.kinds[unit.name], Champion):
        return {skill.name for skill in kind.skills}
    return {name for lesson in tables.monsters.types[kind.type].learns for name in lesson.skills}


def _condition_limits(unit: Unit, most: Ceilings, blow: int) -> Limits:
    yield f"as the shield of {unit.called}", unit.shield, blow
    yield f"tiles walked by {unit.called}", unit.walked, _IN_A_BATTLE
    for marks in unit.marks, unit.turn_marks:
        yield f"marks on {unit.called}", len(marks), len(unit.tables.traits)
        yield f"as a mark on {unit.called}", max(marks.values(), default=0), blow
    for status in unit.statuses.values():
        for name, number in status.numbers.items():
            least, largest = most.numbers[name]
            yield f"as a status's {name}", number, largest
            yield f"below zero as a status's {name}", -number, -least
