"""`tactics.imagine`. Each shipped game's sampler has tests of its own."""

import json

import pytest

import tactics
import tactics.tables
from tests.helpers import refused


@pytest.fixture
def match(plugins):
    plugins.example("liars-dice")
    match = tactics.new("liars_dice", seed=1, options={"players": 3, "clock": 60})
    match.act("a", {"do": "bid", "count": 2, "face": 3}, ms=5000)
    return match


def dice_of(match, seat):
    return tuple(match.view(seat)["position"]["dice"])


def test_it_agrees_with_the_view_and_samples_the_rest_by_its_seed(match):
    view = json.loads(json.dumps(match.view("b")))
    guesses = [tactics.imagine(view, seed=seed) for seed in (1, 1, 2, 3, 4)]
    for key in "position", "to_act", "clock", "options", "game":
        assert all(guess.view("b")[key] == view[key] for guess in guesses)
    hidden = [dice_of(guess, "c") for guess in guesses]
    assert hidden[0] == hidden[1]
    assert len(set(hidden)) == 4
    assert dice_of(match, "c") not in hidden  # not even under the match's own seed


def test_it_plays_to_the_end_with_bots_and_changes_neither_view_nor_match(match):
    view, before = match.view("b"), match.log()
    guess = tactics.imagine(view, seed=1, bots=dict.fromkeys("abc", "random"))
    assert guess.over
    assert (view, before) == (match.view("b"), match.log())
    assert guess.log("b")[-1]["result"] == guess.result
    with refused("imagined"):
        guess.log()


def test_it_and_its_copy_outlive_a_bot_that_fails(match):
    guess = tactics.imagine(match.view("b"), seed=1, bots={"c": lambda view, actions: 1 / 0})
    for each in guess.copy(), guess:
        with pytest.raises(tactics.BotFailed):
            each.act("b", {"do": "bid", "count": 3, "face": 3})
        assert each.view("b")["position"] == match.view("b")["position"]


def test_a_seat_that_has_left_stays_out(match):
    match.act("c", {"do": "concede"})
    with refused("forfeited"):
        tactics.imagine(match.view("b")).act("c", {"do": "concede"})


def test_it_takes_the_seat_s_own_log_as_lines_or_a_file_and_no_other(match, tmp_path):
    view = match.view("b")
    match.export(tmp_path / "b.jsonl", "b")
    for log in match.log("b"), tmp_path / "b.jsonl":
        assert tactics.imagine(view, log=log).view("b")["position"] == view["position"]
    for log in match.log(), match.log("a"), match.log("b", after=0), []:
        with pytest.raises(tactics.BadInput, match="not the log of seat b"):
            tactics.imagine(view, log=log)


def test_a_log_must_end_at_the_view(match):
    view, log = match.view("b"), match.log("b")
    match.act("b", {"do": "bid", "count": 3, "face": 3})
    for seen, lines in (view, match.log("b")), (match.view("b"), log):
        with pytest.raises(tactics.BadInput, match="ends at another position"):
            tactics.imagine(seen, log=lines)
    for lines in [*log, {"type": "saw"}], 3:
        with pytest.raises(tactics.BadInput, match="log"):
            tactics.imagine(view, log=lines)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda view: view["position"], "whole view"),
        (lambda view: None, "whole view"),
        (lambda view: view | {"match": 3}, "whole view"),
        (lambda view: view | {"as": "z"}, "no seat"),
        (lambda view: view | {"game": "chess"}, "no game"),
        (lambda view: view | {"position": {}}, "not a view that liars_dice can resume"),
        (lambda view: view | {"position": view["position"] | {"more": 1}}, "another position.more"),
        (lambda view: view | {"result": {"winner": "a"}}, "is over"),
    ],
)
def test_what_is_not_a_running_view_is_refused(match, change, message):
    with pytest.raises(tactics.BadInput, match=message):
        tactics.imagine(change(match.view("b")))


def test_a_game_with_no_sampler_is_named(plugins):
    text = "from nim import Nim\nclass Blind(Nim):\n    def resample(self, view, context): return None"
    plugins.example("nim")
    plugins.source("blind", text, "Blind")
    with pytest.raises(tactics.BadInput, match="blind can't sample"):
        tactics.imagine(tactics.new("blind").view("a"))


def test_a_bot_imagines_under_its_match_s_edited_data(plugins, tmp_path):
    plugins.example("grid")
    tactics.tables.export_data("grid", tmp_path / "data")
    rules = next((tmp_path / "data").rglob("rules.toml"))
    rules.write_text(rules.read_text().replace("stride = 6", "stride = 1"))
    seen = []

    def bot(view, actions):
        guess = tactics.imagine(view)
        both = guess, tactics.imagine(guess.view(view["as"]))
        seen.append((all(each.actions(view["as"]) == actions for each in both), view, actions))
        return actions[-1]

    seats = tactics.new("grid").seats
    tactics.new("grid", data=tmp_path / "data", bots={seats[0]: bot})
    [(agrees, view, actions)] = seen
    assert agrees
    assert tactics.imagine(view, data=tmp_path / "data").actions(seats[0]) == actions
    assert tactics.imagine(view).actions(seats[0]) != actions
