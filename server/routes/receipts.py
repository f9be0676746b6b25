"""Where a client shows a receipt that the server's log doesn't match."""

import io
from functools import partial

from fastapi import APIRouter, Request

from tactics.application.logs.reading import read_log
from tactics.application.online import holds
from tactics.application.protocol.fields import Documented
from tactics.domain.canonical_json import Json
from tactics.domain.errors import Refusal
from tactics.projections.audit.receipts import Receipt
from tactics.server.errors import log
from tactics.server.request_bodies import StrictJsonRoute, read_body
from tactics.server.routes.dependencies import Match, State

router = APIRouter(prefix="/api/matches/{id}", tags=["seats"], route_class=StrictJsonRoute)

_A_LOG = {"requestBody": {"content": {"application/octet-stream": {"schema": {"type": "string"}}}}}


class ReceiptStanding(Documented):
    standing: holds.Standing


@router.post("/receipt", response_model=ReceiptStanding, openapi_extra=_A_LOG)
async def show_receipt(state: State, match: Match, request: Request) -> Json:
    """Holds the match if the body, a seat log, has a signed line that the server lacks.

    It needs no token, which may have been lost too. It takes the whole log because a signature covers only
    a hash, and nothing but the chain shows which match that is of.
    """
    heads = await match.service.read(lambda live: {s: each.last["n"] for s, each in live.writers.items()})
    body = await read_body(request, state.limits.receipt_bytes, state.limits)
    receipt = await state.runtime.offload(partial(_signed_lines, body, state.keys))
    if not (receipt.counts and receipt.seat in heads and receipt.lines[0].get("match") == match.id):
        raise Refusal("bad_receipt", "That is not a seat log of this match that this referee signed.")
    last = heads[receipt.seat]
    standing = await state.runtime.call_slow(partial(holds.take_evidence, receipt=receipt.lines, last=last))
    if standing in ("held", "contradicts"):
        log.error("signed_lines_lost", match=match.id, seat=receipt.seat, standing=standing)
        await match.service.read(lambda live: None)
    return {"standing": standing}


def _signed_lines(body: bytes, keys: list[str]) -> Receipt:
    return Receipt("The receipt", read_log(io.BytesIO(body)) if body.startswith(b"{") else (), keys)
