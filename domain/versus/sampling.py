"""Filling a battle's fog with enemies that could be there, for all that one side knows."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from tactics.domain.battle.generation.units import new_hero
from tactics.domain.battle.grid import Tile, distance
from tactics.domain.battle.interface.from_view import unit_from_view
from tactics.domain.battle.interface.position_model import number_summons
from tactics.domain.battle.mechanics.hero_stats import gather_traits
from tactics.domain.battle.mechanics.skill_availability import shorten_cooldowns
from tactics.domain.battle.state import Battle, Choice, Placed
from tactics.domain.battle.units import Side, Unit
from tactics.domain.canonical_json import Json
from tactics.domain.versus.setup import GearOf, new_team_hero, start_tiles
from tactics.domain.versus.state import MemberModel

_ATTACKS_A_KILL = 4
_MOST_LIKELY_FALLEN = 0.75
_TILES_DRAWN = 3
"""Sides keep together and seek each other out, so of this many tiles the nearest to the rest is taken."""


@dataclass(slots=True)
class Sighting:
    """The last that a side saw of an enemy."""

    tile: Tile | None = None
    hp: int | None = None
    shown: Json | None = None
    """As a view last showed it. None if it was only seen to pass by."""
    turns_ago: int = 0
    """How many turns its side has begun since."""
    is_gone: bool = False


class FogSampler:
    """Completes a battle that was made from a view, with the dice of its context."""

    def __init__(self, battle: Battle, gear_of: GearOf, sightings: Mapping[int, Sighting] | None) -> None:
        """`sightings` is by id, or None if the side's log is not at hand."""
        self._battle, self._gear_of, self._dice = battle, gear_of, battle.context.dice
        self._has_log, self._sightings = sightings is not None, sightings or {}
        self._last_id = max([*battle.everyone, *self._sightings, *_ids_named(battle)])

    def fill(self, teams: Mapping[str, Sequence[Json] | None], seen: Sequence[str] | None) -> None:
        battle = self._battle
        if (foes := battle.fogged_side) and seen:
            self._add_former_allies(foes.foe)
            self._add_enemies(foes, teams[foes.name], seen)
            self._add_owners(foes)
            self._add_traps(foes)
        battle.fogged_side = None
        # Every unit's id is the number in the view, so each alias so far stands for itself.
        battle.next_id = max(self._last_id, *battle.everyone) + 1
        number_summons(battle)
        for side in battle.sides:
            battle.aliases[side] = {number: number for number in range(battle.first_alias, battle.next_id)}
        battle.unnoticed = []

    def _add_former_allies(self, side: Side) -> None:
        """A status may name as its source one of the side's own summons that is no more."""
        for number in _ids_named(self._battle) - self._battle.everyone.keys():
            self._battle.everyone[number] = Unit(
                tables=self._battle.tables, side=side, id=number, role="clone", name="", level=1
            )

    def _add_enemies(self, foes: Side, team: Sequence[Json] | None, seen: Sequence[str]) -> None:
        battle = self._battle
        unseen = self._remembered(foes)
        unseen += self._rest_of_team(foes, team, unseen) if team else self._strangers(foes, unseen)
        # A move can't be shown as one to take back if an unseen enemy stands where it began.
        barred = {unit.undo[0] for unit in battle.units if unit.undo}
        free = {(x, y): None for x, y in battle.board.tiles if seen[y][x] == "." and (x, y) not in barred}
        odds = 0 if self._has_log else _odds_of_having_fallen(foes.foe, len(unseen))
        unseen.sort(key=lambda unit: (unit.role != "hero", self._is_gone(unit)))
        last_hero = next((unit for unit in reversed(unseen) if unit.role == "hero"), None)
        for unit in unseen:
            has_fallen = self._is_gone(unit) or self._dice.roll("an unseen death") < odds
            must_stand = unit is last_hero and foes.is_beaten  # since the match goes on
            if free and (must_stand or not has_fallen):
                unit.hp = unit.hp or 1
                del free[tile := self._tile_for(unit, free, is_on_team=bool(team))]
                _enter_in_order(battle, unit, tile)
            elif unit.role == "hero":
                unit.hp, unit.shield, unit.statuses = 0, 0, {}
                gather_traits(unit)
                battle.everyone[unit.id] = unit
                foes.fallen.append(unit)

    def _is_gone(self, unit: Unit) -> bool:
        return unit.id in self._sightings and self._sightings[unit.id].is_gone

    def _remembered(self, foes: Side) -> list[Unit]:
        units = []
        for number, sighting in self._sightings.items():
            if sighting.shown and number not in self._battle.everyone:
                unit = unit_from_view(self._battle.tables, foes, sighting.shown)
                _let_turns_pass(unit, sighting.turns_ago)
                if unit.role != "clone" or unit.statuses:  # a clone lasts as long as its status
                    units.append(self._as_last_seen(unit))
        return units

    def _rest_of_team(self, foes: Side, team: Sequence[Json], remembered: list[Unit]) -> list[Unit]:
        battle, heroes = self._battle, []
        known = {*battle.everyone, *(unit.id for unit in remembered)}
        first_id = 1 + len(team) * battle.sides.index(foes)
        for number, member, tile in zip(count(first_id), team, start_tiles(battle, foes, len(team))):
            if number not in known:
                hero = new_team_hero(
                    battle.tables, foes, MemberModel(**member), self._gear_of(member["hero"])
                )
                hero.id, hero.tile = number, tile
                heroes.append(self._as_last_seen(hero))
        return heroes

    def _strangers(self, foes: Side, remembered: list[Unit]) -> list[Unit]:
        """A scenario names no teams, so the enemy is taken to have as many heroes, and of the same level."""
        battle, heroes = self._battle, []
        own = [unit for unit in (*foes.foe.units, *foes.foe.fallen) if unit.role == "hero"]
        met = [unit for unit in (*foes.units, *remembered) if unit.role == "hero"]
        wanted = max(len(own) - len(met), int(all(map(self._is_gone, met))))
        taken = {*battle.everyone, *(unit.id for unit in remembered)}
        numbers = (number for number in count(1) if number not in taken)
        for ally in own[:wanted]:
            name = self._dice.choice(list(battle.tables.roster), "an unseen hero's class")
            hero = new_hero(battle.tables, foes, name, ally.level)
            hero.id = next(numbers)
            heroes.append(self._as_last_seen(hero))
        return heroes

    def _as_last_seen(self, unit: Unit) -> Unit:
        if sighting := self._sightings.get(unit.id):
            unit.tile = sighting.tile or unit.tile
            unit.hp = min(unit.max_hp, unit.hp if sighting.hp is None else sighting.hp)
        return unit

    def _tile_for(self, unit: Unit, free: Mapping[Tile, None], *, is_on_team: bool) -> Tile:
        """Within its moves of where it last was, if that is known."""
        battle, board, foes = self._battle, self._battle.board, unit.side
        tiles: Iterable[Tile] = free
        if sighting := self._sightings.get(unit.id):
            tiles = board.within(unit.tile, unit.move * sighting.turns_ago)
        elif is_on_team:
            has_had_this_turn = foes is battle.sides[0] or foes is battle.go
            tiles = board.within(unit.tile, unit.move * (battle.turn - 1 + has_had_this_turn))
        if not (tiles := [tile for tile in tiles if tile in free and board.admits(unit.travel, tile)]):
            return min(
                free, key=lambda tile: (not board.admits(unit.travel, tile), distance(tile, unit.tile))
            )
        drawn = [self._dice.choice(tiles, "an unseen unit's tile") for _ in range(_TILES_DRAWN)]
        others = foes.units or foes.foe.units
        return min(drawn, key=lambda tile: min(distance(tile, other.tile) for other in others))

    def _add_owners(self, foes: Side) -> None:
        """A view leaves out an owner that is out of sight."""
        battle = self._battle
        unseen = [unit for unit in foes.units if unit.role == "hero" and not battle.sees(foes.foe, unit)]
        for clone in foes.units:
            if clone.role == "clone" and not clone.owner:
                clone.owner = next((hero.id for hero in unseen if hero.name == clone.name), None)
        for keg in battle.kegs:
            if keg.side is foes and not keg.owner:
                keg.owner = next((hero.id for hero in unseen if keg.skill in hero.known), None)

    def _add_traps(self, foes: Side) -> None:
        """A trapper whose ability is cooling down has set its traps somewhere near."""
        battle = self._battle
        for hero in foes.units:
            if hero.ability_cooldown and (ability := hero.ability) and ability.does("traps"):
                tiles = list(filter(battle.is_empty_land, battle.board.within(hero.tile, ability.range[1])))
                self._dice.shuffle(tiles, "unseen traps")
                battle.traps += [Placed(foes, hero.id, tile) for tile in tiles[: len(ability.aim)]]


def add_unseen_choice(battle: Battle, side: Side) -> None:
    """Makes the battle wait for `side`, whose choices the view leaves out."""
    hero = next(unit for unit in side.units if unit.role == "hero")
    skill = next((name for name in reversed(hero.known) if name not in hero.skills), None)
    battle.choices.insert(0, Choice(hero.id, "skill" if skill else "ascension", skill))


def _ids_named(battle: Battle) -> set[int]:
    units = battle.everyone.values()
    owned: list[Unit | Placed] = [*units, *battle.fields, *battle.traps, *battle.kegs]
    owners = [each.owner for each in owned]
    sources = [status.source for unit in units for status in unit.statuses.values()]
    return {number for number in owners + sources if number}


def _odds_of_having_fallen(side: Side, unseen: int) -> float:
    """A view doesn't list the enemy's fallen, but it tells how often the side has attacked."""
    attacks = sum(
        times
        for unit in (*side.units, *side.fallen)
        for name, times in unit.uses.items()
        if unit.tables.skills[name].is_attack
    )
    return min(_MOST_LIKELY_FALLEN, attacks / _ATTACKS_A_KILL / max(1, unseen))


def _let_turns_pass(unit: Unit, turns: int) -> None:
    if not turns:
        return
    shorten_cooldowns(unit, turns)
    unit.moved = unit.acted = unit.defending = False
    unit.finished, unit.attacks, unit.turn_marks = unit.role == "clone", [], {}
    for status in unit.statuses.values():
        status.count -= turns
    unit.statuses = {name: status for name, status in unit.statuses.items() if status.count > 0}
    gather_traits(unit)


def _enter_in_order(battle: Battle, unit: Unit, tile: Tile) -> None:
    """Units enter in the order of their ids, but for the revived."""
    battle.enter(unit, tile)
    place = next(index for index, other in enumerate(battle.units) if other.id >= unit.id)
    battle.units.insert(place, battle.units.pop())
    unit.side.units = [other for other in battle.units if other.side is unit.side]
