"""Checks that the data and the code agree: every name exists, and every handler gets its numbers."""

from collections.abc import Collection, Iterable, Iterator, Mapping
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
from tactics.domain.table_faults import Fault, raise_any

_BOUNDS = {"count": (1, 9), **dict.fromkeys(("turns", "charges", "life", "times"), (1, 999))}
"""The ranges of effect blocks' numbers. Any number not listed may be 0 to 999."""
_DEFINED_IN = {
    **dict.fromkeys(("trait", "status", "keyword"), ("statuses", "gear", "classes")),
    **dict.fromkeys(("bonus", "power", "set", "entry for"), ("gear",)),
    **dict.fromkeys(("training", "field", "ground"), ("rules",)),
    **dict.fromkeys(("type", "kind"), ("monsters",)),
    "skill": ("rules", "classes", "monsters"),
    "class": ("rules", "classes"),
}
"""The tables that give each kind of thing its name."""


class CheckedTables(Tables):
    @model_validator(mode="after")
    def _agrees_with_the_code(self) -> Self:
        raise_any(self._faults())
        return self

    def _faults(self) -> Iterator[Fault]:
        yield from _roster_faults(self)
        yield from _trait_faults(self)
        for file, skill in self.every_skill():
            yield from _skill_faults(self, file, skill)
        yield from _monster_faults(self)
        yield from _gear_faults(self)
        yield from _map_faults(self)
        yield from _tower_faults(self)


def check_known(where: str, what: str, names: Iterable[str | None], among: Collection[str]) -> None:
    raise_any(_unknown(where, what, names, among))


def check_statuses(tables: Tables, where: str, names: Iterable[str]) -> None:
    raise_any(_unknown_statuses(tables, where, names))


def check_numbers(tables: Tables, where: str, trait: str, numbers: Mapping[str, object]) -> None:
    raise_any(_number_faults(tables, where, trait, numbers))


def check_item(tables: Tables, where: str, item: Item) -> None:
    raise_any(_item_faults(tables, where, item))


def _unknown(where: str, what: str, names: Iterable[str | None], among: Collection[str]) -> Iterator[Fault]:
    for name in dict.fromkeys(names):
        if name is not None and name not in among:
            yield Fault(f"{where}: {unknown(what, name, among)}", _DEFINED_IN.get(what, ()))


def _unknown_statuses(tables: Tables, where: str, names: Iterable[str]) -> Iterator[Fault]:
    for name in names:
        if name not in tables.traits or not tables.traits[name].status:
            yield from _unknown(
                where, "status", [name], [each for each, trait in tables.traits.items() if trait.status]
            )


def _number_faults(tables: Tables, where: str, trait: str, numbers: Mapping[str, object]) -> Iterator[Fault]:
    """In numbers that override some of a trait's own."""
    if trait not in tables.traits:
        return
    yield from _unknown(where, f"number of {trait}", numbers, tables.traits[trait].numbers)
    for name, value in numbers.items():
        yield from _value_faults(f"{where}: {name}", _needs().get(trait, {}).get(name, float), value)


def _item_faults(tables: Tables, where: str, item: Item) -> Iterator[Fault]:
    yield from _unknown(where, "bonus", item.bonuses, [bonus.id for bonus in tables.gear.bonuses])
    yield from _unknown(
        where, "power", item.powers, tables.gear.traits.keys() - {bonus.id for bonus in tables.gear.bonuses}
    )
    yield from _unknown(where, "set", [item.set], tables.gear.sets)
    yield from _unknown(where, "class", [item.only_for], tables.rules.roster)
    if (item.piece == "weapon") != bool(item.weapon):
        yield Fault(f"{where}: a weapon, and nothing else, needs a type of weapon.")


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


def _value_faults(where: str, kind: object, value: object) -> Iterator[Fault]:
    if kind in (int, float) and not (type(value) in (int, kind) and abs(value) <= 999):  # type: ignore[arg-type]
        expected = "a whole number" if kind is int else "a number"
        yield Fault(f"{where}: expected {expected} from -999 to 999, found {quoted(value)}.")
    choices = (True, False) if kind is bool else get_args(kind) if get_origin(kind) is Literal else None
    if choices and value not in choices:
        yield Fault(f"{where}: expected {' or '.join(map(quoted, choices))}, found {quoted(value)}.")


def _reversed_spans(where: str, spans: Iterable[list[int] | None]) -> Iterator[Fault]:
    for span in spans:
        if span and span[0] > span[1]:
            yield Fault(f"{where}: expected the least and then the most, found {span}.")


def _repeats(what: str, entries: Iterable[tuple[str, str]]) -> Iterator[Fault]:
    seen: dict[str, str] = {}
    for file, name in entries:
        if name in seen:
            yield Fault(
                f"{file}.toml: {seen[name]}.toml has a {what} named {name} already.", _DEFINED_IN[what]
            )
        seen[name] = file


def _roster_faults(tables: Tables) -> Iterator[Fault]:
    yield from _unknown(
        "rules.toml: roster", "class", tables.rules.roster, [each.name for each in tables.classes.values()]
    )
    yield from _repeats("class", (("rules", name) for name in tables.rules.roster))
    yield from _repeats("class", ((f"classes/{file}", each.name) for file, each in tables.classes.items()))
    yield from _reversed_spans("rules.toml: strike_ranges", tables.rules.strike_ranges.values())
    yield from _repeats(
        "skill", ((file, skill.name) for file, skill in tables.every_skill() if skill.type != "ability")
    )
    for file, each in tables.classes.items():
        where = f"classes/{file}.toml"
        yield from _unknown(
            f"{where}: arms", "training", [arm.training for arm in each.arms], tables.rules.training
        )
        yield from _unknown(f"{where}: set_of_four", "trait", [each.set_of_four], tables.traits)
        for one in each.ascensions:
            yield from _unknown(f"{where}: {one.name}: passive", "trait", [one.passive], tables.traits)
        yield from _unknown(f"{where}: innate", "skill", each.innate, tables.skills)
        if len(each.forms) != len(tables.rules.levels.forms) - 1:
            yield Fault(f"{where}: forms: expected a name for each form after the first.", ["rules"])
        if any(
            skill.type != "ability" for skill in (*each.abilities, *(one.ability for one in each.ascensions))
        ):
            yield Fault(f'{where}: expected type = "ability" on every ability.')


def _trait_faults(tables: Tables) -> Iterator[Fault]:
    yield from _repeats("trait", ((file, name) for file, name, _ in tables.every_trait()))
    bonuses = {bonus.id for bonus in tables.gear.bonuses}
    for file, name, trait in tables.every_trait():
        where = f"{file}.toml: traits.{name}"
        for number in sorted(_needs().get(name, {}).keys() - trait.numbers.keys()):
            if (number, name in bonuses) != ("total", True):
                yield Fault(f"{where}.numbers.{number} is missing.", ["gear"] * (number == "total"))
        yield from _number_faults(tables, where, name, trait.numbers)
        yield from _unknown_statuses(tables, where, trait.immune)
        yield from _unknown(where, "skill", [trait.skill, trait.grants], tables.skills)
        yield from _unknown(where, "bonus", trait.bonuses, bonuses)
    rules, lists = tables.rules, tables.statuses
    yield from _unknown_statuses(tables, "rules.toml: damage.shock", [rules.damage.shock])
    yield from _unknown_statuses(tables, "rules.toml: trap", rules.trap)
    for name, kind in rules.fields.items():
        yield from _unknown_statuses(tables, f"rules.toml: fields.{name}", kind.gives)
    yield from _unknown_statuses(tables, "statuses.toml: cleansable", lists.cleansable)
    yield from _unknown_statuses(tables, "statuses.toml: contagious", lists.contagious)


def _skill_faults(tables: Tables, file: str, skill: Skill) -> Iterator[Fault]:
    where, table = f"{file}.toml: {skill.name}", file.partition("/")[0]
    yield from _unknown_statuses(tables, where, skill.gives)
    yield from _reversed_spans(f"{where}: range", [skill.range, *(pick.range for pick in skill.aim)])
    yield from _unknown(where, "keyword", skill.keywords, tables.traits)
    for keyword, numbers in skill.keywords.items():
        yield from _number_faults(tables, where, keyword, numbers)
    for effect in skill.blocks:
        for fault in _effect_faults(tables, f"{where}: {effect.do}", effect):
            yield Fault(fault.text, [*fault.relies_on, table])  # its keys follow from its `do`


@cache
def _keys(block: str) -> dict[str, Parameter]:
    parameters = signature(BLOCKS[block]).parameters
    return {name: each for name, each in parameters.items() if each.kind is each.KEYWORD_ONLY}


def _effect_faults(tables: Tables, where: str, effect: Effect) -> Iterator[Fault]:
    if effect.do not in BLOCKS:
        yield from _unknown(where, "block", [effect.do], BLOCKS)
        return
    keys, given = _keys(effect.do), effect.given
    yield from _unknown(where, "key", given, keys)
    for name, key in keys.items():
        if name not in given:
            if key.default is key.empty:
                yield Fault(f"{where}: {name} is missing.")
        elif key.annotation is StatusId:
            yield from _unknown_statuses(tables, where, [str(given[name])])
        elif key.annotation is FieldId:
            yield from _unknown(where, "field", [str(given[name])], tables.rules.fields)
        elif name == "numbers":
            if not isinstance(given[name], dict):
                yield Fault(f"{where}: numbers: expected a table, found {quoted(given[name])}.")
            else:
                yield from _number_faults(tables, where, str(given.get("status")), given[name])
        elif faults := list(_value_faults(f"{where}: {name}", key.annotation, given[name])):
            yield from faults
        else:
            least, most = _BOUNDS.get(name, (0, 999))
            if key.annotation in (int, float) and not least <= given[name] <= most:
                yield Fault(f"{where}: {name}: expected {least} to {most}, found {given[name]}.")


def _monster_faults(tables: Tables) -> Iterator[Fault]:
    monsters, where = tables.monsters, "monsters.toml"
    for kind in monsters.kinds:
        yield from _unknown(f"{where}: {kind.name}", "type", [kind.type], monsters.types)
    yield from _unknown(
        f"{where}: summons.skeleton", "kind", [monsters.summons.skeleton], tables.raise_skills
    )
    yield from _unknown_statuses(tables, f"{where}: summons.burst", monsters.summons.burst)
    for name, each in monsters.types.items():
        learned = [skill for lesson in each.learns for skill in lesson.skills]
        yield from _unknown(f"{where}: types.{name}", "skill", learned, tables.skills)


def _map_faults(tables: Tables) -> Iterator[Fault]:
    terrain = tables.terrain
    counts = [each.count for each in (*terrain.ridges.counts, *terrain.ridges.gaps, *terrain.forts)]
    radii = [each.radius for each in (terrain.forests, terrain.hills, terrain.lake)]
    yield from _reversed_spans("terrain.toml", [*counts, *radii, terrain.river.bridges])
    yield from _unknown("terrain.toml: road_costs", "ground", terrain.road_costs, tables.rules.grounds)
    for letter, ground in tables.rules.grounds.items():
        if letter in "gfrT" and not ground.cost:
            yield Fault(f"rules.toml: grounds.{letter}.cost is missing: units begin on that ground.")
    if tables.versus.team > len(tables.rules.roster):
        yield Fault(
            f"versus.toml: team: expected at most the {len(tables.rules.roster)} classes of the roster."
        )


def _tower_faults(tables: Tables) -> Iterator[Fault]:
    tower = tables.tower
    room = min(len(tables.rules.roster), tower.start_rows * min(tower.size.least, tower.size.most))
    if (
        min(len(tables.rules.roster), max(tower.slots + len(tower.more_slots_at), tower.practice.heroes))
        > room
    ):
        yield Fault(f"tower.toml: slots: the start rows of the smallest floor hold only {room} heroes.")


def _gear_faults(tables: Tables) -> Iterator[Fault]:
    gear, where = tables.gear, "gear.toml"
    bonuses = [bonus.id for bonus in gear.bonuses]
    yield from _unknown(f"{where}: bonuses", "trait", bonuses, gear.traits)
    for bonus in gear.bonuses:
        yield from _unknown(f"{where}: {bonus.id}", "class", bonus.classes or (), tables.rules.roster)
    yield from _unknown(f"{where}: filler", "bonus", [gear.filler], bonuses)
    gifts = [gift.bonus for each in gear.prefixes for gift in each.gives]
    yield from _unknown(f"{where}: prefixes", "bonus", gifts, bonuses)
    for name, each in gear.sets.items():
        yield from _unknown(f"{where}: sets.{name}", "bonus", [*each.two, *each.three], bonuses)
    armor = [f"{weight} {piece}" for weight in gear.hefts for piece in ("helm", "body", "boots")]
    yield from _unknown(f"{where}: names", "entry for", [*tables.rules.weapons, *armor], gear.names)
    for item in gear.legendaries:
        yield from _item_faults(tables, f"{where}: {item.name}", item)
    yield from _legendary_faults(tables, armor)


def _legendary_faults(tables: Tables, armor: list[str]) -> Iterator[Fault]:
    """Whatever can drop or be combined must have a legendary form."""
    items = tables.gear.legendaries
    held = {f"{item.weight or ''} {item.piece}".strip() for item in items if not item.only_for}
    wanted = ["charm", *armor]
    if "weapon" not in held:
        held |= {f"weapon for the {item.only_for}" for item in items if item.weapon}
        held |= {item.weapon for item in items if item.weapon}
        classes = {each.name for each in tables.classes.values()}
        wanted += [f"weapon for the {name}" for name in tables.rules.roster if name in classes]
        wanted += tables.rules.weapons
    for kind in wanted:
        if kind not in held:
            yield Fault(f"gear.toml: legendaries: expected at least one {kind}.", ["gear", "rules"])
