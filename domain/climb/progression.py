"""The course of a run: arriving on a floor, starting its battle, and closing it."""

from tactics.domain.battle.content.spirits import call_spirits
from tactics.domain.battle.generation.units import new_hero
from tactics.domain.battle.grid import Tile, rounded
from tactics.domain.battle.mechanics.hero_stats import gather_traits, reset_hp
from tactics.domain.battle.tables.gear import Item
from tactics.domain.battle.units import Side, Unit
from tactics.domain.canonical_json import Json
from tactics.domain.climb.floors import BoardOf, build_floor, floor_record
from tactics.domain.climb.loot import LootRoller
from tactics.domain.climb.rewards import RunRewards
from tactics.domain.climb.run import PLAYER, Haul, Run
from tactics.domain.climb.shop import open_shop

_KEPT = (
    *("id", "name", "level", "xp", "element", "travel", "max_hp", "atk", "defense", "move", "ascension"),
    *("skills", "ultimate", "known", "uses", "brought", "gear", "weapon_set", "spirit"),
)
"""What a hero takes from one battle to the next."""


def begin_run(run: Run, board_of: BoardOf, practice_floor: int | None) -> None:
    tables, side, practice = run.tables, Side(PLAYER, is_player=True), run.tower.practice
    run.seed = run.context.dice.world_seed
    names, level = list(tables.roster), 1
    if practice_floor:
        run.floor = run.highest = practice_floor
        names = names[: practice.heroes]
        level = max(
            1, min(practice.highest_level, rounded(round(practice.levels_per_floor * practice_floor, 6)))
        )
    for number, name in enumerate(names, 1):
        run.roster[name] = new_hero(tables, side, name, level)
        run.roster[name].id = number
    _show_floor(run, board_of, bag=[])
    if practice_floor:
        start_battle(run)
        run.roster, run.team, run.floors = {}, [], {}


def arrive(run: Run, board_of: BoardOf, floor: int) -> None:
    if run.phase == "shop":
        run.last_shop = run.floor
    stays_open = floor == run.floor and (run.phase == "shop" or run.may_reenter_shop)
    run.may_reenter_shop, run.combining_key = stays_open and run.revision.mended("open-shop"), b""
    if floor != run.floor:
        _renew_choices(run)
    run.floor = floor
    _show_floor(run, board_of, run.bag)
    if run.tower.kinds.shop.has(floor) and run.last_shop != floor:
        open_shop(run)


def set_up(run: Run, board_of: BoardOf, bag: list[Item], placing: dict[str, Tile]) -> None:
    """Builds the floor afresh. Heroes not in `placing` start on their usual tiles."""
    if not run.team_is_chosen or len(run.team) != run.slots:
        run.team, run.team_is_chosen = [hero.name for hero in run.reference_team], False
    run.roster = {name: _rested(hero) for name, hero in run.roster.items()}
    run.battle = build_floor(run, board_of, [run.roster[name] for name in run.team], bag, placing)
    run.battle.run_hooks = RunRewards(run)
    run.phase, run.summary, run.haul = "prepare", None, Haul()


def start_battle(run: Run) -> None:
    battle = run.battle
    battle.begun, run.phase, run.may_reenter_shop = True, "battle", False
    run.tries += 1
    for hero in run.fighters:
        reset_hp(hero, hero.max_hp)
    run.haul.before = {hero.name: (hero.level, hero.xp) for hero in run.fighters}
    run.context.emit("battle_began", biome=run.floors[run.floor].biome)
    call_spirits(battle)
    battle.emit("turn_began", side=PLAYER, turn=battle.turn)


def close_battle(run: Run) -> None:
    """Ends the battle if it is decided and every waiting choice is answered."""
    battle = run.battle
    if run.phase != "battle" or not battle.winner or battle.choices:
        return
    run.phase = "won" if battle.winner.is_player else "lost"
    run.context.emit(f"battle_{run.phase}", floor=battle.floor)
    if run.practice:
        return
    record = run.floors[run.floor]
    replay, higher, gift = record.cleared, run.phase == "won" and run.floor == run.highest, None
    if run.phase == "won":
        record.cleared = True
        _renew_choices(run)
    if higher:
        run.highest += 1
        if run.tower.kinds.gift.has(run.highest):
            gift = LootRoller(run.tables, run.dice(run.highest, "gift").whole, run.highest, []).gift()
            run.bag.append(gift)
            run.context.emit("gift", item=gift.name)
    run.summary = {
        "floor": run.floor,
        "result": run.phase,
        "replay": replay,
        "new_highest": run.highest if higher else None,
        "turns": battle.turn,
        "gold": run.haul.gold,
        "items": list(run.haul.items),
        "gift": gift and gift.name,
        "heroes": [_growth(run, hero) for hero in run.fighters],
    }


def _show_floor(run: Run, board_of: BoardOf, bag: list[Item]) -> None:
    record = floor_record(run, run.floor)
    record.shown = None
    set_up(run, board_of, bag, {})
    run.context.emit("floor_shown", floor=run.floor, biome=record.biome, level=record.level)


def _renew_choices(run: Run) -> None:
    run.ascended = []
    for hero in run.roster.values():
        hero.brought = False


def _rested(hero: Unit) -> Unit:
    kept = {name: getattr(hero, name) for name in _KEPT}
    rested = Unit(tables=hero.tables, side=hero.side, role="hero", hp=hero.max_hp, **kept)
    rested.potions = hero.tables.rules.healing.potions
    gather_traits(rested)
    return rested


def _growth(run: Run, hero: Unit) -> Json:
    level, xp = run.haul.before.get(hero.name, (hero.level, hero.xp))
    spent = sum(range(level, hero.level)) * run.tables.rules.experience.per_level
    return {
        "hero": hero.name,
        "level_before": level,
        "level": hero.level,
        "xp": spent + hero.xp - xp,
        "at_cap": hero.level >= (run.battle.level_cap or 0),
    }
