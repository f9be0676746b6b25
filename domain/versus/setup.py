"""The map, the gear and the teams that a versus battle begins with."""

from collections.abc import Callable, Sequence
from functools import partial

from tactics.domain.battle.generation.items import pick_one, roll_item
from tactics.domain.battle.generation.terrain import draw_ground, is_passable
from tactics.domain.battle.generation.units import new_hero
from tactics.domain.battle.grid import Tile
from tactics.domain.battle.interface.position_model import number_summons
from tactics.domain.battle.state import Battle
from tactics.domain.battle.tables.all_tables import Tables
from tactics.domain.battle.tables.enums import WEAPON_SLOTS, WORN_SLOTS, Slot
from tactics.domain.battle.tables.gear import Item
from tactics.domain.battle.units import Side, Unit
from tactics.domain.canonical_json import Json
from tactics.domain.dice import Pcg32
from tactics.domain.errors import Refusal, unknown
from tactics.domain.versus.state import MemberModel, State

GearOf = Callable[[str], dict[Slot, Item]]
"""`starting_gear` by class, cached."""

_FNV_OFFSET, _FNV_PRIME = 0xCBF29CE484222325, 0x100000001B3


def check_team(tables: Tables, team: Sequence[MemberModel]) -> None:
    for member in team:
        hero, ascension = member.hero, member.ascension
        if hero not in tables.roster:
            raise Refusal("bad_team", unknown("class", hero, tables.roster))
        if ascension not in (own := tables.roster[hero].ascension_named):
            raise Refusal("bad_team", unknown(f"ascension of the {hero} named", ascension, own))
    if not len(team) == len({member.hero for member in team}) == tables.versus.team:
        raise Refusal("bad_team", f"A team is {tables.versus.team} heroes, each of a different class.")


def random_team(tables: Tables, whole: Callable[[int], int]) -> list[Json]:
    classes = list(tables.roster.values())
    team = [classes.pop(whole(len(classes))) for _ in range(tables.versus.team)]
    return [{"hero": each.name, "ascension": pick_one(whole, each.ascensions).name} for each in team]


def draw_map(tables: Tables, dice: Pcg32) -> tuple[str, ...]:
    """The bottom half is the top half turned about, so neither side has the better ground."""
    versus, size = tables.versus, tables.versus.size
    grid = draw_ground(tables.terrain, dice, size)
    letters = [letter for row in grid for letter in row]
    letters[: versus.plain_rows * size] = "g" * (versus.plain_rows * size)
    half = len(letters) // 2
    letters[-half:] = reversed(letters[:half])
    grid = [letters[start : start + size] for start in range(0, len(letters), size)]
    if not is_passable(grid, (size // 2, size - 1), (size // 2, 0)):
        for row in grid[versus.plain_rows : -versus.plain_rows]:
            row[(size - 1) // 2] = row[size // 2] = "r"
    return tuple(map("".join, grid))


def starting_gear(tables: Tables, name: str) -> dict[Slot, Item]:
    """Rolled from the class's name alone, so it is the same in every match."""
    seed = _FNV_OFFSET
    for byte in name.encode():
        seed = (seed ^ byte) * _FNV_PRIME % 2**64
    roll, hero_class = partial(roll_item, tables, Pcg32(seed, 0).whole, made_for=name), tables.roster[name]
    rarity, floor = tables.versus.gear_rarity, tables.versus.gear_floor
    arms = zip(WEAPON_SLOTS, hero_class.arms, strict=False)
    gear = {slot: roll("weapon", rarity, floor, weapon=arm.weapon) for slot, arm in arms}
    for piece in WORN_SLOTS:
        gear[piece] = roll(piece, rarity, floor, weight=None if piece == "charm" else hero_class.armor[0])
    return gear


def new_team_hero(tables: Tables, side: Side, member: MemberModel, gear: dict[Slot, Item]) -> Unit:
    ascension = tables.roster[member.hero].ascension_named[member.ascension]
    return new_hero(tables, side, member.hero, tables.versus.level, ascension, gear, tables.versus.least_rank)


def begin_battle(state: State, battle: Battle, gear_of: GearOf) -> None:
    """Puts both teams on the empty board of `battle`."""
    tables, state.battle = battle.tables, battle
    battle.sight = tables.versus.sight
    for side in battle.sides:
        team = [MemberModel(**member) for member in state.teams[side.name]]
        for member, tile in zip(team, start_tiles(battle, side, len(team)), strict=True):
            battle.enter(new_team_hero(tables, side, member, gear_of(member.hero)), tile)
    number_summons(battle)
    state.context.emit("battle_began", biome=state.biome, map=battle.board.rows)
    battle.emit("turn_began", side=battle.go.name, turn=battle.turn)


def start_tiles(battle: Battle, side: Side, heroes: int) -> list[Tile]:
    """In the middle of the side's own end row, the second side mirroring the first."""
    last = battle.board.width - 1
    first = (last + 1 - heroes) // 2
    return [(x, last) if side is battle.sides[0] else (last - x, 0) for x in range(first, first + heroes)]
