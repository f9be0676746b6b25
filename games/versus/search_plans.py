"""The plans that the bot `search` tries for one hero: a move, if any, and then a skill."""

from collections.abc import Iterator
from typing import NamedTuple

from tactics.domain.battle.grid import Tile, distance
from tactics.domain.battle.interface.actions import Action, Move, Potion, UseAbility, UseSkill
from tactics.domain.battle.interface.legal_actions import aims
from tactics.domain.battle.mechanics.aiming import UNIT_PICKS, Aim, tile_of
from tactics.domain.battle.mechanics.hero_stats import holding
from tactics.domain.battle.mechanics.skill_availability import as_cast, usable_sets, why_unusable
from tactics.domain.battle.moments import Picked
from tactics.domain.battle.state import Battle
from tactics.domain.battle.tables.skills import Skill
from tactics.domain.battle.units import Unit, near
from tactics.games.versus.search_moves import destination, ranked_tiles

Plan = tuple[Action, ...]

_AIMS = 4
"""How many are tried of a skill that takes a tile or several picks, and of a class ability."""


class Option(NamedTuple):
    """One use of a skill."""

    promise: float
    """A rough guess at its worth, which decides what is tried if not all can be."""
    plans: list[Plan]
    """From different tiles, the safest first."""


class Planner:
    def __init__(self, battle: Battle, hero: Unit) -> None:
        self._battle, self._hero = battle, hero
        self._foes = battle.seen_foes(hero.side)

    def free_actions(self) -> Iterator[list[Action]]:
        """For the class ability, and for each skill that doesn't finish the turn, some ways to use it."""
        battle, hero = self._battle, self._hero
        if (ability := hero.ability) and not why_unusable(battle, hero, ability):
            yield [
                UseAbility(do="use_ability", unit=hero.id, picks=_sent(each)) for each in self._aims(ability)
            ]
        for skill in hero.bar:
            if skill.free and not skill.aim and not why_unusable(battle, hero, skill):
                yield [UseSkill(do="use_skill", unit=hero.id, skill=skill.name)]

    def options(self) -> list[Option]:
        """The most promising first."""
        battle, hero, options = self._battle, self._hero, list[Option]()
        tiles = ranked_tiles(battle, hero)
        for skill in hero.bar:
            if not skill.free and not why_unusable(battle, hero, skill):
                sets = usable_sets(hero, as_cast(hero, skill))
                for weapon_set in sets if skill.by_weapon else sets[:1]:
                    with holding(hero, weapon_set):
                        options += self._uses(skill, weapon_set, tiles)
        if hero.potions and hero.is_below(0.5):
            options.append(Option(0.5, [self._from(tiles[0], Potion(do="potion", unit=hero.id))]))
        return sorted(options, key=lambda option: -option.promise)

    def _uses(self, chosen: Skill, weapon_set: int, tiles: list[Tile]) -> Iterator[Option]:
        hero, skill = self._hero, as_cast(self._hero, chosen)

        def option(picks: list[Picked], origins: list[Tile]) -> Option:
            use = UseSkill(
                do="use_skill", unit=hero.id, skill=chosen.name, picks=_sent(picks), set=weapon_set
            )
            centre = tile_of(picks[-1]) if picks else origins[0]
            splashed = max(0, len(near(self._foes, centre, skill.area)) - 1)
            caught = min(skill.targets, len(self._foes)) + splashed
            return Option(skill.power * skill.hits * caught, [self._from(tile, use) for tile in origins])

        if not skill.aim and skill.area:
            reached = hero.side.units if skill.type in ("buff", "heal") else self._foes
            yield option([], [max(tiles, key=lambda tile: len(near(reached, tile, skill.area)))])
        elif not skill.aim:  # it does the same from anywhere, so the hero needn't give ground for it
            yield option([], [destination(self._battle, hero)])
        elif [pick.pick in UNIT_PICKS for pick in skill.aim] == [True]:
            aim = Aim(self._battle, hero, skill)
            for target in self._foes if skill.aims_at_enemy else hero.side.units:
                if origins := [tiles[0]] if target is hero else self._origins(aim, target, tiles):
                    yield option([target], origins)
        else:
            yield from (option(picks, [hero.tile]) for picks in self._aims(chosen))

    def _origins(self, aim: Aim, target: Unit, tiles: list[Tile]) -> list[Tile]:
        """The safest two tiles that reach it, and the furthest to walk to, since a charge gathers force."""
        least, most = aim.skill.aim[0].range or aim.range
        origins = [tile for tile in tiles if least <= distance(tile, target.tile) <= most]
        furthest = max(origins, key=lambda tile: distance(tile, self._hero.tile), default=None)
        return list(dict.fromkeys([*origins[:2], furthest])) if furthest else []

    def _aims(self, skill: Skill) -> list[list[Picked]]:
        """Those nearest to the most enemies, or if it is an ally that is picked, all."""

        def remoteness(picks: list[Picked]) -> int:
            return sum(min(4, distance(tile_of(picked), foe.tile)) for picked in picks for foe in self._foes)

        found = aims(self._battle, self._hero, skill)
        if [pick.pick for pick in skill.aim] == ["ally"]:
            return found
        return sorted(found, key=remoteness)[:_AIMS]

    def _from(self, tile: Tile, action: Action) -> Plan:
        if tile == self._hero.tile:
            return (action,)
        return Move(do="move", unit=self._hero.id, to=tile), action


def _sent(picks: list[Picked]) -> list[int | Tile]:
    return [picked.id if isinstance(picked, Unit) else picked for picked in picks]
