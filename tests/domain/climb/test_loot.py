"""What monsters and chests give. Shares are measured over seeded samples."""

from collections import Counter
from math import sqrt

import pytest

from tactics.domain.climb.loot import LootRoller
from tactics.domain.dice import Pcg32
from tests.domain.battle.stage import HIT, MIDDLE, dummy, fight, hero, roll, warrior
from tests.domain.climb.stage import climb
from tests.rulebook import rule

BANDS = {
    (1, 10): {"common": 70, "uncommon": 30},
    (11, 20): {"uncommon": 70, "rare": 30},
    (21, 30): {"uncommon": 50, "rare": 40, "epic": 10},
    (31, 60): {"rare": 55, "epic": 40, "legendary": 5},
    (61, 500): {"rare": 30, "epic": 50, "legendary": 20},
}
ARMS = {
    "Warrior": ("Bloodcrescent", "sword axe", "medium heavy"),
    "Tank": ("Voidreaver", "axe lance", "medium heavy"),
    "Knight": ("Frostspire", "lance sword", "medium heavy"),
    "Dragon Knight": ("Dragonbone Lance", "lance axe sword", "medium heavy"),
    "Ranger": ("Silverwing", "bow sword", "light medium"),
    "Gunslinger": ("Cinderhowl", "gun", "light medium"),
    "Assassin": ("Nightfang", "dagger", "light medium"),
    "Mage": ("Umbral Scepter", "wand staff", "light medium"),
    "Healer": ("Staff of Eternity", "staff wand", "light medium"),
    "Witch": ("Hexflame Crook", "staff dagger", "light medium"),
}
"""Each class's legendary, its weapons with the main one first, and its weights of armor."""

# Heroes who share no weapon and have every rank, so that a weapon shows whom it was made for.
GUNSLINGER, ASSASSIN = hero("Gunslinger", level=32), hero("Assassin", level=32)


def assert_shares(sample, percents):
    """Nothing else is in the sample, and each share is within 3.5 standard deviations."""
    counts = Counter(sample)
    assert counts.keys() == percents.keys()
    for value, percent in percents.items():
        share, size = percent / 100, counts.total()
        assert abs(counts[value] / size - share) <= 3.5 * sqrt(share * (1 - share) / size), (value, counts)


def staged(floor=1, *, victim=None, **heroes):
    """A run's own state, with real dice. The heroes stand in a row, and the last unit is a monster."""
    units = heroes | {"m": victim or dummy()}
    drawing = " ".join(label for label, unit in units.items() if not unit.get("fallen"))
    scenario = {"spoils": True, "floor": floor, "rolls": None}
    return fight(drawing, scenario=scenario, **units).match.read(lambda live: live.match).state


def kills(run, count, killer=1):
    """The items that each of `count` kills of the last monster brings."""
    battle, drops = run.battle, []
    for _ in range(count):
        run.bag.clear()
        battle.run_hooks.on_kill(battle.everyone[killer], battle.sides[1].units[-1])
        drops.append(list(run.bag))
    return drops


def dropped(floor, size, count, killer=1, **heroes):
    run = staged(floor, victim=dummy(size=size), **heroes or {"a": GUNSLINGER})
    return [item for drop in kills(run, count, killer) for item in drop]


def rarities(items):
    return [item.rarity for item in items]


def weapons(items):
    return [item for item in items if item.piece == "weapon"]


def looter(run):
    return LootRoller(run.tables, Pcg32(1, 1).whole, run.floor, run.fighters)


def made_for(name, level, rarity, count=200, **more):
    run = staged(a=hero(name, level=level, **more), veteran=hero("Tank", level=30))
    rolling = looter(run)
    return [rolling.made_for(run.fighters[0], rarity) for _ in range(count)]


def chests(kind, count, floor=1, **heroes):
    run = staged(floor, **heroes)
    for _ in range(count):
        run.chests[run.fighters[0].tile] = kind
        run.battle.run_hooks.on_arrival(run.fighters[0])
    return run.bag


def slay(*loot_rolls, floor=1, killer=None, **victim):
    """The facts of one kill, whose rolls for loot are given as fractions."""

    def kill(rolls):
        board = fight(
            "a m . n",
            rolls=rolls,
            scenario={"spoils": True, "floor": floor},
            a=killer or warrior(),
            m=dummy(hp=1, **victim),
            n=dummy(),
        )
        return board, board.attack("a", "m")

    before = kill([HIT])[0].rolled.index("loot")
    return kill([HIT, *[MIDDLE] * (before - 1), *map(roll, loot_rolls)])[1]


# How often, and how rare


@rule("LOOT-006")
def test_three_common_monsters_in_five_drop_an_item():
    """Three common monsters in five leave an item, whose rarity is rolled on the odds of that floor."""
    drops = kills(staged(15, a=GUNSLINGER), 2000)
    assert_shares(map(len, drops), {1: 60, 0: 40})
    assert_shares([item.rarity for drop in drops for item in drop], BANDS[11, 20])


@rule("LOOT-006")
@pytest.mark.parametrize(
    ("rolls", "found"),
    [([0.601], []), ([0.599, 0.699], ["common"]), ([0.599, 0.701], ["uncommon"]), ([0, 0], ["common"])],
)
def test_a_low_roll_drops_an_item_and_a_low_roll_is_the_lower_rarity(rolls, found):
    assert slay(*rolls).of("found", "rarity") == found


@rule("LOOT-006")
@pytest.mark.parametrize(("floor", "odds"), [(floor, odds) for span, odds in BANDS.items() for floor in span])
def test_each_band_has_its_odds_from_its_first_floor_to_its_last(floor, odds):
    rolling = looter(staged(floor, a=GUNSLINGER))
    assert_shares([rolling.band() for _ in range(4000)], odds)


def test_a_drop_goes_to_the_bag_with_the_numbers_of_its_floor():
    board = fight("a m . n", scenario={"spoils": True, "floor": 12}, a=warrior(), m=dummy(hp=1), n=dummy())
    [name] = board.attack("a", "m").of("found", "item")
    assert [item["name"] for item in board.battle["sides"][0]["bag"]] == [name]
    assert not board["a"]["gear"]
    assert {(item.rarity, item.atk) for item in weapons(dropped(12, "normal", 150))} == {
        ("uncommon", 3 * 2),
        ("rare", 3 * 4),
    }


@pytest.mark.parametrize(
    ("floor", "odds"),
    [
        (5, {"common": 49, "uncommon": 42, "rare": 9}),
        (65, {"rare": 21, "epic": 44, "legendary": 35}),
    ],
)
def test_an_elite_always_drops_and_three_times_in_ten_a_rarity_higher(floor, odds):
    items = dropped(floor, "elite", 1000)
    assert len(items) == 1000
    assert_shares(rarities(items), odds)


@rule("LOOT-016")
def test_epics_begin_on_floor_21():
    """The odds of floors 1 to 20 have no epics. On floors 21 to 30, one roll in ten is an epic."""
    assert set(rarities(dropped(20, "normal", 400))) == {"uncommon", "rare"}
    for floor in 21, 30:
        assert_shares(rarities(dropped(floor, "normal", 1200)), BANDS[21, 30])


@rule("LOOT-007")
def test_legendaries_wait_for_level_30():
    """Until some hero of the fighting team is level 30, whatever would drop as a legendary is an epic."""
    young = hero("Gunslinger", level=29)
    assert_shares(rarities(dropped(61, "normal", 1000, a=young)), {"rare": 30, "epic": 70})
    seasoned = dropped(61, "normal", 1000, a=young, b=hero("Assassin", level=30))
    assert_shares(rarities(seasoned), BANDS[61, 500])


@rule("LOOT-007")
def test_a_fallen_hero_of_level_30_is_enough():
    items = dropped(61, "elite", 40, a=warrior(), b=hero("Assassin", level=30, fallen=True))
    assert "legendary" in rarities(items)


@rule("LOOT-007")
def test_a_hero_of_level_30_on_the_bench_is_not_enough():
    run = climb(61, level=29, heroes={"Knight": {"level": 30}})
    run.do("choose_team", team=[name for name in ARMS if name not in ("Knight", "Witch", "Mage")])
    run.start()
    drops = kills(run.match.read(lambda live: live.match).state, 150)
    assert {item.rarity for drop in drops for item in drop if item.piece != "weapon"} == {"rare", "epic"}


def at_the_boss(floor, level):
    """The state of a run in which the boss is the last monster."""
    run = climb(floor, level=level)
    run.start()
    state = run.match.read(lambda live: live.match).state
    state.battle.sides[1].units.sort(key=lambda unit: unit.size == "boss")
    return state


@rule("LOOT-008")
def test_a_boss_has_one_legendary_to_give():
    """A boss gives a legendary one time in four, until it has given one on that floor. It never gives two."""
    run, first = at_the_boss(70, level=32), []
    for _ in range(800):
        run.floors[70].legendary_given = False
        [[item]] = kills(run, 1)
        assert run.floors[70].legendary_given == (item.rarity == "legendary")
        first.append(item.rarity)
    assert_shares(first, {"legendary": 25, "rare": 22.5, "epic": 52.5})
    run.floors[70].legendary_given = True
    assert_shares([item.rarity for [item] in kills(run, 400)], {"rare": 30, "epic": 70})


@rule("LOOT-008")
def test_a_boss_gives_at_least_a_rare_only_until_its_legendary():
    run = at_the_boss(10, level=32)
    found = [item.rarity for [item] in kills(run, 400)]
    turn = found.index("legendary")
    assert set(found[:turn]) <= {"rare"}
    assert_shares(found[turn + 1 :], BANDS[1, 10])
    assert_shares(rarities(dropped(10, "boss", 400)), {"rare": 75, "legendary": 25})


@rule("LOOT-008")
def test_an_epic_in_its_place_does_not_use_up_the_legendary():
    run = at_the_boss(10, level=29)
    found = [item.rarity for [item] in kills(run, 400) if item.piece != "weapon"]
    assert_shares(found, {"rare": 75, "epic": 25})
    assert not run.floors[10].legendary_given


@rule("LOOT-008")
def test_a_floor_remembers_its_legendary_across_visits_and_saves():
    run = climb(10, level=32)
    found = []
    while found[-1:] != ["legendary"]:
        assert not run.memory["legendary_given"]
        found += run.kill().of("found", "rarity")
        run.travel(10)
    run.travel(9)
    run.travel(10)
    assert run.memory["legendary_given"]
    assert run.kill().of("found", "rarity") in (["common"], ["uncommon"])


@rule("LOOT-014")
@pytest.mark.slow
def test_a_gold_chest():
    """A gold chest holds a rare (65%), an epic (30%) or a legendary (5%), on any floor.

    The legendary is an epic until a hero of the team is level 30.
    """
    assert_shares(rarities(chests("gold", 1500, a=GUNSLINGER)), {"rare": 65, "epic": 30, "legendary": 5})
    assert_shares(rarities(chests("gold", 1500, a=hero("Gunslinger", level=29))), {"rare": 65, "epic": 35})


@pytest.mark.parametrize(
    ("kind", "odds"), [("wood", {"common": 70, "uncommon": 30}), ("silver", {"uncommon": 70, "rare": 30})]
)
def test_the_lesser_chests_take_no_notice_of_the_floor(kind, odds):
    assert_shares(rarities(chests(kind, 800, floor=70, a=GUNSLINGER)), odds)


@rule("LOOT-014")
@pytest.mark.parametrize(
    ("fraction", "rarity"), [(0.649, "rare"), (0.651, "epic"), (0.949, "epic"), (0.951, "legendary")]
)
def test_a_chest_opens_once_for_a_hero_that_stops_on_it(fraction, rarity):
    chest = {"chests": [{"tile": [1, 0], "kind": "gold"}]}
    board = fight(
        "a . . . m\nb . . . .", rolls=[roll(fraction)], scenario=chest, a=GUNSLINGER, b=ASSASSIN, m=dummy()
    )
    assert not board.move("a", 2, 0).of("found")
    facts = board.move("b", 1, 0)
    assert (facts.of("chest_opened", "unit", "chest"), facts.of("found", "rarity")) == (
        [("b", "gold")],
        [rarity],
    )
    board.end_turn()
    board.move("b", 0, 0)
    assert not board.move("a", 1, 0).of("found")
    assert len(board.battle["sides"][0]["bag"]) == 1


def test_a_pet_opens_no_chest():
    pet = {"monster": "Wolf", "role": "pet", "owner": "a"}
    chest = {"chests": [{"tile": [2, 0], "kind": "wood"}]}
    board = fight("a p . . m", scenario=chest, a=hero("Ranger"), p=pet, m=dummy())
    assert not board.move("p", 2, 0).of("found")
    assert board.match.view()["position"]["chests"] == chest["chests"]


# For whom


CHARMED = GUNSLINGER | {"gear": {"charm": {}}}


def owners(killer=1, count=900, **heroes):
    return [item.weapon for item in weapons(dropped(1, "elite", count, killer, **heroes))]


@rule("LOOT-009")
def test_half_of_the_loot_suits_the_killer_and_half_the_worst_equipped():
    """An item is made to suit one hero: at even odds the killer, or whoever wears the least."""
    shares = owners(a=CHARMED, b=ASSASSIN)
    # With its charm on, the killer rolls a weapon a little more often: 38% against 33%.
    assert_shares(shares, {"gun": 53.5, "dagger": 46.5})
    assert set(owners(2, 100, a=CHARMED, b=ASSASSIN)) == {"dagger"}


@rule("LOOT-009")
@pytest.mark.parametrize(
    ("first", "second", "neediest"),
    [
        ([], [], "gun"),
        (["uncommon"], ["common", "common"], "dagger"),  # 2.5 against 2
        (["uncommon"], ["common", "common", "common"], "gun"),  # 2.5 against 3
        (["common", "rare"], ["uncommon", "uncommon"], "gun"),  # 5 each
        (["uncommon", "uncommon"], ["common", "rare"], "gun"),
    ],
)
def test_gear_scores_1_and_half_as_much_again_for_each_step_of_rarity(first, second, neediest):
    def dressed(unit, worn):
        slots = zip(("helm", "body", "boots"), worn, strict=False)
        return unit | {"gear": {slot: {"rarity": rarity, "weight": "light"} for slot, rarity in slots}}

    pet = {"monster": "Wolf", "role": "pet", "owner": "a"}
    assert set(owners(17, 60, a=dressed(GUNSLINGER, first), b=dressed(ASSASSIN, second), p=pet)) == {neediest}


@rule("LOOT-009")
def test_a_clone_s_kill_is_its_owner_s():
    clone = {"role": "clone", "owner": "b"}
    assert set(owners(17, 100, a=GUNSLINGER, b=ASSASSIN, c=clone)) == {"gun", "dagger"}


@rule("LOOT-009")
def test_a_chest_s_opener_stands_for_the_killer():
    found = chests("wood", 100, a=CHARMED, b=ASSASSIN)
    assert {item.weapon for item in weapons(found)} == {"gun", "dagger"}


@rule("LOOT-010")
def test_the_fallen_are_not_forgotten():
    """A hero who has fallen can still be the one with the least gear, and have items made for it."""
    shares = owners(a=CHARMED, b=ASSASSIN | {"fallen": True})
    assert_shares(shares, {"gun": 53.5, "dagger": 46.5})


def test_three_items_in_four_aim_at_an_empty_slot():
    gear = {slot: {"weight": "heavy"} for slot in ("helm", "body", "boots")}
    gear |= {"weapon1": {"weapon": "sword"}, "weapon2": {"weapon": "axe"}}
    pieces = [item.piece for item in made_for("Warrior", 1, "common", 1500, gear=gear)]
    assert_shares(
        pieces,
        {
            "charm": 75 + 25 / 6,
            "weapon": 50 / 6,
            **dict.fromkeys(gear.keys() - {"weapon1", "weapon2"}, 25 / 6),
        },
    )


# Weapons


@rule("LOOT-011")
@pytest.mark.parametrize("name", ARMS)
def test_a_hero_can_use_what_is_made_for_it(name):
    """A weapon is of a type that its hero trains, and is lowered in rarity to what its rank can wield."""
    _, types, weights = ARMS[name]
    items = made_for(name, 1, "epic")
    assert {(item.weapon, item.rarity) for item in weapons(items)} == {
        (weapon, "uncommon") for weapon in types.split()
    }
    assert {item.weight for item in items} == {None, *weights.split()}
    assert {item.rarity for item in items if item.piece != "weapon"} == {"epic"}


@rule("LOOT-011")
@pytest.mark.parametrize(
    ("level", "lance", "axe", "sword"),
    [
        (7, "uncommon", "uncommon", "uncommon"),
        (8, "rare", "uncommon", "uncommon"),
        (10, "rare", "rare", "uncommon"),
        (20, "epic", "epic", "rare"),
        (32, "epic", "epic", "epic"),
    ],
)
def test_each_type_has_a_rank_of_its_own(level, lance, axe, sword):
    made = {(item.weapon, item.rarity) for item in weapons(made_for("Dragon Knight", level, "epic"))}
    assert made == {("lance", lance), ("axe", axe), ("sword", sword)}


def test_the_main_type_is_the_likeliest():
    types = [item.weapon for item in weapons(made_for("Dragon Knight", 1, "common", 2000))]
    assert_shares(types, {"lance": 60 + 40 / 3, "axe": 40 / 3, "sword": 40 / 3})


@rule("LOOT-018")
@pytest.mark.parametrize(("level", "rarity"), [(17, "rare"), (18, "epic")])
def test_an_epic_weapon_takes_rank_a(level, rarity):
    """An epic weapon asks for rank A, which comes at level 18. One made for a hero of level 17 is a rare."""
    assert set(rarities(weapons(made_for("Gunslinger", level, "epic", 40)))) == {rarity}


@rule("LOOT-004")
@pytest.mark.parametrize("name", ARMS)
def test_a_legendary_weapon_is_its_hero_s_own(name):
    """A legendary weapon made for a hero is that class's own, never that of another class with its type."""
    made = {(item.name, item.only_for) for item in weapons(made_for(name, 40, "legendary", 100))}
    assert made == {(ARMS[name][0], name)}


@rule("LOOT-012")
def test_a_legendary_stays_legendary():
    """When a hero lacks the rank for a legendary weapon, it gets a legendary helm, body, boots or charm."""
    items = made_for("Warrior", 29, "legendary", 600)
    assert set(rarities(items)) == {"legendary"}
    assert {item.weight for item in items} == {None, "medium", "heavy"}
    assert_shares([item.piece for item in items], dict.fromkeys(("helm", "body", "boots", "charm"), 25))


@rule("LOOT-012")
def test_a_side_weapon_never_reaches_the_rank_for_a_legendary():
    pieces = [item.piece == "weapon" for item in made_for("Warrior", 60, "legendary", 2000)]
    assert_shares(pieces, {True: 80 / 3, False: 100 - 80 / 3})
