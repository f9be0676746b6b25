"""Experience, levels, forms and ascensions."""

import pytest

from tests.domain.battle.gear.armory import bout, champion, numbers, stats, weapon
from tests.domain.battle.stage import MISS, dummy, hero
from tests.helpers import refused
from tests.rulebook import rule


def training(unit, target=None, drawing="a x", cap=99, **more):
    """Experience is on, and unless told otherwise the target doesn't counter."""
    return bout(unit, target or dummy(statuses={"stun": 9}), drawing, scenario={"level_cap": cap}, **more)


def promoted(name, level, **overrides):
    """A hero that has just reached this level, and the facts of that."""
    board = training(hero(name, level=level - 1, xp=6 * (level - 1) - 1, **overrides), rolls=[MISS])
    return board, board.attack("a", "x")


def earned(outcome):
    return outcome.of("gained_xp", "unit", "amount")


def killing(target, killer=None, drawing="y . a x", **more):
    board = training(killer or champion(level=40), dummy(hp=1, **target), drawing, y=dummy(), **more)
    return board, board.attack("a", "x")


def waiting(board):
    return [choice["skill"] or choice["kind"] for choice in board.battle["choices"]]


@rule("LVL-002")
def test_a_level_brings_its_skill():
    """A hero learns each skill of its class on reaching that skill's level. If the skill needs a slot that
    is taken, the player must `decide` before doing anything else."""
    assert promoted("Warrior", 8)[1].of("learned") == []
    board, outcome = promoted("Warrior", 9)
    assert (outcome.of("learned", "skill"), waiting(board)) == (["Shoulder Check"], ["Shoulder Check"])
    with refused("decide_first"):
        board.end_turn()


@rule("LVL-003")
def test_a_free_slot_is_filled():
    """While a hero has fewer than four normal skills on its bar, one that it learns joins them with no
    question asked."""
    board, _ = promoted("Warrior", 6)
    assert (board["a"]["skills"], waiting(board)) == (["Slash", "Rend", "Whirlwind", "Crescent Wave"], [])


@rule("LVL-004")
@pytest.mark.parametrize(
    ("answer", "second"),
    [({"choice": "replace", "drop": "Rend"}, "Shoulder Check"), ({"choice": "keep"}, "Rend")],
)
def test_a_full_bar(answer, second):
    """When the bar is full, `replace` puts the skill just learned in the place of the one to `drop`, and
    `keep` leaves the bar alone. The hero goes on knowing both."""
    board, _ = promoted("Warrior", 9)
    board.do("decide", **answer)
    assert (board["a"]["skills"], waiting(board)) == (["Slash", second, "Whirlwind", "Crescent Wave"], [])
    assert {"Rend", "Shoulder Check"} <= set(board["a"]["known"])


@rule("LVL-004")
@pytest.mark.parametrize("drop", [None, "Power Strike", "Shoulder Check"])
def test_replacing_needs_a_normal_skill_of_the_bar(drop):
    with refused("bad_choice"):
        promoted("Warrior", 9)[0].do("decide", choice="replace", drop=drop)


@rule("LVL-004")
@pytest.mark.parametrize(("choice", "ultimate"), [("keep", "Power Strike"), ("replace", "Dragon Slash")])
def test_an_ultimate_is_always_a_choice(choice, ultimate):
    board, _ = promoted("Warrior", 20, skills=["Slash"])
    board.do("decide", choice=choice)
    assert (board["a"]["skills"], board["a"]["ultimate"]) == (["Slash"], ultimate)


@rule("LVL-005")
def test_cooldowns_stay_with_their_skills():
    """A cooldown belongs to the skill and not to its slot: learning a skill leaves the others' cooldowns as
    they were, and the newcomer doesn't inherit that of the skill it replaces."""
    board, _ = promoted("Warrior", 9, cooldowns={"Whirlwind": 2, "Crescent Wave": 1, "Power Strike": 3})
    board.do("decide", choice="replace", drop="Whirlwind")
    assert board["a"]["cooldowns"] == {"Crescent Wave": 1, "Power Strike": 3}
    board, _ = promoted("Warrior", 3, cooldowns={"Power Strike": 3})
    assert board["a"]["cooldowns"] == {"Power Strike": 3}


@rule("LVL-006")
@pytest.mark.parametrize(
    ("ascension", "ultimate"),
    [("Berserker", "Blood Rage"), ("Paladin", "Holy Judgment"), ("Duelist", "Thousand Cuts")],
)
def test_ascending(ascension, ultimate):
    """Reaching level 30 asks the player to pick among the class's three ascensions. The hero learns the
    ultimate of the one picked, and may put it on the bar at once."""
    board, _ = promoted("Warrior", 30)
    with refused("bad_choice"):
        board.do("decide", choice="Sniper")
    assert board.do("decide", choice=ascension).of("learned", "skill") == [ultimate]
    board.do("decide", choice="replace")
    assert (board["a"]["ascension"], board["a"]["ultimate"], waiting(board)) == (ascension, ultimate, [])


@rule("LVL-006")
def test_an_ascensions_ultimate_goes_to_the_head_of_the_queue():
    ally = hero("Tank", level=8, xp=47)
    board, _ = killing({}, champion(level=29, xp=173), "y b a x", b=ally)
    assert waiting(board) == ["ascension", "Hook Chain"]
    board.do("decide", choice="Paladin")
    assert waiting(board) == ["Holy Judgment", "Hook Chain"]


@rule("LVL-007")
def test_what_an_ascension_changes():
    """An ascended hero has 1.25 times its plain HP and ATK, 3 more DEF and 1 more Move, in place of its
    form's gains. It also takes the ascension's element, and that one's own changes to numbers or reach."""
    board, _ = promoted("Ranger", 30)
    assert (numbers(board["a"]), board["a"]["element"]) == ((126, 46, 11, 5), None)
    board.do("decide", choice="Sniper")
    assert (numbers(board["a"]), board["a"]["element"]) == ((134, 49, 12, 5), "ice")
    assert board.ask("skills", "a")["bar"][0]["range"] == [2, 8]


@rule("LVL-007")
@pytest.mark.parametrize(
    ("name", "ascension", "expected"),
    [
        ("Warrior", "Berserker", (141, 62, 11, 5)),
        ("Warrior", "Paladin", (176, 48, 17, 5)),
        ("Warrior", "Duelist", (141, 48, 14, 7)),
        ("Mage", "Stormcaller", (111, 50, 11, 5)),
    ],
)
def test_ascended_numbers(name, ascension, expected):
    board, _ = promoted(name, 30)
    board.do("decide", choice=ascension)
    assert (numbers(board["a"]), board.hp("a")) == (expected, expected[0])


@rule("LVL-010")
def test_a_level_up_keeps_the_weapon():
    """The ATK of the weapon set in hand is still added after a hero's numbers grow with a level."""
    gear = {"weapon1": weapon("sword", atk=50), "weapon2": weapon("axe", atk=7)}
    board = training(hero("Warrior", level=4, xp=23, gear=gear))
    board.use("a", "Strike", "x", set=2)
    assert (board["a"]["level"], board["a"]["atk"]) == (5, 14 + 7)


@rule("LVL-024")
@pytest.mark.parametrize(
    ("level", "xp", "after"), [(1, 4, (1, 5)), (1, 5, (2, 0)), (10, 58, (10, 59)), (10, 59, (11, 0))]
)
def test_the_cost_of_a_level(level, xp, after):
    """The step to the next level costs 6 experience for each level that the hero already has."""
    board = training(hero("Warrior", level=level, xp=xp), rolls=[MISS])
    board.attack("a", "x")
    assert (board["a"]["level"], board["a"]["xp"]) == after


@rule("LVL-025")
def test_awards_are_halved():
    """A hero is credited with half of each award, with halves rounded up, so even the 1 for a miss counts."""
    assert [earned(killing({"level": level})[1]) for level in (7, 8)] == [[("a", 5)], [("a", 6)]]
    assert earned(training(champion(), rolls=[MISS]).attack("a", "x")) == [("a", 1)]


@rule("LVL-026")
def test_a_level_raises_the_numbers():
    """Each level adds 3 HP, 1 ATK and a quarter of a DEF to a hero's plain numbers. Its HP rises by as much
    as its max HP does."""
    board, _ = promoted("Warrior", 3, hp=10)
    assert (numbers(board["a"]), board.hp("a")) == ((32, 11, 5, 4), 13)


@rule("LVL-026")
@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Warrior", (26, 9, 4, 4)),
        ("Tank", (36, 10, 8, 3)),
        ("Mage", (18, 11, 1, 3)),
        ("Healer", (18, 6, 2, 3)),
        ("Ranger", (20, 10, 2, 4)),
        ("Assassin", (20, 11, 2, 5)),
        ("Gunslinger", (22, 11, 2, 4)),
        ("Dragon Knight", (34, 12, 6, 5)),
        ("Witch", (18, 11, 1, 4)),
        ("Knight", (32, 13, 7, 7)),
    ],
)
def test_the_numbers_at_level_1(name, expected):
    assert stats(hero(name)) == expected


@rule("LVL-027")
def test_several_levels_at_once():
    """Experience left over after a level counts toward the next, so one award can bring several levels,
    each with its skill."""
    board, outcome = killing({"level": 77}, champion())  # 40 = 6 + 12 + 18 + 4
    assert (outcome.of("levelled", "level"), board["a"]["xp"]) == ([2, 3, 4], 4)
    assert outcome.of("learned", "skill") == ["Whirlwind"]


@rule("LVL-028")
@pytest.mark.parametrize(
    ("level", "forms", "expected"),
    [
        (4, [], (35, 12, 5, 4)),
        (5, ["Vanguard"], (41, 14, 6, 4)),
        (19, [], (86, 29, 10, 4)),
        (20, ["Champion"], (98, 33, 11, 5)),
    ],
)
def test_forms(level, forms, expected):
    """At level 5 a hero takes its second form, with 1.08 times its plain HP and ATK and 1 more DEF. The
    third form replaces that at level 20, with 1.18 times, 2 more DEF and 1 more Move."""
    board, outcome = promoted("Warrior", level)
    assert (outcome.of("evolved", "form"), numbers(board["a"])) == (forms, expected)


@rule("LVL-028")
@pytest.mark.parametrize(
    ("name", "forms"),
    [
        ("Tank", ["Ironclad", "Bastion"]),
        ("Mage", ["Sorcerer", "Archmage"]),
        ("Healer", ["Cleric", "High Priest"]),
        ("Ranger", ["Hunter", "Sharpshooter"]),
        ("Assassin", ["Shadow", "Nightblade"]),
        ("Gunslinger", ["Desperado", "Gunmaster"]),
        ("Dragon Knight", ["Wyvern Knight", "Dragoon"]),
        ("Witch", ["Hexer", "Coven Mistress"]),
        ("Knight", ["Cavalier", "Knight Commander"]),
    ],
)
def test_the_names_of_the_forms(name, forms):
    assert [promoted(name, level)[1].of("evolved", "form")[0] for level in (5, 20)] == forms


@rule("LVL-029")
def test_the_level_cap():
    """Levels stop at the battle's cap. A hero that gets there loses any experience left over, and earns no
    more."""
    board, _ = killing({"level": 77}, champion(), cap=3)
    assert (board["a"]["level"], board["a"]["xp"]) == (3, 0)
    board, outcome = killing({"level": 77}, champion(level=3), cap=3)
    assert (earned(outcome), board["a"]["level"], board["a"]["xp"]) == ([], 3, 0)


@rule("LVL-030")
def test_a_kill_is_shared():
    """A kill is worth 3 plus the victim's level. The killer is awarded 60% of that, and the other heroes on
    the board share the rest equally. A hero that stands alone is awarded all of it."""
    ally, fallen = champion(level=40), champion(level=40, fallen=True)
    _, outcome = killing({"level": 97}, drawing="y b c a x", b=ally, c=ally, d=fallen)
    assert earned(outcome) == [("a", 30), ("b", 10), ("c", 10)]
    assert earned(killing({"level": 97}, d=fallen)[1]) == [("a", 50)]


@rule("LVL-030")
def test_a_death_by_poison_is_worth_nothing():
    board = training(champion(), dummy(hp=1, statuses={"poison": 1}), "a . x y", y=dummy())
    outcome = board.end_turn()
    assert (outcome.of("died", "unit"), earned(outcome)) == (["x"], [])


@rule("LVL-031")
@pytest.mark.parametrize(("size", "amount"), [("normal", 5), ("elite", 10), ("boss", 20)])
def test_bigger_kills(size, amount):
    """Killing an elite is worth double, and killing a boss quadruple."""
    assert earned(killing({"level": 7, "size": size})[1]) == [("a", amount)]


@rule("LVL-032")
def test_only_heroes_gain():
    """Experience is for heroes alone. A monster gets none, and the killer's share of a summon's kill is
    lost."""
    pet = {"role": "pet", "owner": "a", "monster": "Goblin"}
    units = {"p": pet, "b": champion(hp=1), "y": dummy()}
    board = training(champion("Witch", level=40), dummy(hp=1, level=97), "a . x p . b y", **units)
    assert earned(board.attack("p", "x")) == [("a", 10), ("b", 10)]
    board = training(champion("Witch"), dummy(), "a . x p . b y", **units)
    outcome = board.end_turn()
    assert {"p", "x", "y"} <= set(outcome.of("hit", "by"))
    assert (outcome.of("died", "unit"), earned(outcome)) == (["b"], [])


@rule("LVL-033")
@pytest.mark.parametrize(
    ("skill", "atk", "amount"), [("Slash", 5, 1), ("Slash", 6, 2), ("Slash", 120, 6), ("Rend", 150, 7)]
)
def test_experience_for_a_hit(skill, atk, amount):
    """A hit that doesn't kill is awarded 2, plus 1 for every 12 damage, plus 2 if its skill gives a status.
    A heal skill is awarded 2, plus 1 for every 8 HP restored, and 10 at most. A buff is awarded 4."""
    assert earned(training(champion(level=3, atk=atk)).use("a", skill, "x")) == [("a", amount)]


@rule("LVL-033")
@pytest.mark.parametrize(("missing", "amount"), [(3, 1), (4, 2), (32, 3), (64, 5), (200, 5)])
def test_experience_for_a_heal(missing, amount):
    board = training(
        hero("Healer", level=40, ultimate="Divine Grace"), drawing="a b x", b=champion(hp=1000 - missing)
    )
    assert earned(board.use("a", "Divine Grace", "b")) == [("a", amount)]


@rule("LVL-033")
@pytest.mark.parametrize(
    ("name", "skill", "picks", "amounts"),
    [
        ("Tank", "Ironhide", [], [2]),
        ("Tank", "Taunting Roar", [], [2]),
        ("Knight", "Lance Wall", [], []),
        ("Dragon Knight", "Wyrmbond", [], []),
        ("Witch", "Contagion", ["x"], []),
        ("Witch", "Puppet Strings", ["x", (1, 0)], []),
    ],
)
def test_experience_for_other_skills(name, skill, picks, amounts):
    board = training(hero(name, skills=[skill]), drawing="a . x")
    assert board.use("a", skill, *picks).of("gained_xp", "amount") == amounts


@rule("LVL-033")
def test_a_counter_earns_and_an_ability_or_a_potion_does_not():
    board = training(champion("Mage", level=3, atk=120, hp=500), dummy())
    assert earned(board.ability("a")) == earned(board.do("potion", "a")) == []
    assert earned(board.end_turn()) == [("a", 6)]
