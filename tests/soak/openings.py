"""The matches of a soak. Each comes of its seed alone, and is opened but not yet played."""

from itertools import product

import tactics
from tactics.application.content.tables import tables
from tactics.domain.battle.generation.items import roll_item
from tactics.domain.sigil.teams import first_valid_team
from tactics.projections.battle.unit_view import item_json
from tests.domain.battle.brawls import BOOK, Ground, any_gear, any_hero, any_monster, any_state
from tests.domain.climb.stage import ROSTER, climb

SIGIL = tables("sigil", [])


def sigil(chance, seed):
    board = list(product(range(SIGIL.rules.rows), range(SIGIL.rules.columns)))
    options = {
        "suite": chance.choice(["small", "full"]),
        "card_damage": chance.choice(["flat", "attack"]),
        "sigil_cost": chance.choice(["free", "turn"]),
        "draw": chance.choice(["both", "active"]),
        "dead_owner": chance.choice(["no_assist", "locked"]),
        "roster": chance.choice([11, 9]),
        "high_ground": [list(tile) for tile in chance.sample(board, chance.choice([0, 2, 2, 8]))],
        "round_limit": chance.choice([1, 2, 3, 5, 30]),
        "clock": chance.choice(["off", "off", 30, 600]),
    }
    if chance.random() < 0.25:
        track = chance.choice(list(SIGIL.campaign.tracks))
        mission = chance.randint(1, len(SIGIL.campaign.tracks[track].missions))
        team = first_valid_team(SIGIL, chance.sample(list(SIGIL.heroes), len(SIGIL.heroes)))
        options |= {"track": track, "mission": mission, "team": team}
    return tactics.new("sigil", seed=seed, options=options)


def versus(chance, seed):
    """Mostly at close quarters, since a whole match spends long in finding the enemy."""
    if chance.random() < 0.04:
        return tactics.new("versus", seed=seed, options={"clock": chance.choice([20, 120, 300, "off"])})
    ground = Ground(chance, *chance.choice([(6, 5), (8, 8), (16, 4)]))
    sides = {f"{side}{n}": side for side in ("blue", "red") for n in range(chance.randint(1, 4))}
    units = {
        label: _hurt(chance, any_hero(chance), sides) | {"side": side, "at": ground.take()}
        for label, side in sides.items()
    }
    bags = {side: list(any_gear(chance, chance.choice(ROSTER)).values())[:2] for side in ("blue", "red")}
    scenario = {"game": "versus", "map": ground.drawing, "units": units, "bags": bags}
    options = {"clock": chance.choice([20, 300, "off"])}
    return tactics.new("versus", seed=seed, scenario=scenario, options=options)


def tower(chance, seed):
    [opening] = chance.choices([_new_run, _saved_run, _practice, _brawl], [1, 2, 1, 10])
    return opening(chance, seed)


def _new_run(chance, seed):
    options = {"floors": chance.randint(1, 3), "clock": chance.choice(["off", "off", 60])}
    return tactics.new("climb", seed=seed, options=options)


def _saved_run(chance, seed):
    """High in the tower and often in a shop, with gold to spend and a full bag."""
    floor = chance.choice([chance.randint(2, 12), 7 * chance.randint(1, 8), chance.randint(13, 110)])
    bag = [item for name in chance.sample(ROSTER, 2) for item in any_gear(chance, name).values()]
    bag += [item_json(roll_item(BOOK, chance.randrange, "charm", "common", floor))] * 2
    options = {"floors": floor + 1, "tries": 2}
    level = chance.randint(1, 29)
    return climb(
        floor, seed=seed, level=level, gold=chance.choice([0, 10**5]), bag=bag, options=options
    ).match


def _practice(chance, seed):
    if chance.random() < 0.3:
        return tactics.new(
            "climb", seed=seed, scenario=chance.choice(["shoves", "fields", "curses", "tricks"])
        )
    return tactics.new("climb", seed=seed, options={"practice": chance.randint(1, 120)})


def _brawl(chance, seed):
    ground = Ground(chance, *chance.choice([(6, 5), (8, 8)]))
    units = {f"H{n}": any_hero(chance) for n in range(chance.randint(1, 4))}
    units |= {f"m{n}": any_monster(chance) for n in range(chance.randint(1, 5))}
    units = {label: _hurt(chance, unit, units) | {"at": ground.take()} for label, unit in units.items()}
    scenario = {
        "game": "climb",
        "map": ground.drawing,
        "units": units,
        "floor": chance.choice([1, 7, 30, 60]),
    }
    return tactics.new("climb", seed=seed, scenario=scenario | {"spoils": chance.random() < 0.5})


def _hurt(chance, unit, labels):
    if chance.random() < 0.5:
        return unit
    state = any_state(chance, list(labels))
    state["statuses"].pop("blood_pact", None)  # the invariants let only a Blood Witch stand in a wall
    return unit | state


OPENINGS = {"sigil": sigil, "versus": versus, "climb": tower}
