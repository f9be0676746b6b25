import pytest

from tests.domain.battle.plain_units import brute, chance, counters, holding, post, striker
from tests.domain.battle.stage import HIGH, HIT, LOW, MISS, dummy, fight, goblin, hero, monster, roll
from tests.rulebook import proves, rule


def dealt(attacker, target, skill="Strike", drawing="A X", **more):
    return fight(drawing, A=attacker, X=target, **more).use("A", skill, "X").damage


def cast(skill, target, **overrides):
    return dealt(striker("Mage", skills=[skill], **overrides), target, skill, "A . X")


def suffered(target, attacker, drawing="A X", **more):
    """The damage of the monster's own attack."""
    return fight(drawing, A=target, X=attacker, **more).end_turn().damage


def armed_with(weapon, **overrides):
    """A monster with this place in the triangle, and a dummy's numbers."""
    name = {"sword": "Goblin", "axe": "Skeleton", "lance": "Dark Knight"}[weapon]
    return dummy(**overrides) | {"monster": name}


@rule("HIT-012")
def test_the_formula():
    """A hit deals ATK times the skill's power, less the target's DEF, times a roll from 0.9 to 1.1."""
    assert dealt(striker(), dummy(defense=30)) == 70
    rolled = [
        dealt(striker(), dummy(defense=60), "Power Strike", rolls=[HIT, each])
        for each in (LOW, roll(0.25), roll(0.5), HIGH)
    ]
    assert rolled == [90, 95, 100, 110]


@rule("HIT-013")
def test_least_damage():
    """However great the target's DEF, a hit that lands deals at least 1."""
    assert dealt(striker(), dummy(defense=500)) == 1
    assert dealt(striker(atk=1), dummy(defending=True), drawing="A X:t", rolls=[HIT, LOW]) == 1


@rule("HIT-014")
def test_magic():
    """Against magic, only half of the target's DEF counts."""
    assert cast("Fireball", dummy(defense=40)) == 120 - 20


@rule("HIT-014")
def test_an_elemental_art_meets_full_defense():
    assert dealt(striker(ultimate="Dragon Slash"), dummy(defense=40), "Dragon Slash") == 300 - 40


@rule("HIT-015")
def test_defending():
    """A unit that defends takes half damage until its next turn starts."""
    board = fight("A X", A=post(defense=20), X=brute())
    board.do("defend", "A")
    assert board.end_turn().hits() == [("A", 40)]
    assert board.end_turn().hits() == [("A", 80)]


@rule("HIT-016")
@pytest.mark.parametrize(("ground", "damage"), [("f", 85), ("h", 90), ("t", 75), ("T", 75), ("r", 100)])
def test_cover(ground, damage):
    """Ground shelters whoever stands on it: 15% less damage in a forest, 10% on a hill, 25% in a
    fort or on a throne.
    """
    assert dealt(striker(atk=120), dummy(defense=20), drawing=f"A X:{ground}") == damage


@rule("HIT-016")
def test_a_flier_is_sheltered_too():
    assert suffered(post("Dragon Knight"), brute(), "A:f X") == 85


@rule("HIT-017")
@pytest.mark.parametrize(
    ("skill", "even", "beats", "loses_to"),
    [
        ("Fireball", 120, "ice", "lightning"),
        ("Frost Bolt", 100, "lightning", "fire"),
        ("Thunder", 120, "fire", "ice"),
    ],
)
def test_the_wheel(skill, even, beats, loses_to):
    """Fire beats ice, ice beats lightning and lightning beats fire. The winner deals x1.5, and the
    loser x0.75.
    """
    assert cast(skill, dummy(element=beats)) == even * 1.5
    assert cast(skill, dummy(element=loses_to)) == even * 0.75
    assert cast(skill, dummy(element="dark")) == even


@rule("HIT-017")
@pytest.mark.parametrize(
    ("ours", "theirs", "damage"), [("light", "dark", 150), ("dark", "light", 150), ("dark", "dark", 100)]
)
def test_a_hero_lends_its_element_to_a_plain_skill(ours, theirs, damage):
    assert dealt(striker(element=ours), dummy(element=theirs)) == damage


@rule("HIT-017")
def test_a_named_element_replaces_the_heros():
    assert cast("Fireball", dummy(element="lightning"), element="ice") == 90


@rule("HIT-017")
def test_a_monster_uses_its_own_element_and_only_in_elemental_skills():
    caster = brute(element="ice", skills=["Fireball"])
    assert suffered(post(element="lightning"), caster, "A . X") == 180
    assert suffered(post(element="lightning"), brute(element="ice")) == 100


@rule("HIT-018")
@pytest.mark.parametrize(
    ("name", "beats", "even", "loses_to"),
    [
        ("Warrior", "lance", "sword", "axe"),
        ("Knight", "axe", "lance", "sword"),
        ("Tank", "sword", "axe", "lance"),
    ],
)
def test_the_triangle(name, beats, even, loses_to):
    """Sword beats lance, lance beats axe and axe beats sword: x1.5 damage and +15 to hit, or x0.75
    and -15 for the loser.
    """
    for weapon, damage, points in ((beats, 150, 85), (even, 100, 70), (loses_to, 75, 55)):
        board = fight("A X", A=striker(name), X=armed_with(weapon))
        assert board.attack("A", "X").damage == damage
        board = fight("A X", A=striker(name, bonuses={"evade": 20}), X=armed_with(weapon))
        counter = board.forecast("A", "Strike", "X")["counter"]
        assert counter["hit_chance"] == 140 - points  # the monster's side of the same matchup


@rule("HIT-018")
def test_the_triangle_and_the_wheel_multiply_for_a_plain_skill():
    assert dealt(striker(element="fire"), armed_with("lance", element="ice")) == 225
    assert chance(fight("A X", A=striker(), X=armed_with("axe"))) == 80


@rule("HIT-018")
def test_an_elemental_art_keeps_the_triangles_hit_chance_but_not_its_damage():
    board = fight("A X", A=striker(ultimate="Dragon Slash"), X=armed_with("axe"))
    assert chance(board, "Dragon Slash") == 80
    assert board.use("A", "Dragon Slash", "X").damage == 300


@rule("HIT-019")
@pytest.mark.parametrize(
    ("size", "hp", "damage"), [("boss", 499, 110), ("boss", 500, 80), ("elite", 499, 80)]
)
def test_rage(size, hp, damage):
    """While a boss has less than half its HP, its attack is multiplied by 1.3 before DEF comes off."""
    assert suffered(post(defense=20), brute(size=size, hp=hp)) == damage


@rule("HIT-020")
def test_skill_levels():
    """Use raises a hero's skill a level at 8, 16, 24 and 32 uses, and each level adds 5% to its attack."""
    board = fight("A X", A=striker(uses={"Slash": 7}), X=dummy())
    assert board.use("A", "Slash", "X").damage == 100
    board.end_turn()
    assert board.use("A", "Slash", "X").damage == 105
    later = [dealt(striker(uses={"Slash": uses}), dummy(), "Slash") for uses in (15, 16, 24, 31, 32, 99)]
    assert later == [105, 110, 115, 115, 120, 120]
    assert dealt(striker(uses={"Slash": 32}), dummy()) == 100


@rule("HIT-020")
def test_a_monsters_skills_never_level():
    board = fight("A X", A=post(), X=brute(atk=50))
    assert [board.end_turn().damage for _ in range(10)] == [50] * 10


@rule("HIT-021")
@pytest.mark.parametrize(
    ("skill", "picks", "fact"),
    [("Heal Ally", ["B"], "healed"), ("Blessing", [], "status"), ("Resurrection", [], "revived")],
)
def test_support_is_sure(skill, picks, fact):
    """A heal, a buff or a revive rolls no dice, and so always works."""
    board = fight(
        "B A . X",
        A=hero("Healer", skills=[skill]),
        B=post(hp=1),
        C=post(fallen=True),
        X=dummy(),
        rolls=[MISS],
    )
    assert board.use("A", skill, *picks).of(fact)
    assert board.rolled == []


@rule("HIT-022")
def test_hit_chance():
    """A melee attack starts at 90% to hit, a shot at 85% and magic at 95%. A player's units add 5."""
    for fraction, lands in ((0.949, True), (0.951, False)):
        board = fight("A X", A=striker(), X=dummy(), rolls=[roll(fraction)])
        assert bool(board.attack("A", "X").hits()) is lands
    for fraction, lands in ((0.899, True), (0.901, False)):
        assert bool(fight("A X", A=post(), X=brute(), rolls=[roll(fraction)]).end_turn().hits()) is lands
    assert chance(fight("A . X", A=hero("Ranger"), X=dummy()), "Shot") == 90
    assert chance(fight("A . X", A=hero("Mage"), X=dummy()), "Fireball") == 100


@rule("HIT-022")
@pytest.mark.parametrize(
    ("size", "evade", "points"), [("normal", 10, 80), ("elite", 10, 85), ("boss", 10, 90), ("normal", 99, 5)]
)
def test_elites_and_bosses_are_surer_and_no_chance_is_below_5(size, evade, points):
    board = fight("A X", A=post(bonuses={"evade": evade}), X=dummy(size=size))
    assert board.forecast("A", "Strike", "X")["counter"]["hit_chance"] == points


@rule("HIT-023")
def test_rolls():
    """An attack rolls once to hit, even when it is sure, and once more for damage only if it lands."""
    for first, labels in ((MISS, ["hit"]), (HIT, ["hit", "damage"])):
        board = fight("A . X", A=hero("Ranger"), X=dummy(), rolls=[first])
        board.use("A", "Shot", "X")
        assert board.rolled == labels
    board = fight("A . X", A=hero("Mage"), X=dummy(), rolls=[MISS])
    assert board.use("A", "Fireball", "X").hits()
    assert board.rolled == ["hit", "damage"]


@rule("HIT-024")
@pytest.mark.parametrize(("shield", "left", "hp"), [(30, 0, 930), (100, 0, 1000), (130, 30, 1000)])
def test_shields(shield, left, hp):
    """Damage comes off a unit's shield first, and only the rest off its HP."""
    board = fight("A X", A=striker(), X=dummy(shield=shield))
    assert board.attack("A", "X").damage == 100
    assert (board["X"]["shield"], board.hp("X")) == (left, hp)


@rule("HIT-025")
def test_falling():
    """At 0 HP a unit falls: it is taken off the board, and its tile is free again."""
    board = fight("A X B Y", A=striker(), B=striker(), X=dummy(hp=100), Y=dummy(hp=101))
    assert board.attack("A", "X").of("died", "unit", "by") == [("X", "A")]
    assert "X" not in board
    board.move("B", 1, 0)
    board.do("undo", "B")
    board.attack("B", "Y")
    assert board.hp("Y") == 1


@rule("HIT-026")
@pytest.mark.parametrize(("before", "after"), [({}, 3), ({"bleed": 1}, 3), ({"bleed": 5}, 5)])
def test_statuses_from_a_hit(before, after):
    """A hit gives its statuses to a target that survives it. One borne already keeps the larger count."""
    board = fight("A X", A=striker(), X=dummy(statuses=before))
    board.use("A", "Rend", "X")
    assert board.statuses("X") == {"bleed": after}


@rule("HIT-026")
@pytest.mark.parametrize(("hp", "first"), [(1, HIT), (1000, MISS)])
def test_a_kill_or_a_miss_gives_no_status(hp, first):
    board = fight("A X Y", A=striker(), X=dummy(hp=hp), Y=dummy(), rolls=[first])
    assert board.use("A", "Rend", "X").of("status") == []


@rule("HIT-027")
@proves(trait="shock")
def test_lightning():
    """Every hit of a lightning skill gives shock 1, with no roll."""
    board = fight("A . . X", A=hero("Mage", skills=["Thunder"]), X=dummy(move=3))
    assert board.use("A", "Thunder", "X").of("status", "status", "count") == [("shock", 1)]
    assert board.rolled == ["hit", "damage"]
    assert board.end_turn().of("walked") == []


@rule("HIT-027")
@pytest.mark.parametrize(
    ("element", "skill", "shocks"),
    [
        ("lightning", "Fireball", True),
        ("dark", "Thunder", True),
        ("lightning", "Shot", False),
        ("ice", "Fireball", False),
    ],
)
def test_a_lightning_monster_shocks_with_any_elemental_skill(element, skill, shocks):
    board = fight("A . X", A=post(), X=brute(element=element, skills=[skill]))
    assert board.end_turn().hits()
    assert board.statuses("A") == ({"shock": 1} if shocks else {})


@rule("HIT-028")
def test_the_forecast_is_true():
    """A forecast's hit chance and its low, middle and high damage are exactly what the dice then give."""

    def staged(*rolls):
        attacker = striker(statuses={"rally": 1}, bonuses={"damage": 20})
        target = armed_with("axe", defense=50, statuses={"break": 1})
        return fight("A:h X:f", A=attacker, X=target, rolls=rolls)

    # (100 x 1.2 x 1.25 x 1.1 - 35) x 0.75 x 0.85 = 82.875, and 95 - 15 + 10 to hit
    [told] = staged().forecast("A", "Slash", "X")["hits"]
    assert (told["hit_chance"], told["damage"], told["matchup"]) == (90, [75, 83, 91], "0.75")
    real = [staged(roll(0.899), each).use("A", "Slash", "X").damage for each in (LOW, roll(0.5), HIGH)]
    assert real == [75, 83, 91]
    assert staged(roll(0.901)).use("A", "Slash", "X").hits() == []


@rule("HIT-029")
def test_halves():
    """A result that ends in exactly a half is rounded up: 2.5 damage is 3, and 4.5 is 5."""
    assert [dealt(striker(atk=atk), dummy(defending=True)) for atk in (5, 7, 9)] == [3, 4, 5]


@rule("HIT-039")
@proves(skill="Strike")
@pytest.mark.parametrize(
    ("name", "weapon", "reached"),
    [
        *[
            (name, weapon, [1])
            for name, weapon in [("Warrior", "sword"), ("Tank", "axe"), ("Knight", "lance")]
        ],
        *[("Assassin", "dagger", [1]), ("Ranger", "sword", [1]), ("Ranger", None, [1]), ("Mage", None, [1])],
        *[(name, weapon, [2, 3, 4, 5, 6]) for name, weapon in [("Ranger", "bow"), ("Gunslinger", "gun")]],
        *[(name, weapon, [2, 3, 4, 5, 6]) for name, weapon in [("Healer", "staff"), ("Mage", "wand")]],
    ],
)
def test_strikes_range(name, weapon, reached):
    """The weapon in hand sets Strike's range: 2 to 6 for a bow, gun, staff or wand, and otherwise 1."""
    row = {f"X{gap}": dummy() for gap in range(1, 8)}
    board = fight(f"A {' '.join(row)}", A=hero(name, gear=holding(weapon) if weapon else {}), **row)
    assert board.ask("aim", "A", skill="Strike")["choices"] == [board.ids[f"X{gap}"] for gap in reached]


@rule("HIT-040")
@proves(skill="Strike")
@pytest.mark.parametrize(
    ("name", "weapon", "damage", "points"),
    [
        ("Healer", "staff", 80, 100),
        ("Mage", "wand", 80, 100),
        ("Ranger", "bow", 60, 90),
        ("Gunslinger", "gun", 60, 90),
    ],
)
def test_a_magic_strike(name, weapon, damage, points):
    """A staff or a wand makes Strike magic, so that it meets only half DEF."""
    board = fight("A . X", A=striker(name, gear=holding(weapon)), X=dummy(defense=40))
    assert chance(board) == points
    assert board.attack("A", "X").damage == damage
    assert board["A"]["cooldowns"] == {}


def test_defense_comes_off_between_the_attacks_factors_and_the_targets():
    attacker = striker(atk=200, statuses={"rally": 1, "weak": 1})
    target = armed_with("lance", defense=50, defending=True, statuses={"break": 1, "guard": 1})
    # (200 x 1.25 x 0.7 - 50 x 0.7) x 1.5 x 0.5 x 0.75 x 0.6 = 47.25
    assert dealt(attacker, target, drawing="A X:t") == 47


def test_the_tanks_defense_is_added_after_rally_and_before_frozen():
    attacker = striker("Tank", defense=40, statuses={"rally": 1, "iron_maiden": 1})
    assert dealt(attacker, dummy(statuses={"frozen": 1}), drawing="A:h X") == 272  # (125 + 40) x 1.5 x 1.1


def test_a_crit_multiplies_the_rounded_damage():
    attacker = striker(atk=5, bonuses={"crit": 100})
    assert dealt(attacker, dummy(defending=True)) == 5  # 2.5 is 3, and 4.5 is 5; 3.75 would be 4


def test_a_monsters_counter_meets_full_defense_even_from_a_mage():
    board = fight("A . X", A=post(defense=40), X=monster("Ghost", atk=100, max_hp=1000))
    assert board.forecast("A", "Fireball", "X")["counter"]["hit_chance"] == 90
    assert counters(board.use("A", "Fireball", "X")) == [("A", 60)]


def test_a_first_fight():
    board = fight("A X", A=hero("Warrior"), X=goblin())
    board.use("A", "Slash", "X")
    assert (board.hp("A"), board.hp("X")) == (26 - (9 - 4), 26 - (9 - 4))
