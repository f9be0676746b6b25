"""Versus and the climb list most actions without trying them. The lists must agree with the real checks."""

from itertools import product
from typing import get_args

import pytest

from tactics.application.verification.replay import replay_events
from tactics.domain.actions import by_tag, read_action
from tactics.domain.battle.interface.legal_actions import SAMPLE
from tactics.domain.battle.tables.enums import Slot
from tactics.domain.canonical_json import canonical
from tactics.domain.game import accepted
from tactics.projections.views import actions
from tests.games.test_imagined_battles import climb_in, log_of

IN_FULL = (
    *("defend", "potion", "wait", "undo", "switch_set", "unequip", "equip", "drop"),
    *("start", "continue", "enter_shop"),
)
"""Kinds of which every legal action is listed, as far as the sample of the bag goes."""


def candidates(battle, side):
    items = range(len(side.bag))[-SAMPLE:]
    yield from ({"do": do} for do in ("start", "continue", "enter_shop"))
    yield from ({"do": "drop", "item": item} for item in items)
    for number in (battle.known_as(side, unit) for unit in side.units):
        yield from ({"do": do, "unit": number} for do in ("defend", "potion", "wait", "undo"))
        yield from ({"do": "switch_set", "unit": number, "set": each} for each in range(5))
        yield from ({"do": "unequip", "unit": number, "slot": slot} for slot in get_args(Slot))
        for item, slot in product(items, get_args(Slot)):
            yield {"do": "equip", "unit": number, "item": item, "slot": slot}


def assert_list_agrees(match):
    [seat], game, battle = match.to_act, match.game, match.state.battle
    models = by_tag("do", game.action_models)

    def legal(tried):
        return list(accepted(tried, lambda each: game.check(match.state, seat, read_action(models, each))))

    listed = actions(match, seat)[:-1]
    unsearched = [each for each in listed if each["do"] != "move"]
    assert legal(unsearched) == unsearched
    expected = legal(candidates(battle, battle.side(seat)))
    assert sorted(canonical(each) for each in listed if each["do"] in IN_FULL) == sorted(
        map(canonical, expected)
    )


@pytest.mark.parametrize(
    ("name", "every"),
    [(0, 4), (1, 4), ("versus-revision-1.jsonl.gz", 23), ("climb-revision-2.jsonl.gz", 17)],
)
def test_what_is_listed_is_what_the_rules_accept(name, every):
    for match, event in replay_events(log_of(name)):
        if len(match.to_act) == 1 and match.state.battle and event.originator_version % every == 0:
            assert_list_agrees(match)


@pytest.mark.parametrize("phase", ["prepare", "battle", "won", "lost", "shop"])
def test_so_it_is_in_every_phase_of_a_climb(phase):
    climb_in(phase).read(lambda live: assert_list_agrees(live.match))


def test_changing_a_list_leaves_the_next_one_alone():
    match = climb_in("battle")
    listed = match.actions("player")
    before = canonical(listed)
    for action in listed:
        for value in action.values():
            if isinstance(value, list):
                value.clear()
        action.clear()
    assert canonical(match.actions("player")) == before
