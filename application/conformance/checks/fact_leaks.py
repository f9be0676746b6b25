"""The facts that a seat or a watcher is told give no secret away, but for the game's `revealing_facts`.

One event is played twice, with one thing changed: the secrets, another seat's choice, or a single roll.
If a seat's view is the same both times, before and after, so must its facts be. A roll or a choice that
leaves the whole state the same, such as the die of an attack that misses, is no secret.
"""

from collections.abc import Iterator
from functools import partial
from itertools import combinations, islice
from random import Random
from typing import NamedTuple

from tactics.application.conformance.leaks import Difference, Leak, differences, example
from tactics.application.conformance.random_play import time_outs
from tactics.application.conformance.report import CONCEDE, Step
from tactics.application.conformance.sampling import chance_at, shuffled, some_actions
from tactics.application.conformance.state_values import state_values
from tactics.application.conformance.trial import Trial
from tactics.domain.canonical_json import Json, canonical
from tactics.domain.dice import Dice
from tactics.domain.errors import quoted
from tactics.domain.game import WATCHER

Examples = dict[Leak, str]

_ACTIONS = 4
_ROLLS_OF_AN_ACTION = 6
_ROLLS_OF_THE_START = 60
_SPARE_ROLLS = 500


class Seen(NamedTuple):
    """What one seat has after an event."""

    trial: Trial
    seat: str
    view: bytes

    @classmethod
    def of(cls, trial: Trial, seat: str) -> "Seen":
        view = trial.view(seat) | {"match": None}  # a match's id goes by its recorded rolls
        return cls(trial, seat, canonical(view))

    @property
    def rolls(self) -> list[str]:
        return [label for label, _ in self.trial.match.context.dice.rolled]

    def told_apart(self, other: "Seen") -> dict[Leak, Difference]:
        """How the seat's facts differ, and how the watcher's do where the seat's don't."""
        game, seat = self.trial.game, self.seat
        mine, theirs = self.trial.match.witnessed, other.trial.match.witnessed
        if canonical(mine) == canonical(theirs):
            return {}
        own = differences(mine[seat], theirs[seat], game.revealing_facts)
        found = {Leak(each.name, False): each for each in own}
        if not game.watchers_see_secrets:
            shared = {each.name for each in differences(mine[seat], theirs[seat])}
            watched = differences(mine[WATCHER], theirs[WATCHER], shared)
            found |= {Leak(each.name, True): each for each in watched}
        return found

    def leaks(self, other: "Seen", when: str, otherwise: str) -> Examples:
        """Where the facts tell the two apart, though the views don't."""
        if self.trial.match.result or self.view != other.view:
            return {}
        return {
            leak: example(WATCHER if leak.is_to_watcher else self.seat, each, self.seat, when, otherwise)
            for leak, each in self.told_apart(other).items()
        }

    def has_other_state(self, other: "Seen") -> bool:
        return state_values(self.trial.match) != state_values(other.trial.match)


def at_start(trial: Trial) -> Examples:
    dice, chance = trial.match.context.dice, chance_at(trial)
    world = dice.world_seed.hex()
    scenarios: list[Json] = [{"world": chance.randbytes(32).hex()}]
    scenarios += [
        {"world": world, "rolls": feed} for feed in _one_roll_changed(dice, _ROLLS_OF_THE_START, chance)
    ]
    real = [Seen.of(trial, seat) for seat in trial.game.seats]
    found: Examples = {}
    for scenario in scenarios:
        twin = Trial(trial.opening, trial.watchdog, {"game": trial.opening.game} | scenario)
        for one in real:
            found |= _of_a_roll(one, Seen.of(twin, one.seat), "As the match starts")
    return found


def in_next_event(trial: Trial, view: Json, actor: str, keys: list[bytes]) -> Examples:
    """`keys` are secrets of dice with which `resample` gives a state for the view."""
    seat, chance = view["as"], chance_at(trial)
    play = partial(_play, trial, view)
    if not (twin := trial.resampled(view, Dice(keys[0]))):
        return {}
    actions = [*some_actions(twin.listed(actor), _ACTIONS, chance), CONCEDE]
    steps = [*(Step(actor, action) for action in actions), *islice(time_outs(twin), 1)]
    secret = chance.randbytes(32)
    played = [(step, seen) for step in steps if (seen := play(keys[0], step, Dice(secret)))]
    found: Examples = {}

    def is_new(leaks: Examples, one: Seen, other: Seen, *plays: tuple[bytes, Step]) -> bool:
        """After more or fewer rolls, a roll that all may see comes out otherwise. So try other dice too."""
        return bool(leaks.keys() - found.keys()) and (
            one.rolls == other.rolls
            or all(
                (again := play(*inputs, Dice(chance.randbytes(32)))) and not again.told_apart(seen)
                for seen, inputs in [*zip((one, other), plays, strict=True)] * 6
            )
        )

    for step, one in played:
        when = f"If {_in_words(step)}"
        for key in keys[1:]:
            if seen := play(key, step, Dice(secret)):
                leaks = one.leaks(seen, when, f"if what {seat} may not know is otherwise")
                if is_new(leaks, one, seen, (keys[0], step), (key, step)):
                    found = leaks | found
        for feed in _one_roll_changed(one.trial.match.context.dice, _ROLLS_OF_AN_ACTION, chance):
            if seen := play(keys[0], step, Dice(secret, feed)):
                found = _of_a_roll(one, seen, when) | found
    for (first, one), (second, other) in combinations(played if seat != actor else [], 2):
        leaks = one.leaks(other, f"If {_in_words(first)}", f"if {_in_words(second)}")
        if is_new(leaks, one, other, (keys[0], first), (keys[0], second)) and one.has_other_state(other):
            found = leaks | found
    return found


def _in_words(step: Step) -> str:
    return (
        f"{step.seat} {f'plays {quoted(step.action, 200)}' if step.late_at is None else 'runs out of time'}"
    )


def _play(trial: Trial, view: Json, key: bytes, step: Step, dice: Dice) -> Seen | None:
    """None if the step isn't allowed in that state."""
    if not (twin := trial.resampled(view, Dice(key))):
        return None
    twin.match.context.dice = dice
    return None if twin.attempt(step) else Seen.of(twin, view["as"])


def _one_roll_changed(dice: Dice, most: int, chance: Random) -> Iterator[list[int]]:
    """Feeds for the latest event. A change of every roll would change the seat's own view too."""
    outputs = [output for _, output in dice.rolled]
    spare = [chance.getrandbits(32) for _ in range(_SPARE_ROLLS + 10 * len(outputs))] if outputs else []
    changes = [(index, shift) for index in range(len(outputs)) for shift in (2**31, chance.getrandbits(32))]
    for index, shift in shuffled(changes, chance)[:most]:
        yield [*outputs[:index], (outputs[index] + shift) % 2**32, *outputs[index + 1 :], *spare]


def _of_a_roll(one: Seen, other: Seen, when: str) -> Examples:
    leaks = one.leaks(other, when, "if a hidden roll falls otherwise") if one.rolls == other.rolls else {}
    return leaks if leaks and one.has_other_state(other) else {}
