"""The main worker's task: random play, and then each check that needs only one process."""

from collections.abc import Iterator
from typing import NamedTuple

from tactics.application.conformance.checks import forfeits, listed_actions, purity, replay, secrets, views
from tactics.application.conformance.random_play import RandomPlay
from tactics.application.conformance.report import Case, Check, Fault, Outcome, counted
from tactics.application.conformance.shrinking import Examine, shrink
from tactics.application.conformance.transcript import Script
from tactics.application.conformance.trial import Trial
from tactics.application.conformance.watchdog import Watchdog
from tactics.application.content.registry import GAMES
from tactics.application.referee.first_event import start_of
from tactics.application.referee.installed_games import player_counts
from tactics.domain.canonical_json import Json
from tactics.domain.errors import BadInput


class Examination(NamedTuple):
    check: Check
    examine: Examine
    budget: int
    """For the positions that it examines, in the unit of `random_play`."""
    claim: str
    replays: int = 0


_EXAMINATIONS = (
    Examination(Check.PURITY, purity.examine, 250_000, "Reading and checking changed nothing"),
    Examination(Check.LISTED_ACTIONS, listed_actions.examine, 200_000, "Listed actions were accepted"),
    Examination(Check.VIEWS, views.examine, 1_000_000, "Views, facts and answers were sound JSON"),
    Examination(Check.FORFEITS, forfeits.examine, 80_000, "A forfeit left a playable or finished match", 4),
    Examination(Check.REPLAY, replay.examine, 40_000, "The log replayed to the same views", 2),
    Examination(Check.SECRETS, secrets.examine, 100_000, "Nothing sent to a seat depended on a secret"),
)
_DETAIL_BUDGET = 200_000
_STEPS_TO_COMPARE = 1_000


class Exploration(NamedTuple):
    game: str
    options: Json
    seed: int
    matches: int | None

    def run(self, watchdog: Watchdog) -> Iterator[Outcome | list[Script] | BadInput]:
        """Yields each outcome as soon as it has it, and again once it is shrunk, in case the process dies."""
        try:
            openings = self._openings()
        except BadInput as error:
            yield BadInput(str(error))
            return
        play, failed = RandomPlay(watchdog, self.matches), set[Check]()

        def report(fault: Fault, examine: Examine | None) -> Iterator[Outcome]:
            if fault.outcome.check not in failed:
                failed.add(fault.outcome.check)
                yield fault.outcome
                yield shrink(fault.outcome, examine, watchdog)

        try:
            play.run(openings)
        except Fault as fault:
            yield from report(fault, _list_actions)
        else:
            yield play.outcome()
        is_whole = not failed  # a pass on matches that were cut short would prove little
        yield _scripts(play)
        for each in _EXAMINATIONS:
            try:
                outcome = self._examine(each, play)
            except Fault as fault:
                yield from report(fault, each.examine)
            else:
                if is_whole or outcome.status == "skipped":
                    yield outcome
        if is_whole:
            played = f"{counted(play.actions, 'action')} in {counted(len(play.matches), 'match', 'matches')}"
            counts = " or ".join(
                str(each.options["players"]) for each in openings if "players" in each.options
            )
            yield Outcome(Check.NO_CRASHES, "passed", f"Played {played}{counts and f' of {counts} players'}.")

    def _openings(self) -> list[Case]:
        """With the fewest players and with the most, unless the options say how many."""
        options = GAMES[self.game].bot_match_options | self.options
        counts = [] if "players" in self.options else player_counts(self.game, options)
        settings = [options | {"players": count} for count in sorted({*counts[:1], *counts[-1:]})] or [
            options
        ]
        for each in settings:
            start_of(self.game, [], each)
        return [Case(self.game, each, self.seed) for each in settings]

    def _examine(self, examination: Examination, play: RandomPlay) -> Outcome:
        check, examine, budget, claim, replays = examination
        if check == Check.SECRETS and not GAMES[self.game].defines("resample"):
            return Outcome(
                check, "skipped", "The game has no `resample`, so its secrets, if any, are unknown."
            )
        count = 0
        for match, positions in play.positions(budget, replays).items():
            case = play.matches[match].case
            trial = Trial(case.first(0), play.watchdog)
            for done, position in zip([0, *positions], positions, strict=False):
                for step in case.steps[done:position]:
                    trial.resume(step)
                count += examine(trial)
        if count:
            return Outcome(check, "passed", f"{claim} at {counted(count, 'position')}.")
        why = (
            "`resample` never gave two different states" if check == Check.SECRETS else "No match was running"
        )
        return Outcome(check, "skipped", f"{why}, so there was nothing to check.")


def _list_actions(trial: Trial) -> bool:
    """Meets the faults that random play can meet before it acts."""
    return all(trial.view(seat) and trial.listed(seat) for seat in trial.to_act)


def _scripts(play: RandomPlay) -> list[Script]:
    """The matches that other processes will play again: at least two, so that their order can differ."""
    scripts: list[Script] = []
    detailed, steps = play.positions(_DETAIL_BUDGET), 0
    for match, played in enumerate(play.matches):
        if steps < _STEPS_TO_COMPARE or match < 2:
            scripts.append(Script(played.case.first(_STEPS_TO_COMPARE), detailed.get(match, [])))
            steps += len(played.case.steps)
    return scripts
