"""The checks that every class's table of attacks, abilities and ascensions goes through."""

from typing import NamedTuple

import pytest

from tactics import Refusal
from tests.domain.battle.stage import dummy, fight, hero
from tests.rulebook import proves

BEATS = {"fire": "ice", "ice": "lightning", "lightning": "fire", "light": "dark", "dark": "light"}
FIELD = "H" + " ." * 22 + " T"
"""Room for the longest walk."""


def fighter(name, *skills, **more):
    """A hero with round numbers, and with `skills` on its bar."""
    plain = {"max_hp": 1000, "atk": 100, "defense": 0} | ({"level": 30} if "ascension" in more else {})
    return hero(name, **plain | ({"skills": list(skills)} if skills else {}) | more)


class Attack(NamedTuple):
    name: str
    damage: int
    """From ATK 100 against DEF 20."""
    range: tuple
    cooldown: int = 0
    gives: dict | None = None
    area: int = 0
    hits: int = 1
    targets: int = 1
    pierce: int = 0
    element: str | None = None
    ultimate: bool = False


def attacks(*rows):
    return pytest.mark.parametrize(
        "attack", [pytest.param(row, id=row.name, marks=proves(skill=row.name)) for row in rows]
    )


def check_attack(name, attack):
    user = fighter(name, ultimate=attack.name) if attack.ultimate else fighter(name, attack.name)
    least, most = attack.range
    assert reached(user, attack.name) == list(range(least, most + 1))

    battle = fight("H" + " ." * (most - 1) + " T", H=user, T=dummy(defense=20, hp=999))
    assert battle.use("H", attack.name, "T").hits() == [("T", attack.damage)] * attack.hits
    assert battle.statuses("T") == (attack.gives or {})
    assert cooldown(battle, attack.name) == attack.cooldown
    assert battle.tile("H") == (0, 0)

    # N is in reach and the rest are not, so only an area or a pierce can catch those.
    tiles = {"N": (0, 1)} | {f"B{n}": (most + n, 0) for n in range(1, 5)}
    tiles |= {f"S{n}": (most, n) for n in range(1, 4)}
    others = {label: dummy(at=list(tile), defense=20, hp=999) for label, tile in tiles.items()}
    target = dummy(at=[most, 0], element=BEATS.get(attack.element, "ice"))
    battle = fight(plains(most + 5, 4), H=user | {"at": [0, 0]}, T=target, **others)
    outcome = battle.use("H", attack.name, "T")
    caught = {label for label, (x, y) in tiles.items() if abs(x - most) + y <= attack.area}
    caught |= {f"B{n + 1}" for n in range(attack.pierce)} | ({"N"} if attack.targets > 1 else set())
    assert sorted(unit for unit, _ in outcome.hits() if unit != "T") == sorted(caught)
    assert all(battle.statuses(label) == (attack.gives or {}) for label in caught)
    assert float(outcome.of("hit", "matchup")[0]) == (1.5 if attack.element else 1)

    if attack.targets > 1:
        crowd = {f"C{x}{y}": dummy(at=[x, y]) for x in range(3) for y in range(4) if (x, y) != (1, 1)}
        battle = fight(plains(3, 4), H=user | {"at": [1, 1]}, **crowd)
        struck = [unit for unit, _ in battle.use("H", attack.name, f"C1{1 + least}").hits()]
        assert len(struck) == len(set(struck)) == attack.targets


def plains(width, height):
    return "\n".join(["g" * width] * height)


def reached(user, skill, other=None):
    """The distances at which the skill can pick a unit: an enemy, unless `other` is given."""
    row = {f"D{x}": other or dummy() for x in range(1, 10)}
    battle = fight(f"H {' '.join(row)} . . T", H=user, **row, T=dummy())
    return [battle.tile(unit)[0] for unit in battle.ask("aim", "H", skill=skill)["choices"]]


def tiles_offered(battle, skill, *picks):
    return [tuple(tile) for tile in battle.ask("aim", "H", skill=skill, picks=picks)["choices"]]


def cooldown(battle, skill):
    return battle["H"]["cooldowns"].get(skill, 0)


def furthest_walk(battle, unit="H"):
    x, y = battle.tile(unit)
    return max(abs(x - tile[0]) + abs(y - tile[1]) for tile in battle.ask("reach", unit)["tiles"])


def refusal(action, *arguments):
    """The code that the action is refused with."""
    with pytest.raises(Refusal) as raised:
        action(*arguments)
    return raised.value.code


def use_ability(battle, name, turns_to_cool, *picks):
    """H's, which must go by `name`, start that cooldown and leave H free to act."""
    outcome = battle.ability("H", *picks)
    assert outcome.of("used_ability", "skill") == [name]
    assert (battle["H"]["ability_cooldown"], battle["H"]["finished"]) == (turns_to_cool, False)
    return outcome


def ascended(name, ascension):
    """Max HP, ATK, DEF, Move, element and ultimate at level 30, with no gear."""
    unit = fight("H T", H=hero(name, level=30, ascension=ascension), T=dummy())["H"]
    return tuple(unit[key] for key in ("max_hp", "atk", "defense", "move", "element", "ultimate"))


def lessons(name):
    """The level at which each skill comes."""
    levels = {}
    for level in range(29, 0, -1):
        levels |= dict.fromkeys(fight("H T", H=hero(name, level=level), T=dummy())["H"]["known"], level)
    return levels
