"""Views, patches, lists and answers keep things for speed. Each must equal what the plain way gives."""

import gc
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from dataclasses import fields
from functools import cache
from pathlib import Path
from random import Random

import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tactics
from tactics.application.logs.reading import read_log
from tactics.application.verification.replay import replay_events
from tactics.domain.actions import question_models, read_question
from tactics.domain.base_model import parse
from tactics.domain.battle.board import Board
from tactics.domain.battle.interface import forecast_simulation
from tactics.domain.battle.interface.legal_actions import legal_actions
from tactics.domain.battle.interface.memory_checkpoint import Checkpoint
from tactics.domain.battle.interface.position_model import BattlePosition
from tactics.domain.battle.mechanics.aiming import Aim
from tactics.domain.battle.mechanics.damage import calculate_hit, copy_calculation
from tactics.domain.canonical_json import plain
from tactics.domain.context import Context
from tactics.projections.json_patch import difference, patched
from tactics.projections.logs import SeatLogWriter
from tactics.projections.views import actions_from, answer_from, shared_view
from tests.domain.battle.brawls import Ground, any_hero, any_state, random_action
from tests.domain.battle.stage import duel, hero

LOGS = Path(__file__).parents[2] / "logs"
BRAWLS = range(4)
SCRATCH = ("source", "calculation")
"""What a hit holds only for the handler that is running."""


@cache
def brawl(seed):
    """The log of random play by random heroes, on a map that is partly in the fog."""
    chance = Random(seed)
    ground, labels = Ground(chance, 14, 7), [f"{side}{n}" for side in ("blue", "red") for n in range(3)]
    units = {
        label: any_hero(chance, "Knight" if label.endswith("0") else None)
        | any_state(chance, labels)
        | {"side": label[:-1], "at": ground.take()}
        for label in labels
    }
    match = tactics.new(
        "versus", seed=seed, scenario={"game": "versus", "map": ground.drawing, "units": units}
    )
    while not match.over and match.events < 70:
        seat = match.to_act[0]
        listed = match.actions(seat)[:-1]
        fighting = [action for action in listed if action["do"] in ("use_skill", "use_ability", "move")]
        match.act(seat, random_action(chance, (chance.random() < 0.7 and fighting) or listed))
    return match.log()


def log_of(name):
    return brawl(name) if name in BRAWLS else list(read_log(LOGS / name))


def views_to_act(lines, every=1):
    for match, event in replay_events(lines):
        if match.to_act and event.originator_version % every == 0:
            seen = shared_view(match, match.to_act[0])
            if seen["position"].get("battle", True):
                yield match.game, seen


def outcome(call, *arguments):
    try:
        return plain(call(*arguments))
    except tactics.Refusal as refusal:
        return refusal.args


# Views and patches


def forget_views(state):
    if battle := getattr(state, "battle", None):
        for unit in (*battle.everyone.values(), *getattr(state, "roster", {}).values()):
            unit.last_shown = None
        for side in battle.sides:
            side.bag_shown = None
        for floor in getattr(state, "floors", {}).values():
            floor.shown = None


def plain_patch(old, new, path=""):
    """As the log format defines it."""
    if old == new:
        return []
    if isinstance(old, dict) and isinstance(new, dict):
        steps = []
        for key in sorted(old | new):
            place = f"{path}/{key.replace('~', '~0').replace('/', '~1')}"
            if key not in new:
                steps.append({"op": "remove", "path": place})
            elif key not in old:
                steps.append({"op": "add", "path": place, "value": new[key]})
            else:
                steps += plain_patch(old[key], new[key], place)
        return steps
    if isinstance(old, list) and isinstance(new, list):
        if new[: len(old)] == old:
            return [{"op": "add", "path": f"{path}/-", "value": value} for value in new[len(old) :]]
        if len(old) == len(new) and isinstance(old[0], dict):
            return [step for n in range(len(old)) for step in plain_patch(old[n], new[n], f"{path}/{n}")]
    return [{"op": "replace", "path": path, "value": new}]


@pytest.mark.parametrize("every", [1, 23])
@pytest.mark.parametrize("name", [*BRAWLS, "versus.jsonl.gz", "climb.jsonl.gz"])
def test_a_view_that_is_kept_up_to_date_equals_a_fresh_one(name, every):
    lines, last = log_of(name), {}
    for (match, event), (twin, _) in zip(replay_events(lines), replay_events(lines), strict=True):
        for seat in () if event.originator_version % every else (*match.game.seats, "watcher"):
            forget_views(twin.state)
            seen, fresh = shared_view(match, seat), plain(shared_view(twin, seat))
            assert seen == fresh
            earlier, as_it_was = last.get(seat, ({}, {}))
            assert earlier == as_it_was
            assert difference(earlier, seen) == plain_patch(as_it_was, fresh)
            last[seat] = seen, fresh


KEYS = st.sampled_from(["a", "b", "c/", "~"])
VALUES = st.recursive(
    st.none() | st.integers(0, 2),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


@settings(max_examples=150, derandomize=True)
@given(st.dictionaries(KEYS, VALUES), st.dictionaries(KEYS, VALUES))
def test_a_patch_is_the_plain_one_for_any_two_documents(old, new):
    assert difference(old, new) == plain_patch(old, new)
    assert patched(old, difference(old, new)) == new


# Lists and answers


def loaded(game, seen):
    """By the checked loader of saves. It shares no item, unit or board, and plays every simulation."""
    position = parse(BattlePosition, plain(seen["position"]["battle"]), "battle")
    battle = game.load_battle(Context.without_dice(), position)
    battle.board, battle.hidden_walk_matters = Board(battle.rules, position.map), True
    return battle


def some_questions(chance, seen, listed):
    units = seen["position"]["battle"]["order"]
    asks = ["reach", "danger", "red", "skills", "gear", "ground"]
    questions = [{"ask": chance.choice(asks), "unit": chance.choice(units)}]
    questions.append({"ask": "tap", "unit": chance.choice(units), "target": chance.choice(units)})
    moves = [action for action in listed if action["do"] == "move"]
    questions += [{"ask": "route", "unit": move["unit"], "to": move["to"]} for move in moves[-1:]]
    uses = [use for use in listed if use["do"] == "use_skill" and any(pick in units for pick in use["picks"])]
    for use in chance.sample(uses, min(2, len(uses))):
        asked = {key: value for key, value in use.items() if key != "do"}
        tiles = [None, *(move["to"] for move in moves if move["unit"] == use["unit"])]
        questions.append(asked | {"ask": "forecast", "at": chance.choice(tiles[:3])})
        questions.append(asked | {"ask": "aim", "picks": [], "at": chance.choice(tiles)})
    return chance.sample(questions, len(questions))


@pytest.mark.parametrize("seed", BRAWLS)
def test_lists_and_answers_equal_those_from_a_battle_that_is_loaded_afresh(seed, monkeypatch):
    def afresh(asked, battle):
        with monkeypatch.context() as patch:
            patch.setattr(forecast_simulation, "copy_calculation", lambda hit, _: calculate_hit(hit))
            return outcome(asked.answer, battle)

    chance = Random(seed)
    for game, seen in views_to_act(brawl(seed), every=3):
        text, battle = orjson.dumps(seen), loaded(game, seen)
        listed = [*legal_actions(battle, battle.go), {"do": "concede"}]
        for question in some_questions(chance, seen, listed):
            assert actions_from(game, seen) == listed
            asked = read_question(question_models(type(game)), question)
            assert outcome(answer_from, game, seen, question) == afresh(asked, loaded(game, seen))
        assert orjson.dumps(seen) == text


def test_a_copied_calculation_leaves_a_hit_as_a_fresh_one_does(monkeypatch):
    def values(hit):
        told = {each.name: getattr(hit, each.name) for each in fields(hit) if each.name not in SCRATCH}
        return {name: getattr(value, "terms", value) for name, value in told.items()}

    def checked(hit, twin):
        fresh = calculate_hit(copy(hit))
        copy_calculation(hit, twin)
        copied.append(values(hit) == values(fresh))

    chance, copied = Random(0), []
    monkeypatch.setattr(forecast_simulation, "copy_calculation", checked)
    for game, seen in (each for seed in BRAWLS for each in views_to_act(brawl(seed), every=3)):
        for question in some_questions(chance, seen, actions_from(game, seen)):
            outcome(answer_from, game, seen, question)
    assert set(copied) == {True}


def test_a_checkpoint_restores_a_status_that_was_changed_and_then_replaced_by_its_equal():
    battle = duel("A X", A=hero("Mage", statuses={"poison": 2}), X=hero("Mage", side="red")).rebuilt("blue")
    statuses, start = battle.units[0].statuses, Checkpoint(battle)
    statuses["poison"].count = 3
    statuses["poison"] = statuses["poison"].copy()
    start.restore()
    assert battle.units[0].statuses["poison"].count == 2


@pytest.mark.parametrize("seed", BRAWLS)
def test_the_choices_of_a_pick_are_those_that_it_allows(seed):
    for game, seen in views_to_act(brawl(seed), every=20):
        battle = loaded(game, seen)
        for unit in battle.units:
            for skill in filter(None, (*unit.bar, unit.ability)):
                aim, earlier = Aim(battle, unit, skill), []
                for _ in skill.aim:
                    allowed = [
                        each for each in (*battle.units, *battle.board.tiles) if aim.allows(earlier, each)
                    ]
                    assert aim.choices(earlier) == allowed
                    if not allowed:
                        break
                    earlier.append(allowed[-1])


def test_threads_may_ask_about_one_view_while_the_match_goes_on():
    def work(game, seen, questions):
        return actions_from(game, seen), [outcome(answer_from, game, seen, each) for each in questions]

    chance, interval, jobs = Random(0), sys.getswitchinterval(), []
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(3) as pool:
            for game, seen in views_to_act(brawl(0), every=8):
                questions = some_questions(chance, seen, actions_from(game, seen))
                jobs.append(
                    (
                        game,
                        plain(seen),
                        questions,
                        [pool.submit(work, game, seen, questions) for _ in range(3)],
                    )
                )
    finally:
        sys.setswitchinterval(interval)
    for game, seen, questions, futures in jobs:
        assert [future.result() for future in futures] == [work(game, seen, questions)] * 3


# Memory


def play_and_drop(lines):
    for match, event in replay_events(lines):
        if event is match.opened:
            match.watch(match.game.seats)
            writers = {seat: SeatLogWriter(seat) for seat in match.game.seats}
        for writer in writers.values():
            writer.tell(match, event)
        if match.to_act and event.originator_version % 10 == 0:
            seen = writers[match.to_act[0]].view
            listed = actions_from(match.game, seen)
            for question in some_questions(Random(0), seen, listed) if seen["position"].get("battle") else ():
                outcome(answer_from, match.game, seen, question)
    return weakref.ref(match)


@pytest.mark.parametrize("name", [0, "versus.jsonl.gz", "climb.jsonl.gz", "sigil-skirmish.jsonl"])
def test_a_dropped_match_is_freed_without_the_garbage_collector(name):
    lines = log_of(name)
    gc.collect()
    gc.disable()
    try:
        assert play_and_drop(lines)() is None
        gc.set_debug(gc.DEBUG_SAVEALL)
        gc.collect()
        assert not [each for each in gc.garbage if type(each).__module__.startswith("tactics.")]
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
        gc.enable()
