"""The shape of each of Sigil's facts, for its schemas. Play never loads these."""

from typing import Literal

from tactics.application.protocol.fields import Documented, Omittable
from tactics.domain.sigil.board import Arc, Direction
from tactics.domain.sigil.moments import Cause
from tactics.domain.sigil.movement import How, Slide
from tactics.domain.sigil.position_model import UnitId
from tactics.domain.sigil.tables import Passive, Side, TileField


class PickedFact(Documented):
    fact: Literal["picked"]
    side: Side
    hero: str


class DeployedFact(Documented):
    fact: Literal["deployed"]
    unit: UnitId
    hero: str
    to: TileField


class ShuffledFact(Documented):
    fact: Literal["shuffled"]
    side: Side
    cards: int
    """The size of the deck."""


class DrewFact(Documented):
    fact: Literal["drew"]
    side: Side
    card: str


class WitnessedDrewFact(Documented):
    fact: Literal["drew"]
    side: Side
    card: Omittable[str] = None
    """Only for the side that drew it."""


class RoundBeganFact(Documented):
    fact: Literal["round_began"]
    round: int
    side: Side
    """The side that opens it."""


class ActivatedFact(Documented):
    fact: Literal["activated"]
    unit: UnitId


class MovedFact(Documented):
    fact: Literal["moved"]
    unit: UnitId
    origin: TileField
    to: TileField
    facing: Direction
    how: How


class UndidFact(Documented):
    fact: Literal["undid"]
    unit: UnitId
    to: TileField
    facing: Direction


class PrimedFact(Documented):
    """The unit's next attack counts as from the rear."""

    fact: Literal["primed"]
    unit: UnitId


class AttackedFact(Documented):
    fact: Literal["attacked"]
    unit: UnitId
    target: UnitId
    arc: Arc
    facing: Direction


class CastFact(Documented):
    fact: Literal["cast"]
    unit: UnitId
    card: str
    target: UnitId | None
    to: TileField | None


class DamagedFact(Documented):
    fact: Literal["damaged"]
    unit: UnitId
    amount: int
    hp: int
    """What is left."""
    cause: Cause
    by: UnitId


class HealedFact(Documented):
    fact: Literal["healed"]
    unit: UnitId
    amount: int
    hp: int
    cause: Literal["card", "assist", Passive]


class DiedFact(Documented):
    fact: Literal["died"]
    unit: UnitId


class ResistedFact(Documented):
    """The unit can't be pushed or pulled."""

    fact: Literal["resisted"]
    unit: UnitId
    how: Slide


class BlockedFact(Documented):
    """A push or a pull met another unit, or the edge."""

    fact: Literal["blocked"]
    unit: UnitId
    how: Slide


class AssistedFact(Documented):
    fact: Literal["assisted"]
    unit: UnitId
    assist: Literal["step", "heal", "strike", "drain"]
    amount: int


class StoppedFact(Documented):
    """The unit gave up the rest of its assist's steps."""

    fact: Literal["stopped"]
    unit: UnitId


class TurnEndedFact(Documented):
    fact: Literal["turn_ended"]
    unit: UnitId


FACTS: tuple[type[Documented], ...] = (
    *(PickedFact, DeployedFact, ShuffledFact, DrewFact, RoundBeganFact, ActivatedFact, MovedFact, UndidFact),
    *(PrimedFact, AttackedFact, CastFact, DamagedFact, HealedFact, DiedFact, ResistedFact, BlockedFact),
    *(AssistedFact, StoppedFact, TurnEndedFact),
)
WITNESSED_FACTS: tuple[type[Documented], ...] = (WitnessedDrewFact,)
