"""The operator's decisions. Each is an event with its reason, and both seats are told."""

from collections.abc import Callable

from fastapi import APIRouter, Depends

from tactics.domain.canonical import Json
from tactics.hosting.hosted import Hosted
from tactics.hosting.operating import decided
from tactics.projections.verdicts import BadLog
from tactics.server.bodies import Decision, Invites, SeatDecision, TimeDecision
from tactics.server.errors import log
from tactics.server.routes.shared import TheHall, TheTable, check_operator
from tactics.server.table import Table
from tactics.unfolded import Unfolded

router = APIRouter(prefix="/api/matches/{id}", tags=["operator"], dependencies=[Depends(check_operator)])


@router.post("/credit")
async def credit(table: TheTable, sent: TimeDecision) -> Json:
    """Adds time to a seat's clock."""
    return await _decide(
        table, "credited", lambda hosted: hosted.credit(sent.seat, sent.seconds, sent.reason)
    )


@router.post("/award")
async def award(table: TheTable, sent: SeatDecision) -> Json:
    """Ends the match with this seat as its winner."""
    return await _decide(table, "awarded", lambda hosted: hosted.award(sent.seat, sent.reason))


@router.post("/void")
async def void(hall: TheHall, table: TheTable, sent: Decision) -> Json:
    """Ends the match with no winner, even one that no longer refolds."""
    try:
        return await _decide(table, "voided", lambda hosted: hosted.void(sent.reason))
    except BadLog:
        return await hall.desk.call(lambda store: Unfolded(store, table.id).void(sent.reason))


@router.post("/reinvite", response_model=Invites)
async def reinvite(table: TheTable, sent: SeatDecision) -> Json:
    """Gives a seat a new invite. Its old invite and token stop working."""
    invites = await table.run(lambda hosted: hosted.reinvite(sent.seat, sent.reason))
    log.info("reinvited", match=table.id)
    return {"match": table.id, "invites": invites}


async def _decide(table: Table, what: str, decision: Callable[[Hosted], None]) -> Json:
    outcome = await table.run(lambda hosted: decided(hosted, decision))
    log.info(what, match=table.id)
    return outcome
