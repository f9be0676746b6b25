"""The armor sets, and each class's set of four."""

import pytest

from tests.domain.battle.gear.armory import (
    LANDS,
    armor,
    bout,
    champion,
    hurts,
    outlook,
    set_of_four,
    stats,
    weapon,
)
from tests.domain.battle.stage import MISS, duel, dummy, hero
from tests.rulebook import proves, rule


def effects(gear):
    """The bonuses that the gear gives, each measured by what it does."""
    board = bout(champion("Ranger", gear=gear, hp=500), dummy(atk=100))
    forecast = board.forecast("a", "Strike", "x")
    hit, counter = forecast["hits"][0], forecast["counter"]
    turn = board.end_turn()
    max_hp, _, _, move = stats(hero("Tank", level=23, gear=gear))  # 120 HP and Move 4 with none
    measured = {
        "damage": hit["damage"][1] - 100,
        "crit": hit["crit_chance"],
        "evade": 90 - counter["hit_chance"],
        "reduction": 100 - turn.damage,
        "thorns": round(100 * sum(turn.of("hurt", "amount")) / turn.damage, -1),
        "regeneration": sum(turn.of("healed", "amount")) / 10,
        "hp": (max_hp - 120) * 100 / 120,
        "move": move - 4,
    }
    return {name: value for name, value in measured.items() if value}


def armor_set(name, *values):
    return pytest.param(*values, marks=proves(set=name), id=name)


@rule("LVL-012")
@pytest.mark.parametrize(
    ("weight", "two", "three"),
    [
        armor_set("Aegis of Dawn", "heavy", {"reduction": 10}, {"hp": 20, "thorns": 20}),
        armor_set("Stormweave", "medium", {"crit": 10}, {"damage": 16, "move": 1}),
        armor_set("Nightbloom", "light", {"evade": 10}, {"damage": 16, "regeneration": 4}),
    ],
)
def test_legendary_sets(weight, two, three):
    """Legendary helms, body armor and boots of one weight make a set. Two pieces of Aegis of Dawn give
    reduction 10, and the third adds HP 20 and thorns 20. Stormweave gives crit 10, then damage 16 and
    1 Move. Nightbloom gives evade 10, then damage 16 and regeneration 4."""
    assert [effects(armor(weight, "legendary", pieces)) for pieces in (1, 2, 3)] == [{}, two, two | three]


@rule("LVL-022")
@pytest.mark.parametrize(
    ("weight", "two", "three"),
    [
        armor_set("Vigil", "heavy", {"reduction": 5}, {"hp": 10, "thorns": 10}),
        armor_set("Wolfsteel", "medium", {"crit": 5}, {"damage": 8, "move": 1}),
        armor_set("Shadowweave", "light", {"evade": 5}, {"damage": 8, "regeneration": 2}),
    ],
)
def test_epic_sets(weight, two, three):
    """Epic armor has sets of its own. Two pieces of Vigil give reduction 5, and the third adds HP 10 and
    thorns 10. Wolfsteel gives crit 5, then damage 8 and 1 Move. Shadowweave gives evade 5, then damage 8
    and regeneration 2."""
    assert [effects(armor(weight, "epic", pieces)) for pieces in (1, 2, 3)] == [{}, two, two | three]


@rule("LVL-022")
def test_pieces_of_different_sets_do_not_count_together():
    assert effects(armor("medium", "epic") | armor("light", "epic", 2) | armor("light", "legendary", 1)) == {}
    assert effects(armor("light", "rare")) == {}


AEGIS = {"helm": "Dawnguard Helm", "body": "Aegis of Dawn", "boots": "Dawnstride Greaves"}
STORMWEAVE = {"helm": "Stormweave Coif", "body": "Stormweave Mail", "boots": "Stormweave Treads"}


@rule("LVL-020")
@pytest.mark.parametrize(
    ("gear", "active"),
    [
        ({"weapon1": "Bloodcrescent"} | AEGIS, True),
        ({"weapon1": "Bloodcrescent"} | STORMWEAVE, True),
        ({"weapon2": "Bloodcrescent"} | AEGIS, False),
        ({"weapon1": weapon("sword", rarity="epic")} | AEGIS, False),
        ({"weapon1": "Bloodcrescent"} | AEGIS | {"boots": "Stormweave Treads"}, False),
        ({"weapon1": "Bloodcrescent"} | armor("heavy", "epic"), False),
    ],
)
def test_what_makes_a_set_of_four(gear, active):
    """A hero has its class's set of four while it holds the class legendary and wears a whole legendary
    armor set. Mixed sets, an epic set and a weapon that is put away don't count."""
    board = bout(champion(level=30, gear=gear, ability_cooldown=3), dummy(hp=1), "y a x", y=dummy())
    board.attack("a", "x")
    assert board["a"]["ability_cooldown"] == (0 if active else 3)


@rule("HIT-059")
@proves(trait="warrior_set")
def test_warrior():
    """With its set of four, the Warrior has its class ability ready again after any kill, a counter's too."""
    board = bout(set_of_four("Warrior", ability_cooldown=3), dummy(hp=150), "a x . y", y=dummy())
    board.attack("a", "x")
    assert board["a"]["ability_cooldown"] == 3
    assert board.end_turn().of("died", "unit") == ["x"]
    assert board["a"]["ability_cooldown"] == 0


@rule("HIT-060")
@proves(trait="tank_set")
def test_tank():
    """With its set of four, the Tank counters with its attack multiplied by 1.5."""
    board = bout(set_of_four("Tank"), dummy(defense=20))
    assert board.attack("a", "x").damage == 80
    assert board.end_turn().of("hit", "unit", "damage")[1] == ("x", 130)


@rule("HIT-061")
@proves(trait="knight_set")
def test_knight():
    """With its set of four, the Knight ignores the first enemy hit that lands on it in a battle, statuses
    and all. A miss doesn't use that up."""
    witches = dict.fromkeys("bc", champion("Witch"))
    board = duel("a b c . x", a=hero("Ranger"), x=set_of_four("Knight", side="red"), rolls=[MISS], **witches)
    assert board.use("a", "Shot", "x").of("missed", "unit") == ["x"]
    assert board.use("b", "Toxic Bolt", "x").of("warded", "unit") == ["x"]
    assert (board.hp("x"), board.statuses("x")) == (1000, {})
    board.end_turn()
    board.end_turn()
    board.use("c", "Toxic Bolt", "x")
    assert (board.hp("x"), board.statuses("x")) == (910, {"poison": 2})


@rule("HIT-061")
def test_an_allys_keg_does_not_use_up_the_knights_set():
    gunslinger = champion("Gunslinger", skills=["Powder Keg"])
    board = bout(set_of_four("Knight"), drawing="b . . a x", b=gunslinger)
    board.use("b", "Powder Keg", (2, 0))
    outcome = board.end_turn()
    assert (outcome.hits(), outcome.of("warded", "by")) == ([("a", 144)], ["x"])


@rule("HIT-061")
def test_the_knights_set_stops_one_hit_of_several():
    board = duel("a . x", a=champion("Gunslinger"), x=set_of_four("Knight", side="red"))
    assert [hit["damage"][1] for hit in board.forecast("a", "Double Tap", "x")["hits"]] == [0, 54]
    assert board.use("a", "Double Tap", "x").hits() == [("x", 54)]


def caught(unit, skill):
    """How far from the target a skill's hits reach."""
    board = bout(
        unit, drawing="a . x\n. . y1\n. . y2\n. . y3\n. . y4", **{f"y{n}": dummy() for n in (1, 2, 3, 4)}
    )
    return len(board.use("a", skill, "x").hits()) - 1


@rule("HIT-062")
@proves(trait=["dragon_knight_set", "breath_or_dive"])
@pytest.mark.parametrize(
    ("skill", "ultimate", "area"),
    [
        ("Dragonfire", False, 2),
        ("Sky Dive", False, 1),
        ("Dragon's Fury", True, 3),
        ("Hellfire Dive", True, 3),
        ("Glacial Breath", True, 3),
        ("Wing Gust", False, 1),
        ("Impale", True, 0),
    ],
)
def test_dragon_knight(skill, ultimate, area):
    """With its set of four, the Dragon Knight adds 1 to the area of Dragonfire, Dragon's Fury, Glacial
    Breath, Hellfire Dive and Sky Dive, which has none otherwise."""
    bar = {"ultimate": skill} if ultimate else {"skills": [skill]}
    assert caught(set_of_four("Dragon Knight", **bar), skill) == area


@rule("HIT-066")
@proves(trait="mage_set")
@pytest.mark.parametrize(
    ("skill", "area"),
    [("Meteor", 2), ("Chain Lightning", 2), ("Static Field", 3), ("Fireball", 0), ("Strike", 0)],
)
def test_mage(skill, area):
    """With its set of four, the Mage adds 1 to the area of each magic attack that already has one."""
    assert caught(set_of_four("Mage", skills=["Fireball", "Chain Lightning", "Static Field"]), skill) == area


@rule("HIT-063")
@proves(trait="ranger_set")
@pytest.mark.parametrize(("distance", "damage"), [(3, 116), (4, 139), (6, 139)])
def test_ranger(distance, damage):
    """With its set of four, the Ranger's attack is multiplied by 1.2 from a distance of 4 upward."""
    board = bout(set_of_four("Ranger"), drawing="a " + ". " * (distance - 1) + "x")
    assert board.use("a", "Shot", "x").damage == damage


@rule("HIT-064")
@proves(trait="gunslinger_set")
@pytest.mark.parametrize(
    ("crit", "cooldowns", "ability"),
    [
        (100, {"Hollow Point": 2, "Flash Bang": 99}, 1),
        (0, {"Hollow Point": 3, "Ricochet": 1, "Flash Bang": 99}, 2),
    ],
)
def test_gunslinger(crit, cooldowns, ability):
    """With its set of four, each critical hit by the Gunslinger brings its skills and its class ability a
    turn nearer to ready. A once-a-battle skill stays spent."""
    cooling = {"Hollow Point": 3, "Ricochet": 1, "Flash Bang": 99}
    gunslinger = set_of_four(
        "Gunslinger", level=6, cooldowns=cooling, ability_cooldown=2, bonuses={"crit": crit}
    )
    board = bout(gunslinger, drawing="a . x")
    board.attack("a", "x")
    assert (board["a"]["cooldowns"], board["a"]["ability_cooldown"]) == (cooldowns, ability)


@rule("HIT-065")
@proves(trait="assassin_set")
def test_assassin():
    """With its set of four, the first hit that the Assassin lands in a battle is critical. Misses and
    counters are passed over."""
    board = bout(set_of_four("Assassin"), rolls=[MISS, *LANDS])
    assert board.attack("a", "x").hits() == []
    assert board.end_turn().of("hit", "by", "crit") == [("x", False), ("a", False)]
    assert outlook(board)["crit_chance"] == 100
    assert board.attack("a", "x").damage == 174
    board.end_turn()
    assert board.attack("a", "x").damage == 116


@rule("HIT-065")
def test_the_assassins_set_crits_one_hit_of_several():
    board = bout(set_of_four("Assassin", level=20))
    assert [hit["crit_chance"] for hit in board.forecast("a", "Death Blossom", "x")["hits"]] == [100, 0, 0, 0]
    assert board.use("a", "Death Blossom", "x").of("hit", "crit") == [True, False, False, False]


CLEANSED = ["bleed", "snare", "stun", "break", "poison", "weak", "shock", "burn", "ivy"]


@rule("HIT-067")
@proves(trait="healer_set")
@pytest.mark.parametrize("first", range(10))
def test_healer(first):
    """With its set of four, the Healer's heal skills each end one status on whoever they reach: the first
    that it bears of bleed, snare, stun, break, poison, weak, shock, burn and ivy."""
    ally = champion(hp=1, statuses=dict.fromkeys([*CLEANSED[first:], "slow"], 2))
    board = bout(set_of_four("Healer"), drawing="a b x", b=ally)
    board.use("a", "Heal Ally", "b")
    assert set(board.statuses("b")) == {*CLEANSED[first + 1 :], "slow"}


@rule("HIT-068")
@proves(trait="witch_set")
def test_witch():
    """With her set of four, the statuses that the Witch lands on an enemy are copied to the first enemy
    adjacent to it, in unit order. The copies spread no further."""
    board = bout(set_of_four("Witch"), drawing="a . x y w\n. . z . .", w=dummy(), y=dummy(), z=dummy())
    board.use("a", "Hex", "x")
    assert [board.statuses(unit) for unit in "xyzw"] == [{"break": 2, "weak": 2}] * 2 + [{}] * 2


@rule("HIT-068")
def test_a_copy_is_lengthened_once_and_immunities_hold():
    juggernaut = champion("Tank", side="red", ascension="Juggernaut")
    board = duel(
        "a . x y", a=set_of_four("Witch", powers=["hex_mastery"]), x=champion(side="red"), y=juggernaut
    )
    board.use("a", "Hex", "x")
    assert (board.statuses("x"), board.statuses("y")) == ({"break": 3, "weak": 3}, {"weak": 3})


@rule("LVL-021")
def test_twin_legendaries():
    """A hero who holds two copies of its class legendary adds up both weapons' bonuses, but has each power
    only once."""
    gear = {"weapon1": "Cinderhowl", "weapon2": "Cinderhowl"}
    board = bout(champion("Gunslinger", level=30, gear=gear), drawing="a . x y", y=dummy())
    forecast = outlook(board)
    assert (forecast["crit_chance"], forecast["crit"][0]) == (24, 248)  # 108 * (1.5 + 0.4 + 0.4)
    assert hurts(board.attack("a", "x")) == [("y", 24)]
    board.attack("a", "x")
    assert board["a"]["finished"]
