"""The moments that the rules announce. A passive reacts to one, or amends its numbers."""

from dataclasses import dataclass
from typing import Literal

from tactics.domain.sigil.board import Arc
from tactics.domain.sigil.state import Unit
from tactics.domain.sigil.tables import Card

Cause = Literal["attack", "hit", "splash", "impact", "strike", "drain"]


@dataclass(slots=True)
class Casting:
    """A card is about to be aimed. These are the numbers that it will be played with."""

    caster: Unit
    card: Card
    reach: int
    splash: int
    impact: int


@dataclass(slots=True)
class CardResolved:
    """A card's own effects are done, and its assist is still to come."""

    caster: Unit
    card: Card


@dataclass(slots=True)
class Attacking:
    attacker: Unit
    arc: Arc


@dataclass(slots=True)
class Hurting:
    """Damage is about to be dealt."""

    victim: Unit
    amount: int


@dataclass(slots=True)
class Dealt:
    dealer: Unit
    cause: Cause


@dataclass(slots=True)
class Died:
    victim: Unit


@dataclass(slots=True)
class Sliding:
    """A push or pull is about to begin."""

    target: Unit
    immune: bool = False


@dataclass(slots=True)
class Relocated:
    unit: Unit
