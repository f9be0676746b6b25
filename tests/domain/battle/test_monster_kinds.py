"""The normal monsters' numbers, and the schedule on which they and the heroes learn skills."""

import pytest

from tests.domain.battle.plain_units import post, striker
from tests.domain.battle.stage import dummy, fight, hero, monster
from tests.rulebook import rule

# Base HP, ATK, DEF and Move, how a sword and a lance fare against the type, and its kinds.
TYPES = {
    "Warrior": ((26, 8, 4, 4), (1, 0.75), "Goblin, Zombie, Wolf, Minotaur, Rat, Bone Hound, Bomb, Scorpion"),
    "Tank": ((36, 9, 8, 3), (0.75, 1.5), "Skeleton, Rock Golem, Hedgehog, Lizardman, Mimic, Worm"),
    "Ranger": ((20, 9, 2, 4), (1, 1), "Carrion Strider, Imp Bat, Spider, Bone Wyvern"),
    "Mage": (
        (18, 10, 1, 3),
        (1, 1),
        "Rogue, Ghost, Reaper, Sludge, Horned Skull, Eyeball, Flame Spirit, Ice Drop, Crystal",
    ),
    "Healer": ((18, 5, 2, 3), (1, 1), "Slime, Man-Eater, Mushroom"),
}
ELEMENTS = {
    **dict.fromkeys(["Scorpion", "Rogue", "Ghost", "Reaper", "Sludge", "Horned Skull"], "dark"),
    **dict.fromkeys(["Bomb", "Flame Spirit"], "fire"),
    **dict.fromkeys(["Ice Drop", "Crystal"], "ice"),
    "Eyeball": "lightning",
}
LESSON_LEVELS = [1, 1, 3, 6, 9, 12, 15, 18, 21, 24, 27]
LESSONS = {
    "Goblin": [
        "Slash",
        "Rend",
        "Whirlwind",
        "Savage Claw",
        "Shoulder Check",
        "Crescent Wave",
        "Riposte Stance",
        "Leaping Cleave",
        "Sunder",
        "Battle Trance",
        "Momentum",
    ],
    "Skeleton": [
        "Bash",
        "Shield Bash",
        "Ground Pound",
        "Shell Slam",
        "Hook Chain",
        "Ironhide",
        "Fortress Slam",
        "Iron Shell",
        "Taunting Roar",
        "Aftershock",
        "Unstoppable",
    ],
    "Spider": [
        "Shot",
        "Snaring Shot",
        "Multishot",
        "Venom Spit",
        "Pinning Shot",
        "Piercing Shot",
        "Disengage",
        "Hunter's Mark",
        "Concussive Arrow",
        "Flaming Volley",
        "Steady Aim",
    ],
    "Ghost": [
        "Fireball",
        "Frost Bolt",
        "Thunder",
        "Ice Lance",
        "Chain Lightning",
        "Greater Spell",
        "Blizzard",
        "Mana Burn",
        "Static Field",
        "Gravity Well",
        "Echo",
    ],
    "Slime": [
        "Spore Bolt",
        "Heal Ally",
        "Mend Self",
        "Radiant Burst",
        "Mass Mend",
        "Cleanse",
        "Toxic Spores",
        "Holy Siphon",
        "Blessing",
        "Resurrection",
        "Renewal",
    ],
}
ULTIMATES = {
    "Goblin": ("Power Strike", "Rampage"),
    "Skeleton": ("Crushing Blow", "Stone Quake"),
    "Spider": ("Power Shot", "Barrage"),
    "Ghost": ("Meteor", "Cataclysm"),
    "Slime": ("Divine Grace", "Last Light"),
}
CLASSES = [*TYPES, "Assassin", "Gunslinger", "Dragon Knight", "Witch", "Knight"]


def lined_up(units):
    """A board with these units in a row, beside a hero and a monster."""
    return fight(f"A X {' '.join(units)}", A=post(), X=dummy(), **units)


def numbers(unit):
    return tuple(unit[key] for key in ("max_hp", "atk", "defense", "move"))


@pytest.mark.parametrize("type_name", TYPES)
def test_every_kind(type_name):
    (hp, atk, defense, move), matchups, listed = TYPES[type_name]
    kinds = {f"K{index}": kind for index, kind in enumerate(listed.split(", "))}
    board = lined_up({label: monster(kind) for label, kind in kinds.items()})
    for label, kind in kinds.items():
        unit = board[label]
        assert numbers(unit) == (hp, atk + 1, defense, move)
        assert (unit["element"], unit["travel"], unit["size"]) == (ELEMENTS.get(kind), "foot", "normal")
        assert unit["skills"] == board["K0"]["skills"]
    board = fight("A X B", A=post("Warrior"), B=post("Knight"), X=monster(kinds["K0"]))
    assert (
        tuple(float(board.forecast(each, "Strike", "X")["hits"][0]["matchup"]) for each in "AB") == matchups
    )


@pytest.mark.parametrize(
    ("level", "expected"),
    [
        (2, (30, 10, 4, 4)),  # a pace of 1.254
        (11, (65, 22, 7, 4)),  # 1.29
        (101, (521, 174, 45, 4)),  # 1.65
        (201, (1256, 419, 106, 4)),  # 2.05, the most. DEF is 106.5 on paper, and just under in floats
        (301, (1871, 624, 158, 4)),
    ],
)
def test_growth(level, expected):
    assert numbers(lined_up({"G": monster("Goblin", level=level)})["G"]) == expected


@rule("DATA-008")
@pytest.mark.parametrize("kind", LESSONS)
def test_a_monsters_bar(kind):
    """A normal monster's bar is the last four normal skills that it has learned, its latest
    ultimate, and Strike.
    """
    levels = [1, 2, 3, 5, 6, 8, 9, 11, 12, 14, 15, 17, 18, 19, 20, 21, 23, 24, 26, 27, 60]
    for some in (levels[:11], levels[11:]):
        board = lined_up({f"L{level}": monster(kind, level=level) for level in some})
        units = board.battle["units"]
        for level in some:
            unit = units[str(board.ids[f"L{level}"])]
            learned = [name for name, at in zip(LESSONS[kind], LESSON_LEVELS, strict=True) if at <= level]
            assert (unit["skills"], unit["ultimate"]) == (learned[-4:], ULTIMATES[kind][level >= 20])
    bar = [skill["name"] for skill in board.ask("skills", "L60")["bar"]]
    assert bar == [*LESSONS[kind][-4:], ULTIMATES[kind][1], "Strike"]


@rule("DATA-005")
@pytest.mark.parametrize(("name", "kind"), list(zip(TYPES, LESSONS, strict=True)))
def test_one_version_of_each_skill(name, kind):
    """A skill that heroes and monsters both learn is one skill, with the same power, range,
    cooldown and effects.
    """
    monsters = {f"L{level}": monster(kind, level=level) for level in (1, 6, 18, 27)}
    board = lined_up({"H": hero(name, level=27), **monsters})
    known = board.ask("skills", "H")
    heroes = {skill["name"]: skill for skill in known["bar"] + known["library"]}
    theirs = {skill["name"]: skill for label in monsters for skill in board.ask("skills", label)["bar"]}
    shared = heroes.keys() & theirs.keys()
    assert len(shared) == (11 if name == "Healer" else 12)
    assert {each: theirs[each] for each in shared} == {each: heroes[each] for each in shared}


@rule("DATA-005")
def test_a_shared_skill_does_the_same_in_either_hand():
    ours = fight("A X", A=striker("Assassin", skills=["Rend"]), X=dummy()).use("A", "Rend", "X")
    theirs = fight("A X", A=post(), X=monster("Goblin", atk=100, skills=["Rend"], ultimate=None)).end_turn()
    for outcome in (ours, theirs):
        assert (outcome.damage, outcome.of("status", "status", "count")) == (80, [("bleed", 3)])


@rule("DATA-006")
@pytest.mark.parametrize("name", CLASSES)
def test_the_heroes_schedule(name):
    """A class has 13 skills: 2 normal ones at Lv 1, 1 more at every third level to 27, and
    ultimates at 1 and 20.
    """
    for levels in (range(1, 8), range(8, 15), range(15, 22), range(22, 29)):
        board = lined_up({f"L{level}": hero(name, level=level) for level in levels})
        units = board.battle["units"]
        for level in levels:
            known = units[str(board.ids[f"L{level}"])]["known"]
            assert len(set(known)) == 2 + level // 3 + 1 + (level >= 20)
    skills = board.ask("skills", "L28")
    ultimates = [each["name"] for each in skills["bar"] + skills["library"] if each["ultimate"]]
    assert sorted(known.index(each) for each in ultimates) == [2, 9]  # learned at Lv 1, and between 18 and 21


@rule("DATA-007")
def test_resurrection_and_last_light():
    """Hero and monster Healers alike learn the ultimate Last Light at Lv 20, and Resurrection, a
    normal skill, at 24.
    """
    levels = (19, 20, 23, 24)
    board = lined_up(
        {f"H{level}": hero("Healer", level=level) for level in levels}
        | {f"M{level}": monster("Slime", level=level) for level in levels}
    )
    for side, learned in (("H", "known"), ("M", "skills")):
        units = [board[f"{side}{level}"] for level in levels]
        assert [unit["ultimate"] for unit in units] == ["Divine Grace", *["Last Light"] * 3]
        assert ["Resurrection" in unit[learned] for unit in units] == [False, False, False, True]
