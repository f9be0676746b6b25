"""Checks that the data and the code agree: every name leads somewhere, and every handler gets its numbers."""

from collections.abc import Collection, Iterable, Mapping
from functools import cache
from inspect import Parameter, signature
from typing import Literal, Self, get_args, get_origin

from pydantic import model_validator

from tactics.domain.battle.content import effects, spirits, traits  # noqa: F401  (importing subscribes)
from tactics.domain.battle.hooks import MOMENTS
from tactics.domain.battle.mechanics import levels, turns  # noqa: F401
from tactics.domain.battle.mechanics.effect_blocks import BLOCKS, FieldId, StatusId
from tactics.domain.battle.tables.book import Book
from tactics.domain.battle.tables.gear import Item
from tactics.domain.battle.tables.skills import Effect, Skill
from tactics.domain.errors import quoted, unknown

_BOUNDS = {"count": (1, 9), **dict.fromkeys(("turns", "charges", "life", "times"), (1, 999))}
"""Of the blocks' numbers. Any other is 0 to 999."""


class Tables(Book):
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


def known(where: str, what: str, names: Iterable[str | None], among: Collection[str]) -> None:
    for name in names:
        if name is not None and name not in among:
            raise ValueError(f"{where}: {unknown(what, name, among)}")


def are_statuses(book: Book, where: str, names: Iterable[str]) -> None:
    for name in names:
        if name not in book.traits or not book.traits[name].status:
            known(where, "status", [name], [each for each, trait in book.traits.items() if trait.status])


def check_numbers(book: Book, where: str, trait: str, numbers: Mapping[str, object]) -> None:
    """Numbers that stand in for some of a trait's own."""
    known(where, f"number of {trait}", numbers, book.traits[trait].numbers)
    for name, value in numbers.items():
        _check_value(f"{where}: {name}", _needs().get(trait, {}).get(name, float), value)


def check_item(book: Book, where: str, item: Item) -> None:
    known(where, "bonus", item.bonuses, [bonus.id for bonus in book.gear.bonuses])
    known(where, "power", item.powers, book.gear.traits.keys() - {bonus.id for bonus in book.gear.bonuses})
    known(where, "set", [item.set], book.gear.sets)
    known(where, "class", [item.only_for], book.roster)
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


def _check_roster(book: Book) -> None:
    known("rules.toml: roster", "class", book.rules.roster, [each.name for each in book.classes.values()])
    _once_each("class", (("rules", name) for name in book.rules.roster))
    _once_each("class", ((f"classes/{file}", each.name) for file, each in book.classes.items()))
    _check_spans("rules.toml: strike_ranges", book.rules.strike_ranges.values())
    _once_each("skill", ((file, skill.name) for file, skill in book.every_skill() if skill.type != "ability"))
    for file, each in book.classes.items():
        where = f"classes/{file}.toml"
        known(where, "training", [arm.training for arm in each.arms], book.rules.training)
        known(where, "trait", [each.set_of_four, *(one.passive for one in each.ascensions)], book.traits)
        known(where, "skill", each.innate, book.skills)
        if len(each.forms) != len(book.rules.levels.forms) - 1:
            raise ValueError(f"{where}: forms: expected a name for each form after the first.")
        if any(
            skill.type != "ability" for skill in (*each.abilities, *(one.ability for one in each.ascensions))
        ):
            raise ValueError(f'{where}: expected type = "ability" on every ability.')


def _check_traits(book: Book) -> None:
    _once_each("trait", ((file, name) for file, name, _ in book.every_trait()))
    bonuses = {bonus.id for bonus in book.gear.bonuses}
    for file, name, trait in book.every_trait():
        where = f"{file}.toml: traits.{name}"
        for number in sorted(_needs().get(name, {}).keys() - trait.numbers.keys()):
            if (number, name in bonuses) != ("total", True):
                raise ValueError(f"{where}.numbers.{number} is missing.")
        check_numbers(book, where, name, trait.numbers)
        are_statuses(book, where, trait.immune)
        known(where, "skill", [trait.skill, trait.grants], book.skills)
        known(where, "bonus", trait.bonuses, bonuses)
    rules, lists = book.rules, book.statuses
    fields = [status for kind in rules.fields.values() for status in kind.gives]
    are_statuses(book, "rules.toml", [rules.damage.shock, *rules.trap, *fields])
    are_statuses(book, "statuses.toml", [*lists.cleansable, *lists.contagious])


def _check_skill(book: Book, where: str, skill: Skill) -> None:
    are_statuses(book, where, skill.gives)
    _check_spans(f"{where}: range", [skill.range, *(pick.range for pick in skill.aim)])
    known(where, "keyword", skill.keywords, book.traits)
    for keyword, numbers in skill.keywords.items():
        check_numbers(book, where, keyword, numbers)
    for effect in skill.blocks:
        _check_effect(book, f"{where}: {effect.do}", effect)


@cache
def _keys(block: str) -> dict[str, Parameter]:
    parameters = signature(BLOCKS[block]).parameters
    return {name: each for name, each in parameters.items() if each.kind is each.KEYWORD_ONLY}


def _check_effect(book: Book, where: str, effect: Effect) -> None:
    known(where, "block", [effect.do], BLOCKS)
    keys, given = _keys(effect.do), effect.given
    known(where, "key", given, keys)
    for name, key in keys.items():
        if name not in given:
            if key.default is key.empty:
                raise ValueError(f"{where}: {name} is missing.")
        elif key.annotation is StatusId:
            are_statuses(book, where, [str(given[name])])
        elif key.annotation is FieldId:
            known(where, "field", [str(given[name])], book.rules.fields)
        elif name == "numbers":
            if not isinstance(given[name], dict):
                raise ValueError(f"{where}: numbers: expected a table, found {quoted(given[name])}.")
            check_numbers(book, where, given["status"], given[name])
        else:
            _check_value(f"{where}: {name}", key.annotation, given[name])
            least, most = _BOUNDS.get(name, (0, 999))
            if key.annotation in (int, float) and not least <= given[name] <= most:
                raise ValueError(f"{where}: {name}: expected {least} to {most}, found {given[name]}.")


def _check_monsters(book: Book) -> None:
    monsters, where = book.monsters, "monsters.toml"
    known(where, "type", [kind.type for kind in monsters.kinds], monsters.types)
    known(where, "kind", [monsters.summons.skeleton], book.raise_skills)
    are_statuses(book, where, monsters.summons.burst)
    for each in monsters.types.values():
        known(where, "skill", [name for lesson in each.learns for name in lesson.skills], book.skills)


def _check_maps(book: Book) -> None:
    terrain = book.terrain
    counts = [each.count for each in (*terrain.ridges.counts, *terrain.ridges.gaps, *terrain.forts)]
    radii = [each.radius for each in (terrain.forests, terrain.hills, terrain.lake)]
    _check_spans("terrain.toml", [*counts, *radii, terrain.river.bridges])
    known("terrain.toml: road_costs", "ground", terrain.road_costs, book.rules.grounds)
    for letter, ground in book.rules.grounds.items():
        if letter in "gfrT" and not ground.cost:
            raise ValueError(f"rules.toml: grounds.{letter}.cost is missing: units begin on that ground.")
    if book.versus.team > len(book.roster):
        raise ValueError(f"versus.toml: team: expected at most the {len(book.roster)} classes of the roster.")


def _check_tower(book: Book) -> None:
    tower = book.tower
    room = min(len(book.roster), tower.start_rows * min(tower.size.least, tower.size.most))
    if min(len(book.roster), max(tower.slots + len(tower.more_slots_at), tower.practice.heroes)) > room:
        raise ValueError(f"tower.toml: slots: the start rows of the smallest floor hold only {room} heroes.")


def _check_gear(book: Book) -> None:
    gear, where = book.gear, "gear.toml"
    bonuses = [bonus.id for bonus in gear.bonuses]
    known(where, "trait", bonuses, gear.traits)
    known(where, "class", [name for bonus in gear.bonuses for name in bonus.classes or ()], book.roster)
    known(
        where, "bonus", [gear.filler, *(gift.bonus for each in gear.prefixes for gift in each.gives)], bonuses
    )
    known(where, "bonus", [name for each in gear.sets.values() for name in (*each.two, *each.three)], bonuses)
    armor = [f"{weight} {piece}" for weight in gear.hefts for piece in ("helm", "body", "boots")]
    known(f"{where}: names", "entry for", [*book.rules.weapons, *armor], gear.names)
    for item in gear.legendaries:
        check_item(book, f"{where}: {item.name}", item)
    _check_legendaries(book, armor)


def _check_legendaries(book: Book, armor: list[str]) -> None:
    """Whatever can drop or be combined must have a legendary form."""
    items = book.gear.legendaries
    held = {f"{item.weight or ''} {item.piece}".strip() for item in items if not item.only_for}
    wanted = ["charm", *armor]
    if "weapon" not in held:
        held |= {f"weapon for the {item.only_for}" for item in items if item.weapon}
        held |= {item.weapon for item in items if item.weapon}
        wanted += [*(f"weapon for the {name}" for name in book.roster), *book.rules.weapons]
    for kind in wanted:
        if kind not in held:
            raise ValueError(f"gear.toml: legendaries: expected at least one {kind}.")
