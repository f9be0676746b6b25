"""The shop: its stock, its prices, and combining two items into one."""

from tactics.domain.battle.generation.items import pick_one, roll_item, suits_item
from tactics.domain.battle.grid import rounded
from tactics.domain.battle.interface.gear_actions import in_bag
from tactics.domain.battle.tables.all_tables import Tables
from tactics.domain.battle.tables.enums import RARITIES
from tactics.domain.battle.tables.gear import Item
from tactics.domain.climb.loot import LootRoller
from tactics.domain.climb.run import Run
from tactics.domain.dice import Pcg32, derive
from tactics.domain.errors import Refusal


def price(tables: Tables, item: Item) -> int:
    shop = tables.tower.shop
    points = item.atk + item.defense + item.hp / shop.hp_per_point + shop.per_move * item.move
    return rounded(shop.prices[item.rarity] + shop.per_point * points)


def selling_price(tables: Tables, item: Item) -> int:
    return rounded(price(tables, item) * tables.tower.shop.selling)


def make_stock(run: Run) -> list[Item]:
    shop, team = run.tower.shop, run.reference_team
    roller = LootRoller(run.tables, run.dice(run.floor, "stock").whole, run.floor, team)
    rarities = (roller.band(better=shop.better) for _ in range(shop.stock))
    return [roller.made_for(pick_one(roller.whole, team), rarity) for rarity in rarities]


def open_shop(run: Run) -> None:
    record, run.phase = run.floors[run.floor], "shop"
    if record.stock is None:
        record.stock = make_stock(run)
    show_next_combination(run)
    run.context.emit("shop_opened", floor=run.floor)


def show_next_combination(run: Run) -> None:
    run.combining_key = _combining_key(run) if run.revision.mended("open-shop") else b""


def _combining_key(run: Run) -> bytes:
    return derive(run.seed, ("combining", run.combined))


def checked_pair(run: Run, indexes: list[int]) -> tuple[Item, Item]:
    one, other = (in_bag(run.battle.sides[0], index) for index in indexes)
    same = "Combining takes two items." if indexes[0] == indexes[1] else None
    if reason := same or why_not_combine(run, one, other):
        raise Refusal("cannot_combine", reason)
    return one, other


def why_not_combine(run: Run, one: Item, other: Item) -> str | None:
    if (one.name, one.rarity, one.piece) != (other.name, other.rarity, other.piece):
        return "Only two items of the same name and rarity can be combined."
    if one.rarity == "legendary":
        return "Legendaries can't be combined."
    if bool(one.weight) == (one.piece in ("weapon", "charm")):  # only in a save that was written by hand
        return f"The shop makes nothing like {one.name}: armor, and nothing else, has a weight."
    level = run.tower.loot.legendary_level
    if one.rarity == "epic" and all(hero.level < level for hero in run.roster.values()):
        return f"Epics can be combined once a hero has reached level {level}."
    return None


def pairs(run: Run) -> list[list[int]]:
    """The pairs that can be combined, in bag order and with each item at most once."""
    found, waiting = [], dict[tuple[str, str], int]()
    for index, item in enumerate(run.bag):
        first = waiting.setdefault((item.name, item.rarity), index)
        if first != index and not why_not_combine(run, run.bag[first], item):
            found.append([waiting.pop((item.name, item.rarity)), index])
    return sorted(found)


def combined(run: Run, one: Item, other: Item) -> Item:
    tables, shop = run.tables, run.tower.shop
    whole = Pcg32.from_key(run.combining_key or _combining_key(run)).whole
    rarity = RARITIES[RARITIES.index(one.rarity) + 1]
    fresh = roll_item(tables, whole, one.piece, rarity, run.floor, weapon=one.weapon, weight=one.weight)
    if rarity == "legendary":
        return fresh
    prefixes = [
        each for each in tables.gear.prefixes if rarity == "epic" and fresh.name.startswith(f"{each.name} ")
    ]
    kept = {gift.bonus: fresh.bonuses[gift.bonus] for prefix in prefixes[:1] for gift in prefix.gives}
    pool = []
    for bonus in tables.gear.bonuses:
        smaller, larger = sorted(parent.bonuses.get(bonus.id, 0) for parent in (one, other))
        fits = one.piece in bonus.pieces and rarity in bonus.rolls and suits_item(bonus, fresh, None)
        if larger and fits and bonus.id not in kept:
            most = rounded(shop.combined_cap * bonus.rolls[rarity][1])
            pool.append((bonus.id, min(most, larger + rounded(shop.smaller_parent * smaller))))
    count = tables.gear.grades[rarity].bonuses
    ordinary = dict(pool.pop(whole(len(pool))) for _ in range(min(count, len(pool))))
    for name, value in fresh.bonuses.items():
        if len(ordinary) < count and name not in kept:
            ordinary.setdefault(name, value)
    return fresh.model_copy(update={"bonuses": kept | ordinary})
