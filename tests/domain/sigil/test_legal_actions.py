"""Listing doesn't go through `check`, so here every action that could be written is put to it."""

from random import Random

import pytest

import tactics
from tactics.domain.actions import action_models, read_action
from tactics.domain.game import accepted


def candidates(position, seat):
    """Attacks, then casts in the hand's order, then moves. Units go in slot order, and tiles row by row."""
    units = sorted(position["units"])
    tiles = [[row, column] for row in range(position["rows"]) for column in range(position["columns"])]
    aims = [{}, *({"target": unit} for unit in units), *({"to": tile} for tile in tiles)]
    yield from ({"do": "activate", "unit": unit} for unit in units)
    yield from ({"do": "attack", "target": unit} for unit in units)
    for card in dict.fromkeys(position[seat]["hand"]):
        yield from ({"do": "cast", "card": card} | aim for aim in aims)
    yield from ({"do": do, "to": tile} for do in ("move", "step") for tile in tiles)
    yield from ({"do": do} for do in ("stop", "end_turn", "undo"))


def accepted_now(match, seat):
    game, state = match.read(lambda live: (live.match.game, live.match.state))
    models = action_models(type(game))
    every = candidates(match.view(seat)["position"], seat)
    return list(accepted(every, lambda action: game.check(state, seat, read_action(models, action))))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    "options",
    [{}, {"suite": "full", "dead_owner": "locked"}, {"sigil_cost": "turn", "card_damage": "attack"}],
)
def test_exactly_the_actions_that_are_accepted_are_listed(seed, options):
    match, chance = tactics.new("sigil", seed=seed, options=options), Random(seed)
    while not match.over:
        [seat] = match.to_act
        listed = match.actions(seat)[:-1]
        if listed[0]["do"] != "pick" and chance.random() < 0.4:
            expected = accepted_now(match, seat)
            assert [each["do"] for each in listed] == [each["do"] for each in expected]
            # Moves and steps go by path and compass, which the rule tests cover.
            assert sorted(listed, key=by_tile) == sorted(expected, key=by_tile)
        match.act(seat, chance.choice(listed))


def by_tile(action):
    return action["to"] if action["do"] in ("move", "step") else []
