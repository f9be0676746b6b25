"""Two matches that differ only in what a seat can't see give that seat the same bytes."""

import json
from random import Random

import pytest

import tactics
from tactics.domain.actions import action_models, read_action
from tests.domain.battle.brawls import (
    Ground,
    any_gear,
    any_hero,
    any_state,
    audit,
    for_any_seed,
    random_action,
)
from tests.domain.battle.invariants import in_sight
from tests.domain.battle.stage import duel, hero, roll

IDS = [*range(9), *range(17, 22)]
every_seat = pytest.mark.parametrize(("seat", "rival"), [("blue", "red"), ("red", "blue")])


def as_bytes(match, known):
    """Less what the promise leaves out: the match's id and commitment."""
    return json.dumps(known).replace(match.id, "").replace(match.view()["dice"]["commitment"], "")


def seat_log(match, seat):
    return [{key: line[key] for key in line if key not in ("hash", "signature")} for line in match.log(seat)]


def outcome(call, *arguments):
    try:
        return call(*arguments)
    except tactics.Refusal as refusal:
        return [refusal.code, refusal.message]


def judge(match, seat, action):
    """Checks an action as `act` would, without playing it."""
    live = match.read(lambda live: live.match)
    live.game.check(live.state, seat, read_action(action_models(type(live.game)), action))


def probes(chance, match, seat):
    """Questions and actions about anything at all: seen, unseen or made up."""
    battle = match.view(seat)["position"]["battle"]
    own = [unit for unit in battle["units"].values() if unit["side"] == seat and unit["role"] == "hero"]
    questions, actions = [], []
    for _ in range(40):
        unit, other = chance.choice(own), chance.choice(IDS)
        tile = [unit["tile"][0] + chance.randint(-2, 9), chance.randrange(len(battle["map"]))]
        skill = chance.choice([*unit["skills"], unit["ultimate"], "Strike"])
        picks = chance.choice([[], [other], [other], [tile], [other, tile]])
        mine, aim = {"unit": unit["id"]}, {"unit": unit["id"], "skill": skill, "picks": picks}
        actions += [
            {"do": "use_skill", **aim},
            {"do": "use_ability", **mine, "picks": picks},
            {"do": "move", **mine, "to": tile},
            {"do": chance.choice(["undo", "wait", "potion"]), "unit": other},
            {"do": "drop", "item": chance.randrange(2)},
        ]
        questions += [
            {"ask": chance.choice(["reach", "danger", "red", "skills", "gear", "ground"]), "unit": other},
            {"ask": chance.choice(["forecast", "aim"]), **aim},
            {"ask": "route", **mine, "to": tile},
            {"ask": "tap", **mine, "target": other},
        ]
    return chance.sample(questions, 6), actions


def check_twins(twins, seat, chance):
    """All that the seat can learn without acting. What is listed must be accepted, too."""
    questions, actions = probes(chance, twins[0], seat)
    known = []
    for match in twins:
        listed = match.actions(seat)
        for action in listed[:-1]:
            judge(match, seat, action)
        aimed = [action for action in listed if action["do"] == "use_skill"]
        forecasts = [
            {"ask": "forecast"} | {key: action[key] for key in action if key != "do"}
            for action in aimed[:: 1 + len(aimed) // 3]
        ]
        answers = [outcome(match.ask, seat, question) for question in (*questions, *forecasts)]
        verdicts = [outcome(judge, match, seat, action) for action in actions]
        known.append(as_bytes(match, [match.view(seat), listed, answers, verdicts]))
    assert known[0] == known[1]


def secrets(chance, ground, rival, hidden):
    """Traps anywhere, a bag, and a keg and a field on `hidden` tiles."""
    placed = [{"side": rival, "tile": tile} for tile in chance.sample(hidden, 2)]
    return {
        "traps": [{"side": rival, "tile": tile} for tile in chance.sample(ground.land, chance.randrange(6))],
        "bags": {rival: list(any_gear(chance, "Knight").values())},
        "kegs": [placed[0] | {"skill": "Powder Keg"}][: chance.randrange(2)],
        "fields": [placed[1] | {"kind": "fire", "radius": 1, "life": 2}][: chance.randrange(2)],
    }


@every_seat
@for_any_seed(examples=8)
@pytest.mark.slow
def test_nothing_just_beyond_sight_shows_in_a_view_a_list_an_answer_or_a_refusal(seat, rival, seed):
    chance = Random(seed)
    ground = Ground(chance, 12, 4)
    shared = {
        label: any_hero(chance)
        | any_state(chance, list("SUV"))
        | {"side": seat, "move": 9, "at": ground.take(lambda tile: tile[0] < 3)}
        for label in "AB"
    }
    lookouts = [unit["at"] for unit in shared.values()]
    seen = [ground.take(lambda tile: in_sight(tile, lookouts)) for _ in range(2)]
    shared["S"] = any_hero(chance) | any_state(chance, list("AU")) | {"side": rival, "at": seen[0]}
    hidden = [tile for tile in ground.land if not in_sight(tile, lookouts)]

    def twin():
        tiles = chance.sample(hidden, 5)
        units = shared | {
            label: any_hero(chance) | any_state(chance) | {"side": rival, "at": tiles.pop()} for label in "UV"
        }
        if chance.random() < 0.3:
            units["V"] |= {"fallen": True, "hp": 0, "statuses": {}}
        for number in range(chance.randrange(3)):
            units[f"c{number}"] = {"role": "clone", "owner": "U", "at": tiles.pop()}
        units["pet"] = {"role": "pet", "monster": "Wolf", "owner": "S", "at": seen[1]}
        table = {"game": "versus", "map": ground.drawing, "units": units, "go": seat}
        return tactics.new("versus", seed=1, scenario=table | secrets(chance, ground, rival, hidden))

    twins = twin(), twin()
    assert twins[0].view()["position"] != twins[1].view()["position"]
    check_twins(twins, seat, chance)


FRONT, REAR = range(10), range(26, 32)
FRONT_IDS = [1, 2, 3, 4]


def local_hero(chance):
    """One whose powers all have a range. Others reach from the rear to the front, where they are noticed."""
    while True:
        unit = any_hero(chance)
        if unit["hero"] != "Healer" and unit["ascension"] not in ("Hex Queen", "Necromancer"):
            return unit


def within(action, ids, columns, traps=()):
    """Whether an action is by one of `ids`, and picks only among them and in `columns`."""
    picks = [action.get("unit"), *action.get("picks", []), *([action["to"]] if "to" in action else [])]
    return all(
        pick[0] in columns and pick not in traps if isinstance(pick, list) else pick in ids for pick in picks
    )


def any_deed(chance, actions):
    """Abilities come first, since the Phantoms' make summons."""
    abilities = [action for action in actions if action["do"] == "use_ability"]
    return chance.choice(abilities) if abilities else random_action(chance, actions)


@every_seat
@for_any_seed(examples=3)
@pytest.mark.slow
def test_what_the_other_side_does_out_of_sight_leaves_no_trace(seat, rival, seed):
    """The same fight goes on at the front of both twins, while each has a rear of its own."""
    chance = Random(seed)
    ground = Ground(chance, REAR.stop, 3)
    phantom = any_hero(chance, "Assassin", "Phantom")
    front = {
        label: unit | {"side": side, "max_hp": 900, "at": ground.take(lambda tile: tile[0] < 7)}
        for label, side, unit in [
            ("A", seat, local_hero(chance)),
            ("B", seat, local_hero(chance)),
            ("S", rival, local_hero(chance)),
            ("P", rival, phantom),
        ]
    }
    rear = [tile for tile in ground.land if tile[0] in REAR]
    # Every roll is the same, so that unseen rolls can't shift the seen ones.
    table = {"game": "versus", "map": ground.drawing, "go": rival, "rolls": [roll(chance.random() / 2)] * 999}

    def twin():
        units = {
            label: unit | {"side": rival, "at": tile, "max_hp": 900, "hp": chance.randint(500, 900)}
            for label, unit, tile in zip(
                "UV", [phantom, local_hero(chance)], chance.sample(rear, 2), strict=True
            )
        }
        scenario = table | {"units": front | units} | secrets(chance, ground, rival, rear)
        return tactics.new("versus", seed=1, scenario=scenario)

    twins, ms = (twin(), twin()), 0
    traps = [trap["tile"] for match in twins for trap in match.view()["position"]["battle"]["traps"]]
    for go in [rival, seat] * 2:
        for _ in range(3):
            for match in twins if go == rival else ():
                unseen = [action for action in match.actions(go) if within(action, [5, 6], REAR)]
                if unseen and chance.random() < 0.6:
                    match.act(go, any_deed(chance, unseen), ms=ms + chance.randrange(1000))
            ms += 1000
            # An index means another item in each twin's bag.
            open_deeds = [
                action
                for action in twins[0].actions(go)
                if within(action, FRONT_IDS, FRONT, traps) and action["do"] != "equip"
            ]
            for action in [any_deed(chance, open_deeds)] if open_deeds else ():
                answers = [match.act(go, action, ms=ms) for match in twins]
                assert go == rival or answers[0] == answers[1]
        if go == seat:
            check_twins(twins, seat, chance)
        for match in twins:
            match.act(go, {"do": "end_turn"}, ms=ms)
    assert as_bytes(twins[0], seat_log(twins[0], seat)) == as_bytes(twins[1], seat_log(twins[1], seat))
    audit(twins[0])


def test_a_revived_hero_does_not_tell_that_it_was_raised_out_of_sight():
    def revived(**statuses):
        battle = duel(
            "H . . . . . . . . . . . N . .",
            H=hero("Healer", level=30, skills=["Resurrection"]),
            D=hero("Tank", fallen=True, at=[14, 0]),
            N=hero("Witch", level=30, ascension="Necromancer", side="red", statuses=statuses),
        )
        battle.move("H", 1, 0)
        battle.use("H", "Resurrection")
        return battle

    raised, left = revived(grave_bloom=3), revived()
    assert (17 in raised, 17 in left) == (True, False)
    assert raised.match.view("blue")["position"] == left.match.view("blue")["position"]
