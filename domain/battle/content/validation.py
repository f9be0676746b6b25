"""Checks that the data and the code agree: every name exists, and every handler gets its numbers."""

from collections.abc import Collection, Iterable, Mapping
from functools import cache
from inspect import Parameter, signature
from typing import Literal, Self, get_args, get_origin

from pydantic import model_validator

from tactics.domain.battle.content import effects, spirits, traits  # noqa: F401  (importing subscribes)
from tactics.domain.battle.hooks import MOMENTS
from tactics.domain.battle.mechanics import levels, turns  # noqa: F401
from tactics.domain.battle.mechanics.effect_blocks import BLOCKS, FieldId, StatusId
from tactics.domain.battle.tables.all_tables import Tables
from tactics.domain.battle.tables.gear import Item
from tactics.domain.battle.tables.skills import Effect, Skill
from tactics.domain.errors import quoted, unknown

_BOUNDS = {"count": (1, 9), **dict.fromkeys(("turns", "charges", "life", "times"), (1, 999))}
"""The ranges of effect blocks' numbers. Any number not listed may be 0 to 999."""


class CheckedTables(Tables):
    @model_validator(mode="after")
    def _agrees_with_the_code(self) -> Self:
        _check_roster(self)
        _check_traits(self)
        for file, skill in self.every_skill():
            _check_skill(self, f"{file}.toml: {skill.name}", skill)
        _check_monsters(self)
        _check_gear(self)
        _check_maps(self)
        _check_tower(self)
        return self


def check_known(where: str, what: str, names: Iterable[str | None], among: Collection[str]) -> None:
    for name in names:
        if name is not None and name not in among:
            raise ValueError(f"{where}: {unknown(what, name, among)}")


def check_statuses(tables: Tables, where: str, names: Iterable[str]) -> None:
    for name in names:
        if name not in tables.traits or not tables.traits[name].status:
            check_known(
                where, "status", [name], [each for each, trait in tables.traits.items() if trait.status]
            )


def check_numbers(tables: Tables, where: str, trait: str, numbers: Mapping[str, object]) -> None:
    """Checks numbers that override some of a trait's own."""
    check_known(where, f"number of {trait}", numbers, tables.traits[trait].numbers)
    for name, value in numbers.items():
        _check_value(f"{where}: {name}", _needs().get(trait, {}).get(name, float), value)


def check_item(tables: Tables, where: str, item: Item) -> None:
    check_known(where, "bonus", item.bonuses, [bonus.id for bonus in tables.gear.bonuses])
    check_known(
        where, "power", item.powers, tables.gear.traits.keys() - {bonus.id for bonus in tables.gear.bonuses}
    )
    check_known(where, "set", [item.set], tables.gear.sets)
    check_known(where, "class", [item.only_for], tables.roster)
    if (item.piece == "weapon") != bool(item.weapon):
        raise ValueError(f"{where}: a weapon, and nothing else, needs a type of weapon.")


@cache
def _needs() -> dict[str, dict[str, object]]:
    """For each trait, the numbers that its handlers ask for, with their types."""
    needs: dict[str, dict[str, object]] = {}
    for moment in MOMENTS:
        for each in moment.subscriptions:
            for name in each.numbers:
                wanted = needs.setdefault(each.trait, {})
                wanted[name] = int if wanted.get(name) is int else each.handler.__annotations__[name]
    return needs


def _check_value(where: str, kind: object, value: object) -> None:
    if kind in (int, float) and not (type(value) in (int, kind) and abs(value) <= 999):  # type: ignore[arg-type]
        expected = "a whole number" if kind is int else "a number"
        raise ValueError(f"{where}: expected {expected} from -999 to 999, found {quoted(value)}.")
    choices = (True, False) if kind is bool else get_args(kind) if get_origin(kind) is Literal else None
    if choices and value not in choices:
        raise ValueError(f"{where}: expected {' or '.join(map(quoted, choices))}, found {quoted(value)}.")


def _check_spans(where: str, spans: Iterable[list[int] | None]) -> None:
    for span in spans:
        if span and span[0] > span[1]:
            raise ValueError(f"{where}: expected the least and then the most, found {span}.")


def _once_each(what: str, entries: Iterable[tuple[str, str]]) -> None:
    seen: dict[str, str] = {}
    for file, name in entries:
        if name in seen:
            raise ValueError(f"{file}.toml: {seen[name]}.toml has a {what} named {name} already.")
        seen[name] = file


def _check_roster(tables: Tables) -> None:
    check_known(
        "rules.toml: roster", "class", tables.rules.roster, [each.name for each in tables.classes.values()]
    )
    _once_each("class", (("rules", name) for name in tables.rules.roster))
    _once_each("class", ((f"classes/{file}", each.name) for file, each in tables.classes.items()))
    _check_spans("rules.toml: strike_ranges", tables.rules.strike_ranges.values())
    _once_each(
        "skill", ((file, skill.name) for file, skill in tables.every_skill() if skill.type != "ability")
    )
    for file, each in tables.classes.items():
        where = f"classes/{file}.toml"
        check_known(where, "training", [arm.training for arm in each.arms], tables.rules.training)
        check_known(
            where, "trait", [each.set_of_four, *(one.passive for one in each.ascensions)], tables.traits
        )
        check_known(where, "skill", each.innate, tables.skills)
        if len(each.forms) != len(tables.rules.levels.forms) - 1:
            raise ValueError(f"{where}: forms: expected a name for each form after the first.")
        if any(
            skill.type != "ability" for skill in (*each.abilities, *(one.ability for one in each.ascensions))
        ):
            raise ValueError(f'{where}: expected type = "ability" on every ability.')


def _check_traits(tables: Tables) -> None:
    _once_each("trait", ((file, name) for file, name, _ in tables.every_trait()))
    bonuses = {bonus.id for bonus in tables.gear.bonuses}
    for file, name, trait in tables.every_trait():
        where = f"{file}.toml: traits.{name}"
        for number in sorted(_needs().get(name, {}).keys() - trait.numbers.keys()):
            if (number, name in bonuses) != ("total", True):
                raise ValueError(f"{where}.numbers.{number} is missing.")
        check_numbers(tables, where, name, trait.numbers)
        check_statuses(tables, where, trait.immune)
        check_known(where, "skill", [trait.skill, trait.grants], tables.skills)
        check_known(where, "bonus", trait.bonuses, bonuses)
    rules, lists = tables.rules, tables.statuses
    fields = [status for kind in rules.fields.values() for status in kind.gives]
    check_statuses(tables, "rules.toml", [rules.damage.shock, *rules.trap, *fields])
    check_statuses(tables, "statuses.toml", [*lists.cleansable, *lists.contagious])


def _check_skill(tables: Tables, where: str, skill: Skill) -> None:
    check_statuses(tables, where, skill.gives)
    _check_spans(f"{where}: range", [skill.range, *(pick.range for pick in skill.aim)])
    check_known(where, "keyword", skill.keywords, tables.traits)
    for keyword, numbers in skill.keywords.items():
        check_numbers(tables, where, keyword, numbers)
    for effect in skill.blocks:
        _check_effect(tables, f"{where}: {effect.do}", effect)


@cache
def _keys(block: str) -> dict[str, Parameter]:
    parameters = signature(BLOCKS[block]).parameters
    return {name: each for name, each in parameters.items() if each.kind is each.KEYWORD_ONLY}


def _check_effect(tables: Tables, where: str, effect: Effect) -> None:
    check_known(where, "block", [effect.do], BLOCKS)
    keys, given = _keys(effect.do), effect.given
    check_known(where, "key", given, keys)
    for name, key in keys.items():
        if name not in given:
            if key.default is key.empty:
                raise ValueError(f"{where}: {name} is missing.")
        elif key.annotation is StatusId:
            check_statuses(tables, where, [str(given[name])])
        elif key.annotation is FieldId:
            check_known(where, "field", [str(given[name])], tables.rules.fields)
        elif name == "numbers":
            if not isinstance(given[name], dict):
                raise ValueError(f"{where}: numbers: expected a table, found {quoted(given[name])}.")
            check_numbers(tables, where, given["status"], given[name])
        else:
            _check_value(f"{where}: {name}", key.annotation, given[name])
            least, most = _BOUNDS.get(name, (0, 999))
            if key.annotation in (int, float) and not least <= given[name] <= most:
                raise ValueError(f"{where}: {name}: expected {least} to {most}, found {given[name]}.")


def _check_monsters(tables: Tables) -> None:
    monsters, where = tables.monsters, "monsters.toml"
    check_known(where, "type", [kind.type for kind in monsters.kinds], monsters.types)
    check_known(where, "kind", [monsters.summons.skeleton], tables.raise_skills)
    check_statuses(tables, where, monsters.summons.burst)
    for each in monsters.types.values():
        check_known(where, "skill", [name for lesson in each.learns for name in lesson.skills], tables.skills)


def _check_maps(tables: Tables) -> None:
    terrain = tables.terrain
    counts = [each.count for each in (*terrain.ridges.counts, *terrain.ridges.gaps, *terrain.forts)]
    radii = [each.radius for each in (terrain.forests, terrain.hills, terrain.lake)]
    _check_spans("terrain.toml", [*counts, *radii, terrain.river.bridges])
    check_known("terrain.toml: road_costs", "ground", terrain.road_costs, tables.rules.grounds)
    for letter, ground in tables.rules.grounds.items():
        if letter in "gfrT" and not ground.cost:
            raise ValueError(f"rules.toml: grounds.{letter}.cost is missing: units begin on that ground.")
    if tables.versus.team > len(tables.roster):
        raise ValueError(
            f"versus.toml: team: expected at most the {len(tables.roster)} classes of the roster."
        )


def _check_tower(tables: Tables) -> None:
    tower = tables.tower
    room = min(len(tables.roster), tower.start_rows * min(tower.size.least, tower.size.most))
    if min(len(tables.roster), max(tower.slots + len(tower.more_slots_at), tower.practice.heroes)) > room:
        raise ValueError(f"tower.toml: slots: the start rows of the smallest floor hold only {room} heroes.")


def _check_gear(tables: Tables) -> None:
    gear, where = tables.gear, "gear.toml"
    bonuses = [bonus.id for bonus in gear.bonuses]
    check_known(where, "trait", bonuses, gear.traits)
    check_known(
        where, "class", [name for bonus in gear.bonuses for name in bonus.classes or ()], tables.roster
    )
    check_known(
        where, "bonus", [gear.filler, *(gift.bonus for each in gear.prefixes for gift in each.gives)], bonuses
    )
    check_known(
        where, "bonus", [name for each in gear.sets.values() for name in (*each.two, *each.three)], bonuses
    )
    armor = [f"{weight} {piece}" for weight in gear.hefts for piece in ("helm", "body", "boots")]
    check_known(f"{where}: names", "entry for", [*tables.rules.weapons, *armor], gear.names)
    for item in gear.legendaries:
        check_item(tables, f"{where}: {item.name}", item)
    _check_legendaries(tables, armor)


def _check_legendaries(tables: Tables, armor: list[str]) -> None:
    """Whatever can drop or be combined must have a legendary form."""
    items = tables.gear.legendaries
    held = {f"{item.weight or ''} {item.piece}".strip() for item in items if not item.only_for}
    wanted = ["charm", *armor]
    if "weapon" not in held:
        held |= {f"weapon for the {item.only_for}" for item in items if item.weapon}
        held |= {item.weapon for item in items if item.weapon}
        wanted += [*(f"weapon for the {name}" for name in tables.roster), *tables.rules.weapons]
    for kind in wanted:
        if kind not in held:
            raise ValueError(f"gear.toml: legendaries: expected at least one {kind}.")
