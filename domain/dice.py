"""Dice: PCG32, keyed afresh for every event from the match's secret."""

import hmac
from collections.abc import Sequence
from copy import copy
from functools import lru_cache
from hashlib import sha256
from struct import Struct
from typing import Any, Self, TypeVar

from tactics.domain.canonical_json import canonical
from tactics.domain.errors import LimitExceeded

ALGORITHM = "pcg32-hmac-sha256"

_MULTIPLIER = 6364136223846793005
_64_BITS = 2**64 - 1
_32_BITS = 2**32 - 1
_SEED_AND_STREAM = Struct(">QQ")

T = TypeVar("T")


class Pcg32:
    """Melissa O'Neill's PCG XSH-RR 64/32."""

    __slots__ = ("_increment", "_state")

    def __init__(self, seed: int, stream: int) -> None:
        self._increment = (2 * stream + 1) & _64_BITS
        self._state = ((self._increment + seed) * _MULTIPLIER + self._increment) & _64_BITS

    @classmethod
    def keyed(cls, secret: bytes, purpose: object) -> Self:
        return cls.from_key(derive(secret, purpose))

    @classmethod
    def from_key(cls, key: bytes) -> Self:
        return cls(*_SEED_AND_STREAM.unpack_from(key))

    def next(self) -> int:
        old = self._state
        self._state = (old * _MULTIPLIER + self._increment) & _64_BITS
        shifted = ((old >> 18 ^ old) >> 27) & _32_BITS
        rotation = old >> 59
        return (shifted >> rotation | shifted << (-rotation & 31)) & _32_BITS

    def whole(self, sides: int) -> int:
        return self.next() * sides >> 32

    def chance(self, share: float) -> bool:
        return self.next() / 2**32 < share


def derive(secret: bytes, purpose: object) -> bytes:
    """32 bytes for one purpose, which tell nothing of the secret or of any other purpose's."""
    mac = _keyed_mac(secret).copy()
    mac.update(canonical(purpose))
    return mac.digest()


@lru_cache(maxsize=64)
def _keyed_mac(secret: bytes) -> hmac.HMAC:
    """Copying one is several times quicker than keying it."""
    return hmac.new(secret, digestmod="sha256")


def commitment(secret: bytes) -> str:
    return sha256(secret).hexdigest()


class OutOfRolls(LimitExceeded):
    """A recorded feed was asked for one roll more than it holds."""


class Dice:
    """One match's rolls. PCG32 can be cracked from its outputs, so no generator outlives an event."""

    def __init__(self, secret: bytes, feed: Sequence[int] | None = None, world: str | None = None) -> None:
        self.nonces: list[str] = []
        self.rolls = 0
        self.rolled: list[tuple[str, int]] = []
        """The label and raw output of each roll of the latest event."""
        self._secret = secret
        self._feed = feed
        self._world = world
        self._counter = 0
        self._generators: dict[str, Pcg32] = {}

    def next_event(self) -> None:
        # Only events that rolled count, so padding a turn with moves and undos can't pick the dice.
        if self.rolled:
            self._counter += 1
            self.rolled = []
            self._generators = {}

    @property
    def counter(self) -> int:
        """How many events have rolled."""
        return self._counter + bool(self.rolled)

    def copy(self) -> "Dice":
        """For the events that follow."""
        twin = Dice(self._secret, self._feed, self._world)
        twin.nonces = self.nonces.copy()
        twin.resume(self.rolls, self.counter)
        return twin

    def resume(self, rolls: int, counter: int) -> None:
        self.rolls, self._counter = rolls, counter

    def die(self, sides: int, label: str = "a die") -> int:
        """One of 1 to `sides`. `tactics explain` shows the label."""
        return 1 + self.whole(sides, label)

    def several(self, count: int, sides: int, label: str = "a die") -> list[int]:
        return [self.die(sides, label) for _ in range(count)]

    def choice(self, items: Sequence[T], label: str = "a choice") -> T:
        return items[self.whole(len(items), label)]

    def roll(self, label: str) -> float:
        """At least 0 and below 1."""
        return self._output(label, "play") / 2**32

    def whole(self, sides: int, label: str, stream: str = "play") -> int:
        """One of 0 to `sides` - 1."""
        return self._output(label, stream) * sides >> 32

    def shuffle(self, items: list[Any], label: str = "a shuffle", stream: str = "play") -> None:
        """A secret order needs a `stream` of its own: rolls that all can see would give it away."""
        for last in range(len(items) - 1, 0, -1):
            other = self._output(label, stream) * (last + 1) >> 32
            items[last], items[other] = items[other], items[last]

    def unrolled(self, count: int) -> list[int]:
        """The outputs that this event's play would get next."""
        if self._feed is not None:
            return list(self._feed[self.rolls : self.rolls + count])
        generator = copy(self._generator("play"))
        return [generator.next() for _ in range(count)]

    def world(self, *purpose: object) -> Pcg32:
        """For maps and the like, which must come out the same whenever they are drawn."""
        return Pcg32.keyed(self.world_seed, purpose)

    @property
    def world_seed(self) -> bytes:
        return bytes.fromhex(self._world) if self._world else derive(self._secret, [self.nonces, "world"])

    def _generator(self, stream: str) -> Pcg32:
        if stream not in self._generators:
            self._generators[stream] = Pcg32.keyed(self._secret, [self.nonces, stream, self._counter])
        return self._generators[stream]

    def _output(self, label: str, stream: str) -> int:
        if self._feed is None:
            output = (self._generators.get(stream) or self._generator(stream)).next()
        elif self.rolls < len(self._feed):
            output = self._feed[self.rolls]
        else:
            raise OutOfRolls(f"The recorded rolls ran out: roll {self.rolls + 1} was asked for {label}.")
        self.rolls += 1
        self.rolled.append((label, output))
        return output
