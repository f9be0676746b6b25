"""Each planted fault fails its own check, with a short way to get there.

All the checks are run on a fault that could mislead another one, which must then not fail.
"""

import pytest

import tactics
from tactics.application.conformance import determinism, processes
from tactics.application.conformance.report import Check
from tactics.application.conformance.suite import check_game

pytestmark = pytest.mark.slow


@pytest.fixture
def check(plugins, monkeypatch):
    def run(name, *checks, processes=1, matches=1):
        monkeypatch.setattr(determinism, "PROCESSES", processes)
        plugins.register("planted", {"planted": f"tests.application.conformance.planted:{name}"})
        outcomes = check_game("planted", matches=matches, checks=checks or tuple(Check), effort=0.1)
        return {outcome.check: outcome for outcome in outcomes}

    return run


def only_failure(outcomes):
    [failure] = [outcome for outcome in outcomes.values() if outcome.status == "failed"]
    return failure


MISLEADING = (
    "HandInView",
    "ClassCounter",
    "CheckMutates",
    "ListsNothing",
    "FloatInView",
    "ForfeitBreaksPlay",
)


def reproduce(failure):
    exec("\n".join(failure.case.python()), names := {})
    return names["match"]


def test_a_sound_game_passes_every_check_though_it_announces_a_roll(check):
    assert {outcome.status for outcome in check("PublicRoll").values()} == {"passed"}


def test_secrets_are_not_passed_if_nothing_was_resampled(check):
    assert check("NothingResampled", "secrets")["secrets"].status == "skipped"


@pytest.mark.parametrize(
    ("name", "failing", "words", "most_steps"),
    [
        ("HandInView", "secrets", "its view.position.hands", 0),
        ("HandInFact", "secrets", '"fact": "dealt"', 0),
        ("ChoiceInFact", "secrets", '"fact": "chose"', 0),
        ("DrawInFact", "secrets", '"fact": "drew"', 2),
        ("WitnessedDeck", "secrets", '"top"', 0),
        ("TellingRefusal", "secrets", "has not been drawn", 0),
        ("SecretsInSave", "secrets", "its save", 0),
        ("ResampleUsesRandom", "secrets", "the same dice", 0),
        ("DeckBesideExemptField", "secrets", "- chose.top: ", 0),
        ("FactOnlyForHighCards", "secrets", "- smiled.fact: ", 3),
        ("ExemptionWithoutComma", "secrets", "must be a tuple", 0),
        ("DeckForWatcher", "secrets", "A watcher can learn a secret from its view.position.hand", 0),
        ("ChoiceForWatcher", "secrets", "the watcher is told", 0),
        ("ClassCounter", "replay", "doesn't replay", 3),
        ("ResetGlobal", "replay", "doesn't replay", 3),
        ("CopySharesDeck", "copies", "in the original, once its copy has been played", 1),
        ("CopyForgetsChoices", "copies", "in the copy, views.", 1),
        ("CopyKeepsContext", "copies", "in the copy, facts", 0),
        ("StateWithGenerator", "copies", "`copy_state` raised TypeError", 0),
        ("CheckMutates", "purity", '`check` of {"do": "play"', 0),
        ("RefusalMutates", "purity", "changed state.scores['a'] from 0", 0),
        ("CheckRolls", "purity", "rolled dice", 0),
        ("ListsOtherwiseFromTheState", "listed_actions", "different lists", 0),
        ("ListsNothing", "listed_actions", "has no legal action", 3),
        ("FloatInView", "views", "the float 0.0", 0),
        ("SetForWatcher", "views", "a set", 0),
        ("WrongFactModel", "views", "hand[0]: expected text", 0),
        ("WrongAnswerModel", "views", "best: expected a whole number", 0),
        ("NarratorRaises", "views", "The narrator, for watcher, raised TypeError", 1),
        ("DrawRaises", "views", "raised IndexError", 8),
        ("ForfeitLeavesSeat", "forfeits", "which has left, is to act", 1),
        ("ForfeitBreaksPlay", "forfeits", "raised KeyError", 3),
        ("LeaverWins", "forfeits", "and still won", 12),
        ("LeaverRanksFirst", "forfeits", "and still won", 1),
        ("Endless", "play_ends", "after 20,000 actions", 0),
        ("CrashesWithMostPlayers", "no_crashes", "planted.py, line", 3),
        ("Exits", "no_crashes", "ended with status 0", 2),
    ],
)
def test_a_fault_fails_the_right_check(check, name, failing, words, most_steps):
    failure = only_failure(check(name) if name in MISLEADING else check(name, failing))
    assert failure.check == failing
    assert words in failure.message
    assert failure.advice
    assert len(failure.case.steps) <= most_steps


@pytest.mark.parametrize(
    ("name", "failing", "advice", "most_steps"),
    [
        ("UsesRandom", "determinism", "context.dice", 3),
        ("ReadsSeconds", "determinism", "the time or the date", 2),
        ("ReadsDate", "determinism", "the time or the date", 2),
        ("SetOrder", "determinism", "order of a set", 0),
        ("FirstMatchRemembered", "replay", "a class attribute", 2),
    ],
)
def test_a_difference_between_processes_is_traced_to_its_cause(check, name, failing, advice, most_steps):
    checks = () if name == "UsesRandom" else ("determinism", "replay")
    failure = only_failure(check(name, *checks, processes=4, matches=3))
    assert failure.check == failing
    assert advice in failure.advice
    assert len(failure.case.steps) <= most_steps


@pytest.mark.parametrize(("after", "reason"), [("Conceding", "conceded"), ("TimeOut", "time")])
@pytest.mark.parametrize(
    ("fault", "failing"),
    [
        ("Shuffles", "determinism"),
        ("Counts", "replay"),
        ("Mutates", "purity"),
        ("Float", "views"),
        ("Leaks", "secrets"),
    ],
)
def test_each_check_covers_play_after_a_forfeit(check, fault, failing, after, reason):
    failure = only_failure(check(f"{fault}After{after}", failing, processes=2))
    assert failure.check == failing
    assert reason in {
        "conceded" if step.late_at is None else "time"
        for step in failure.case.steps
        if step.action["do"] == "concede"
    }


def test_the_facts_of_a_time_out_are_checked(check):
    failure = only_failure(check("TimeOutShowsDeck", "secrets", matches=5))
    assert "- left.top: " in failure.message
    assert "runs out of time" in failure.message


def test_the_printed_lines_go_on_after_a_time_out(check):
    match = reproduce(only_failure(check("FloatAfterTimeOut", "views")))
    assert (match.result["reason"], [*match.view("a")["forfeited"].values()]) == ("points", ["time"])


def test_every_leaking_field_is_named_in_one_run_and_no_other(check):
    failure = only_failure(check("ThreeLeaks", "secrets"))
    assert failure.advice.endswith(': "chose.card", "dealt.hand", "drew.card".')
    assert "the safer remedy is to keep it in the view" in failure.advice


@pytest.mark.parametrize(
    ("name", "exempt"),
    [
        ("ThreeLeaksDeclared", "every field of shown, chose.card, dealt.hand, drew.card"),
        ("OpenToWatchers", "shown.cards, all that watchers see"),
    ],
)
def test_a_pass_names_what_is_exempt(check, name, exempt):
    [outcome] = check(name, "secrets").values()
    assert outcome.status == "passed"
    assert outcome.message.endswith(f"Exempt: {exempt}.")


@pytest.mark.parametrize("name", ["LeaversTeamWins", "FinishedSeatLeaves"])
def test_a_seat_that_left_may_win_with_its_team_or_if_it_had_finished(check, name):
    assert [outcome.status for outcome in check(name, "forfeits").values()] == ["passed"]


def test_the_printed_lines_lead_to_a_refused_action(check):
    failure = only_failure(check("ListsRefused", "listed_actions"))
    assert failure.check == "listed_actions"
    assert len(failure.case.steps) <= 4  # a round of up to three cards, and then the one that nobody holds
    assert failure.case.steps[-1].action == {"do": "play", "card": 99}
    with pytest.raises(tactics.Refusal, match="don't hold"):
        reproduce(failure)


def test_the_printed_lines_lead_to_a_time_out(check):
    failure = only_failure(check("TimeOutRaises", "forfeits"))
    assert (failure.check, len(failure.case.steps)) == ("forfeits", 1)
    with pytest.raises(tactics.Incident):
        reproduce(failure)


def test_a_loop_is_a_finding_and_nothing_else_is_claimed(check, monkeypatch):
    monkeypatch.setattr(processes, "PATIENCE", 3)
    outcomes = check("Loops")
    failure = outcomes.pop("no_crashes")
    assert "had not returned" in failure.message
    assert "in prize" in failure.message
    assert len(failure.case.steps) == 2  # the prize is given once both have played
    assert {outcome.status for outcome in outcomes.values()} == {"skipped"}
