"""Elites and bosses: their numbers, and a turn of each."""

import pytest

from tests.domain.battle.plain_units import post
from tests.domain.battle.stage import LOW, fight, monster
from tests.rulebook import rule

# Element, its weapon or flight, base HP, ATK, DEF and Move, and skills.
ELITES = {
    "Dark Knight": ("dark", "lance", (52, 11, 9, 3), ["Heavy Slash", "Shield Crush"]),
    "Golden Drake": ("fire", "flies", (42, 12, 4, 5), ["Claw", "Fire Breath"]),
    "Shadow Assassin": ("dark", "sword", (34, 13, 3, 6), ["Backstab", "Poison Blade"]),
    "Orc Brute": ("ice", "axe", (62, 12, 6, 3), ["Smash", "Ground Slam"]),
    "Dread Brute": ("dark", "axe", (58, 12, 8, 3), ["Flail Smash", "Shackle"]),
    "Orc Chieftain": ("fire", "axe", (54, 13, 6, 4), ["Club Smash", "War Stomp"]),
    "Plague Reaper": ("dark", None, (40, 13, 4, 4), ["Grave Bolt", "Plague Mist"]),
    "Bone Gargoyle": ("lightning", "flies", (44, 12, 5, 5), ["Dive Claw", "Bone Storm"]),
    "Frost Titan": ("ice", None, (66, 12, 9, 3), ["Glacier Fist", "Frost Nova"]),
    "Crowned Slime": ("dark", None, (48, 10, 6, 3), ["Crown Slam", "Acid Bite"]),
    "Goblin Captain": ("dark", None, (42, 12, 4, 5), ["Jagged Cut", "War Chop"]),
    "Grave Knight": ("dark", None, (52, 11, 9, 3), ["Grave Slash", "Shield Crash"]),
    "Dire Wolf": ("dark", None, (40, 13, 3, 6), ["Twin Bite", "Pounce"]),
    "Iron Minotaur": ("fire", None, (58, 13, 8, 4), ["Chain Axe", "Horn Rush"]),
    "Blight Reaper": ("dark", None, (46, 12, 4, 5), ["Blight Bolt", "Scythe Sweep"]),
}
BOSSES = {
    "Bat Lord": ("ice", "flies", (90, 14, 6, 5), ["Wing Slash", "Blood Drain", "Dive Strike"]),
    "Lich King": ("lightning", None, (80, 15, 5, 3), ["Soul Bolt", "Withering Curse", "Shadow Nova"]),
    "Elder Dragon": ("fire", None, (120, 16, 8, 4), ["Claw Swipe", "Flame Breath", "Tail Slam"]),
    "Grave Lord": ("dark", None, (85, 15, 5, 3), ["Death Bolt", "Soul Rend", "Grave Nova"]),
    "Abyss Serpent": ("ice", None, (110, 15, 7, 4), ["Constrict", "Venom Wave", "Tidal Crush"]),
    "Demon Lord": ("fire", "flies", (120, 17, 8, 4), ["Infernal Claw", "Hellfire", "Dark Pact"]),
    "Bone Hydra": ("dark", None, (104, 15, 7, 4), ["Triple Bite", "Venom Breath"]),
    "Fallen Seraph": ("light", "flies", (98, 16, 6, 5), ["Spear of Ash", "Fallen Light"]),
    "Brood Matron": ("dark", None, (96, 13, 8, 4), ["Leg Spike", "Web"]),
    "Ash Colossus": ("fire", None, (110, 14, 11, 3), ["Hammer Fall", "Ash Storm"]),
}
CHAMPIONS = ELITES | BOSSES

# How a sword and a lance fare against each weapon.
MATCHUPS = {"sword": (1, 0.75), "lance": (1.5, 1), "axe": (0.75, 1.5)}


def numbers(unit):
    return tuple(unit[key] for key in ("max_hp", "atk", "defense", "move"))


@rule("FLR-015")
@pytest.mark.parametrize("name", CHAMPIONS)
@pytest.mark.slow
def test_every_champion(name):
    """Each of the 15 elites and 10 bosses has its own element and numbers, and two or three skills
    at any level.
    """
    element, mark, (hp, atk, defense, move), skills = CHAMPIONS[name]
    heroes = {"A": post("Warrior"), "B": post("Knight")}
    board = fight("A X B Y", X=monster(name), Y=monster(name, level=26), **heroes)
    assert numbers(board["X"]) == (hp, atk + 1, defense, move)
    assert numbers(board["Y"]) == (hp + 101, atk + 35, defense + 8, move)  # 25 levels at a pace of 1.35
    for label in "XY":
        unit = board[label]
        assert (unit["element"], unit["skills"], unit["ultimate"]) == (element, skills, None)
        assert unit["size"] == ("boss" if name in BOSSES else "elite")
        assert (unit["travel"] == "flying") is (mark == "flies")
    sword, lance = (float(board.forecast(each, "Strike", "X")["hits"][0]["matchup"]) for each in heroes)
    assert (sword, lance) == MATCHUPS.get(mark, (1, 1))


def first_turn(name, gap):
    """Where it stops, and its first skill's name and damage, starting `gap` tiles from a hero."""
    board = fight(f"A {'. ' * (gap - 1)}X", A=post(), X=monster(name), rolls=[LOW])
    outcome = board.end_turn()
    return board.tile("X")[0], *outcome.of("hit", "skill", "damage")[0]


@rule("TRN-003")
def test_bone_hydra():
    """The Bone Hydra, a boss, closes in with Move 4 and then uses Triple Bite or Venom Breath."""
    assert first_turn("Bone Hydra", gap=5) == (1, "Triple Bite", 19)


@rule("TRN-004")
def test_fallen_seraph():
    """The Fallen Seraph, a boss, flies in with Move 5 and then uses Spear of Ash or Fallen Light."""
    assert first_turn("Fallen Seraph", gap=7) == (2, "Spear of Ash", 22)


@rule("TRN-005")
def test_brood_matron():
    """The Brood Matron, a boss, closes in with Move 4 and then uses Leg Spike or Web."""
    assert first_turn("Brood Matron", gap=5) == (1, "Leg Spike", 17)


@rule("TRN-006")
def test_ash_colossus():
    """The Ash Colossus, a boss, closes in with Move 3 and then uses Hammer Fall or Ash Storm."""
    assert first_turn("Ash Colossus", gap=4) == (1, "Hammer Fall", 21)


@rule("TRN-007")
def test_crowned_slime():
    """The Crowned Slime, an elite, closes in with Move 3 and then uses Crown Slam or Acid Bite."""
    assert first_turn("Crowned Slime", gap=4) == (1, "Crown Slam", 13)


@rule("TRN-008")
def test_goblin_captain():
    """The Goblin Captain, an elite, closes in with Move 5 and then uses Jagged Cut or War Chop."""
    assert first_turn("Goblin Captain", gap=6) == (1, "Jagged Cut", 16)


@rule("TRN-009")
def test_grave_knight():
    """The Grave Knight, an elite, closes in with Move 3 and then uses Grave Slash or Shield Crash."""
    assert first_turn("Grave Knight", gap=4) == (1, "Grave Slash", 14)


@rule("TRN-010")
def test_dire_wolf():
    """The Dire Wolf, an elite, closes in with Move 6 and then uses Twin Bite or Pounce."""
    assert first_turn("Dire Wolf", gap=7) == (1, "Twin Bite", 17)


@rule("TRN-011")
def test_iron_minotaur():
    """The Iron Minotaur, an elite, closes in with Move 4 and then uses Chain Axe or Horn Rush."""
    assert first_turn("Iron Minotaur", gap=5) == (1, "Chain Axe", 18)


@rule("TRN-012")
def test_blight_reaper():
    """The Blight Reaper, an elite, closes in with Move 5 and then uses Blight Bolt or Scythe Sweep."""
    assert first_turn("Blight Reaper", gap=8) == (3, "Blight Bolt", 14)
