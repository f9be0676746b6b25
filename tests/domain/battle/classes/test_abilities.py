"""What holds of every class ability."""

import pytest

from tests.domain.battle.classes.drill import adept, friend
from tests.domain.battle.stage import dummy, fight, hero
from tests.helpers import refused
from tests.rulebook import rule

STAGES = {
    "Warrior": ("Double Strike", "Double Strike+", "Triple Strike"),
    "Tank": ("Iron Maiden", "Iron Maiden+", "Iron Maiden II"),
    "Mage": ("Inner Element", "Inner Element+", "Inner Element II"),
    "Healer": ("Enlightenment", "Enlightenment+", "Enlightenment II"),
    "Ranger": ("Hunter's Eye", "Hunter's Eye+", "Hunter's Eye II"),
    "Assassin": ("Bloodlust", "Bloodlust+", "Bloodlust II"),
    "Gunslinger": ("Quick Draw", "Quick Draw+", "Quick Draw II"),
    "Dragon Knight": ("Beast Mode", "Beast Mode+", "Beast Mode II"),
    "Witch": ("Poison Ivy", "Poison Ivy+", "Poison Ivy II"),
    "Knight": ("Vow of Honor", "Vow of Honor+", "Vow of Honor II"),
}
ASCENDED = {
    "Warrior": {"Berserker": "Blood Frenzy", "Paladin": "Oath of Protection", "Duelist": "Flurry of Blades"},
    "Tank": {"Juggernaut": "Unbroken Maiden", "Guardian": "Frost Bulwark", "Warlord": "War Banner"},
    "Mage": {
        "Pyromancer": "Firestorm Field",
        "Cryomancer": "Absolute Freeze",
        "Stormcaller": "Elemental Overload",
    },
    "Healer": {"Saint": "Divine Choir", "Oracle": "Time Shift", "Plague Doctor": "Plague Bloom"},
    "Ranger": {"Sniper": "Deadeye Focus", "Trapper": "Snare Field", "Tempest Archer": "Storm Eye"},
    "Assassin": {"Phantom": "Shadow Clones", "Viper": "Death Mark", "Blade Dancer": "Crimson Bloodlust"},
    "Gunslinger": {"Outlaw": "Dead Man's Hand", "Bounty Hunter": "Wanted Poster", "Trickshot": "Overwatch"},
    "Dragon Knight": {
        "Inferno Rider": "Inferno Beast",
        "Frost Wyrm": "Glacial Scales",
        "Storm Dragoon": "Sky Lord",
    },
    "Witch": {"Necromancer": "Grave Bloom", "Blood Witch": "Blood Pact", "Hex Queen": "Queen's Garden"},
    "Knight": {"Templar": "Sacred Vow", "Black Knight": "Oath of Ruin", "Storm Rider": "Thunderous Oath"},
}


def ability_of(name, **overrides):
    return fight("H T", H=hero(name, **overrides), T=dummy()).ask("skills", "H")["ability"]["name"]


@rule("HIT-001")
@pytest.mark.parametrize("name", STAGES)
def test_an_ability_has_three_stages_and_ascensions_replace_it(name):
    """Every class has one ability in three stages, from levels 1, 5 and 20. Ascending trades it for the
    ability of the ascension chosen."""
    first, second, third = STAGES[name]
    by_level = [ability_of(name, level=level) for level in (1, 4, 5, 19, 20, 30)]
    assert by_level == [first, first, second, second, third, third]
    for ascension, ability in ASCENDED[name].items():
        assert ability_of(name, level=30, ascension=ascension) == ability


@rule("HIT-002")
def test_a_hero_plays_on_after_its_ability():
    """A class ability goes on cooldown as it is used, and leaves the hero free to act."""
    battle = fight("H . T", H=adept("Warrior"), T=dummy())
    battle.ability("H")
    assert battle["H"]["ability_cooldown"] == 3
    battle.move("H", 1, 0)
    assert battle.attack("H", "T").hits()


@rule("HIT-002")
@pytest.mark.parametrize(
    ("name", "overrides", "picks", "cooldown"),
    [
        *[
            (name, {"level": level}, [], cooldown)
            for name, cooldown in {"Warrior": 3, "Tank": 4, "Mage": 3, "Healer": 4, "Ranger": 3}.items()
            for level in (1, 5, 20)
        ],
        ("Warrior", {"ascension": "Berserker"}, [], 5),
        ("Warrior", {"ascension": "Paladin"}, [], 5),
        ("Warrior", {"ascension": "Duelist"}, [], 3),
        ("Tank", {"ascension": "Juggernaut"}, [], 4),
        ("Tank", {"ascension": "Guardian"}, [], 5),
        ("Tank", {"ascension": "Warlord"}, [(3, 0)], 5),
        ("Mage", {"ascension": "Pyromancer"}, [(3, 0)], 5),
        ("Mage", {"ascension": "Cryomancer"}, ["T"], 5),
        ("Mage", {"ascension": "Stormcaller"}, [], 3),
        ("Healer", {"ascension": "Saint"}, [], 4),
        ("Healer", {"ascension": "Oracle"}, ["A"], 5),
        ("Healer", {"ascension": "Plague Doctor"}, [], 5),
        ("Ranger", {"ascension": "Sniper"}, [], 5),
        ("Ranger", {"ascension": "Trapper"}, [(3, 0), (4, 0), (5, 0)], 4),
        ("Ranger", {"ascension": "Tempest Archer"}, [], 4),
    ],
)
def test_each_abilitys_cooldown(name, overrides, picks, cooldown):
    battle = fight("A H T . . .", H=adept(name, **overrides), A=friend(), T=dummy())
    battle.ability("H", *picks)
    assert (battle["H"]["ability_cooldown"], battle["H"]["finished"]) == (cooldown, False)


@rule("ACT-015")
def test_an_ability_waits_for_its_cooldown():
    """A class ability is refused until its cooldown, which drops by 1 as each of the hero's turns starts,
    has run out."""
    battle = fight("H . T", H=adept("Warrior"), T=dummy())
    battle.ability("H")
    for _ in range(3):
        with refused("on_cooldown"):
            battle.ability("H")
        battle.end_turn()
    assert battle.ability("H").of("used_ability", "skill") == ["Double Strike"]


@rule("ACT-017")
@pytest.mark.parametrize(
    ("name", "ascension", "most", "others"),
    [("Tank", "Warlord", 3, []), ("Mage", "Pyromancer", 5, []), ("Ranger", "Trapper", 6, [(1, 2), (2, 2)])],
)
def test_an_ability_picks_empty_land(name, ascension, most, others):
    """Each tile that an ability picks must be within its range, unoccupied, and neither water nor mountain.
    No walk has to lead there."""
    battle = fight(
        """
        H w . . . . . .
        m A T . . . . .
        . . . . . . . .
        """,
        H=adept(name, ascension=ascension),
        A=friend(),
        T=dummy(),
    )
    for tile in [(0, 0), (1, 0), (0, 1), (1, 1), (2, 1), (most + 1, 0), (0, 3)]:
        with refused("bad_target"):
            battle.ability("H", tile, *others)
    assert battle.ability("H", (most, 0), *others).of("used_ability")
