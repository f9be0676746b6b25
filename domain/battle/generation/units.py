"""Making fresh units: heroes, monsters and summons."""

from tactics.domain.battle.grid import rounded
from tactics.domain.battle.mechanics.hero_stats import Stats, gather_traits, hero_stats, plain_stats
from tactics.domain.battle.tables.all_tables import Tables
from tactics.domain.battle.tables.enums import Element, Rank, Role, Slot
from tactics.domain.battle.tables.gear import Item
from tactics.domain.battle.tables.heroes import Ascension
from tactics.domain.battle.tables.monsters import Champion, Kind
from tactics.domain.battle.tables.skills import Skill
from tactics.domain.battle.units import Side, Unit


def new_hero(
    tables: Tables,
    side: Side,
    name: str,
    level: int,
    ascension: Ascension | None = None,
    gear: dict[Slot, Item] | None = None,
    least_rank: Rank = "E",
) -> Unit:
    hero_class = tables.roster[name]
    hero = Unit(tables=tables, side=side, role="hero", name=name, level=level, travel=hero_class.travel)
    hero.gear, hero.potions = dict(gear or {}), tables.rules.healing.potions
    hero.least_rank = least_rank
    learned = [skill for skill in hero_class.skills if skill.level <= level]
    if ascension:
        hero.ascension, hero.element = ascension, ascension.element
        learned.append(ascension.ultimate)
    hero.known = [skill.name for skill in learned]
    normal, hero.ultimate = _split_ultimate(learned)
    hero.skills = normal[: tables.rules.levels.bar]
    return _with_stats(hero, hero_stats(hero))


def new_monster(tables: Tables, side: Side, name: str, level: int, element: Element | None = None) -> Unit:
    """`element` is for a kind that has none of its own."""
    kind, growth, levels = tables.kinds[name], tables.monsters.growth, tables.rules.levels
    monster = _creature(tables, side, "monster", kind, level, kind.element or element)
    base = kind.base if isinstance(kind, Champion) else tables.monsters.types[kind.type].base
    steps = level - 1
    pace = growth.least + min(growth.most_added, growth.per_level * steps)
    stats = Stats(
        rounded(base.hp + levels.hp * steps * pace),
        rounded(base.atk + levels.atk * steps * pace + levels.atk),
        rounded(base.defense + levels.defense * steps * pace),
        base.move,
    )
    return _with_stats(monster, stats)


def new_summon(owner: Unit, role: Role, name: str, element: Element | None = None) -> Unit:
    """A pet, a skeleton or a spirit: a monster's skills on a hero's plain numbers."""
    tables, summons = owner.tables, owner.tables.monsters.summons
    kind = tables.kinds[name]
    assert isinstance(kind, Kind)
    level = max(
        1, owner.level - (summons.spirit_levels_below if role == "spirit" else summons.levels_below_owner)
    )
    summon = _creature(tables, owner.side, role, kind, level, element or kind.element or summons.element)
    summon.owner, summon.finished = owner.id, role != "spirit"
    return _with_stats(summon, plain_stats(tables, tables.monsters.types[kind.type].base, level))


def new_clone(owner: Unit, hp: int) -> Unit:
    clone = Unit(tables=owner.tables, side=owner.side, role="clone", name=owner.name, level=owner.level)
    clone.owner, clone.element, clone.finished = owner.id, owner.element, True
    return _with_stats(clone, Stats(hp, owner.atk, owner.defense, owner.move))


def _creature(
    tables: Tables, side: Side, role: Role, kind: Kind | Champion, level: int, element: Element | None
) -> Unit:
    unit = Unit(tables=tables, side=side, role=role, name=kind.name, level=level, element=element)
    if isinstance(kind, Champion):
        unit.size = "boss" if any(kind is boss for boss in tables.monsters.bosses) else "elite"
        unit.travel = "flying" if kind.flies else "foot"
        unit.skills = [skill.name for skill in kind.skills]
    else:
        lessons = [lesson for lesson in tables.monsters.types[kind.type].learns if lesson.level <= level]
        normal, unit.ultimate = _split_ultimate(
            [tables.skills[name] for lesson in lessons for name in lesson.skills]
        )
        unit.skills = normal[-tables.rules.levels.bar :]
    return unit


def _split_ultimate(learned: list[Skill]) -> tuple[list[str], str | None]:
    """The normal skills, and the newest ultimate."""
    ultimate = next((skill.name for skill in reversed(learned) if skill.ultimate), None)
    return [skill.name for skill in learned if not skill.ultimate], ultimate


def _with_stats(unit: Unit, stats: Stats) -> Unit:
    unit.max_hp, unit.atk, unit.defense, unit.move = stats
    unit.hp = unit.max_hp
    gather_traits(unit)
    return unit
