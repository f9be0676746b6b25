"""What the climb's player is told: the position, and each fact."""

from tactics.domain.battle.tables.all_tables import Tables
from tactics.domain.canonical_json import Json, plain
from tactics.domain.climb.floors import start_tiles
from tactics.domain.climb.run import Floor, Run
from tactics.domain.climb.shop import pairs, price, selling_price
from tactics.projections.battle.fog import Fog, only
from tactics.projections.battle.unit_view import shared_item_json, unit_view

_OPEN_TO_ALL = {
    "floor_shown": ("floor", "biome", "level"),
    "team_picked": ("team",),
    "battle_began": ("biome",),
    "reinforced": ("unit", "name", "tile"),
    "earned": ("gold",),
    "found": ("item", "rarity"),
    "chest_opened": ("unit", "chest"),
    "battle_won": ("floor",),
    "battle_lost": ("floor",),
    "gift": ("item",),
    "shop_opened": ("floor",),
    "bought": ("item", "gold"),
    "sold": ("item", "gold"),
    "combined": ("item", "into", "rarity"),
}


def witness(run: Run, fact: Json) -> Json | None:
    if fact["fact"] in _OPEN_TO_ALL:
        return only(fact, _OPEN_TO_ALL[fact["fact"]])
    return Fog(run.battle, None).witness(fact)


def position_view(run: Run) -> Json:
    battle = run.battle
    starts = start_tiles(run.tower, battle) if run.phase == "prepare" else []
    return {
        "phase": run.phase,
        "gold": run.gold,
        "run": None if run.practice else _run(run),
        "battle": Fog(battle, None).position(),
        "next_id": battle.next_id,
        "spoils": battle.run_hooks is not None,
        "start_tiles": [list(tile) for tile in starts],
        "chests": [{"tile": list(tile), "kind": kind} for tile, kind in run.chests.items()],
    }


def _run(run: Run) -> Json:
    haul, tables = run.haul, run.tables
    shop: Json | None = None
    if run.phase == "shop":
        prices = [price(tables, item) for item in run.floors[run.floor].stock or []]
        pays = [selling_price(tables, item) for item in run.bag]
        shop = {"prices": prices, "pays": pays, "pairs": pairs(run)}
        shop |= {"dice": run.combining_key.hex()} if run.combining_key else {}
    return {
        "floor": run.floor,
        "highest": run.highest,
        "slots": run.slots,
        "team": list(run.team),
        "team_is_chosen": run.team_is_chosen,
        "bench": [unit_view(hero) for name, hero in run.roster.items() if name not in run.team],
        "floors": _floors(run),
        "last_shop": run.last_shop,
        **({"may_reenter_shop": True} if run.may_reenter_shop else {}),
        "ascended": list(run.ascended),
        **({"weapons_carried": dict(run.weapons_carried)} if run.weapons_carried else {}),
        "combined": run.combined,
        "tries": run.tries,
        "haul": plain({"gold": haul.gold, "items": haul.items, "before": haul.before}),
        "summary": plain(run.summary),
        "shop": shop,
    }


def _floors(run: Run) -> Json:
    shown = {}
    for number, floor in run.floors.items():
        shown[str(number)] = each = floor.shown or _floor(run.tables, floor)
        if number != run.floor:
            floor.shown = each
    return shown


def _floor(tables: Tables, floor: Floor) -> Json:
    return {
        "level": floor.level,
        "biome": floor.biome,
        "chests": list(floor.chests),
        "opened": list(floor.opened),
        "cleared": floor.cleared,
        "legendary_given": floor.legendary_given,
        "stock": None if floor.stock is None else [shared_item_json(tables, item) for item in floor.stock],
    }
