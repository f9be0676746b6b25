"""The main worker's task: random play, and then each check that needs only one process."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from tactics.application.conformance.checks import (
    copies,
    forfeits,
    listed_actions,
    purity,
    replay,
    secrets,
    views,
)
from tactics.application.conformance.leaks import FactsLeak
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
    Examination(Check.COPIES, copies.examine, 30_000, "A copy played on alike, and apart", 4),
    Examination(Check.SECRETS, secrets.examine, 100_000, "No secret leaked"),
)
_SHRINKERS = {Check.LISTED_ACTIONS: listed_actions.examine, Check.FORFEITS: forfeits.examine}
"""These find at any position what random play met only by its choice of action."""
_DETAIL_BUDGET = 200_000
_STEPS_TO_COMPARE = 1_000


class Exploration(NamedTuple):
    game: str
    options: Json
    seed: int
    matches: int | None
    checks: frozenset[Check]
    effort: float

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
            yield from report(fault, _SHRINKERS.get(fault.outcome.check, _list_actions))
        else:
            yield play.outcome()
        is_whole = not failed  # a pass on matches that were cut short would prove little
        yield _scripts(play)
        for each in (each for each in _EXAMINATIONS if each.check in self.checks):
            try:
                outcome = self._examine(each, play)
            except FactsLeak as leak:
                yield from report(leak, partial(_with_other_leaks, leak))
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
            message = f"Played {played}{counts and f' of {counts} players'}."
            if play.played_on:
                message += f" {len(play.played_on)} went on after a forfeit."
            yield Outcome(Check.NO_CRASHES, "passed", message)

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
        count, leaks = 0, list[FactsLeak]()
        for match, positions in play.positions(int(budget * self.effort), replays).items():
            case = play.matches[match].case
            trial = Trial(case.first(0), play.watchdog)
            for done, position in zip([0, *positions], positions, strict=False):
                for step in case.steps[done:position]:
                    trial.resume(step)
                try:
                    count += examine(trial)
                except FactsLeak as leak:
                    leaks.append(leak)
        if leaks:
            examples = {name: words for leak in leaks for name, words in leak.examples.items()}
            raise min(leaks, key=lambda leak: len(leak.case.steps)).with_others(examples)
        if count:
            exempt = secrets.exemptions(GAMES[self.game]) if check == Check.SECRETS else ""
            return Outcome(check, "passed", f"{claim} at {counted(count, 'position')}.{exempt}")
        why = (
            "`resample` never gave two different states" if check == Check.SECRETS else "No match was running"
        )
        return Outcome(check, "skipped", f"{why}, so there was nothing to check.")


def _with_other_leaks(known: FactsLeak, trial: Trial) -> bool:
    """Keeps the whole list while the case is shrunk."""
    try:
        return secrets.examine(trial)
    except FactsLeak as leak:
        raise leak.with_others(known.examples) from None


def _list_actions(trial: Trial) -> bool:
    """Meets the faults that random play can meet before it acts."""
    return all(trial.view(seat) and trial.listed(seat) for seat in trial.to_act)


def _scripts(play: RandomPlay) -> list[Script]:
    """The matches that other processes will play again, of those with a forfeit and of those without.

    At least two of each, so that their order can differ, and both kinds of forfeit are there.
    """
    scripts: list[Script] = []
    detailed, played_on = play.positions(_DETAIL_BUDGET), play.played_on
    whole = [match for match, played in enumerate(play.matches) if not played.forfeit]
    ended = [match for match in range(len(whole), len(play.matches)) if match not in played_on]
    for group in whole, played_on + ended:
        steps = 0
        for number, match in enumerate(group):
            if steps < _STEPS_TO_COMPARE or number < 2:
                case = play.matches[match].case
                scripts.append(Script(case.first(_STEPS_TO_COMPARE), detailed.get(match, [])))
                steps += len(case.steps)
    return scripts
