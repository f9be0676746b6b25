"""What a client can ask about a battle."""

import pytest

from tests.domain.battle.stage import duel, dummy, fight, goblin, hero, monster, warrior
from tests.helpers import refused
from tests.rulebook import rule


def columns(answer):
    return [x for x, _ in answer["tiles"]]


def plan(battle, unit, target):
    return battle.ask("tap", unit, target=target)["plan"]


@rule("ACT-008")
def test_a_tap_in_range_needs_no_walk():
    """For an enemy in range, `tap` names the first ready skill of the bar that reaches, and no walk."""
    battle = fight(". . . .\na W . b", W=warrior(level=6), a=dummy(), b=dummy())
    assert plan(battle, "W", "a") == {"move": None, "skill": "Slash"}
    assert plan(battle, "W", "b") == {"move": None, "skill": "Crescent Wave"}


@rule("ACT-008")
def test_a_tap_passes_over_what_is_cooling_or_meant_for_the_other_side():
    healer = hero(
        "Healer", skills=["Heal Ally", "Holy Siphon", "Radiant Burst"], cooldowns={"Holy Siphon": 1}
    )
    battle = fight("H A d", H=healer, A=warrior(hp=1), d=dummy())
    assert plan(battle, "H", "d") == {"move": None, "skill": "Radiant Burst"}
    assert plan(battle, "H", "A") == {"move": None, "skill": "Heal Ally"}


def test_a_tap_can_be_kept_from_spending_an_ultimate():
    battle = fight("W d", W=warrior(skills=[]), d=dummy())
    assert plan(battle, "W", "d")["skill"] == "Power Strike"
    assert battle.ask("tap", "W", target="d", ultimates=False)["plan"] == {"move": None, "skill": "Strike"}


@pytest.mark.parametrize(("cap", "unit", "needed"), [(99, "W", 48), (8, "W", None), (99, "d", None)])
def test_the_xp_of_the_next_level(cap, unit, needed):
    battle = fight("W d", scenario={"level_cap": cap}, W=warrior(level=8), d=dummy())
    assert battle.ask("skills", unit)["next_level_xp"] == needed


def test_the_last_level_is_told_as_what_it_gave():
    battle = fight("W d", scenario={"level_cap": 9}, W=warrior(level=8, xp=47), d=dummy())
    before = battle.battle["units"]["1"]
    battle.attack("W", "d")
    after = battle.battle["units"]["1"]
    change = {stat: after[stat] - before[stat] for stat in ("atk", "defense", "move")}
    assert battle.ask("skills", "W")["last_level"] == {
        "change": change | {"hp": after["max_hp"] - before["max_hp"]},
        "learned": ["Shoulder Check"],
        "became": None,
    }


@pytest.mark.parametrize(("cap", "level", "unit"), [(99, 1, "W"), (None, 8, "W"), (99, 8, "d")])
def test_only_a_hero_that_gains_levels_has_a_last_one(cap, level, unit):
    battle = fight("W d", scenario={"level_cap": cap} if cap else {}, W=warrior(level=level), d=dummy())
    assert battle.ask("skills", unit)["last_level"] is None


@rule("ACT-009")
@pytest.mark.parametrize(
    ("drawing", "name", "to", "skill"),
    [
        ("H . . . d .\n. . . . . .", "Warrior", [3, 0], "Slash"),
        ("H . .\n. . .\n. . d", "Warrior", [2, 1], "Slash"),  # of two as near, the upper
        ("H . . . . . . . d", "Ranger", [2, 0], "Shot"),
        (". . H d", "Mage", None, "Strike"),
    ],
)
def test_a_tap_out_of_range_walks_first(drawing, name, to, skill):
    """For an enemy out of range, `tap` adds a walk to the closest tile from which a skill would reach."""
    battle = fight(drawing, H=hero(name), d=dummy())
    assert plan(battle, "H", "d") == {"move": to, "skill": skill}
    if to:
        battle.move("H", *to)
    assert battle.use("H", skill, "d").hits()[0][0] == "d"


@rule("ACT-010")
@pytest.mark.parametrize(
    ("gap", "given"),
    [(5, {}), (1, {"moved": True}), (1, {"statuses": {"snare": 1}}), (0, {"finished": True})],
)
def test_a_tap_with_no_way(gap, given):
    """If no walk and skill would reach the enemy this turn, `tap` answers with no plan."""
    assert plan(fight("W" + " ." * gap + " d", W=warrior(**given), d=dummy()), "W", "d") is None


@rule("ACT-011")
@pytest.mark.parametrize(
    ("name", "hp", "enraged"), [("Bat Lord", 49, True), ("Bat Lord", 50, False), ("Dire Wolf", 1, False)]
)
def test_an_enraged_boss(name, hp, enraged):
    """A view marks a boss as enraged while it has less than half of its max HP."""
    assert fight("W m", W=warrior(), m=monster(name, max_hp=100, hp=hp))["m"]["enraged"] is enraged


@rule("ACT-012")
def test_the_forecast_lists_the_area():
    """A forecast lists each other enemy that the skill's area would hit, with the damage."""
    drawing = "M . . a t b c\n. . . . A . ."
    others = {"a": dummy(), "b": dummy(defense=10), "c": dummy()}
    battle = fight(drawing, M=hero("Mage", atk=20), A=warrior(), t=dummy(), **others)
    forecast = battle.forecast("M", "Meteor", "t")
    assert [(hit["target"], hit["damage"]) for hit in forecast["hits"]] == [(battle.ids["t"], [27, 30, 33])]
    assert [(hit["target"], hit["damage"][1]) for hit in forecast["others"]] == [
        (battle.ids["a"], 30),
        (battle.ids["b"], 25),
    ]


@rule("ACT-040")
def test_aiming_a_pick_at_a_time():
    """`aim` lists the choices for a skill's next pick, given those made so far, until none is left."""
    battle = fight("G . . . . . . . d", G=hero("Gunslinger", skills=["Roll Out"]), d=dummy())

    def after(*picks):
        answer = battle.ask("aim", "G", skill="Roll Out", picks=picks)
        return answer["next"], answer["choices"]

    assert after() == ("an open tile in sight", [[1, 0], [2, 0], [3, 0]])
    assert after((1, 0)) == ("an enemy in sight", [])
    assert after((2, 0)) == ("an enemy in sight", [2])
    assert after((2, 0), "d") == (None, [])


@rule("ACT-040")
def test_what_takes_no_pick_is_aimed_already():
    assert fight("W d", W=warrior(), d=dummy()).ask("aim", "W")["next"] is None


@rule("ACT-042")
def test_the_forecast_has_the_counter():
    """A forecast includes the blow that the target would strike back, with its chance and damage."""
    battle = fight("W d", W=warrior(max_hp=99), d=dummy(atk=24))
    forecast = battle.forecast("W", "Slash", "d")
    counter = forecast["counter"]
    assert (counter["target"], counter["hit_chance"], counter["damage"]) == (1, 90, [18, 20, 22])
    assert forecast["no_counter"] is None
    assert battle.use("W", "Slash", "d").of("hit", "how", "damage")[-1] == ("counter", 20)


@rule("ACT-043")
@pytest.mark.parametrize(
    ("skill", "target", "reason"),
    [
        ("Riposte Stance", {}, "not_an_attack"),
        ("Power Strike", {"statuses": {"stun": 1}}, "ultimate"),
        ("Whirlwind", {}, "area_attack"),
        ("Slash", {"level": 30, "ascension": "Duelist", "statuses": {"stun": 1}}, "ripostes_instead"),
        ("Slash", {"statuses": {"snare": 1, "stun": 1, "frozen": 1}}, "stunned"),
        ("Slash", {"statuses": {"snare": 1, "frozen": 1}}, "frozen"),
        ("Slash", {"statuses": {"snare": 1}}, "rooted"),
        ("Slash", {"hero": "Ranger", "gear": {"weapon1": {"weapon": "bow"}}}, "out_of_range"),
    ],
)
def test_the_forecast_says_why_no_counter_comes(skill, target, reason):
    """When no counterattack would come, a forecast gives the first reason that applies."""
    bar = ["Slash", "Whirlwind", "Riposte Stance"]
    battle = duel("W R", W=warrior(skills=bar), R=warrior(side="red", **target))
    forecast = battle.forecast("W", skill, *["R"] * (reason != "not_an_attack"))
    assert (forecast["counter"], forecast["no_counter"]) == (None, reason)


@rule("ACT-044")
@pytest.mark.parametrize(
    ("drawing", "height", "chance", "damage"),
    [("W:h d", 1, 100, 110), ("W d", 0, 95, 100), ("W:h d:h", 0, 95, 90), ("W d:h", -1, 85, 90)],
)
def test_the_forecast_tells_height(drawing, height, chance, damage):
    """A forecast's `height` is 1 for an attack down from a hill, -1 for one up onto a hill, and else 0."""
    [hit] = fight(drawing, W=warrior(atk=100), d=dummy()).forecast("W", "Slash", "d")["hits"]
    assert (hit["height"], hit["hit_chance"], hit["damage"][1]) == (height, chance, damage)


@rule("ACT-044")
def test_a_forecast_from_a_hill_not_yet_climbed():
    battle = fight("W h d", W=warrior(), d=dummy())
    assert battle.forecast("W", "Slash", "d", at=[1, 0])["hits"][0]["height"] == 1
    assert battle.tile("W") == (0, 0)


@rule("ACT-074")
def test_the_guide():
    """`guide` describes each sort of ground, which element beats which, and which weapon beats which."""
    guide = duel("B R", B=warrior(), R=warrior(side="red")).ask("guide")
    assert {each["name"]: each["cost"] for each in guide["ground"]} == {
        **dict.fromkeys(["plains", "bridge", "fort", "throne"], 1),
        **{"road": "0.5", "hill": "1.5", "forest": 2, "water": None, "mountain": None},
    }
    notes = {each["name"]: each["notes"] for each in guide["ground"]}
    assert notes["fort"] == ["Takes 25% less damage here.", "Heals 10% of max HP each turn."]
    assert {each["element"]: each["beats"] for each in guide["wheel"]} == {
        **{"fire": "ice", "ice": "lightning", "lightning": "fire"},
        **{"light": "dark", "dark": "light"},
    }
    triangle = {each["weapon"]: each["beats"] for each in guide["triangle"]}
    assert triangle == {"sword": "lance", "lance": "axe", "axe": "sword"}


LANE = "W . . . . . . . . g . . . . . . ."


@rule("ACT-081")
@pytest.mark.parametrize("given", [{}, {"moved": True, "walked": 4, "finished": True}])
def test_the_danger_zone(given):
    """`danger` lists the tiles that a monster could reach with a whole move, even if it has just moved."""
    assert columns(fight(LANE, W=warrior(), g=goblin(**given)).ask("danger", "g")) == [*range(5, 14)]


@rule("ACT-082")
@pytest.mark.parametrize("status", ["snare", "lock", "shock"])
def test_the_danger_zone_of_a_held_monster(status):
    """While a monster is snared, locked or shocked, `danger` gives just the tile that it is on."""
    assert columns(fight(LANE, W=warrior(), g=goblin(statuses={status: 1})).ask("danger", "g")) == [9]


@rule("ACT-083")
@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({}, [*range(4, 15)]),
        ({"move": 1, "skills": ["Crescent Wave"]}, [*range(5, 14)]),
        ({"move": 1, "skills": ["Crescent Wave"], "cooldowns": {"Crescent Wave": 2}}, [*range(7, 12)]),
        ({"statuses": {"snare": 1}}, [8, 10]),
    ],
)
def test_a_monster_s_red_zone(given, expected):
    """For a monster, `red` lists whatever its ready attacks would reach from any tile of its danger zone."""
    assert columns(fight(LANE, W=warrior(), g=goblin(**given)).ask("red", "g")) == expected


@rule("ACT-084")
@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({}, [1]),
        ({"level": 6}, [1, 2, 3]),
        ({"level": 6, "cooldowns": {"Crescent Wave": 1}}, [1]),
        ({"finished": True}, []),
        ({"hero": "Mage", "skills": ["Echo"], "ultimate": None, "last_spell": "Fireball"}, [*range(1, 7)]),
    ],
)
def test_a_hero_s_red_tiles(given, expected):
    """For a hero on its own turn, `red` lists what its ready attacks reach without a walk."""
    assert columns(fight(LANE, W=warrior(**given), g=goblin()).ask("red", "W")) == expected


def test_a_route_is_the_one_that_the_move_takes():
    battle = fight("W f . d\nr r r .", W=warrior(), d=dummy())
    path = battle.ask("route", "W", to=[2, 0])["path"]
    assert path == [[0, 0], [0, 1], [1, 1], [2, 1], [2, 0]]
    assert [list(tile) for tile in battle.move("W", 2, 0).of("walked", "path")[0]] == path
    assert battle.ask("reach", "W")["tiles"] == [[2, 0]]
    with refused("cannot_move"):
        battle.ask("route", "W", to=[0, 0])


def test_questions_change_nothing_and_roll_nothing():
    def played(*questions):
        battle = fight("W . d", W=warrior(), d=dummy(), rolls=[0, 0, 2**32 - 1])
        for name, details in questions:
            battle.ask(name, "W", **details)
        battle.move("W", 1, 0)
        return battle.attack("W", "d"), battle.battle

    forecast = {"skill": "Rend", "picks": ["d"], "at": [1, 0]}
    assert played(("forecast", forecast), ("tap", {"target": "d"}), ("red", {})) == played()
