"""Seeded walks over the actions that risk nothing. No loop of them may leave the player better off."""

import json
from collections import defaultdict
from random import Random

import pytest

import tactics
from tactics.application.content.tables import tables
from tactics.domain.battle.generation.units import new_hero
from tactics.domain.battle.mechanics.hero_stats import slots
from tactics.domain.battle.units import Side
from tactics.domain.climb.loot import LootRoller
from tactics.projections.battle.unit_view import item_json
from tests.domain.battle.stage import dummy, hero
from tests.domain.climb.stage import ROSTER, Climb, climb, roster

IN_BATTLE = ("equip", "equip", "unequip", "switch_set", "bring", "move", "undo", "end_turn", "reload")
BETWEEN_BATTLES = (
    *("buy", "sell", "combine") * 3,
    *("continue", "travel", "choose_team", "start", "ascend"),
    *("equip", "unequip", "drop", "switch_set", "bring", "reload"),
)


def kit(dice, name):
    """A level 30 hero's gear for every slot, and a bag. Most is epic or legendary, so sets come and go."""
    book = tables("climb", [])
    unit = new_hero(book, Side("player", is_player=True), name, 30)
    looter, rarities = (
        LootRoller(book, dice.randrange, 40, [unit]),
        ["rare", "epic", "legendary", "legendary"],
    )
    gear, bag = {}, []
    while len(gear) < len(slots(unit)):
        item = looter.made_for(unit, dice.choice(rarities))
        if free := [slot for slot in slots(unit) if slot.startswith(item.piece) and slot not in gear]:
            gear[free[0]] = item_json(item)
        else:
            bag.append(item_json(item))
    return gear, bag[:2]


def step(run, dice, kinds):
    """Plays a legal action of one of these kinds, and returns it with its facts."""
    legal = defaultdict(list, reload=[{"do": "reload"}])
    for action in run.match.actions("player"):
        legal[action["do"]].append(action)
    action = dice.choice(legal[dice.choice([kind for kind in kinds if legal[kind]])])
    if action["do"] != "reload":
        return action, run.do(**action)
    before = run.position
    with run.edited():
        pass
    assert run.position == before
    return action, []


def gains_in_battle(name, hp, kinds, **scenario):
    """Each thing that a hero has more of than when it wore the same gear, but for what turns gave."""
    dice = Random(f"{name} {hp}")
    gear, bag = kit(dice, name)
    hero_class = tables("climb", []).roster[name]
    cooldowns = {skill.name: 98 for skill in hero_class.skills if not skill.ultimate}
    unit = hero(name, level=30, ascension=dice.choice(hero_class.ascensions).name, gear=gear, hp=hp, shield=5)
    unit |= {"ability_cooldown": 98, "cooldowns": cooldowns}
    units = {"a": unit, "x": dummy(statuses={"stun": 999})}
    fight = {"game": "climb", "map": "a . . x", "units": units, "bags": {"player": bag}, "level_cap": 99}
    run = Climb(tactics.new("climb", seed=1, scenario=fight | {"spoils": True} | scenario))
    healed, history, gains = 0, defaultdict(list), set()
    for _ in range(80):
        [unit], turn = run.heroes, run.battle["turn"]
        has = {key: unit[key] for key in ("max_hp", "atk", "defense", "move", "shield", "xp", "potions")}
        has |= {"hp": unit["hp"] - healed, "gold": run.gold, "ability": -unit["ability_cooldown"] - turn}
        has |= {skill: -unit["cooldowns"].get(skill, 0) - turn for skill in unit["skills"]}
        earlier = history[json.dumps([unit["gear"], unit["weapon_set"]], sort_keys=True)]
        gains |= {key for then in earlier for key in has.keys() & then.keys() if has[key] > then[key]}
        earlier.append(has)
        _, facts = step(run, dice, kinds)
        healed += sum(fact["amount"] for fact in facts if fact["fact"] == "healed")
    return gains


@pytest.mark.parametrize("hp", [1, 60])
@pytest.mark.parametrize("name", ROSTER)
@pytest.mark.slow
def test_no_loop_in_a_battle_gains_anything(name, hp):
    assert not gains_in_battle(name, hp, IN_BATTLE)


def test_the_walk_finds_the_healing_of_revision_1():
    assert gains_in_battle("Tank", 1, ("equip", "unequip", "end_turn"), revision=1) == {"hp"}


def geared_run(dice):
    kits = {name: kit(dice, name) for name in ROSTER[:6]}
    ascensions = {name: each.ascensions[0].name for name, each in tables("climb", []).roster.items()}
    heroes = {name: {"gear": gear, "ascension": ascensions[name]} for name, (gear, _) in kits.items()}
    bag = [item for _, spares in kits.values() for item in spares * 2]
    return climb(7, highest=8, level=30, gold=2000, bag=bag, heroes=heroes)


def count_items(position):
    worn = sum(len(unit["gear"]) for unit in roster(position).values())
    return worn + len(position["battle"]["sides"][0]["bag"]) + len(position["run"]["floors"]["7"]["stock"])


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_no_loop_between_battles_gains_gold_items_or_experience(seed):
    """Gold rises only as an item leaves the run for good, and none comes in, so no gain can be repeated."""
    dice = Random(seed)
    run = geared_run(dice)
    for _ in range(80):
        before = run.position
        action, _ = step(run, dice, BETWEEN_BATTLES)
        after = run.position
        assert count_items(after) + (after["gold"] > before["gold"]) <= count_items(before), action
        assert {(unit["level"], unit["xp"]) for unit in roster(after).values()} == {(30, 0)}, action


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_who_wears_what_never_changes_a_new_floor(seed):
    dice = Random(seed)
    untouched, shuffled = geared_run(Random(seed)), geared_run(dice)
    shuffled.do("continue")
    for _ in range(40):
        step(shuffled, dice, ("unequip", "unequip", "equip", "choose_team", "switch_set", "reload"))
    for run in untouched, shuffled:
        with run.edited() as position:
            position["run"]["highest"] = 9
        run.travel(9)
    assert shuffled.memory["level"] == untouched.memory["level"]
