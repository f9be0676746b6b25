"""The facts that a seat is told give no secret away, but for the game's `revealing_facts`.

One event is played twice, with one thing changed: the secrets, another seat's choice, or a single roll.
If a seat's view is the same both times, before and after, so must its facts be. A roll or a choice that
leaves the whole state the same, such as the die of an attack that misses, is no secret.
"""

from collections.abc import Iterator
from functools import partial
from itertools import combinations, zip_longest
from random import Random
from typing import NamedTuple

from tactics.application.conformance.report import CONCEDE, Check, Step
from tactics.application.conformance.sampling import chance_at, shuffled, some_actions
from tactics.application.conformance.state_values import state_values
from tactics.application.conformance.trial import Trial
from tactics.domain.canonical_json import Json, canonical
from tactics.domain.dice import Dice
from tactics.domain.errors import quoted

_ACTIONS = 4
_ROLLS_OF_AN_ACTION = 6
_ROLLS_OF_THE_START = 60
_SPARE_ROLLS = 500


class Seen(NamedTuple):
    """What one seat has after an event."""

    trial: Trial
    seat: str
    view: bytes
    facts: list[Json]

    @classmethod
    def of(cls, trial: Trial, seat: str) -> "Seen":
        view = trial.view(seat) | {"match": None}  # a match's id goes by its recorded rolls
        facts = [
            fact for fact in trial.match.witnessed[seat] if fact["fact"] not in trial.game.revealing_facts
        ]
        return cls(trial, seat, canonical(view), facts)

    @property
    def rolls(self) -> list[str]:
        return [label for label, _ in self.trial.match.context.dice.rolled]

    def is_told_more(self, other: "Seen") -> bool:
        """Whether the facts tell the two apart, though the views don't."""
        is_running = not self.trial.match.result
        return is_running and self.view == other.view and canonical(self.facts) != canonical(other.facts)

    def has_other_state(self, other: "Seen") -> bool:
        return state_values(self.trial.match) != state_values(other.trial.match)


def examine_start(trial: Trial) -> None:
    dice, chance = trial.match.context.dice, chance_at(trial)
    world = dice.world_seed.hex()
    scenarios: list[Json] = [{"world": chance.randbytes(32).hex()}]
    scenarios += [
        {"world": world, "rolls": feed} for feed in _one_roll_changed(dice, _ROLLS_OF_THE_START, chance)
    ]
    real = [Seen.of(trial, seat) for seat in trial.game.seats]
    for scenario in scenarios:
        twin = Trial(trial.opening, trial.watchdog, {"game": trial.opening.game} | scenario)
        for one in real:
            _compare_rolls(trial, one, Seen.of(twin, one.seat), "As the match starts")


def examine_action(trial: Trial, view: Json, actor: str, keys: list[bytes]) -> None:
    """`keys` are secrets of dice with which `resample` gives a state for the view."""
    seat, chance = view["as"], chance_at(trial)
    play = partial(_play, trial, view, actor)
    if not (twin := trial.resampled(view, Dice(keys[0]))):
        return
    actions = [*some_actions(twin.listed(actor), _ACTIONS, chance), CONCEDE]
    secret = chance.randbytes(32)
    played = [(action, seen) for action in actions if (seen := play(keys[0], action, Dice(secret)))]

    def differ(one: Seen, other: Seen, *plays: tuple[bytes, Json]) -> bool:
        """After more or fewer rolls, a roll that all may see comes out otherwise. So try other dice too."""
        return one.is_told_more(other) and (
            one.rolls == other.rolls
            or all(
                (again := play(*inputs, Dice(chance.randbytes(32)))) and again.facts == seen.facts
                for seen, inputs in [*zip((one, other), plays, strict=True)] * 6
            )
        )

    for (first, one), (second, other) in combinations(played if seat != actor else [], 2):
        if differ(one, other, (keys[0], first), (keys[0], second)) and one.has_other_state(other):
            _fail(
                trial,
                one,
                other,
                f"If {actor} plays {quoted(first, 200)}",
                f"if it plays {quoted(second, 200)}",
            )
    for action, one in played:
        when = f"If {actor} plays {quoted(action, 200)}"
        for key in keys[1:]:
            seen = play(key, action, Dice(secret))
            if seen and differ(one, seen, (keys[0], action), (key, action)):
                _fail(trial, one, seen, when, f"if what {seat} may not know is otherwise")
        for feed in _one_roll_changed(one.trial.match.context.dice, _ROLLS_OF_AN_ACTION, chance):
            if seen := play(keys[0], action, Dice(secret, feed)):
                _compare_rolls(trial, one, seen, when)


def _play(trial: Trial, view: Json, actor: str, key: bytes, action: Json, dice: Dice) -> Seen | None:
    """None if the action isn't allowed in that state."""
    if not (twin := trial.resampled(view, Dice(key))):
        return None
    twin.match.context.dice = dice
    return None if twin.attempt(Step(actor, action)) else Seen.of(twin, view["as"])


def _one_roll_changed(dice: Dice, most: int, chance: Random) -> Iterator[list[int]]:
    """Feeds for the latest event. A change of every roll would change the seat's own view too."""
    outputs = [output for _, output in dice.rolled]
    spare = [chance.getrandbits(32) for _ in range(_SPARE_ROLLS + 10 * len(outputs))] if outputs else []
    changes = [(index, shift) for index in range(len(outputs)) for shift in (2**31, chance.getrandbits(32))]
    for index, shift in shuffled(changes, chance)[:most]:
        yield [*outputs[:index], (outputs[index] + shift) % 2**32, *outputs[index + 1 :], *spare]


def _compare_rolls(trial: Trial, one: Seen, other: Seen, when: str) -> None:
    if one.rolls == other.rolls and one.is_told_more(other) and one.has_other_state(other):
        _fail(trial, one, other, when, "if a hidden roll falls otherwise")


def _fail(trial: Trial, one: Seen, other: Seen, when: str, otherwise: str) -> None:
    pairs = zip_longest(one.facts, other.facts)
    first, second = next(pair for pair in pairs if canonical(pair[0]) != canonical(pair[1]))
    kind = quoted((first or second)["fact"])
    told = [quoted(fact, 200) if fact else "nothing" for fact in (first, second)]
    raise trial.fault(
        Check.SECRETS,
        f"Seat {one.seat} can learn a secret from a fact. {when}, {one.seat} is told {told[0]}, "
        f"but {told[1]} {otherwise}. Its view is the same both ways.",
        "Leave the secret out of the fact, or use `context.tell` for the seats that may know it. "
        f"If the rules do show it, put it in the view, or add {kind} to `revealing_facts`.",
    )
