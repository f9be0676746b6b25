"""A match's log gives the same match again, whatever else the process has played or is playing."""

from tactics.application.conformance.report import Check, Fault
from tactics.application.conformance.trial import Trial
from tactics.domain.canonical_json import Json, canonical, first_difference, plain
from tactics.domain.errors import Divergence, quoted
from tactics.domain.events import read_event
from tactics.domain.match import Match
from tactics.domain.snapshots import restore_snapshot, take_snapshot
from tactics.projections import views

ADVICE = (
    "Keep all that changes in the state that `start` makes afresh: not in a global, a class attribute, "
    "a default argument or the tables, which matches share."
)


def examine(trial: Trial) -> bool:
    match = trial.match
    played = [trial.view(seat) for seat in trial.viewers]
    with trial.calling("Replaying the log", Check.REPLAY, ADVICE):
        # Two replays take turns, and another match opens meanwhile, as on a server.
        replays = [Match.open(match.opened, match.game) for _ in range(2)]
        for event in trial.events[1:]:
            trial.watchdog.reset()
            for replay in replays:
                try:
                    replay.fold(read_event(match.id, plain(event.line())))
                except Divergence as divergence:
                    message = f"The log doesn't replay. In line {event.originator_version}, {divergence}"
                    raise trial.fault(Check.REPLAY, message, ADVICE) from None
            if event.originator_version == len(match.joined):
                _open_another(trial)
        _compare(trial, played, replays[0], "after a replay of the log", ADVICE)
    advice = "Have `load` rebuild exactly the state that `saved_position` was given."
    with trial.calling("Loading the saved position", Check.REPLAY, advice):
        if not match.result and (snapshot := take_snapshot(match)):
            restored = Match.open(match.opened, match.game)
            try:
                restore_snapshot(restored, plain(snapshot))
            except Divergence:
                raise trial.fault(Check.REPLAY, "The saved position loads as another one.", advice) from None
            _compare(trial, played, restored, "after its saved position is loaded", advice)
    return True


def _open_another(trial: Trial) -> None:
    seed = trial.opening.seed + 1 + len(trial.steps)  # a new one each time, since play goes on after this
    try:
        Trial(trial.opening._replace(seed=seed), trial.watchdog)
    except Fault as fault:
        raise trial.fault(Check.REPLAY, f"A second match can't be opened. {fault}", ADVICE) from None
    trial.watchdog.note(trial.opening, trial.steps)


def _compare(trial: Trial, played: list[Json], other: Match, when: str, advice: str) -> None:
    for view in played:
        if canonical(again := views.view(other, view["as"])) != canonical(view):
            path, was, now = first_difference("view", view, again)
            message = (
                f"For {view['as']}, {path} is {quoted(was, 200)} in play, and {quoted(now, 200)} {when}."
            )
            raise trial.fault(Check.REPLAY, message, advice)
