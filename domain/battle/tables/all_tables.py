"""All the tables, and lookups across them."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, get_args

from pydantic import Field

from tactics.domain.base_model import Model
from tactics.domain.battle.identity_cache import IdentityCache
from tactics.domain.battle.tables.field_types import Id
from tactics.domain.battle.tables.gear import Gear
from tactics.domain.battle.tables.heroes import HeroClass
from tactics.domain.battle.tables.maps import Terrain, Versus
from tactics.domain.battle.tables.monsters import Champion, Kind, Monsters
from tactics.domain.battle.tables.rules import Rules, Statuses
from tactics.domain.battle.tables.skills import Flag, Skill, Trait
from tactics.domain.battle.tables.tower import Tower


class Tables(Model):
    """One field a file or folder. Canonical JSON keeps no order of keys, so what has an order is a list."""

    rules: Rules
    statuses: Statuses
    classes: Annotated[dict[Id, HeroClass], Field(max_length=30)]
    gear: Gear
    monsters: Monsters
    terrain: Terrain
    tower: Tower
    versus: Versus

    @cached_property
    def cache(self) -> IdentityCache:
        """For what follows from items under these tables, which every match can then share."""
        return IdentityCache(size=2048)

    @cached_property
    def roster(self) -> dict[str, HeroClass]:
        by_name = {each.name: each for each in self.classes.values()}
        return {name: by_name[name] for name in self.rules.roster}

    @cached_property
    def kinds(self) -> dict[str, Kind | Champion]:
        monsters = self.monsters
        every: list[Kind | Champion] = [*monsters.kinds, *monsters.elites, *monsters.bosses]
        return {each.name: each for each in every}

    @cached_property
    def traits(self) -> dict[str, Trait]:
        return {name: trait for _, name, trait in self.every_trait()}

    @cached_property
    def immune_to(self) -> dict[str, list[str]]:
        """The traits that keep each status off."""
        keepers: dict[str, list[str]] = {status: [] for status in self.traits}
        for name, trait in self.traits.items():
            for status in trait.immune:
                keepers[status].append(name)
        return keepers

    @cached_property
    def flagged(self) -> dict[Flag, frozenset[str]]:
        """The traits that have each flag."""
        return {
            flag: frozenset(name for name, trait in self.traits.items() if flag in trait.flags)
            for flag in get_args(Flag)
        }

    @cached_property
    def skills(self) -> dict[str, Skill]:
        """By name, without the abilities."""
        listed = [skill for _, skill in self.every_skill() if skill.type != "ability"]
        return {skill.name: skill for skill in (*listed, *self.raise_skills.values())}

    @cached_property
    def raise_skills(self) -> dict[str, Skill]:
        """By the kind that each raises."""
        pattern = self.monsters.summons.raise_skill
        return {
            kind.name: pattern.model_copy(update={"name": f"{pattern.name} {kind.name}"})
            for kind in self.monsters.kinds
        }

    def every_trait(self) -> Iterator[tuple[str, str, Trait]]:
        """Each with the file that holds it."""
        by_file = {"statuses": self.statuses.traits, "gear": self.gear.traits}
        by_file |= {f"classes/{file}": each.traits for file, each in self.classes.items()}
        return ((file, name, trait) for file, table in by_file.items() for name, trait in table.items())

    def every_skill(self) -> Iterator[tuple[str, Skill]]:
        """Each with the file that holds it."""
        yield "rules", self.rules.strike
        for file, each in self.classes.items():
            ascended = [skill for one in each.ascensions for skill in (one.ultimate, one.ability)]
            for skill in (*each.skills, *each.granted, *each.abilities, *ascended):
                yield f"classes/{file}", skill
        monsters = self.monsters
        champions = [skill for each in (*monsters.elites, *monsters.bosses) for skill in each.skills]
        for skill in (*monsters.skills, *champions, monsters.summons.raise_skill):
            yield "monsters", skill
