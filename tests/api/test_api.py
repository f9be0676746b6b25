"""The Python API, as a script would use it."""

import json
from importlib.resources import files

import pytest

import tactics
from tests.helpers import as_file, next_step, play, refused


def is_plain(value):
    if type(value) is dict:
        return all(type(key) is str and is_plain(each) for key, each in value.items())
    return all(map(is_plain, value)) if type(value) is list else type(value) in (str, int, bool, type(None))


def wreck(value):
    """Empties every list and dict within a value."""
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            wreck(each)
        value.clear()


def readings(match):
    by_seat = [[match.view(seat), match.actions(seat), match.log(seat)] for seat in ("a", "b", "watcher")]
    return [match.seats, match.to_act, match.result, match.log(), by_seat]


def test_play_export_and_replay(tmp_path):
    match = tactics.new("sigil", seed=7)
    while not match.over:
        seat = match.to_act[0]
        match.act(seat, match.actions(seat)[0])
    match.export(tmp_path / "m.jsonl")
    match.export(str(tmp_path / "b.jsonl"), seat="b")

    assert (match.view("b")["match"], match.view("b")["result"]) == (match.id, match.result)
    report = tactics.replay(tmp_path / "m.jsonl")
    assert (report.verdict, report.result, report.trusted) == ("verified", match.result, True)
    assert report.events == match.events == len((tmp_path / "m.jsonl").read_text().splitlines()) - 1
    assert tactics.replay(str(tmp_path / "b.jsonl")).verdict == "intact"


def test_the_public_names():
    assert {"new", "replay", "Referee", "Refusal", "Match", "Report"} <= {*tactics.__all__}
    assert dir(tactics) == sorted(tactics.__all__)
    for name in tactics.__all__:
        assert getattr(tactics, name).__name__ == name
        assert getattr(tactics, name).__doc__
    assert not hasattr(tactics, "no_such_name")
    assert (files("tactics") / "py.typed").is_file()


def test_one_except_clause_catches_every_error():
    public = [getattr(tactics, name) for name in tactics.__all__]
    errors = [each for each in public if isinstance(each, type) and issubclass(each, Exception)]
    assert tactics.Refusal in errors
    assert all(issubclass(error, tactics.TacticsError) for error in errors)


@pytest.mark.parametrize("stored", [False, True])
@pytest.mark.parametrize("ending", [None, {"do": "concede"}])
def test_values_are_plain_json_and_the_caller_s_to_change(referee, stored, ending):
    options = {"clock": 60, "high_ground": [[0, 0]]}
    match = play((referee if stored else tactics).new("sigil", seed=7, options=options), 15)
    seat, action = next_step(match)
    action = dict(ending or action)
    again = json.loads(json.dumps(action))
    returned = [match.act(seat, action, request="mine"), *readings(match)]
    assert is_plain(returned)

    before = json.dumps(returned)
    wreck([returned, action, options])
    assert json.dumps([match.act(seat, again, request="mine"), *readings(match)]) == before


def test_a_seed_repeats_a_match_and_no_seed_does_not():
    first, again, other = (play(tactics.new("sigil", seed=seed), 20).log() for seed in (7, 7, 8))
    assert first == again
    assert first[0]["secret"] != other[0]["secret"]
    assert first[0]["seeded"]
    unseeded = [tactics.new("sigil").log()[0] for _ in range(2)]
    assert unseeded[0]["secret"] != unseeded[1]["secret"]
    assert not unseeded[0]["seeded"]


def test_no_seat_is_shown_the_seed():
    match = play(tactics.new("sigil", seed=918273645546), 12)
    assert "918273645546" not in json.dumps([match.log(seat) for seat in ("a", "b", "watcher")])


def test_a_refusal_has_a_code_and_a_sentence():
    with refused("bad_action") as raised:
        tactics.new("sigil").act("a", {"do": "end-turn"})
    assert str(raised.value) == raised.value.message
    assert raised.value.message.endswith("Did you mean end_turn?")


@pytest.mark.parametrize(
    "action",
    [None, "end_turn", [], {}, {"do": 1}, {1: 2}, {"do": {"end_turn"}}, {"do": "\ud800"}, {"do": 2**53}],
    ids=ascii,
)
def test_what_is_no_action_is_refused(action):
    with refused("bad_action"):
        tactics.new("sigil").act("a", action)


@pytest.mark.parametrize("seat", ["c", "", 0])
def test_an_unknown_seat_gets_nothing(seat, tmp_path):
    """Least of all the full log, which is what no seat at all asks for."""
    match = tactics.new("sigil")
    for ask in (match.view, match.actions, match.log, lambda seat: match.export(tmp_path / "log", seat)):
        with pytest.raises(tactics.BadInput, match="There is no seat"):
            ask(seat)


def test_the_watcher_cannot_act():
    with pytest.raises(tactics.BadInput, match="Choose from a, b"):
        tactics.new("sigil").act("watcher", {"do": "concede"})


def test_a_misspelt_game_or_keyword_is_named():
    with pytest.raises(tactics.BadInput, match="Did you mean sigil"):
        tactics.new("sigl")
    with pytest.raises(TypeError, match="sead"):
        tactics.new("sigil", sead=7)


def test_a_bot_answers_within_the_action_that_gives_it_the_go():
    match = tactics.new("sigil", bots={"b": "random"})
    answer = match.act(*next_step(match))
    assert [fact["side"] for fact in answer["facts"]] == ["a", "b", "b"]
    assert match.to_act == ["a"]
    with refused("bot_seat"):
        match.act("b", {"do": "concede"})


def test_names_stand_only_in_the_private_part_and_can_be_left_out(tmp_path):
    match = play(tactics.new("sigil", names={"a": "Zoë Quill"}), 3)
    assert [line["private"]["name"] for line in match.log() if "private" in line] == ["Zoë Quill", "b"]
    assert "Quill" not in json.dumps([match.log(seat) for seat in ("a", "b", "watcher")])
    assert tactics.replay(as_file(match.log())).verdict == "verified"

    match.export(tmp_path / "anonymous.jsonl", names=False)
    assert "Quill" not in (tmp_path / "anonymous.jsonl").read_text()
    assert tactics.replay(tmp_path / "anonymous.jsonl").trusted
