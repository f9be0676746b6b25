"""Plays the random matches that every check then works on.

Budgets count bytes of views and listed actions. Unlike seconds, those are the same on every machine.
"""

from bisect import insort
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Literal

from tactics.application.bots.turns import MOST_ACTIONS
from tactics.application.conformance.report import CONCEDE, Case, Check, Fault, Outcome, Step, counted
from tactics.application.conformance.sampling import by_kind, interleaved, shuffled
from tactics.application.conformance.trial import Trial
from tactics.application.conformance.watchdog import Watchdog
from tactics.domain.canonical_json import Json, canonical

_MATCHES = 20
"""For each number of players, while the budget lasts."""
_FEWEST_MATCHES = 2
_FEWEST_POSITIONS = 16
_BUDGET = 10_000_000
_BUDGET_WITH_A_CLOCK = 5_000_000
_BUDGET_WITHOUT = 150_000_000
"""These two are for one match, which a clock can end where the rules haven't."""
_LEAST_COST = 500
_MOST_REPLAYED_STEPS = 20_000
_KEPT_IF_ENDLESS = 200

Ending = Literal["rules", "clock", "endless", "unfinished"]


@dataclass
class Played:
    case: Case
    ending: Ending = "unfinished"
    actions: int = 0
    cost: int = 0
    firsts: set[int] = field(default_factory=set)
    """The positions, by their number of steps, next to a kind of action or fact that no earlier one had."""


class RandomPlay:
    def __init__(self, watchdog: Watchdog, asked: int | None) -> None:
        """`asked` is a number of matches for each opening, to play whatever they cost."""
        self.watchdog, self._asked = watchdog, asked
        self.matches: list[Played] = []
        self._kinds: set[tuple[str, ...]] = set()

    def run(self, openings: list[Case]) -> None:
        """Plays the openings in turn, on one seed after another."""
        for number in range(self._asked or _MATCHES):
            if not self._asked and number >= _FEWEST_MATCHES and self.cost > _BUDGET:
                return
            for opening in openings:
                self.matches.append(played := Played(opening._replace(seed=opening.seed + number)))
                self._play(played)
                if played.ending in ("endless", "unfinished"):
                    return

    @property
    def cost(self) -> int:
        return sum(played.cost for played in self.matches)

    @property
    def actions(self) -> int:
        return sum(played.actions for played in self.matches)

    def positions(self, budget: int, replays: int = 0) -> dict[int, list[int]]:
        """Those to examine, by match: starts, ends, what is new, and any others that the budget allows.

        `replays` is how often the match is played again to examine one position.
        """
        chance, lengths = Random(0), [len(played.case.steps) for played in self.matches]
        starts = [(match, 0) for match in range(len(lengths))]
        every = [(match, n) for match, length in enumerate(lengths) for n in range(length + 1)]
        firsts = [(match, n) for match, n in every if n in self.matches[match].firsts]
        ends = list(enumerate(lengths))
        ranked = interleaved(starts[:6], ends[:6], shuffled(firsts, chance), shuffled(every, chance))
        count = max(_FEWEST_POSITIONS, budget * (self.actions + 1) // (self.cost + _LEAST_COST))
        scale = max(self._asked or 0, _MATCHES) / _MATCHES
        steps_left = _MOST_REPLAYED_STEPS * scale
        chosen: dict[int, list[int]] = {}
        for match, n in [*dict.fromkeys(ranked)][: int(count * scale)]:
            if n * replays <= steps_left:
                steps_left -= n * replays
                insort(chosen.setdefault(match, []), n)
        return chosen

    def outcome(self) -> Outcome:
        """That of `play_ends`."""
        endings, last = [played.ending for played in self.matches], self.matches[-1]
        length = counted(last.actions, "action")
        if last.ending == "endless":
            advice = (
                "Have `result` end a match that goes on too long, as with a limit of rounds. "
                "If people should play on for ever, put that limit in `bot_match_options`."
            )
            message = f"Random play had not ended after {length}, where bots give up."
            return Outcome(Check.PLAY_ENDS, "failed", message, advice, last.case.first(0))
        if last.ending == "unfinished":
            return Outcome(Check.PLAY_ENDS, "skipped", f"A match was still running after {length}.")
        message = f"The rules ended {endings.count('rules')} of {counted(len(endings), 'match', 'matches')}."
        if late := endings.count("clock"):
            message += f" Only the clock ended the other {late}, once it was left to run out."
        return Outcome(Check.PLAY_ENDS, "passed", message)

    def _play(self, played: Played) -> None:
        trial = Trial(played.case, self.watchdog)
        chance, has_clock = Random(played.case.seed), trial.match.play_clocks is not None
        try:
            while not trial.match.result and len(trial.steps) < MOST_ACTIONS:
                if played.cost > (_BUDGET_WITH_A_CLOCK if has_clock else _BUDGET_WITHOUT):
                    break
                self._step(trial, played, chance)
        except Fault:
            played.case = trial.case.first(len(trial.steps) - 1)  # the last step may be the one at fault
            raise
        played.case = trial.case
        if trial.match.result:
            played.ending = "rules"
        elif has_clock:
            for step in time_outs(trial):
                trial.play(step)
            played.ending = "clock" if trial.match.result else "unfinished"
        elif len(trial.steps) >= MOST_ACTIONS:
            played.ending, played.case = "endless", trial.case.first(_KEPT_IF_ENDLESS)

    def _step(self, trial: Trial, played: Played, chance: Random) -> None:
        seat, n = chance.choice(trial.to_act), len(trial.steps)
        listed = trial.listed(seat)
        played.actions += 1
        played.cost += cost_of(trial, seat, listed)
        trial.play(Step(seat, random_choice(listed, chance)))
        kinds = {("action", *sorted({action["do"] for action in listed}))}
        kinds |= {("fact", str(fact["fact"])) for fact in trial.match.context.facts}
        if not kinds <= self._kinds:
            self._kinds |= kinds
            played.firsts |= {n, n + 1}


def random_choice(listed: list[Json], chance: Random) -> Json:
    """As the bot `random` chooses: a kind first, or moves would crowd out the rest."""
    return chance.choice(chance.choice(by_kind(listed)))


def cost_of(trial: Trial, seat: str, listed: list[Json]) -> int:
    view = trial.view(seat)
    with trial.calling(f"Listing the actions of {seat}"):
        return _LEAST_COST + len(canonical([view, listed]))


def time_outs(trial: Trial) -> Iterator[Step]:
    """Lets one clock after another run out. Play each step before asking for the next."""
    while not trial.match.result and (clocks := trial.match.clocks) and clocks.deadline is not None:
        yield Step(clocks.late(clocks.deadline) or "", CONCEDE, clocks.deadline)
