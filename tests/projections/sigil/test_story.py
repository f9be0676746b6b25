"""Sigil's story names players, and tells only of assists that did something."""

import pytest

from tactics.projections.sigil.story import NARRATOR

UNITS = {"a1": {"hero": "Knight"}, "b1": {"hero": "Knight"}}
HEALED = {"fact": "healed", "unit": "a1", "amount": 1, "hp": 9, "cause": "assist"}
STRUCK = {"fact": "damaged", "unit": "b1", "amount": 2, "hp": 3, "cause": "strike", "by": "a1"}
DREW = {"fact": "drew", "side": "b"}


def told(kind, following, turn=None):
    assist = {"fact": "assisted", "unit": "a1", "assist": kind, "amount": 2}
    return NARRATOR.sentences([assist, following], {"position": {"units": UNITS, "turn": turn}}, {"a": "Ada"})


@pytest.mark.parametrize("kind", ["heal", "strike", "drain", "step"])
def test_an_assist_that_did_nothing_is_not_told(kind):
    assert told(kind, DREW) == []


def test_an_assist_that_did_something_is():
    assert told("heal", HEALED)[1] == "Ada's Knight regains 1 HP and has 9."
    assert told("strike", STRUCK) == [
        "Ada's Knight assists with a strike.",
        "Player B's Knight takes 2 damage, leaving 3 HP.",
    ]
    assert told("step", DREW, {"stepper": "a1"}) == ["Ada's Knight assists, and may step up to 2 tiles."]
