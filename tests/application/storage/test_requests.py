"""A request id makes it safe to ask again."""

import pytest

import tactics
from tests.helpers import as_file, next_step, play, refused

KNIGHT, MAGE = ({"do": "pick", "hero": hero} for hero in ("Knight", "Mage"))


@pytest.fixture(params=["in memory", "stored"])
def match(request, referee):
    return (tactics if request.param == "in memory" else referee).new("sigil", seed=1)


def test_an_accepted_request_gets_its_first_answer_and_appends_nothing(match):
    first = match.act("a", KNIGHT, request="r")
    play(match, 12).act("a", {"do": "concede"})
    log = match.log()
    assert match.act("a", {"hero": "Knight", "do": "pick"}, request="r") == first
    assert match.log() == log


def test_the_same_id_with_another_action_is_refused(match):
    match.act("a", KNIGHT, request="r")
    events = play(match, 2).events
    with refused("request_reused"):
        match.act("a", MAGE, request="r")
    assert match.events == events


def test_requests_are_remembered_after_a_restart(db):
    with tactics.Referee(db) as referee:
        match = play(referee.new("sigil", seed=1, bots={"b": "greedy"}), 4)
        last_pick = next_step(match)  # the bot's reply and the deal are part of its answer
        first, log = match.act(*last_pick, request="r"), match.log()
    with tactics.Referee(db) as referee:
        match = referee.match(match.id)
        assert match.act(*last_pick, request="r") == first
        with refused("request_reused"):
            match.act(*next_step(match), request="r")
        assert match.log() == log


def test_a_refused_request_is_judged_afresh(match):
    with refused("not_your_go"):
        match.act("b", MAGE, request="early")
    match.act("a", KNIGHT)
    assert match.act("b", MAGE, request="early")["facts"] == [{"fact": "picked", "side": "b", "hero": "Mage"}]


def test_an_id_belongs_to_one_seat_of_one_match(referee):
    for match in referee.new("sigil"), referee.new("sigil"):
        match.act("a", KNIGHT, request="1")
        assert match.act("b", MAGE, request="1")["facts"][0]["side"] == "b"
        assert match.events == 5


def test_a_default_id_never_meets_one_that_the_seat_chose(match):
    twin = play(tactics.new("sigil", seed=1), 3)
    second_default = twin.act(*next_step(twin))["request"]
    match.act(*next_step(match), request=second_default)
    play(match, 2)
    assert match.act(*next_step(match))["request"] != second_default
    assert match.events == twin.events


def test_any_text_of_up_to_64_characters_is_an_id_of_its_own(match):
    ids = ["", "x\0y", "x\0z", "1", "01", "r", "R", "é", "e\u0301", " ", "'; --", "🎲" * 64]
    answered = []
    for request in ids:
        step = next_step(match)
        answered.append((step, match.act(*step, request=request)))
    for request, (step, answer) in zip(ids, answered, strict=True):
        assert match.act(*step, request=request) == answer
    assert [line["request"] for line in match.log() if "request" in line] == ids
    assert tactics.replay(as_file(match.log())).verdict == "verified"


@pytest.mark.parametrize("request_id", ["x" * 65, 7, b"r", "\udcff"], ids=ascii)
def test_anything_else_is_no_id(match, request_id):
    with refused("bad_request"):
        match.act("a", KNIGHT, request=request_id)
