"""Which skills a hero carries, and changing them."""

from contextlib import nullcontext

import pytest

from tests.domain.battle.gear.armory import bout
from tests.domain.battle.stage import hero
from tests.helpers import refused
from tests.rulebook import rule


def bar(board):
    return [skill["name"] for skill in board.ask("skills", "a")["bar"]]


def veteran(**overrides):
    return bout(hero("Warrior", level=20, **overrides), drawing="a . x")


@rule("LVL-001")
@pytest.mark.parametrize(
    ("name", "level", "expected"),
    [
        ("Warrior", 1, ["Slash", "Rend", "Power Strike", "Strike"]),
        ("Warrior", 19, ["Slash", "Rend", "Whirlwind", "Crescent Wave", "Power Strike", "Strike"]),
        ("Warrior", 27, ["Slash", "Rend", "Whirlwind", "Crescent Wave", "Dragon Slash", "Strike"]),
        ("Assassin", 3, ["Stab", "Venom Edge", "Ambush", "Assassinate", "Strike", "Cloak"]),
    ],
)
def test_the_first_bar(name, level, expected):
    """A hero starts out with the earliest normal skills of its class, four at most, then the latest
    ultimate that its level allows, then Strike. An Assassin has Cloak as well."""
    assert bar(bout(hero(name, level=level))) == expected


@rule("ACT-018")
def test_bringing_skills():
    """One `bring` sets a hero's whole bar, the ultimate too if one is named, and doesn't cost the turn."""
    board = veteran()
    board.do("bring", "a", skills=["Leaping Cleave", "Execution", "Slash"], ultimate="Power Strike")
    assert bar(board) == ["Leaping Cleave", "Execution", "Slash", "Power Strike", "Strike"]
    with refused("no_such_skill"):
        board.use("a", "Crescent Wave", "x")
    assert board.use("a", "Leaping Cleave", "x").of("hit", "unit") == ["x"]


@rule("ACT-018")
def test_the_ultimate_stays_unless_one_is_named():
    board = veteran()
    board.do("bring", "a", skills=["Execution"])
    assert bar(board) == ["Execution", "Dragon Slash", "Strike"]


@rule("ACT-019")
def test_one_change_for_each_hero():
    """Each hero gets one change by `bring` on a floor, or in a Versus match. Naming the bar that it has
    already, in the same order, changes nothing and doesn't count."""
    board = bout(hero("Warrior"), drawing="a b . x", b=hero("Tank"))
    board.do("bring", "a", skills=["Rend"])
    board.end_turn()
    with refused("already_changed"):
        board.do("bring", "a", skills=["Slash"])
    assert board.do("bring", "b", skills=["Bash"]).of("brought", "unit") == ["b"]


@rule("ACT-019")
@pytest.mark.parametrize("game", ["climb", "versus"])
@pytest.mark.parametrize(
    ("revision", "named", "counts"),
    [
        (2, {"skills": ["Slash", "Rend"]}, False),
        (2, {"skills": ["Slash", "Rend"], "ultimate": "Dragon Slash"}, False),
        (2, {"skills": ["Slash", "Rend"], "ultimate": "Power Strike"}, True),
        (2, {"skills": ["Rend", "Slash"]}, True),
        (1, {"skills": ["Slash", "Rend"]}, True),
    ],
)
def test_only_a_real_change_counts(game, revision, named, counts):
    warrior = hero("Warrior", level=20, skills=["Slash", "Rend"])
    rival = hero("Tank", side="red") if game == "versus" else None
    board = bout(warrior, rival, game=game, scenario={"revision": revision})
    assert bool(board.do("bring", "a", **named).of("brought")) == counts
    with refused("already_changed") if counts else nullcontext():
        board.do("bring", "a", skills=["Execution"])


@rule("ACT-020")
def test_cooldowns_when_bringing():
    """After a `bring`, the skills that were on the bar already are as far from ready as before, in whatever
    slot. Those that have come in can be used at once."""
    board = veteran(cooldowns={"Whirlwind": 2, "Crescent Wave": 1, "Dragon Slash": 4})
    board.do("bring", "a", skills=["Whirlwind", "Slash", "Execution"], ultimate="Power Strike")
    ready_in = {skill["name"]: skill["ready_in"] for skill in board.ask("skills", "a")["bar"]}
    assert ready_in == {"Whirlwind": 2, "Slash": 0, "Execution": 0, "Power Strike": 0, "Strike": 0}


@rule("ACT-021")
@pytest.mark.parametrize(
    ("skills", "ultimate", "code"),
    [
        (["Sunder"], None, "not_learned"),
        (["Fireball"], None, "not_learned"),
        (["Strike"], None, "not_learned"),
        (["Slash"], "Blood Rage", "not_learned"),
        ([], None, "bad_bar"),
        (["Slash", "Rend", "Whirlwind", "Crescent Wave", "Execution"], None, "bad_bar"),
        (["Slash", "Slash"], None, "bad_bar"),
        (["Power Strike"], None, "bad_bar"),
        (["Slash"], "Rend", "bad_bar"),
    ],
)
def test_bars_that_are_refused(skills, ultimate, code):
    """`bring` takes from one to four different normal skills that the hero knows, and as `ultimate` only an
    ultimate that it knows. A refused one doesn't count as the hero's change."""
    board = veteran()
    with refused(code):
        board.do("bring", "a", skills=skills, ultimate=ultimate)
    assert board.do("bring", "a", skills=["Slash"]).of("brought", "skills") == [["Slash"]]


@rule("ACT-022")
def test_the_skills_question():
    """The `skills` question lists all that a hero knows, on the bar or off it, each with its range, power,
    cooldown and skill level."""
    answer = bout(hero("Warrior", level=12, uses={"Crescent Wave": 8, "Execution": 16})).ask("skills", "a")

    def rows(skills):
        return [
            tuple(skill[key] for key in ("name", "range", "power", "cooldown", "level")) for skill in skills
        ]

    assert rows(answer["bar"]) == [
        ("Slash", [1, 1], 1, 0, 1),
        ("Rend", [1, 1], "0.8", 0, 1),
        ("Whirlwind", [1, 1], "0.9", 2, 1),
        ("Crescent Wave", [2, 3], "1.3", 2, 2),
        ("Power Strike", [1, 1], "1.6", 3, 1),
        ("Strike", [1, 1], 1, 0, 1),
    ]
    assert rows(answer["library"]) == [
        ("Shoulder Check", [1, 1], "0.9", 2, 1),
        ("Execution", [1, 1], "2.2", 4, 3),
    ]
