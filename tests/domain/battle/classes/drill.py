"""Heroes with round numbers, and the checks that every class's tables share."""

from typing import NamedTuple

import pytest

from tests.domain.battle.stage import dummy, fight, hero
from tests.helpers import refused
from tests.rulebook import proves

BEATS = {"fire": "ice", "ice": "lightning", "lightning": "fire", "light": "dark", "dark": "light"}


def adept(name, *skills, **overrides):
    """Unarmed, with 100 ATK, no DEF and 1000 HP, so that a factor can be read off the damage."""
    level = 30 if "ascension" in overrides else 1
    numbers = {"level": level, "atk": 100, "defense": 0, "max_hp": 1000}
    return hero(name, **numbers | ({"skills": list(skills)} if skills else {}) | overrides)


def friend(**overrides):
    """Has no place in the weapon triangle, and its Strike reaches 1 tile."""
    return adept("Mage", **overrides)


def brute(**overrides):
    """Strikes an adjacent hero for 100, and never walks."""
    return dummy(**{"atk": 100} | overrides)


def archer(**overrides):
    """Shoots a hero 2 to 6 tiles away for 100, and never walks."""
    return brute(skills=["Shot"], **overrides)


def dummies(labels, **overrides):
    return {label: dummy(**overrides) for label in labels}


def blows(outcome, how):
    return [(each["unit"], each["damage"]) for each in outcome.of("hit") if each["how"] == how]


def listed(battle, unit, name):
    return next(skill for skill in battle.ask("skills", unit)["bar"] if skill["name"] == name)


def stride(battle, unit):
    """How far right the unit can walk, along an empty row of plains."""
    return max(x for x, _ in battle.ask("reach", unit)["tiles"]) - battle.tile(unit)[0]


class Attack(NamedTuple):
    name: str
    power: float
    range: tuple
    area: int = 0
    cooldown: int = 0
    gives: dict | None = None
    element: str | None = None
    magic: bool = False
    ultimate: bool = False
    hits: int = 1


def attacks(*rows):
    cases = [pytest.param(row, id=row.name, marks=proves(skill=row.name)) for row in rows]
    return pytest.mark.parametrize("attack", cases)


def check_attack(name, attack):
    """Uses it at its longest range, with bystanders 1, 2 and 3 tiles from the target."""
    user = adept(name, ultimate=attack.name) if attack.ultimate else adept(name, attack.name)
    most = attack.range[1]
    drawing = "\n".join(
        f"{first} {'. ' * (most - 1)}{label} . ." for first, label in zip("H...", "TABC", strict=True)
    )
    battle = fight(drawing, H=user, **dummies("TABC", defense=20))
    entry = listed(battle, "H", attack.name)
    assert (tuple(entry["range"]), entry["ultimate"]) == (attack.range, attack.ultimate)
    with refused("bad_target"):
        battle.use("H", attack.name, "A")

    damage = round(100 * attack.power) - (10 if attack.magic else 20)
    struck = "T" * attack.hits + "ABC"[: attack.area]
    assert battle.use("H", attack.name, "T").hits() == [(label, damage) for label in struck]
    for label in "TABC":
        assert battle.statuses(label) == (attack.gives or {} if label in struck else {})
    assert battle["H"]["cooldowns"].get(attack.name, 0) == attack.cooldown
    assert battle["H"]["finished"]

    for element in [BEATS[attack.element]] if attack.element else BEATS:
        battle = fight(drawing, H=user, T=dummy(element=element), **dummies("ABC"))
        matchup = battle.forecast("H", attack.name, "T")["hits"][0]["matchup"]
        assert float(matchup) == (1.5 if attack.element else 1)


def buffs(*rows):
    cases = [pytest.param(row, id=row[0], marks=proves(skill=row[0])) for row in rows]
    return pytest.mark.parametrize("buff", cases)


def check_buff(name, skill, area, cooldown, gives, slot="skill"):
    """It covers the user and an ally at the edge of its area, and neither an ally beyond nor an enemy."""
    user = adept(name, ultimate=skill) if slot == "ultimate" else adept(name, skill)
    battle = fight("E H A B C D F", E=dummy(), H=user, **{label: friend() for label in "ABCDF"})
    assert listed(battle, "H", skill)["ultimate"] == (slot == "ultimate")
    battle.use("H", skill)
    for label in "EHABCDF":
        assert battle.statuses(label) == (gives if label in "HABCDF"[: area + 1] else {})
    assert battle["H"]["cooldowns"] == {skill: cooldown}
    assert battle["H"]["finished"]


def check_lessons(name, first, later, ultimate):
    """`first` come at level 1, `later` at every third level, and `ultimate` at 20."""
    lessons = {1: first, 20: [ultimate]} | {3 * step: [skill] for step, skill in enumerate(later, 1)}
    known = set()
    for level in range(1, 31):
        known.update(lessons.get(level, []))
        assert set(fight("H T", H=hero(name, level=level), T=dummy())["H"]["known"]) == known


def check_ascension(name, ascension, element, numbers, ultimate, ability):
    """`numbers` are max HP, ATK, DEF and Move at level 30."""
    battle = fight("H T", H=hero(name, level=30, ascension=ascension), T=dummy())
    unit = battle["H"]
    assert (unit["max_hp"], unit["atk"], unit["defense"], unit["move"]) == numbers
    assert (unit["element"], unit["ultimate"]) == (element, ultimate)
    assert battle.ask("skills", "H")["ability"]["name"] == ability
