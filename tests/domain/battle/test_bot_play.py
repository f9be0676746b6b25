"""Bots play, and `audit` checks the invariants, the fog and the log."""

from collections import defaultdict
from itertools import product
from random import Random

import pytest

import tactics
from tests.domain.battle.brawls import BOOK, ELEMENTS, Ground, any_gear, any_hero, audit, random_action
from tests.rulebook import rule

pytestmark = pytest.mark.slow

SEATS = ("blue", "red")
MOST_BRAWLS = 300


@rule("ACT-086")
@pytest.mark.parametrize(
    ("blue", "red", "clock", "reason"),
    [("greedy", "greedy", 300, "last_standing"), ("random", "random", 45, "time")],
)
def test_whole_matches_end_soundly(blue, red, clock, reason):
    """A match runs from the choice of teams until one side has no hero left or no time left. All the
    while, HP stays within its bounds, no two units share a tile, and the log verifies.
    """
    match = tactics.new("versus", seed=1, options={"clock": clock}, bots={"blue": blue, "red": red})
    assert match.result["reason"] == reason
    assert match.result["winner"] in SEATS
    audit(match)


@pytest.mark.parametrize(("greedy", "other"), [SEATS, SEATS[::-1]])
def test_greedy_finds_and_beats_random_before_its_time_runs_out(greedy, other):
    match = tactics.new("versus", seed=4, bots={greedy: "greedy", other: "random"})
    assert match.result == {"winner": greedy, "reason": "last_standing"}


def builds():
    """A hero for each class ability, with the skills that it may bring."""
    for name, hero_class in BOOK.roster.items():
        for stage in hero_class.abilities:
            learned = [skill for skill in hero_class.skills if skill.level <= stage.level]
            yield {"hero": name, "level": stage.level}, stage, learned
        for each in hero_class.ascensions:
            raised = [BOOK.raise_skills["Wolf"]] if each.passive == "necromancer" else []
            hero = {"hero": name, "level": 30, "ascension": each.name}
            yield hero, each.ability, [*hero_class.skills, each.ultimate, *raised]


def team(chance, ground, side, unused):
    """Three hurt heroes who bring what their side has yet to use, and one who has fallen."""

    def novelty(build):
        hero, ability, skills = build
        names = [skill.name for skill in (ability, *skills, *BOOK.roster[hero["hero"]].granted)]
        return min(3, sum((side, name) in unused for name in names)) * (1 + chance.random())

    units = {f"{side}0": {"hero": "Tank", "side": side, "fallen": True}}
    for number, (hero, _, skills) in enumerate(sorted(builds(), key=novelty)[-3:], 1):
        wanted = sorted(skills, key=lambda skill: ((side, skill.name) not in unused, chance.random()))
        units[f"{side}{number}"] = hero | {
            "side": side,
            "at": ground.take(),
            "skills": [skill.name for skill in wanted if not skill.ultimate][:4],
            "ultimate": next(skill.name for skill in wanted if skill.ultimate),
            "gear": any_gear(chance, hero["hero"]) if chance.random() < 0.3 else {},
            "max_hp": 900,
            "hp": chance.choice([700, 400]),
            "statuses": {"weak": 2},
        }
    return units


def play_what_is_unused(match, chance, unused):
    """Each seat uses what it hasn't yet, and otherwise does anything or ends its turn."""
    while not match.over and (battle := match.view()["position"]["battle"])["turn"] <= 3:
        seat = match.to_act[0]
        listed = match.actions(seat)[:-1]
        fresh = [action for action in listed if (seat, skill_of(battle, action)) in unused]
        abilities = [action for action in fresh if action["do"] == "use_ability"]
        if fresh:
            action = chance.choice(abilities or fresh)
            unused.discard((seat, skill_of(battle, action)))
        else:
            action = random_action(chance, listed) if chance.random() < 0.3 else {"do": "end_turn"}
        match.act(seat, action)


ABILITIES = {(hero["hero"], hero["level"], hero.get("ascension")): each.name for hero, each, _ in builds()}


def skill_of(battle, action):
    if action["do"] != "use_ability":
        return action.get("skill")
    hero = battle["units"][str(action["unit"])]
    return ABILITIES[hero["name"], hero["level"], hero["ascension"]]


@rule("ACT-088")
def test_both_sides_use_every_skill_and_ability():
    """Red has all that Blue has: either side can play any class's skills, ultimates and abilities."""
    names = {skill.name for file, skill in BOOK.every_skill() if file != "monsters"} | {"Raise Wolf"}
    due = {(seat, name) for seat in SEATS for name in names}
    unused, used, chance = set(due), set(), Random(88)
    for seed in range(MOST_BRAWLS):
        ground = Ground(chance, 6, 5)
        units = team(chance, ground, "blue", unused) | team(chance, ground, "red", unused)
        scenario = {"game": "versus", "map": ground.drawing, "units": units}
        match = tactics.new("versus", seed=seed, scenario=scenario)
        play_what_is_unused(match, chance, unused)
        used |= audit(match)
        if not unused:
            break
    assert due - used == set()


NEVER_CHOSEN = ("Heal Ally", "Mend Self", "Cleanse")
"""An ordinary healer always prefers another heal. As an elite it rolls among all its skills."""


def learners():
    """For each skill, monsters that have just learned it or are about to outgrow it."""
    found = defaultdict(list)
    for kind in BOOK.monsters.kinds:
        for lesson in BOOK.monsters.types[kind.type].learns:
            for name, level in product(lesson.skills, [lesson.level, lesson.level + 9]):
                size = "elite" if name in NEVER_CHOSEN else "normal"
                found[name].append({"monster": kind.name, "level": level, "size": size})
    for champion in (*BOOK.monsters.elites, *BOOK.monsters.bosses):
        for skill in champion.skills:
            found[skill.name].append({"monster": champion.name, "level": 10})
    return found


@rule("ACT-080")
def test_monsters_use_every_skill_that_they_learn():
    """A skill works in any fight, whoever has it: monsters, elites and bosses play theirs by the same
    rules as heroes.
    """
    monsters, chance = learners(), Random(80)
    unused = set(monsters)
    for seed in range(MOST_BRAWLS):
        ground = Ground(chance, 7, 6)
        units = {f"H{n}": any_hero(chance) | {"at": ground.take(), "max_hp": 900} for n in range(2)}
        for number, name in enumerate(chance.choices(sorted(unused), k=5)):
            hurt = {"max_hp": 300, "hp": chance.choice([300, 200, 100]), "statuses": {"weak": 3}}
            units[f"m{number}"] = chance.choice(monsters[name]) | hurt | {"at": ground.take()}
            units[f"m{number}"]["element"] = chance.choice(ELEMENTS)
        units["dead"] = {"monster": "Rat", "fallen": True}
        scenario = {"game": "climb", "map": ground.drawing, "units": units, "floor": chance.choice([1, 60])}
        match = tactics.new("climb", seed=seed, scenario=scenario)
        for _ in range(6):
            if not match.over:
                match.act("player", random_action(chance, match.actions("player")[:-1]))
            if not match.over:
                match.act("player", match.actions("player")[0])
        unused -= {name for side, name in audit(match) if side == "monsters"}
        if not unused:
            break
    assert unused == set()
