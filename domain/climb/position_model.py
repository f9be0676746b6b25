"""The one model of a climb's position: a view, and with the run's seed a save."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from tactics.domain.base_model import Digest, Model
from tactics.domain.battle.content.validation import check_item, check_known
from tactics.domain.battle.generation.items import set_of
from tactics.domain.battle.interface.position_model import (
    BattlePosition,
    Level,
    TileField,
    UnitId,
    UnitModel,
    load_unit,
)
from tactics.domain.battle.mechanics.hero_stats import updating_stats
from tactics.domain.battle.state import Battle
from tactics.domain.battle.tables.all_tables import Tables
from tactics.domain.battle.tables.gear import Item, Stat
from tactics.domain.battle.tables.tower import Chest
from tactics.domain.battle.units import Unit
from tactics.domain.canonical_json import Json
from tactics.domain.climb.run import Floor, Haul, Phase, Run
from tactics.domain.climb.shop import show_next_combination
from tactics.domain.errors import BadInput

HIGHEST = 20_000
"""No save gives a higher floor or level, so that those worked out from it still fit a `Level`."""


class FloorModel(Model):
    level: Level
    biome: str
    chests: list[Chest]
    opened: list[Chest]
    cleared: bool
    legendary_given: bool
    stock: list[Item] | None


class ChestModel(Model):
    tile: TileField
    kind: Chest


class HaulModel(Model):
    gold: Stat
    items: list[str]
    before: dict[str, Annotated[list[Stat], Field(min_length=2, max_length=2)]]


class Growth(Model):
    hero: str
    level_before: int
    level: int
    xp: int
    at_cap: bool


class Summary(Model):
    floor: Level
    result: Literal["won", "lost"]
    replay: bool
    new_highest: Level | None
    turns: int
    gold: int
    items: list[str]
    gift: str | None
    heroes: list[Growth]


class ShopModel(Model):
    prices: list[int]
    """Of the floor's `stock`."""
    pays: list[int]
    """For each item of the bag."""
    pairs: list[list[int]]
    """The bag's items that can be combined."""
    dice: Digest | None = None
    """The key of the next combination's dice. Left out under rules revision 1."""


class RunModel(Model):
    floor: Level
    highest: Level
    slots: int
    team: list[str]
    team_is_chosen: bool
    bench: Annotated[list[UnitModel], Field(max_length=30)]
    """The heroes that are not in the battle."""
    floors: dict[Annotated[str, Field(pattern=r"^[1-9]\d{0,5}$")], FloorModel]
    last_shop: Stat
    may_reenter_shop: bool = False
    """Left out unless it is true."""
    ascended: list[str]
    weapons_carried: dict[str, Stat] = Field(default_factory=dict)
    """Left out until a hero has taken gear off."""
    combined: Stat
    tries: Stat
    haul: HaulModel
    summary: Summary | None
    shop: ShopModel | None
    seed: Digest | None = None
    """Only in a save."""


class Position(Model):
    phase: Phase
    gold: Annotated[int, Field(ge=0, le=10**15)]
    run: RunModel | None
    """Null in a practice fight."""
    battle: BattlePosition | None
    """Null only until the seat has joined."""
    next_id: UnitId
    start_tiles: list[TileField]
    chests: list[ChestModel]
    spoils: bool
    """Whether kills and chests pay. Always so in a run."""


UNBEGUN: Json = {
    "phase": "prepare",
    "gold": 0,
    "run": None,
    "battle": None,
    "next_id": 1,
    "start_tiles": [],
    "chests": [],
    "spoils": False,
}


def load(run: Run, battle: Battle, position: Position, bench: Iterable[Unit] = ()) -> None:
    """Fills an empty run, refusing a position that the rules can't go on from.

    `bench` holds any heroes that were loaded apart from the position.
    """
    run.battle, run.phase, run.gold = battle, position.phase, position.gold
    run.floor = run.highest = max(1, battle.floor)
    run.chests = {chest.tile: chest.kind for chest in position.chests}
    battle.next_id = max(battle.next_id, position.next_id)
    try:
        if battle.sight or battle.begun != (run.phase not in ("prepare", "shop")):
            raise ValueError(f"battle: it doesn't suit the phase {run.phase}.")
        if position.run:
            _load_run(run, position.run, bench)
        elif not battle.begun:
            raise ValueError(f"run: the phase {run.phase} needs one.")
    except ValueError as fault:
        raise BadInput(str(fault)) from None
    run.bag[:] = [_in_its_set(run.tables, item) for item in run.bag]
    for hero in {*run.fighters, *run.roster.values()}:
        _join_sets(hero)


def _load_run(run: Run, model: RunModel, bench: Iterable[Unit]) -> None:
    tables, battle = run.tables, run.battle
    run.seed, run.floor, run.highest = bytes.fromhex(model.seed or ""), model.floor, model.highest
    run.team, run.team_is_chosen, run.last_shop = list(model.team), model.team_is_chosen, model.last_shop
    run.ascended, run.combined, run.tries = list(model.ascended), model.combined, model.tries
    run.weapons_carried = dict(model.weapons_carried)
    run.may_reenter_shop = model.may_reenter_shop and not battle.begun
    if run.phase == "shop" and model.shop and model.shop.dice:
        run.combining_key = bytes.fromhex(model.shop.dice)
    elif run.phase == "shop" and run.seed:
        show_next_combination(run)
    before = {name: (level, xp) for name, (level, xp) in model.haul.before.items()}
    run.haul = Haul(model.haul.gold, list(model.haul.items), before)
    run.summary = model.summary.model_dump() if model.summary else None
    for number, floor in model.floors.items():
        for item in floor.stock or []:
            check_item(tables, f"floor {number}", item)
        stock = None if floor.stock is None else [_in_its_set(tables, item) for item in floor.stock]
        values = floor.level, floor.biome, list(floor.chests), list(floor.opened), floor.cleared
        run.floors[int(number)] = Floor(*values, floor.legendary_given, stock)
    if run.floor not in run.floors or run.floor > run.highest:
        raise ValueError(f"floors: floor {run.floor} has not been reached.")
    if model.summary and model.summary.new_highest not in (None, run.highest):
        raise ValueError(f"summary: new_highest: expected the highest floor, {run.highest}.")
    fighting = {unit.name: unit for unit in battle.everyone.values() if unit.role == "hero"}
    if sorted(run.team) != sorted(fighting):
        raise ValueError("team: expected the heroes of the battle.")
    bench = [
        *bench,
        *(load_unit(tables, battle.sides[0], each) for each in model.bench if each.role == "hero"),
    ]
    heroes = {hero.name: hero for hero in bench} | fighting
    check_known("bench", "hero", tables.roster, heroes)
    run.roster = {name: heroes[name] for name in tables.roster}
    if [hero.id for hero in run.roster.values()] != list(range(1, len(run.roster) + 1)):
        raise ValueError("bench: expected each hero's id to be its place in the roster.")
    levels = [each.level for each in run.floors.values()]
    levels += [hero.level for hero in run.roster.values()]
    if max(run.highest, *levels) > HIGHEST:
        raise ValueError(f"run: expected no floor or level above {HIGHEST:,}.")


def _in_its_set(tables: Tables, item: Item) -> Item:
    """Armor from before its set existed joins it."""
    name = None if item.set or not item.weight else set_of(tables, item)
    return item.model_copy(update={"set": name}) if name else item


def _join_sets(hero: Unit) -> None:
    gear = {slot: _in_its_set(hero.tables, item) for slot, item in hero.gear.items()}
    if any(gear[slot] is not item for slot, item in hero.gear.items()):
        with updating_stats(hero):
            hero.gear = gear
