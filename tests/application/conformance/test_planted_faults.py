"""Each planted fault fails its own check and no other, with a short way to get there."""

import pytest

import tactics
from tactics.application.conformance import determinism, processes
from tactics.application.conformance.suite import check_game

pytestmark = pytest.mark.slow


@pytest.fixture
def check(plugins, monkeypatch):
    def run(name, *, every_process=False, matches=2):
        if not every_process:
            monkeypatch.setattr(determinism, "PROCESSES", 1)
        plugins.register("planted", {"planted": f"tests.application.conformance.planted:{name}"})
        return {outcome.check: outcome for outcome in check_game("planted", matches=matches)}

    return run


def only_failure(outcomes):
    [failure] = [outcome for outcome in outcomes.values() if outcome.status == "failed"]
    return failure


def reproduce(failure):
    exec("\n".join(failure.case.python()), names := {})
    return names["match"]


def test_a_sound_game_passes_every_check_though_it_announces_a_roll(check):
    assert {outcome.status for outcome in check("PublicRoll").values()} == {"passed"}


def test_secrets_are_not_passed_if_nothing_was_resampled(check):
    assert check("NothingResampled")["secrets"].status == "skipped"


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
        ("ClassCounter", "replay", "doesn't replay", 3),
        ("ResetGlobal", "replay", "doesn't replay", 3),
        ("CheckMutates", "purity", '`check` of {"do": "play"', 0),
        ("RefusalMutates", "purity", "changed state.scores['a'] from 0", 0),
        ("CheckRolls", "purity", "rolled dice", 0),
        ("ListsNothing", "listed_actions", "has no legal action", 3),
        ("FloatInView", "views", "the float 0.0", 0),
        ("SetForWatcher", "views", "a set", 0),
        ("WrongFactModel", "views", "hand[0]: expected text", 0),
        ("WrongAnswerModel", "views", "best: expected a whole number", 0),
        ("NarratorRaises", "views", "The narrator, for watcher, raised TypeError", 1),
        ("DrawRaises", "views", "raised IndexError", 8),
        ("ForfeitLeavesSeat", "forfeits", "which has left, is to act", 1),
        ("ForfeitBreaksPlay", "forfeits", "raised KeyError", 3),
        ("Endless", "play_ends", "after 20,000 actions", 0),
        ("CrashesWithMostPlayers", "no_crashes", "planted.py, line", 3),
        ("Exits", "no_crashes", "ended with status 0", 2),
    ],
)
def test_a_fault_fails_the_right_check(check, name, failing, words, most_steps):
    failure = only_failure(check(name))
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
    failure = only_failure(check(name, every_process=True, matches=5))
    assert failure.check == failing
    assert advice in failure.advice
    assert len(failure.case.steps) <= most_steps


def test_the_printed_lines_lead_to_a_refused_action(check):
    failure = only_failure(check("ListsRefused"))
    assert failure.check == "listed_actions"
    assert len(failure.case.steps) <= 4  # a round of up to three cards, and then the one that nobody holds
    assert failure.case.steps[-1].action == {"do": "play", "card": 99}
    with pytest.raises(tactics.Refusal, match="don't hold"):
        reproduce(failure)


def test_the_printed_lines_lead_to_a_time_out(check):
    failure = only_failure(check("TimeOutRaises"))
    assert (failure.check, len(failure.case.steps)) == ("forfeits", 1)
    with pytest.raises(tactics.Incident):
        reproduce(failure)


def test_a_loop_is_a_finding_and_nothing_else_is_claimed(check, monkeypatch):
    monkeypatch.setattr(processes, "PATIENCE", 4)
    outcomes = check("Loops")
    failure = outcomes.pop("no_crashes")
    assert "had not returned" in failure.message
    assert "in prize" in failure.message
    assert len(failure.case.steps) == 2  # the prize is given once both have played
    assert {outcome.status for outcome in outcomes.values()} == {"skipped"}
