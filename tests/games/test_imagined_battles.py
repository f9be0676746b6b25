"""Copies of Versus and the climb play on as the original does, and imagined ones agree with their view."""

import gc
from functools import cache
from pathlib import Path
from random import Random

import pytest

import tactics
from tactics.application.conformance.state_values import state_values
from tactics.application.logs.reading import read_log
from tactics.application.verification.replay import replay_events
from tactics.domain.battle.grid import distance
from tactics.domain.battle.interface.position_model import FIRST_ALIAS
from tactics.domain.context import Context
from tactics.domain.dice import Dice
from tactics.projections.logs import SeatLogWriter
from tactics.projections.views import view
from tests.domain.battle.brawls import Ground, any_hero, any_state, random_action
from tests.domain.battle.stage import hero
from tests.domain.climb.stage import climb
from tests.domain.versus.opening import BLUE, RED, begun, choice, red, shown

LOGS = Path(__file__).parents[2] / "logs"
LEAVERS = [("Assassin", "Phantom"), ("Witch", "Necromancer"), ("Ranger", "Trapper")]
"""Those who leave summons and traps on the board."""


def fighting_step(match, chance):
    seat = match.to_act[0]
    listed = match.actions(seat)[:-1]
    fighting = [action for action in listed if action["do"] in ("use_skill", "use_ability", "move")]
    return seat, random_action(chance, (chance.random() < 0.8 and fighting) or listed)


def fight(match, steps, seed=0):
    chance = Random(seed)
    for _ in range(steps):
        if not match.over:
            match.act(*fighting_step(match, chance))
    return match


def brawl_scenario(seed):
    chance = Random(seed)
    ground, labels = Ground(chance, 22, 7), [f"{side}{n}" for side in ("blue", "red") for n in range(4)]
    units = {
        label: any_hero(chance, *(LEAVERS[n] if (n := int(label[-1])) < len(LEAVERS) else ()))
        | any_state(chance, labels)
        | {"side": label[:-1], "at": ground.take()}
        for label in labels
    }
    return {"game": "versus", "map": ground.drawing, "units": units}


@cache
def brawl(seed):
    return fight(tactics.new("versus", seed=seed, scenario=brawl_scenario(seed)), 150, seed).log()


def log_of(name):
    return brawl(name) if isinstance(name, int) else list(read_log(LOGS / name))


def row(units, width=30, **more):
    scenario = {"game": "versus", "map": "g" * width, "units": units, **more}
    return tactics.new("versus", seed=1, scenario=scenario)


def enemies(match, side="red"):
    return {unit["id"]: unit for unit in shown(match, "watcher")["units"].values() if unit["side"] == side}


def guesses(match, seat="blue", *, with_log=False, count=8):
    log = match.log(seat) if with_log else None
    return [tactics.imagine(match.view(seat), seed=seed, log=log) for seed in range(count)]


# Imagined matches


@pytest.mark.parametrize(
    ("name", "every"),
    [(0, 3), (1, 3), (2, 3), ("versus-revision-2.jsonl.gz", 11), ("climb-revision-2.jsonl.gz", 29)],
)
def test_a_sampled_state_shows_each_seat_its_own_view(name, every):
    for match, event in replay_events(log_of(name)):
        game = match.game
        if event is match.opened:
            match.watch(game.seats)
            writers = {seat: (SeatLogWriter(seat), []) for seat in game.seats}
        for writer, lines in writers.values():
            lines += writer.tell(match, event)
        if match.absent or match.result or event.originator_version % every:
            continue
        for seat in (*game.seats, "watcher"):
            seen, context = view(match, seat), Context(Dice(b"%d" % event.originator_version))
            states = [game.resample(seen, context)]
            if seat in writers and event.originator_version % (every * 5) == 0:
                states.append(game.resample_with_log(seen, writers[seat][1], context))
            for state in states:
                assert game.position(state, seat) == seen["position"]
                assert (game.to_act(state), game.result(state)) == (seen["to_act"], None)


@pytest.mark.parametrize("seed", range(3))
def test_an_imagined_battle_can_be_played_on(seed):
    for match, event in replay_events(brawl(seed)):
        if not match.result and event.originator_version % 40 == 39:
            guess = tactics.imagine(view(match, "red"), seed=seed)
            before = guess.events
            assert fight(guess, 25).over or guess.events == before + 25


def test_a_team_that_is_chosen_but_not_shown_is_drawn():
    match = tactics.new("versus", seed=1)
    assert tactics.imagine(match.view("blue"), seed=1).to_act == ["blue", "red"]
    match.act("red", choice(RED))
    teams = set()
    for guess in guesses(match, count=3):
        guess.act("blue", choice(BLUE))
        teams.add(tuple(unit["name"] for unit in enemies(guess).values()))
    assert [len(set(team)) for team in teams] == [8, 8, 8]


def test_enemies_that_have_not_had_a_turn_stand_where_they_began():
    match = begun()
    for guess in guesses(match, count=2):
        assert shown(guess, "watcher") == shown(match, "watcher")


def test_unseen_enemies_are_within_their_moves_of_where_they_began():
    match = begun()
    began = enemies(match)
    match.act("blue", {"do": "end_turn"})
    match.act("red", {"do": "end_turn"})
    placings = [enemies(guess) for guess in guesses(match)]
    for placing in placings:
        assert placing.keys() == began.keys()
        for number, unit in placing.items():
            assert distance(unit["tile"], began[number]["tile"]) <= unit["move"]
    assert len({str(placing) for placing in placings}) == len(placings)


def test_no_unseen_enemy_stands_where_a_move_can_be_taken_back_to():
    match = row({"K": hero("Knight", at=[0, 0], move=7), "R": red(at=[14, 0])}, width=15)
    match.act("blue", {"do": "move", "unit": 1, "to": [7, 0]})
    for guess in guesses(match):
        assert [unit["tile"] for unit in enemies(guess).values()] == [[14, 0]]


def test_with_the_log_the_dead_stay_dead_and_the_unseen_are_as_last_seen():
    match = row(
        {
            "W": hero("Warrior", at=[10, 0], atk=999),
            "V": red("Mage", at=[9, 0], hp=1),
            "R": red("Ranger", at=[16, 0], max_hp=50, hp=17),
        }
    )
    while 2 in enemies(match):
        match.act("blue", {"do": "use_skill", "unit": 1, "skill": "Strike", "picks": [2]})
        match.act("blue", {"do": "end_turn"})
        if 2 in enemies(match):
            match.act("red", {"do": "end_turn"})
    match.act("red", {"do": "move", "unit": 3, "to": [19, 0]})
    for guess in guesses(match, with_log=True):
        [ranger] = enemies(guess).values()
        assert (ranger["id"], ranger["name"], ranger["hp"], ranger["tile"]) == (3, "Ranger", 17, [17, 0])
    for seat in ("red", "blue"):
        match.act(seat, {"do": "end_turn"})
    tiles = {enemies(guess)[3]["tile"][0] for guess in guesses(match, with_log=True)}
    assert len(tiles) > 1
    assert tiles <= set(range(17, 17 + ranger["move"]))


def test_a_new_summon_gets_the_seat_s_next_number():
    phantom = {"level": 30, "ascension": "Phantom"}
    units = {"R": red("Assassin", at=[25, 0], **phantom)}
    match = row(
        {"A": hero("Assassin", at=[2, 0], **phantom), "B": hero("Assassin", at=[8, 0], **phantom)} | units
    )
    for seat, action in [("blue", {"do": "end_turn"}), ("red", {"do": "use_ability", "unit": 3})]:
        match.act(seat, action)
    match.act("red", {"do": "end_turn"})
    match.act("blue", {"do": "use_ability", "unit": 1})
    [guess] = guesses(match, count=1)
    facts = guess.act("blue", {"do": "use_ability", "unit": 2})["facts"]
    assert [fact["unit"] for fact in facts if fact["fact"] == "summoned"] == [
        FIRST_ALIAS + 2,
        FIRST_ALIAS + 3,
    ]


def test_a_choice_that_only_the_other_side_sees_keeps_the_match_waiting_for_it():
    match = row({"W": hero("Warrior", at=[0, 0]), "R": red(at=[3, 0], level=9)})
    guess = tactics.imagine(match.view("blue") | {"to_act": ["red"]}, seed=1)
    assert guess.to_act == ["red"]
    guess.act("red", guess.actions("red")[0])
    assert guess.to_act == ["blue"]


def climb_in(phase):
    run = climb(7 if phase == "shop" else 1, gold=500)
    {"battle": run.start, "won": run.win, "lost": run.lose}.get(phase, lambda: None)()
    assert run.phase == phase
    return run.match


@pytest.mark.parametrize("phase", ["prepare", "battle", "won", "lost", "shop"])
def test_a_climb_is_imagined_and_copied_in_every_phase(phase):
    match = climb_in(phase)
    [guess] = guesses(match, "player", count=1)
    assert guess.actions("player") == match.actions("player")
    twin = match.copy()
    assert fight(twin, 25).log() == fight(match, 25).log()


def test_the_floors_ahead_of_an_imagined_climb_are_drawn_afresh():
    match = climb(1, highest=3).match
    maps = set()
    for each in (match, *guesses(match, "player", count=2)):
        each.act("player", {"do": "travel", "floor": 3})
        maps.add(tuple(shown(each, "player")["map"]))
    assert len(maps) == 3


# Copies


@pytest.mark.parametrize(
    ("name", "every"),
    [(0, 37), (1, 37), ("versus-revision-2.jsonl.gz", 67), ("climb-revision-2.jsonl.gz", 151)],
)
def test_a_copy_plays_on_as_the_original_does_and_leaves_it_alone(name, every):
    events = [event for _, event in replay_events(log_of(name))]
    for match, event in replay_events(log_of(name)):
        if match.absent or (number := event.originator_version) % every:
            continue
        twin, before = match.copy(), state_values(match)
        for later in events[number + 1 : number + 1 + every]:
            if later.type == "acted":
                twin.act(later.seat, later.action, later.ms, later.request)
                assert twin.head == later.hash
        assert state_values(match) == before


@pytest.mark.parametrize("game", ["versus", "climb"])
def test_dropped_copies_and_imagined_matches_are_freed_without_the_garbage_collector(game):
    match = fight(tactics.new(game, seed=1), 20)
    gc.collect()
    gc.disable()
    try:
        fight(fight(match.copy(), 5).copy(), 5)
        fight(tactics.imagine(match.view(match.to_act[0]), seed=1), 5)
        gc.set_debug(gc.DEBUG_SAVEALL)
        gc.collect()
        assert not [each for each in gc.garbage if type(each).__module__.startswith("tactics.domain")]
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
        gc.enable()
