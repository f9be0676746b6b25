"""What a hero can wear and hold, and what that does to its numbers."""

import pytest

from tests.domain.battle.gear.armory import (
    KITS,
    TRAINED,
    WEAPONS,
    bout,
    champion,
    numbers,
    outlook,
    stats,
    weapon,
)
from tests.domain.battle.stage import duel, dummy, hero
from tests.helpers import refused
from tests.rulebook import proves, rule


def packed(unit, *bag, **more):
    return bout(unit, scenario={"bags": {"player": list(bag)}}, **more)


def bag(board):
    return [item["name"] for item in board.battle["sides"][0]["bag"]]


def wearable(unit, *items):
    sheet = packed(unit, *items).ask("gear", "a")["items"]
    return [item for item, entry in zip(items, sheet, strict=True) if entry["unwearable"] is None]


@rule("LVL-008")
def test_worn_numbers_come_before_the_form():
    """The flat numbers of helm, body armor, boots and charm join a hero's plain ones first, so its form and
    ascension multiply them too."""
    gear = {
        "helm": {"hp": 10, "defense": 2},
        "body": {"hp": 40, "defense": 6},
        "boots": {"defense": 2, "move": 1},
        "charm": {"hp": 50},
    }
    assert stats(hero("Warrior", level=20, gear=gear)) == (216, 33, 21, 6)  # (83 + 100) * 1.18
    # (113 + 100) * 1.25, and (11 + 10 + 3) * 0.8
    assert stats(hero("Warrior", level=30, ascension="Berserker", gear=gear)) == (266, 62, 19, 6)


@rule("LVL-009")
def test_a_weapon_counts_in_hand():
    """Only the weapon set in hand adds its ATK, which is added last and never multiplied. Switching sets
    costs nothing."""
    gear = {"weapon1": weapon("sword", atk=50), "weapon2": weapon("axe", atk=7)}
    board = bout(hero("Warrior", level=20, gear=gear))
    assert board["a"]["atk"] == 33 + 50
    board.do("switch_set", "a", set=2)
    assert (board["a"]["atk"], board["a"]["finished"]) == (33 + 7, False)


@rule("LVL-009")
def test_which_sets_there_are_to_switch_to():
    board = bout(hero("Warrior"), drawing="a b x", b=hero("Dragon Knight"))
    with refused("no_such_set"):
        board.do("switch_set", "a", set=3)
    assert board.do("switch_set", "b", set=3).of("switched_set", "unit", "set") == [("b", 3)]
    board.do("wait", "a")
    with refused("finished"):
        board.do("switch_set", "a", set=2)


def test_putting_a_weapon_away_leaves_no_less_than_0_atk():
    board = bout(hero("Warrior", atk=3, gear={"weapon1": weapon("sword", atk=10)}))
    with refused("bad_target"):
        board.use("a", "Strike", "a", set=2)
    assert board["a"]["atk"] == 3
    board.do("switch_set", "a", set=2)
    assert outlook(board)["damage"] == [1, 1, 1]
    assert board["a"]["atk"] == 0


@rule("LVL-011")
@pytest.mark.parametrize(("name", "kind"), [("Assassin", "dagger"), ("Gunslinger", "gun")])
def test_dual_wielding(name, kind):
    """The Assassin and the Gunslinger have a single weapon set of two weapons, and get the ATK and bonuses
    of both."""
    gear = {
        "weapon1": weapon(kind, atk=5, bonuses={"crit": 3}),
        "weapon2": weapon(kind, atk=7, bonuses={"crit": 4}),
    }
    board = bout(hero(name, gear=gear), drawing="a x" if kind == "dagger" else "a . x")
    assert (board["a"]["atk"], outlook(board)["crit_chance"]) == (11 + 12, 7)
    with refused("no_such_set"):
        board.do("switch_set", "a", set=2)


@rule("LVL-013")
@proves(trait=["hp", "defense", "move"])
def test_percentages_and_move():
    """The HP and DEF bonuses raise those numbers by their percentage, after the form. Move from boots, flat
    or as a bonus, is added."""
    gear = {
        "body": {"hp": 17, "defense": 9, "bonuses": {"hp": 30, "defense": 50}},
        "boots": {"move": 1, "bonuses": {"hp": 20, "move": 1}},
    }
    assert stats(hero("Warrior", level=20, gear=gear)) == (177, 33, 30, 7)  # from 118 HP, 20 DEF and Move 5


@rule("LVL-013")
@pytest.mark.parametrize(("slot", "max_hp"), [("weapon1", 39), ("weapon2", 26)])
def test_percentages_come_from_the_first_weapon_set(slot, max_hp):
    board = bout(hero("Warrior", gear={slot: weapon("sword", bonuses={"hp": 50})}))
    assert board["a"]["max_hp"] == max_hp
    board.do("switch_set", "a", set=2)
    assert board["a"]["max_hp"] == max_hp


@rule("LVL-014")
@pytest.mark.parametrize(
    ("name", "kind", "ranks"),
    [
        ("Warrior", "sword", {1: "C", 7: "C", 8: "B", 17: "B", 18: "A", 29: "A", 30: "S"}),
        ("Dragon Knight", "axe", {1: "C", 9: "C", 10: "B", 19: "B", 20: "A", 31: "A", 32: "S"}),
        ("Warrior", "axe", {1: "D", 9: "D", 10: "C", 19: "C", 20: "B", 31: "B", 32: "A", 99: "A"}),
    ],
)
def test_ranks_by_level(name, kind, ranks):
    """A class's main weapon starts at rank C, and reaches B, A and S at levels 8, 18 and 30. The Dragon
    Knight's axe takes two levels more for each. Side weapons start at D, and reach C, B and A at levels 10,
    20 and 32."""
    by_damage = {95: "D", 100: "C", 105: "B", 110: "A", 120: "S"}
    for level, rank in ranks.items():
        board = bout(champion(name, level=level, gear={"weapon1": weapon(kind)}))
        assert by_damage[outlook(board)["damage"][1]] == rank


@rule("LVL-015")
@pytest.mark.parametrize(
    ("item", "level", "code"),
    [
        (weapon("bow"), 30, "untrained"),
        (weapon("sword", rarity="rare"), 7, "rank_too_low"),
        (weapon("sword", rarity="epic"), 17, "rank_too_low"),
        ("Bloodcrescent", 29, "rank_too_low"),
        (weapon("axe", rarity="rare"), 19, "rank_too_low"),
    ],
)
def test_weapons_that_are_refused(item, level, code):
    """A hero can equip only the types of weapon that its class trains, and only with enough rank in the
    type: D for an uncommon weapon, B for a rare, A for an epic and S for a legendary."""
    with refused(code):
        packed(hero("Warrior", level=level), item).do("equip", "a", item=0)
    assert wearable(hero("Warrior", level=level + 1), item) == ([] if code == "untrained" else [item])


@rule("LVL-015")
@pytest.mark.parametrize("name", TRAINED)
def test_what_each_class_trains(name):
    items = wearable(hero(name), *(weapon(kind, rarity="uncommon") for kind in WEAPONS))
    assert {item["weapon"] for item in items} == TRAINED[name]


@rule("LVL-016")
@pytest.mark.parametrize("name", KITS)
def test_armor_weights(name):
    """Warriors, Tanks, Knights and Dragon Knights wear medium or heavy armor, and the other classes light
    or medium. No armor asks for a level."""
    items = [
        {"piece": "body", "rarity": "legendary", "weight": each} for each in ("light", "medium", "heavy")
    ]
    heavy = name in ("Warrior", "Tank", "Knight", "Dragon Knight")
    assert wearable(hero(name), *items) == (items[1:] if heavy else items[:2])
    with refused("wrong_weight"):
        packed(hero(name), *items).do("equip", "a", item=0 if heavy else 2)


@rule("LVL-017")
def test_skills_need_the_kind_of_weapon():
    """A skill needs empty hands, or a weapon of the same kind (melee, ranged or magic) as the class's main
    one. Strike, heals and buffs take any weapon."""
    swords = {"weapon1": weapon("sword"), "weapon2": weapon("sword")}
    board = bout(hero("Ranger", skills=["Shot", "Steady Aim"], gear=swords), drawing="y a . x", y=dummy())
    with refused("wrong_weapon"):
        board.use("a", "Shot", "x")
    assert board.use("a", "Steady Aim").of("used_skill", "skill") == ["Steady Aim"]
    assert board.attack("a", "y").hits() == [("y", 10)]


@rule("LVL-017")
@pytest.mark.parametrize(
    ("name", "kind", "skill", "sets"),
    [
        ("Warrior", "axe", "Slash", [1, 2]),
        ("Mage", "staff", "Fireball", [1, 2]),
        ("Witch", "dagger", "Hex", [2]),
        ("Witch", "dagger", "Contagion", [2]),
        ("Witch", "dagger", "Raise Goblin", [1, 2]),
        ("Witch", "dagger", "Heal Ally", [1, 2]),
        ("Witch", "dagger", "Resurrection", [1, 2]),
    ],
)
def test_the_sets_that_suit_a_skill(name, kind, skill, sets):
    board = bout(hero(name, skills=[skill], gear={"weapon1": weapon(kind)}))
    assert board.ask("aim", "a", skill=skill)["sets"] == sets


@rule("LVL-018")
@pytest.mark.parametrize(
    ("attacker", "target", "damage"),
    [
        ("Warrior", "Knight", 150),
        ("Warrior", "Tank", 75),
        ("Dragon Knight", "Tank", 150),
        ("Ranger", "Knight", 100),
    ],
)
def test_empty_hands_in_the_triangle(attacker, target, damage):
    """With nothing in hand, a hero takes the place of its class's main weapon in the triangle, attacking
    or attacked."""
    assert duel("a x", a=champion(attacker), x=champion(target, side="red")).attack("a", "x").damage == damage


@rule("LVL-018")
def test_a_weapon_in_hand_decides_the_triangle():
    knight = champion("Knight", side="red")
    axe = champion(level=10, gear={"weapon1": weapon("axe")})
    assert duel("a x", a=axe, x=knight).attack("a", "x").damage == 75


@rule("LVL-019")
@pytest.mark.parametrize(
    ("item", "owner", "other"),
    [("Frostspire", "Knight", "Dragon Knight"), ("Hexflame Crook", "Witch", "Healer")],
)
def test_a_class_legendary_is_for_its_class(item, owner, other):
    """A legendary weapon belongs to one class. No other can equip it, even with rank S in its type."""
    assert packed(hero(owner, level=30), item).do("equip", "a", item=0).of("equipped", "item") == [item]
    with refused("wrong_class"):
        packed(hero(other, level=30), item).do("equip", "a", item=0)


OLD = {"name": "Old", "piece": "body", "hp": 10, "defense": 5}
NEW = {"name": "New", "piece": "body", "hp": 30, "defense": 2, "bonuses": {"crit": 9}}


@rule("ACT-065")
def test_equipping():
    """`equip` moves an item from the bag to its slot, and whatever was there to the end of the bag. The
    hero's numbers follow at once, and any max HP gained comes as HP too. Putting back what was taken off
    gains nothing."""
    board = packed(hero("Warrior", hp=20, gear={"body": OLD}), NEW, {"name": "Spare"})
    board.do("equip", "a", item=0)
    assert (board["a"]["gear"]["body"]["name"], bag(board)) == ("New", ["Spare", "Old"])
    assert (numbers(board["a"]), board.hp("a")) == ((56, 9, 6, 4), 40)
    assert outlook(board)["crit_chance"] == 9


@rule("ACT-065")
@pytest.mark.parametrize(
    ("details", "code"),
    [
        ({"item": 1}, "no_such_item"),
        ({"item": -1}, "no_such_item"),
        ({"item": 0, "slot": "helm"}, "wrong_slot"),
    ],
)
def test_equipping_needs_an_item_and_its_slot(details, code):
    with refused(code):
        packed(hero("Warrior"), NEW).do("equip", "a", **details)


@rule("ACT-066")
def test_equipping_takes_the_turn():
    """Once the battle has begun, `equip` finishes the hero and its pet, and a finished hero can't equip."""
    pet = {"role": "pet", "owner": "a", "monster": "Goblin"}
    board = packed(hero("Witch"), NEW, OLD, drawing="p a x", p=pet)
    assert board.do("equip", "a", item=0).of("finished", "unit") == ["a", "p"]
    with refused("finished"):
        board.do("equip", "a", item=0)


@rule("ACT-067")
@pytest.mark.parametrize(
    ("item", "code"),
    [(weapon("axe"), "untrained"), ("Aegis of Dawn", "wrong_weight"), ("Staff of Eternity", "wrong_class")],
)
def test_what_a_class_cannot_use(item, code):
    """`equip` is refused, with the reason, for a weapon or armor that isn't for the hero's class. The item
    stays in the bag, and the hero keeps its turn."""
    board = packed(hero("Mage", level=40), item)
    before = board.battle
    with refused(code):
        board.do("equip", "a", item=0)
    assert board.battle == before


@rule("ACT-068")
def test_full_weapon_slots():
    """A weapon goes to the first free weapon slot. With none free, `equip` must name the `slot`."""
    gear = {"weapon1": weapon("lance"), "weapon3": weapon("sword")}
    board = packed(hero("Dragon Knight", gear=gear), weapon("axe"), weapon("axe"), drawing="a . x")
    assert board.do("equip", "a", item=0).of("equipped", "slot") == ["weapon2"]
    board.end_turn()
    with refused("choose_slot"):
        board.do("equip", "a", item=0)
    board.do("equip", "a", item=0, slot="weapon3")
    assert (board["a"]["gear"]["weapon3"]["name"], bag(board)) == ("Axe", ["Sword"])


@rule("ACT-068")
@pytest.mark.parametrize("name", sorted(KITS.keys() - {"Dragon Knight"}))
def test_other_classes_have_two_weapon_slots(name):
    board = packed(hero(name), weapon(KITS[name][0]))
    with refused("wrong_slot"):
        board.do("equip", "a", item=0, slot="weapon3")
    assert board.do("equip", "a", item=0, slot="weapon2").of("equipped", "slot") == ["weapon2"]


@rule("ACT-069")
@pytest.mark.parametrize(("before", "after"), [(56, 26), (5, 5)])
def test_unequipping(before, after):
    """`unequip` returns a slot's item to the bag without costing the turn. The hero loses what the item
    gave. Its HP drops by what changes of gear have added in this battle, or else only as far as the new
    maximum, and never below 1."""
    board = packed(hero("Warrior", hp=before, gear={"body": NEW}))
    board.do("unequip", "a", slot="body")
    assert (board["a"]["gear"], bag(board), board["a"]["finished"]) == ({}, ["New"], False)
    assert (numbers(board["a"]), board.hp("a")) == ((26, 9, 4, 4), after)
    assert outlook(board)["crit_chance"] == 0


@rule("ACT-069")
def test_unequipping_needs_an_item_and_an_unfinished_hero():
    board = packed(hero("Warrior", gear={"body": NEW}))
    with refused("empty_slot"):
        board.do("unequip", "a", slot="helm")
    board.do("wait", "a")
    with refused("finished"):
        board.do("unequip", "a", slot="body")


@rule("ACT-070")
def test_dropping():
    """`drop` destroys an item of the bag. It costs no hero its turn."""
    board = packed(hero("Warrior"), OLD, NEW)
    assert board.do("drop", item=0).of("dropped", "item") == ["Old"]
    assert (bag(board), board["a"]["finished"]) == (["New"], False)
    with refused("no_such_item"):
        board.do("drop", item=1)


@rule("ACT-041")
def test_the_gear_question():
    """The `gear` question gives, for each item of the bag, its ATK, DEF, HP and Move less those of the item
    in its slot (the first, for a weapon), and the reason if the hero can't equip it."""
    gear = {"body": OLD, "weapon1": weapon("sword", atk=4), "weapon2": weapon("axe", atk=9)}
    boots = {"piece": "boots", "weight": "light", "move": 1}
    sheet = packed(hero("Warrior", gear=gear), NEW, weapon("axe", atk=6), boots).ask("gear", "a")["items"]
    assert [(entry["worn"], entry["change"]) for entry in sheet] == [
        ("Old", {"atk": 0, "defense": -3, "hp": 20, "move": 0}),
        ("Sword", {"atk": 2, "defense": 0, "hp": 0, "move": 0}),
        (None, {"atk": 0, "defense": 0, "hp": 0, "move": 1}),
    ]
    assert [entry["unwearable"] for entry in sheet[:2]] == [None, None]
    assert "medium or heavy" in sheet[2]["unwearable"]


def swordsman():
    """A Ranger with its sword in hand and its bow put away."""
    gear = {"weapon1": weapon("sword", atk=10), "weapon2": weapon("bow", atk=30)}
    return bout(hero("Ranger", gear=gear), drawing="y a . x", y=dummy())


@rule("ACT-071")
def test_a_skill_switches_the_set():
    """If the set in hand doesn't suit a skill, `use_skill` first takes up the lowest-numbered set that does,
    and that set stays in hand."""
    board = swordsman()
    outcome = board.use("a", "Shot", "x")
    assert (outcome.of("switched_set", "set"), outcome.damage, board["a"]["weapon_set"]) == ([2], 40, 2)


@rule("ACT-071")
def test_a_set_that_suits_stays_in_hand():
    board = bout(hero("Dragon Knight"))
    board.do("switch_set", "a", set=3)
    board.use("a", "Spear Thrust", "x")
    assert board["a"]["weapon_set"] == 3


@rule("ACT-071")
def test_a_refused_skill_switches_nothing():
    board = swordsman()
    with refused("bad_target"):
        board.use("a", "Shot", "y")
    assert (board["a"]["weapon_set"], board["a"]["atk"]) == (1, 20)


@rule("ACT-072")
@pytest.mark.parametrize("weapon_set", [0, 1, 3])
def test_naming_a_set_that_does_not_suit(weapon_set):
    """`use_skill` may name the weapon `set` to use, and is refused if that one doesn't suit the skill."""
    board = swordsman()
    with refused("wrong_weapon"):
        board.use("a", "Shot", "x", set=weapon_set)
    assert board.use("a", "Strike", "x", set=2).damage == 40


@rule("ACT-073")
def test_asking_with_each_set():
    """The `aim` and `forecast` questions take a weapon `set`, and answer as if it were in hand. With a set
    that doesn't suit the skill, `aim` offers nothing and `forecast` is refused."""
    board = swordsman()

    def targets(skill):
        return [board.ask("aim", "a", skill=skill, set=each)["choices"] for each in (1, 2)]

    x, y = board.ids["x"], board.ids["y"]
    assert (targets("Strike"), targets("Shot")) == ([[y], [x]], [[], [x]])
    assert board.forecast("a", "Strike", "y", set=1)["hits"][0]["damage"][1] == 19  # rank D
    assert board.forecast("a", "Strike", "x", set=2)["hits"][0]["damage"][1] == 40
    with refused("wrong_weapon"):
        board.forecast("a", "Shot", "x", set=1)
    assert board["a"]["weapon_set"] == 1
