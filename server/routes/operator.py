"""The operator's routes."""

from fastapi import APIRouter, Depends

from tactics.application.online import operator
from tactics.domain.canonical_json import Json
from tactics.server.errors import log
from tactics.server.request_bodies import StrictJsonRoute
from tactics.server.routes.dependencies import Match, check_operator
from tactics.server.schemas import Decided, Decision, Invites, SeatDecision, TimeDecision

router = APIRouter(
    prefix="/api/matches/{id}",
    tags=["operator"],
    dependencies=[Depends(check_operator)],
    route_class=StrictJsonRoute,
)


@router.post("/credit", response_model=Decided, response_model_exclude_unset=True)
async def credit(match: Match, sent: TimeDecision) -> Json:
    """Adds time to a seat's clock."""
    return _logged("credited", await operator.credit(match.service, sent.seat, sent.seconds, sent.reason))


@router.post("/award", response_model=Decided, response_model_exclude_unset=True)
async def award(match: Match, sent: SeatDecision) -> Json:
    """Ends the match with this seat as its winner."""
    return _logged("awarded", await operator.award(match.service, sent.seat, sent.reason))


@router.post("/void", response_model=Decided, response_model_exclude_unset=True)
async def void(match: Match, sent: Decision) -> Json:
    """Ends the match with no winner, even one that no longer refolds."""
    return _logged("voided", await operator.void(match.service, sent.reason))


@router.post("/release", response_model=Decided, response_model_exclude_unset=True)
async def release(match: Match, sent: Decision) -> Json:
    """Lets a held match go on from where the database has it."""
    return _logged("released", await operator.release(match.service, sent.reason))


@router.post("/reinvite", response_model=Invites)
async def reinvite(match: Match, sent: SeatDecision) -> Json:
    """Gives a seat a new invite. Its old invite and token stop working."""
    return _logged("reinvited", await operator.reinvite(match.service, sent.seat, sent.reason))


def _logged(event: str, outcome: Json) -> Json:
    log.info(event, match=outcome["match"])
    return outcome
