"""Building a floor: its ground, its monsters and its chests."""

from collections.abc import Callable, Sequence

from tactics.domain.battle.board import Board
from tactics.domain.battle.generation.items import RollBelow, between, pick_one
from tactics.domain.battle.generation.terrain import draw_ground
from tactics.domain.battle.generation.units import new_monster
from tactics.domain.battle.grid import Tile, rounded
from tactics.domain.battle.state import Battle
from tactics.domain.battle.tables.all_tables import Tables
from tactics.domain.battle.tables.enums import ELEMENTS
from tactics.domain.battle.tables.gear import Item
from tactics.domain.battle.tables.tower import Chest, Tower
from tactics.domain.battle.units import Side, Unit
from tactics.domain.climb.run import MONSTERS, PLAYER, Floor, Run
from tactics.domain.climb.team_strength import team_strength
from tactics.domain.dice import Pcg32

BoardOf = Callable[[tuple[str, ...]], Board]


def has_elite(tower: Tower, floor: int) -> bool:
    kinds = tower.kinds
    return (kinds.elite_with_boss if kinds.boss.has(floor) else kinds.elite).has(floor)


def monster_count(run: Run, floor: int) -> int:
    return run.tower.monsters.at(floor) + max(0, run.slots - run.tower.slots)


def monster_level(run: Run, floor: int) -> int:
    steps, strength = run.tower.difficulty, team_strength(run, floor)
    steeper = steps.per_steeper_floor * max(0, floor - steps.steeper_from)
    even = max(1, rounded(1 + steps.per_floor * (floor - 1) + steeper + steps.per_strength * (strength - 1)))
    return max(1, even - rounded(steps.per_monster * (monster_count(run, floor) - steps.free_monsters)))


def floor_record(run: Run, floor: int) -> Floor:
    """A floor's record. Its monster level is set when it is first shown."""
    if floor not in run.floors:
        biome = pick_one(run.dice(floor, "biome").whole, run.tables.terrain.biomes)
        chests = _chest_kinds(run.tower, run.dice(floor, "extras"))
        run.floors[floor] = Floor(monster_level(run, floor), biome, chests)
    return run.floors[floor]


def build_floor(
    run: Run, board_of: BoardOf, heroes: Sequence[Unit], bag: list[Item], placing: dict[str, Tile]
) -> Battle:
    """Ground, monsters and extras each have dice of their own, so the ground never depends on the team."""
    floor, tower, record = run.floor, run.tower, floor_record(run, run.floor)
    size, boss = tower.size.at(floor), tower.kinds.boss.has(floor)
    throne = tower.kinds.throne.has(floor) and not boss
    grid = draw_ground(run.tables.terrain, run.dice(floor, "ground"), size, throne=throne or boss)
    sides = Side(PLAYER, is_player=True, bag=bag), Side(MONSTERS, is_player=False)
    battle = Battle(run.tables, run.revision, board_of(tuple(map("".join, grid))), run.context, sides)
    battle.begun, battle.floor, battle.throne = False, floor, (size // 2, 1) if throne else None
    battle.level_cap = floor_record(run, run.highest).level + tower.difficulty.cap_above
    battle.next_id = len(run.tables.roster) + 1  # a hero keeps its place in the roster as its id
    tiles = _hero_tiles(tower, battle, [hero.name for hero in heroes], placing)
    for hero in heroes:
        hero.side = sides[0]
        battle.enter(hero, tiles[hero.name])
    _add_monsters(run, battle, record.level)
    _add_extras(run, battle, record)
    return battle


def start_tiles(tower: Tower, battle: Battle) -> list[Tile]:
    board = battle.board
    rows = range(board.height - tower.start_rows, board.height)
    return [(x, y) for y in rows for x in range(board.width) if board.is_land((x, y))]


def _hero_tiles(tower: Tower, battle: Battle, team: list[str], placing: dict[str, Tile]) -> dict[str, Tile]:
    """Placed heroes come first. The others spread along the bottom row, in team order."""
    starts, size = start_tiles(tower, battle), battle.board.width
    usual = {name: (int((place + 0.5) * size / len(team)), size - 1) for place, name in enumerate(team)}
    tiles: dict[str, Tile] = {}
    for wanted in placing, usual:
        for name, tile in wanted.items():
            if name not in tiles and tile in starts and tile not in tiles.values():
                tiles[name] = tile
    free = (tile for tile in (*usual.values(), *starts) if tile in starts and tile not in tiles.values())
    for name in team:
        tiles[name] = tiles.get(name) or next(free)
    return tiles


def common_monster(tables: Tables, side: Side, whole: RollBelow, level: int, *, may_heal: bool) -> Unit:
    monsters = tables.monsters
    kinds = [kind for kind in monsters.kinds if may_heal or not monsters.types[kind.type].healer]
    kind = pick_one(whole, kinds or monsters.kinds)
    return new_monster(tables, side, kind.name, level, kind.element or pick_one(whole, ELEMENTS))


def _add_monsters(run: Run, battle: Battle, level: int) -> None:
    tables, tower, floor, side = run.tables, run.tower, run.floor, battle.sides[1]
    whole, top = run.dice(floor, "monsters").whole, (battle.board.width // 2, 1)
    tiles = [
        tile for tile in battle.board.tiles if tile[1] < tower.monster_rows and battle.board.is_land(tile)
    ]
    tiles.remove(top)
    if (bosses := tower.kinds.boss).has(floor):
        boss = tables.monsters.bosses[(floor - bosses.first) // bosses.step % len(tables.monsters.bosses)]
        battle.enter(new_monster(tables, side, boss.name, level + tower.difficulty.boss_levels), top)
    if has_elite(tower, floor):
        elite = new_monster(tables, side, pick_one(whole, tables.monsters.elites).name, level)
        battle.enter(elite, tiles.pop(whole(len(tiles))))
    while tiles and len(side.units) < max(1, monster_count(run, floor)):
        healed = any(unit.monster_type and unit.monster_type.healer for unit in side.units)
        monster = common_monster(tables, side, whole, level, may_heal=not healed)
        battle.enter(monster, tiles.pop(whole(len(tiles))))


def _add_extras(run: Run, battle: Battle, record: Floor) -> None:
    tower, dice, size = run.tower, run.dice(run.floor, "extras"), battle.board.width
    # Every chance is rolled before any tile, so that a larger team's monsters can't change what there is.
    kinds = _chest_kinds(tower, dice)
    haunted = dice.chance(tower.spirit_chance) and not (record.cleared or tower.kinds.boss.has(run.floor))
    chests = {}
    for kind in kinds:
        for _ in range(tower.chest_tries):
            tile = dice.whole(size), between(dice.whole, (2, size - 4))
            if battle.is_empty_land(tile) and tile not in chests:
                chests[tile] = kind
                break
    record.chests = list(chests.values())
    run.chests = {tile: kind for tile, kind in chests.items() if kind not in record.opened}
    if haunted and (common := [unit for unit in battle.sides[1].units if unit.size == "normal"]):
        pick_one(dice.whole, common).marks["spirit"] = 1


def _chest_kinds(tower: Tower, dice: Pcg32) -> list[Chest]:
    return [chest.kind for chest in tower.chests if dice.chance(chest.chance)]
