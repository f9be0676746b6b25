"""Rolling items. The tables here are the specification's, written out apart from the data."""

from functools import cache
from itertools import product

import pytest

from tactics.application.content.tables import tables
from tactics.domain.battle.generation.items import roll_item
from tactics.domain.dice import Pcg32
from tests.domain.battle.gear.armory import KITS, TRAINED, WEAPONS
from tests.rulebook import rule

RARITIES = ["common", "uncommon", "rare", "epic"]
ARMOR = ["helm", "body", "boots"]
LETTERS = {"weapon": "W", "helm": "H", "body": "A", "boots": "B", "charm": "C"}
SHORT = {name: "DK" if name == "Dragon Knight" else name[:2] for name in KITS}

# The slots, the range at each rarity, and the classes: all of them but those after a minus.
BONUSES = {
    "damage": ("WAC", "3-6 6-10 10-16 13-20", "-"),
    "fire": ("WC", "5-8 8-14 14-22 18-28", "Wa Ta DK Gu As Ma Wi"),
    "ice": ("WC", "5-8 8-14 14-22 18-28", "Ta DK Ra Ma Wi"),
    "lightning": ("WC", "5-8 8-14 14-22 18-28", "- Ta Wi"),
    "light": ("WC", "5-8 8-14 14-22 18-28", "Wa Kn He"),
    "dark": ("WC", "5-8 8-14 14-22 18-28", "- Wa DK Ma"),
    "physical": ("W", "4-7 7-12 12-18 15-23", "- Ma He Wi"),
    "added_fire": ("WC", ". 5-8 8-14 11-18", "DK Gu Ma"),
    "added_lightning": ("WC", ". 5-8 8-14 11-18", "Ra Gu Ma"),
    "crit": ("WBC", "2-4 4-7 7-11 9-14", "- He"),
    "crit_damage": ("WC", ". 10-20 20-35 28-48", "- Ta He"),
    "hp": ("HABC", "3-6 6-10 10-15 12-20", "-"),
    "defense": ("HAB", "4-8 8-14 14-22 18-27", "Wa Ta Kn DK He"),
    "reduction": ("HAC", ". 2-4 4-7 6-10", "- As"),
    "life_steal": ("WC", ". 2-4 4-7 6-10", "Wa Ta Kn DK As Wi"),
    "evade": ("BC", ". 2-4 4-7 6-9", "Ra Gu As Ma He Wi"),
    "healing": ("WC", "4-8 8-14 14-22 18-28", "He"),
    "boss_damage": ("W", ". 8-14 14-24 19-32", "- Ma He Wi"),
    "bleed_chance": ("W", ". 6-10 10-16 13-20", "Wa Ra Gu As"),
    "poison_chance": ("WC", ". 6-10 10-16 13-20", "Ra As Wi"),
    "thorns": ("HA", ". 5-10 10-18 14-24", "Wa Ta Kn DK"),
    "regeneration": ("AC", ". 1-2 2-4 3-5", "Wa Ta Ma He Wi"),
    "hit": ("WHB", "3-5 5-8 8-12 10-15", "-"),
    "strike_twice": ("", ". . . .", ""),
    "execute": ("", ". . . .", "- He"),
    "ward": ("", ". . . .", "-"),
}
PREFIXES = {
    "Vampiric": ("WC", {"life_steal": (9, 11)}),
    "Searing": ("WC", {"added_fire": (16, 20)}),
    "Thundering": ("WC", {"added_lightning": (16, 20)}),
    "Keen": ("WBC", {"crit": (13, 15)}),
    "Brutal": ("WC", {"crit_damage": (45, 55)}),
    "Huntsman's": ("W", {"boss_damage": (30, 36)}),
    "Venomous": ("WC", {"poison_chance": (20, 24)}),
    "Serrated": ("W", {"bleed_chance": (20, 24)}),
    "Echoing": ("W", {"strike_twice": (6, 8)}),
    "Bulwark": ("HAC", {"reduction": (9, 11)}),
    "Thorned": ("HA", {"thorns": (22, 26)}),
    "Mending": ("WC", {"healing": (28, 32), "regeneration": (3, 3)}),
    "Executioner's": ("W", {"execute": (25, 25)}),
    "Warding": ("HABC", {"ward": (25, 25)}),
}
NAMES = {
    "sword": "Rusty Blade, Steel Sword, Mythril Blade, Gravewarden Blade",
    "axe": "Iron Axe, Battle Axe, Frostbite Axe, Bloodmoon Cleaver",
    "lance": "Iron Lance, Steel Lance, Silver Lance, Wyrmspine Pike",
    "dagger": "Rusty Knife, Steel Dagger, Shadow Kris, Widow's Kiss",
    "bow": "Hunting Bow, Yew Bow, Elven Longbow, Duskwind Recurve",
    "gun": "Flintlock, Revolver, Silver Six, Ashen Repeater",
    "staff": "Oak Staff, Ash Staff, Emberwood Staff, Candlewood Crozier",
    "wand": "Twig Wand, Crystal Wand, Runic Wand, Starfall Rod",
    "light helm": "Cloth Hood, Cloth Hood, Leather Cap, Silk Cowl",
    "light body": "Cloth Tunic, Cloth Tunic, Leather Vest, Shadowweave Jerkin",
    "light boots": "Worn Boots, Worn Boots, Leather Boots, Moonstep Boots",
    "medium helm": "Chain Coif, Chain Coif, Scale Helm, Wolfsteel Coif",
    "medium body": "Chain Mail, Chain Mail, Scale Mail, Brigandine",
    "medium boots": "Chain Boots, Chain Boots, Scale Greaves, Pathfinder Greaves",
    "heavy helm": "Iron Helm, Iron Helm, Steel Helm, Vigil Greathelm",
    "heavy body": "Plate Armor, Plate Armor, Full Plate, Cathedral Plate",
    "heavy boots": "Iron Greaves, Iron Greaves, Plate Sabatons, Rampart Sabatons",
}
LEGENDARY_ARMOR = {
    "heavy helm": ("Dawnguard Helm", "hp 15 defense 20 reduction 6 thorns 15 regeneration 3"),
    "heavy body": ("Aegis of Dawn", "defense 30 reduction 10 hp 15 thorns 20 regeneration 3"),
    "heavy boots": ("Dawnstride Greaves", "defense 15 thorns 20 hp 10 reduction 6 regeneration 3"),
    "medium helm": ("Stormweave Coif", "crit 8 lightning 15 hp 10 damage 10 hit 10"),
    "medium body": ("Stormweave Mail", "hp 12 reduction 6 lightning 15 crit 6 damage 10"),
    "medium boots": ("Stormweave Treads", "evade 6 move 1 crit 6 hp 10 damage 8"),
    "light helm": ("Nightbloom Hood", "evade 8 dark 15 crit 8 damage 10 hp 10"),
    "light body": ("Nightbloom Robe", "hp 10 regeneration 3 evade 6 damage 10 life_steal 6"),
    "light boots": ("Nightbloom Slippers", "evade 6 move 1 crit 6 damage 8 hp 10"),
}
LEGENDARY_CHARMS = {
    "Heart of the Stair": "hp 20 regeneration 4 damage 10 reduction 6 crit 8",
    "Phoenix Feather": "life_steal 8 healing 25 regeneration 4 hp 15 ward 20",
}
LEGENDARY_WEAPONS = {
    "Warrior": ("Bloodcrescent", "battle_rhythm unbowed", "physical 30 crit 12 life_steal 10"),
    "Tank": ("Voidreaver", "bulwark_aura retaliate", "dark 30 hp 20 thorns 20"),
    "Knight": ("Frostspire", "long_charge valor", "damage 25 hit 15 defense 20"),
    "Dragon Knight": ("Dragonbone Lance", "dragonblood wyrms_hide", "physical 25 crit 10 hp 15"),
    "Ranger": ("Silverwing", "eagle_eye pinning_shot", "crit 15 crit_damage 50 boss_damage 30"),
    "Gunslinger": ("Cinderhowl", "quick_hands ricochet", "fire 30 crit 12 crit_damage 40"),
    "Assassin": ("Nightfang", "ambush shadowstep", "poison_chance 30 crit 20 bleed_chance 25"),
    "Mage": ("Umbral Scepter", "arcane_echo overflow", "damage 25 crit 12 crit_damage 50"),
    "Healer": ("Staff of Eternity", "sanctuary lifeline", "healing 40 regeneration 6 light 20"),
    "Witch": ("Hexflame Crook", "hex_mastery soul_siphon", "dark 30 poison_chance 25 damage 15"),
}


def rolled(what, rarity, count=1, made_for=None, floor=1):
    """`what` is a type of weapon, a weight and a piece, `weapon` or `charm`."""
    book, dice = tables("versus", []), Pcg32(7, 0)
    weight, _, piece = what.rpartition(" ")
    kind = {"weapon": what} if what in WEAPONS else {"weight": weight or None}
    piece = "weapon" if what in WEAPONS else piece
    return [
        roll_item(book, dice.whole, piece, rarity, floor, made_for=made_for, **kind) for _ in range(count)
    ]


@cache
def samples():
    """Enough of every ordinary item, for each class and for none, to show all that it can roll."""
    return {
        (what, rarity, name): rolled(what, rarity, 40 if " " in what else 80, name)
        for name in [*KITS, None]
        for what in [*sorted(TRAINED.get(name, WEAPONS)), "charm", *(f"medium {piece}" for piece in ARMOR)]
        for rarity in RARITIES
    }


def table(text):
    words = text.split()
    return dict(zip(words[::2], map(int, words[1::2]), strict=True))


def span(bonus, rarity):
    text = BONUSES[bonus][1].split()[RARITIES.index(rarity)]
    return None if text == "." else tuple(map(int, text.split("-")))


def suits(bonus, item, name):
    classes = BONUSES[bonus][2].split()
    barred = ["physical", "bleed_chance"] if item.weapon in ("staff", "wand") else ["healing"]
    fits_class = name is None or (SHORT[name] in classes) != ("-" in classes)
    return fits_class and not (item.weapon and bonus in barred)


def from_prefix(item):
    return PREFIXES[item.name.split()[0]][1] if item.rarity == "epic" else {}


def ordinary(item):
    return {bonus: value for bonus, value in item.bonuses.items() if bonus not in from_prefix(item)}


def extremes(pairs):
    found = {}
    for key, value in pairs:
        found.setdefault(key, set()).add(value)
    return {key: (min(values), max(values)) for key, values in found.items()}


@rule("LOOT-001")
@pytest.mark.slow
def test_how_many_bonuses():
    """A common item has one bonus, an uncommon two and a rare three, all of different kinds. An epic has
    three beside what its prefix gives."""
    counts = {(item.rarity, len(ordinary(item))) for items in samples().values() for item in items}
    assert counts == {("common", 1), ("uncommon", 2), ("rare", 3), ("epic", 3)}


@rule("LOOT-001")
@pytest.mark.slow
def test_the_range_of_each_bonus():
    items = [item for items in samples().values() for item in items]
    found = extremes(
        ((bonus, item.rarity), value) for item in items for bonus, value in ordinary(item).items()
    )
    assert found == {key: span(*key) for key in product(BONUSES, RARITIES) if span(*key)}


@rule("LOOT-013")
def test_which_bonuses_roll():
    """An item draws from the bonuses listed for its slot, its rarity and the class that it is made for.
    Staves and wands are the only weapons with healing, and never get physical or bleed chance. When too few
    bonuses fit, DEF makes up the number."""
    for (what, rarity, name), items in samples().items():
        expected = set()
        for item in {item.name.split()[0]: item for item in items}.values():  # one of each prefix
            fitting = {
                bonus
                for bonus, (slots, _, _) in BONUSES.items()
                if LETTERS[item.piece] in slots and span(bonus, rarity) and suits(bonus, item, name)
            } - from_prefix(item).keys()
            expected |= fitting | (
                {"defense"} if len(fitting) < len(item.bonuses) - len(from_prefix(item)) else set()
            )
        assert {bonus for item in items for bonus in ordinary(item)} == expected, (what, rarity, name)


@rule("LOOT-017")
def test_prefixes():
    """An epic's name begins with a prefix that suits its slot, class and weapon. The prefix stands for one
    strong bonus (two, for Mending), whose kind is not rolled again among the item's three others."""
    gifts = []
    for (what, rarity, name), items in samples().items():
        if rarity == "epic":
            expected = {
                prefix
                for prefix, (slots, gives) in PREFIXES.items()
                if LETTERS[items[0].piece] in slots and suits(next(iter(gives)), items[0], name)
            }
            assert {item.name.split()[0] for item in items} == expected, (what, name)
            assert {len(ordinary(item)) for item in items} == {3}
            gifts += [
                ((item.name.split()[0], bonus), item.bonuses[bonus])
                for item in items
                for bonus in from_prefix(item)
            ]
    assert extremes(gifts) == {
        (prefix, bonus): rolls for prefix, (_, gives) in PREFIXES.items() for bonus, rolls in gives.items()
    }


def base_names(what, rarity):
    return {item.name.split(" ", rarity == "epic")[-1] for item in rolled(what, rarity, 20)}


@rule("LOOT-019")
def test_names():
    """An item is named for its type and rarity, and epics share no name with lesser items. An epic charm is
    a Saint's Reliquary, a Blood Ruby or an Hourglass of Ash."""
    for what, names in NAMES.items():
        assert [base_names(what, rarity) for rarity in RARITIES] == [{name} for name in names.split(", ")]
    assert [base_names("charm", rarity) for rarity in RARITIES] == [
        *[{"Bone Charm", "Lucky Coin", "Wolf Fang"}] * 3,
        {"Saint's Reliquary", "Blood Ruby", "Hourglass of Ash"},
    ]


@rule("LOOT-005")
@pytest.mark.parametrize(
    ("weight", "epic", "legendary"),
    [
        ("heavy", "Vigil", "Aegis of Dawn"),
        ("medium", "Wolfsteel", "Stormweave"),
        ("light", "Shadowweave", "Nightbloom"),
    ],
)
def test_armor_joins_its_set(weight, epic, legendary):
    """Every epic helm, body armor and pair of boots is part of a set: Vigil if heavy, Wolfsteel if medium
    and Shadowweave if light."""
    for piece in ARMOR:
        sets = [rolled(f"{weight} {piece}", rarity)[0].set for rarity in [*RARITIES, "legendary"]]
        assert sets == [None, None, None, epic, legendary]


@rule("LOOT-005")
def test_weapons_and_charms_join_no_set():
    assert {
        rolled(what, rarity)[0].set for what in ("sword", "charm") for rarity in ("epic", "legendary")
    } == {None}


@rule("LOOT-002")
def test_legendary_bonuses():
    """A legendary's five bonuses are fixed and never rolled. On a weapon, two of the five are its powers."""
    for what, (name, bonuses) in LEGENDARY_ARMOR.items():
        assert [(item.name, item.bonuses) for item in rolled(what, "legendary", 3)] == [
            (name, table(bonuses))
        ] * 3
    charms = {item.name: item.bonuses for item in rolled("charm", "legendary", 20)}
    assert charms == {name: table(bonuses) for name, bonuses in LEGENDARY_CHARMS.items()}
    every = [item for what in ["weapon", "charm", *LEGENDARY_ARMOR] for item in rolled(what, "legendary", 80)]
    assert len({item.name for item in every}) == 21
    assert {len(item.bonuses) + len(item.powers) for item in every} == {5}


@rule("LOOT-003")
@pytest.mark.parametrize("owner", LEGENDARY_WEAPONS)
def test_class_legendaries(owner):
    """There is one legendary weapon for each class, of its main type. It has two powers found on no other
    item, and is the fourth piece of that class's set of four."""
    name, powers, bonuses = LEGENDARY_WEAPONS[owner]
    for item in rolled(KITS[owner][0], "legendary", 5, owner):
        assert (item.name, item.weapon, item.only_for) == (name, KITS[owner][0], owner)
        assert (item.powers, item.bonuses) == (powers.split(), table(bonuses))


@rule("LOOT-003")
def test_a_legendary_for_no_class_is_of_the_type_asked():
    assert {item.name for item in rolled("lance", "legendary", 20)} == {"Frostspire", "Dragonbone Lance"}


@pytest.mark.parametrize(
    ("what", "rarity", "floor", "atk_defense_hp_move"),
    [
        ("sword", "common", 4, (1, 0, 0, 0)),
        ("sword", "common", 5, (2, 0, 0, 0)),
        ("bow", "uncommon", 10, (6, 0, 0, 0)),
        ("wand", "rare", 14, (12, 0, 0, 0)),
        ("gun", "epic", 30, (42, 0, 0, 0)),
        ("axe", "legendary", 45, (100, 0, 0, 0)),
        ("charm", "rare", 10, (0, 0, 36, 0)),
        ("charm", "legendary", 1, (0, 0, 30, 0)),
        ("light body", "legendary", 45, (0, 70, 240, 0)),
        ("medium body", "legendary", 45, (0, 100, 200, 0)),
        ("heavy body", "legendary", 45, (0, 135, 180, 0)),
        ("light helm", "common", 30, (0, 3, 8, 0)),
        ("medium helm", "common", 30, (0, 4, 7, 0)),  # half of 7, rounded up
        ("heavy helm", "epic", 30, (0, 28, 38, 0)),
        ("medium boots", "common", 1, (0, 1, 0, 0)),
        ("medium boots", "uncommon", 10, (0, 3, 0, 0)),
        ("light boots", "rare", 20, (0, 7, 0, 1)),
        ("heavy boots", "epic", 10, (0, 12, 0, 1)),
        ("heavy boots", "legendary", 5, (0, 14, 0, 0)),
    ],
)
def test_flat_numbers(what, rarity, floor, atk_defense_hp_move):
    [item] = rolled(what, rarity, floor=floor)
    assert (item.atk, item.defense, item.hp, item.move) == atk_defense_hp_move
