"""Plays the random matches that every check then works on.

Budgets count bytes of views and listed actions. Unlike seconds, those are the same on every machine.
"""

from bisect import insort
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from random import Random
from typing import Literal, NamedTuple

from tactics.application.bots.turns import MOST_ACTIONS
from tactics.application.conformance.report import CONCEDE, Case, Check, Fault, Outcome, Step, counted
from tactics.application.conformance.sampling import by_kind, interleaved, shuffled
from tactics.application.conformance.trial import Trial
from tactics.application.conformance.watchdog import Watchdog
from tactics.application.content.registry import GAMES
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
_MATCHES_TO_A_FORFEIT = 4
"""One match in this many is played again with a concession, and again with a time-out."""
_LATEST_FORFEIT = 200

Ending = Literal["rules", "clock", "endless", "unfinished"]


class Forfeit(NamedTuple):
    after: int
    """A number of steps."""
    is_time_out: bool


@dataclass
class Played:
    case: Case
    forfeit: Forfeit | None = None
    ending: Ending = "unfinished"
    actions: int = 0
    cost: int = 0
    firsts: set[int] = field(default_factory=set)
    """The positions, by their number of steps, next to a kind of action or fact that no earlier one had."""
    acting: list[int] = field(default_factory=list)
    """How many seats were to act before each action."""
    has_clock: bool = False

    @property
    def went_on_after_forfeit(self) -> bool:
        return self.forfeit is not None and len(self.case.steps) > self.forfeit.after + 1


class RandomPlay:
    def __init__(self, watchdog: Watchdog, asked: int | None) -> None:
        """`asked` is a number of matches for each opening, to play whatever they cost."""
        self.watchdog, self._asked = watchdog, asked
        self.matches: list[Played] = []
        self._kinds: set[tuple[str, ...]] = set()

    def run(self, openings: list[Case]) -> None:
        for played in chain(self._whole_matches(openings), self._matches_with_forfeits(openings[0])):
            self.matches.append(played)
            self._play(played)
            if played.ending in ("endless", "unfinished"):
                return

    def _whole_matches(self, openings: list[Case]) -> Iterator[Played]:
        """The openings in turn, on one seed after another."""
        for number in range(self._asked or _MATCHES):
            if not self._asked and number >= _FEWEST_MATCHES and self.cost > _BUDGET:
                return
            for opening in openings:
                yield Played(opening._replace(seed=opening.seed + number))

    def _matches_with_forfeits(self, first: Case) -> Iterator[Played]:
        if not GAMES[first.game].defines("on_forfeit"):  # a forfeit then ends the match, by the core's rule
            return
        for whole in [each for each in self.matches if each.acting]:
            number, opening = whole.case.seed - first.seed, whole.case.first(0)
            if number % _MATCHES_TO_A_FORFEIT:
                continue
            # The first come early, so that much play follows.
            acting = whole.acting[: _LATEST_FORFEIT if number else min(len(whole.acting) // 3 + 1, 20)]
            chance = Random(opening.seed)
            yield Played(opening, Forfeit(chance.randrange(len(acting)), is_time_out=False))
            # Seats that are to act together run out of time together, which could leave nobody to play on.
            fewest = [n for n, count in enumerate(acting) if count == min(acting)]
            timed = opening if whole.has_clock else opening.with_clock()
            yield Played(timed, Forfeit(chance.choice(fewest), is_time_out=True))

    @property
    def played_on(self) -> list[int]:
        """The matches that went on after a forfeit."""
        return [match for match, played in enumerate(self.matches) if played.went_on_after_forfeit]

    @property
    def cost(self) -> int:
        return sum(played.cost for played in self.matches)

    @property
    def actions(self) -> int:
        return sum(played.actions for played in self.matches)

    def positions(self, budget: int, replays: int = 0) -> dict[int, list[int]]:
        """Those to examine, by match: starts, ends, forfeits, what is new, and others as the budget allows.

        `replays` is how often the match is played again to examine one position.
        """
        chance, lengths = Random(0), [len(played.case.steps) for played in self.matches]
        forfeits = {match: played.forfeit for match, played in enumerate(self.matches) if played.forfeit}
        every = [  # until its forfeit, a match repeats an earlier one
            (match, n)
            for match, length in enumerate(lengths)
            for n in range(forfeits[match].after + 1 if match in forfeits else 0, length + 1)
        ]
        starts = [(match, n) for match, n in every if not n]
        firsts = [(match, n) for match, n in every if n in self.matches[match].firsts]
        ends, played_on = list(enumerate(lengths)), self.played_on[:4]
        ranked = interleaved(
            starts[:4],
            ends[:6],
            [(match, forfeits[match].after) for match in played_on if forfeits[match].is_time_out],
            [(match, forfeits[match].after + 1) for match in played_on],
            [ends[match] for match in played_on],
            shuffled(firsts, chance),
            shuffled(every, chance),
        )
        scale = max(self._asked or 0, _MATCHES) / _MATCHES
        count = max(_FEWEST_POSITIONS, budget * (self.actions + 1) // (self.cost + _LEAST_COST))
        steps_left = _MOST_REPLAYED_STEPS * scale
        chosen: dict[int, list[int]] = {}
        for match, n in [*dict.fromkeys(ranked)][: int(count * scale)]:
            if n * replays <= steps_left:
                steps_left -= n * replays
                insort(chosen.setdefault(match, []), n)
        return dict(sorted(chosen.items()))  # those without a forfeit first, for a simpler failure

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
            if last.forfeit:
                message += " A seat had forfeited."
            case = last.case.first(last.forfeit.after + 1 if last.forfeit else 0)
            return Outcome(Check.PLAY_ENDS, "failed", message, advice, case)
        if last.ending == "unfinished":
            return Outcome(Check.PLAY_ENDS, "skipped", f"A match was still running after {length}.")
        message = f"The rules ended {endings.count('rules')} of {counted(len(endings), 'match', 'matches')}."
        if late := endings.count("clock"):
            message += f" Only the clock ended the other {late}, once it was left to run out."
        return Outcome(Check.PLAY_ENDS, "passed", message)

    def _play(self, played: Played) -> None:
        trial = Trial(played.case, self.watchdog)
        chance, forfeit = Random(played.case.seed), played.forfeit
        played.has_clock = has_clock = trial.match.play_clocks is not None
        try:
            while not trial.match.result and len(trial.steps) < MOST_ACTIONS:
                if played.cost > (_BUDGET_WITH_A_CLOCK if has_clock else _BUDGET_WITHOUT):
                    break
                if forfeit and forfeit.after == len(trial.steps):
                    late = islice(time_outs(trial), forfeit.is_time_out)
                    trial.play(next(late, None) or Step(chance.choice(trial.game.seats), CONCEDE))
                else:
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
        acting = trial.to_act
        seat, n = chance.choice(acting), len(trial.steps)
        played.acting.append(len(acting))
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
