"""Stock, prices and combining."""

import pytest

from tactics.domain.battle.tables.gear import Item
from tactics.domain.climb.shop import combined, make_stock, show_next_combination
from tests.domain.climb.stage import climb
from tests.domain.climb.test_loot import assert_shares
from tests.helpers import refused
from tests.rulebook import rule

BASE_PRICES = {"common": 12, "uncommon": 35, "rare": 100, "epic": 200, "legendary": 400}


def sword(name="Rusty Blade", rarity="common", **more):
    return {"name": name, "piece": "weapon", "weapon": "sword", "rarity": rarity, **more}


def armor(name, piece, rarity="common", weight="heavy", **more):
    return {"name": name, "piece": piece, "weight": weight, "rarity": rarity, **more}


def stocked(*items, gold=0):
    run = climb(7, gold=gold)
    with run.edited() as position:
        position["run"]["floors"]["7"]["stock"] = list(items)
    return run


def names(items):
    return [item["name"] for item in items]


@rule("ACT-030")
@pytest.mark.parametrize(
    ("item", "price", "half"),
    [
        (sword(atk=1), 15, 8),
        (sword(atk=1, bonuses={"damage": 6}), 15, 8),
        (armor("Plate Armor", "body", "uncommon", defense=5, hp=7), 57, 29),
        (armor("Plate Sabatons", "boots", "rare", defense=5, move=1), 124, 62),
        ({"name": "Blood Ruby", "piece": "charm", "rarity": "epic", "hp": 36}, 236, 118),
        (sword("Bloodcrescent", "legendary", atk=20), 460, 230),
    ],
)
def test_the_shop_sells_at_the_price_and_buys_at_half(item, price, half):
    """The shop takes an item's full price, set by its rarity and flat numbers, and pays half, rounded up."""
    run = stocked(item, gold=1000)
    assert run.run["shop"]["prices"] == [price]
    assert run.do("buy", item=0).of("bought", "item", "gold") == [(item["name"], price)]
    assert (run.gold, names(run.bag), run.memory["stock"]) == (1000 - price, [item["name"]], [])
    assert run.run["shop"]["pays"] == [half]
    assert run.do("sell", item=0).of("sold", "item", "gold") == [(item["name"], half)]
    assert (run.gold, run.bag, run.memory["stock"]) == (1000 - price + half, [], [])


@rule("ACT-030")
def test_the_last_coin_can_be_spent_and_no_more():
    run = stocked(sword(atk=2), sword(atk=1), gold=15)
    with refused("too_dear"):
        run.do("buy", item=0)
    run.do("buy", item=1)
    assert (run.gold, [item["atk"] for item in run.bag]) == (0, [1])


@pytest.mark.parametrize("index", [-1, 6])
def test_only_what_is_there_can_be_traded(index):
    run = climb(7, gold=9999, bag=[sword(), sword()])
    before = run.position
    for do, details in (
        ("buy", {"item": index}),
        ("sell", {"item": index}),
        ("combine", {"items": [0, index]}),
    ):
        with refused("no_such_item"):
            run.do(do, **details)
    assert run.position == before


def test_trade_is_only_in_the_shop():
    run = climb(7, gold=9999, bag=[sword(), sword()])
    run.do("continue")
    for do, details in ("buy", {"item": 0}), ("sell", {"item": 0}), ("combine", {"items": [0, 1]}):
        with refused("wrong_phase"):
            run.do(do, **details)


def test_six_items_are_stocked_once():
    run = climb(7, highest=14, gold=9999)
    stock = run.memory["stock"]
    assert len(stock) == 6
    assert run.run["shop"]["prices"] == [
        BASE_PRICES[item.rarity] + 3 * (item.atk + item.defense + 3 * item.move) + item.hp
        for item in map(Item.model_validate, stock)
    ]
    run.do("buy", item=2)
    run.travel(14)
    run.travel(7)
    assert (run.phase, run.memory["stock"]) == ("shop", stock[:2] + stock[3:])


def stock_of_many_runs(floor, **setup):
    run, items = climb(floor, **setup).match.read(lambda live: live.match).state, []
    for seed in range(200):
        run.seed = bytes([seed])
        items += make_stock(run)
    return items


@pytest.mark.parametrize(
    ("floor", "level", "odds"),
    [
        (7, 32, {"common": 59.5, "uncommon": 36, "rare": 4.5}),
        (63, 32, {"rare": 25.5, "epic": 47, "legendary": 27.5}),
    ],
)
def test_stock_is_of_the_floor_s_band_and_15_times_in_100_a_rarity_higher(floor, level, odds):
    assert_shares([item.rarity for item in stock_of_many_runs(floor, level=level)], odds)


@rule("LOOT-007")
def test_the_shop_has_no_legendary_before_level_30():
    assert "legendary" not in {item.rarity for item in stock_of_many_runs(63, level=29)}


def test_stock_suits_the_highest_heroes():
    highest = {name: {"level": 2} for name in ("Assassin", "Gunslinger", "Mage", "Healer", "Witch")}
    types = {item.weapon for item in stock_of_many_runs(7, heroes=highest)}
    assert types == {None, "dagger", "gun", "wand", "staff"}


# Combining


@rule("ACT-031")
@pytest.mark.parametrize(
    ("rarity", "into", "name", "atk", "bonuses"),
    [
        ("common", "uncommon", "Steel Sword", 4, 2),
        ("uncommon", "rare", "Mythril Blade", 8, 3),
        ("rare", "epic", " Gravewarden Blade", 12, 4),
        ("epic", "legendary", "Bloodcrescent", 20, 3),
    ],
)
def test_two_of_a_kind_make_one_better(rarity, into, name, atk, bonuses):
    """In the shop, two bag items alike in name and rarity become one of the next rarity, at no cost."""
    twin, other = sword(rarity=rarity), armor("Iron Helm", "helm")
    run = climb(7, level=30, gold=5, bag=[twin, other, twin, other])
    assert run.do("combine", items=[2, 0]).of("combined", "rarity") == [into]
    *rest, made = run.bag
    assert (names(rest), run.gold) == (["Iron Helm"] * 2, 5)
    assert (made["rarity"], made["weapon"], made["atk"], len(made["bonuses"])) == (
        into,
        "sword",
        atk,
        bonuses,
    )
    assert made["name"].endswith(name)


@rule("ACT-031")
def test_armor_keeps_its_piece_and_weight_and_an_epic_joins_its_set():
    run = climb(7, bag=[armor("Leather Vest", "body", "rare", "light")] * 2)
    run.do("combine", items=[0, 1])
    [made] = run.bag
    assert (made["piece"], made["weight"], made["set"]) == ("body", "light", "Shadowweave")


@rule("ACT-031")
@pytest.mark.parametrize(
    ("bag", "items", "level"),
    [
        ([sword(), sword()], [0, 0], 30),
        ([sword(), sword("Iron Blade")], [0, 1], 30),
        ([armor("Iron Helm", "helm"), armor("Iron Helm", "helm", "uncommon")], [0, 1], 30),
        ([sword("Keen Gravewarden Blade", "epic"), sword("Brutal Gravewarden Blade", "epic")], [0, 1], 30),
        ([sword("Bloodcrescent", "legendary")] * 2, [0, 1], 30),
        ([sword("Keen Gravewarden Blade", "epic")] * 2, [0, 1], 29),
    ],
)
def test_what_cannot_be_combined(bag, items, level):
    run = climb(7, level=level, bag=bag)
    with refused("cannot_combine"):
        run.do("combine", items=items)
    assert names(run.bag) == names(bag)


@rule("ACT-031")
def test_any_hero_of_level_30_lets_epics_be_combined():
    run = climb(7, heroes={"Knight": {"level": 30}}, bag=[sword(rarity="epic")] * 2)
    assert run.do("combine", items=[0, 1]).of("combined", "rarity") == ["legendary"]


def offspring(one, other, count=60):
    run, made = climb(7).match.read(lambda live: live.match).state, []
    for run.combined in range(count):
        show_next_combination(run)
        made.append(combined(run, Item.model_validate(one), Item.model_validate(other)))
    return made


@rule("ACT-031")
@pytest.mark.parametrize(
    ("one", "other", "inherited"),
    [
        ({"damage": 3}, {"damage": 6}, {"damage": 8}),  # 6 + 1.5
        ({"damage": 5}, {"crit": 2}, {"damage": 5, "crit": 2}),
        ({"damage": 10}, {"damage": 10}, {"damage": 13}),  # at most 1.25 x 10
    ],
)
def test_the_parents_bonuses_are_handed_on(one, other, inherited):
    for made in offspring(sword(bonuses=one), sword(bonuses=other), 20):
        assert made.bonuses.items() >= inherited.items()
        assert len(made.bonuses) == 2


@rule("ACT-031")
def test_too_many_bonuses_are_drawn_from():
    one, other = sword(bonuses={"damage": 1, "crit": 1}), sword(bonuses={"physical": 1})
    assert {frozenset(made.bonuses) for made in offspring(one, other)} == {
        frozenset(pair) for pair in (("damage", "crit"), ("damage", "physical"), ("crit", "physical"))
    }


@rule("ACT-031")
def test_bonuses_that_would_not_roll_on_the_item_are_dropped():
    unfit = {"thorns": 1, "healing": 1, "stun_chance": 1, "strike_twice": 1}
    for made in offspring(sword(bonuses=unfit), sword(bonuses=unfit)):
        assert len(made.bonuses) == 2
        assert not made.bonuses.keys() & unfit


@rule("ACT-031")
def test_an_epic_s_prefix_takes_the_place_of_the_same_bonus():
    parent = sword("Mythril Blade", "rare", bonuses={"crit": 2, "damage": 2, "physical": 2})
    made = offspring(parent, parent, 150)
    for item in made:
        assert item.bonuses["crit"] in ((13, 14, 15) if item.name.startswith("Keen ") else (3,))
        assert (item.bonuses["damage"], item.bonuses["physical"], len(item.bonuses)) == (3, 3, 4)
    assert {"Keen", "Echoing"} <= {item.name.split()[0] for item in made}


@rule("ACT-039")
def test_the_shop_points_out_pairs():
    """The shop shows the pairs in the bag that are ready to combine, in bag order, with no item in two."""
    blade, helm = sword(), armor("Iron Helm", "helm")
    better, epic, legendary = helm | {"rarity": "uncommon"}, sword(rarity="epic"), sword(rarity="legendary")
    run = climb(
        7, bag=[blade, helm, better, helm, blade, blade, epic, epic, legendary, legendary, blade, blade]
    )
    pairs = [[0, 4], [1, 3], [5, 10]]
    assert run.run["shop"]["pairs"] == pairs
    assert [each["items"] for each in run.match.actions("player") if each["do"] == "combine"] == pairs
    run.do("combine", items=[1, 3])
    assert run.run["shop"]["pairs"] == [[0, 2], [1, 10], [3, 8]]


@rule("ACT-039")
def test_epics_are_listed_from_level_30():
    assert climb(7, level=30, bag=[sword(rarity="epic")] * 3).run["shop"]["pairs"] == [[0, 1]]


def test_a_combination_is_shown_just_as_it_comes_out():
    rare = [sword("Keen Blade", "rare", atk=4, bonuses={"damage": each}) for each in (4, 6, 8, 9)]
    run = climb(7)
    with run.edited() as position:
        position["battle"]["sides"][0]["bag"] = rare
    for items in [3, 1], [0, 1]:
        shown = run.match.ask("player", {"ask": "combine", "items": items})["item"]
        run.do("combine", items=items)
        assert run.match.view()["position"]["battle"]["sides"][0]["bag"][-1] == shown
        assert shown["rarity"] == "epic"


def test_an_item_is_compared_with_what_each_hero_wears_and_can_be_put_on_in_the_shop():
    run = stocked(sword("Fine Blade", atk=9), sword("Dull Blade", atk=2), gold=1000)
    run.do("buy", item=0)
    assert run.do("equip", unit=1, item=0, slot="weapon1").of("equipped", "item") == ["Fine Blade"]
    assert run.phase == "shop"
    wearers = {each["hero"]: each for each in run.match.ask("player", {"ask": "wares"})["stock"][0]}
    assert (wearers["Warrior"]["worn"], wearers["Warrior"]["change"]["atk"]) == ("Fine Blade", 2 - 9)
    assert "Mage" not in wearers
    [reasons] = run.ask("wares")["unwearable"]["stock"]
    assert (list(reasons), reasons["Mage"]) == (
        ["Tank", "Mage", "Healer"],
        "The Mage doesn't train with the sword.",
    )


def test_the_shop_can_be_entered_again_until_its_battle_begins_and_the_placing_stays():
    run = climb(7)
    run.do("continue")
    tile = run.match.view()["position"]["start_tiles"][0]
    run.do("place", unit=1, to=tile)
    assert run.do("enter_shop").of("shop_opened", "floor") == [7]
    run.do("continue")
    assert (run.phase, run.match.view()["position"]["battle"]["units"]["1"]["tile"]) == ("prepare", tile)
    run.do("start")
    run.travel(7)
    with refused("shop_shut"):
        run.do("enter_shop")
