"""After play: offering, accepting and declining a rematch."""

import secrets
from contextlib import suppress

from fastapi import APIRouter, Request

from tactics.application.online.tokens import hashed
from tactics.application.referee.rematch import Rematch, rematch_invite
from tactics.application.storage import online_queries, presence_queries
from tactics.application.storage.errors import Conflict
from tactics.application.storage.presence_queries import RematchAnswer
from tactics.domain.canonical_json import Json
from tactics.server.request_bodies import StrictJsonRoute
from tactics.server.routes.create_and_join import open_requested
from tactics.server.routes.dependencies import Access, Match, State, Token, check_may_open
from tactics.server.schemas import RematchReply, RematchWish

router = APIRouter(tags=["seats"], route_class=StrictJsonRoute)


@router.post("/api/matches/{id}/rematch", response_model=RematchReply)
async def rematch(
    http: Request, state: State, match: Match, access: Access, token: Token, sent: RematchWish
) -> Json:
    """Says whether this seat wants a rematch. Once all do, it gives the seat's invite, as often as asked."""
    seat, call = access.own_seat(), state.runtime.call
    plan = await access.read(lambda live: Rematch(live.match))

    async def answers() -> dict[str, RematchAnswer]:
        return (await call(presence_queries.rematch_answers, [match.id]))[match.id]

    following = plan.id(await answers())
    if following is None or await call(online_queries.schedule, following) is None:
        if sent.wanted:
            await check_may_open(http, state, token)
        own = RematchAnswer(sent.wanted, secrets.token_hex(16))
        await call(presence_queries.answer_rematch, match.id, seat, own)
        if not ((following := plan.id(given := await answers())) and plan.is_agreed(given)):
            return {"match": None, "seat": None, "invite": None}
        with suppress(Conflict):  # another seat's request opened it meanwhile
            await open_requested(http, state, token, plan.request._replace(id=following))
    invite, seat = rematch_invite(token or ""), plan.next_seat[seat]
    await call(presence_queries.replace_unused_invite, following, seat, hashed(invite))
    return {"match": following, "seat": seat, "invite": invite}
