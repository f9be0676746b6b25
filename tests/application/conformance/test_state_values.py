"""A change is seen in a state of any make, and a cache is not one."""

import weakref
from collections import deque
from dataclasses import dataclass, field
from functools import cached_property
from types import SimpleNamespace

import pytest
from pydantic import BaseModel

from tactics.application.conformance.state_values import first_change, state_values


class Score(BaseModel):
    points: int = 0


class Pile(list):
    face_up = False


@dataclass(slots=True, eq=False)
class Piece:
    owner: object
    hp: int = 3
    routes: dict = field(default_factory=dict, compare=False)


class State:
    def __init__(self):
        self._secret, self.score, self.pile, self.queue = 1, Score(), Pile([1]), deque([1, 2])
        self.board = {(0, 1): Piece(self)}
        self.fallen = {Piece(weakref.proxy(self))}

    @cached_property
    def size(self):
        return len(self.board)


def values_around(code):
    match = SimpleNamespace(state=State(), game=SimpleNamespace(tables=object()))
    before = state_values(match)
    exec(code, {"state": match.state})
    return before, state_values(match)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("state._secret = True", "state._secret from 1 to True"),
        ("state.score.points = 2", "state.score.points from 0 to 2"),
        ("state.pile.face_up = True", "state.pile.face_up from nothing to True"),
        ("state.queue.rotate()", "state.queue[0] from 1 to 2"),
        ("state.board[0, 1].hp -= 1", "state.board[(0, 1)].hp from 3 to 2"),
        ("next(iter(state.fallen)).hp = 0", "state.fallen from "),
    ],
)
def test_a_change_is_named(code, words):
    assert first_change(*values_around(code)).startswith(words)


def test_filling_a_cache_changes_nothing():
    before, after = values_around("state.board[0, 1].routes['home'] = state.size")
    assert before == after
