"""The facts that the match itself adds in every game. Every seat is told them."""

from typing import Literal

from tactics.application.protocol.fields import Documented, Omittable
from tactics.domain.base_model import Digest
from tactics.domain.events import Credit, Look, Nonce, Reason


class JoinedFact(Documented):
    fact: Literal["joined"]
    seat: str


class WitnessedJoinedFact(JoinedFact):
    """In an online match it has more keys, so that a receipt proves who sat where."""

    name_digest: Omittable[Digest] = None
    name_fixed: Omittable[bool] = None
    bot: str | None = None
    nonce: Omittable[Nonce] = None
    """Only in the seat's own join, as are `key` and `opened`."""
    key: Digest | None = None
    opened: Omittable[Digest] = None
    """The hash of the full log's first line."""


class RejoinedFact(Documented):
    fact: Literal["rejoined"]
    seat: str


class WitnessedRejoinedFact(RejoinedFact):
    key: Digest | None = None
    """Only for the seat itself."""


class ForfeitedFact(Documented):
    """A seat has conceded or run out of time, and the others may play on."""

    fact: Literal["forfeited"]
    seat: str
    reason: Literal["conceded", "time"]


class EndedFact(Documented):
    fact: Literal["ended"]
    winner: str | None
    reason: str
    ranks: Omittable[dict[str, int]] = None
    """Each seat's place, where 1 is the best."""
    teams: Omittable[dict[str, list[str]]] = None


class CreditedFact(Documented):
    fact: Literal["credited"]
    seat: str
    amount: Credit
    """Milliseconds added to the seat's clock."""
    by: Literal["operator", "server"]
    reason: Reason


class AwardedFact(Documented):
    fact: Literal["awarded"]
    seat: str
    reason: Reason


class VoidedFact(Documented):
    fact: Literal["voided"]
    reason: Reason


class ReinvitedFact(Documented):
    fact: Literal["reinvited"]
    seat: str
    reason: Reason


class LookedFact(Documented):
    """The operator saw secrets of the running match."""

    fact: Literal["looked"]
    how: Look
    reason: Reason


class RestoredFact(Documented):
    """The match goes on from a backup. Lines that were signed after the one before this are given up."""

    fact: Literal["restored"]
    reason: Reason


FACTS = (
    *(JoinedFact, RejoinedFact, ForfeitedFact, EndedFact),
    *(CreditedFact, AwardedFact, VoidedFact, ReinvitedFact, LookedFact, RestoredFact),
)
WITNESSED_FACTS = (WitnessedJoinedFact, WitnessedRejoinedFact)
