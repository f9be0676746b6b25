"""The climb's story speaks of heroes and monsters, and never of sides."""

import pytest

from tactics.projections.climb.story import NARRATOR
from tactics.projections.story import FOR_A_BUG_REPORT
from tests.domain.climb.stage import climb

SENTENCES = [
    ({"fact": "joined", "seat": "player"}, "The player joins."),
    ({"fact": "turn_began", "side": "player", "turn": 2}, "Turn 2: the heroes to play."),
    ({"fact": "turn_ended", "side": "monsters"}, "The monsters end their turn."),
    (
        {"fact": "field_laid", "side": "player", "field": "fire", "tile": [1, 0]},
        "The heroes lay a fire field on (1,0).",
    ),
    ({"fact": "dropped", "side": "player", "item": "Cap"}, "The team throws away Cap."),
    ({"fact": "ended", "winner": "player", "reason": "awarded"}, "The player wins by the operator's award."),
]


@pytest.mark.parametrize(("fact", "told"), SENTENCES)
def test_a_fact_s_sentence(fact, told):
    assert NARRATOR.sentences([fact], climb(1).match.view("player")) == [told]


def test_a_local_bug_report_is_told_without_an_operator():
    look = {"fact": "looked", "how": "exported", "reason": FOR_A_BUG_REPORT}
    [told] = NARRATOR.sentences([look], climb(1).match.view("player"))
    assert told == "A bug report was saved. It holds the whole match so far, secrets included."
