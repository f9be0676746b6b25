"""Before play: opening a match, reading its terms and joining it."""

import io
from functools import partial

from fastapi import APIRouter, Depends, Request

from tactics.application.content.registry import GAMES
from tactics.application.content.saves import read_save
from tactics.application.matches.live import LiveMatch
from tactics.application.online import joining
from tactics.application.referee.new_match import OnlineMatchRequest, Opening, online_match, online_save
from tactics.application.storage.online_queries import credentials
from tactics.domain.canonical_json import Json, canonical
from tactics.domain.errors import BadInput, Refusal
from tactics.domain.events import Player
from tactics.projections import views
from tactics.projections.signatures import terms_text
from tactics.server.app_state import ServerState
from tactics.server.cache.watcher_log import delay_of
from tactics.server.errors import log
from tactics.server.rate_limits import rate_limit_key
from tactics.server.request_bodies import StrictJsonRoute, check_size, read_body
from tactics.server.routes.dependencies import Match, State, Token, check_may_open, checked_name
from tactics.server.schemas import Invite, InvitedSeat, Invites, Join, NewMatch, Seated, Terms
from tactics.server.settings import PROTOCOL

router = APIRouter(tags=["lobby"], route_class=StrictJsonRoute)

_A_FILE = {"requestBody": {"content": {"application/octet-stream": {"schema": {"type": "string"}}}}}


@router.post("/api/matches", status_code=201, response_model=Invites, dependencies=[Depends(check_may_open)])
async def open_match(http: Request, state: State, token: Token, wanted: NewMatch) -> Json:
    """Opens a match, and gives an invite for each seat that no bot plays."""
    if (wanted.names or wanted.label) and not state.is_operator(token):
        raise Refusal("operator_only", "Only the operator can fix names, or give a match a label.")
    for name in wanted.names.values():
        checked_name(state, name)
    return await open_requested(http, state, token, OnlineMatchRequest(**wanted.model_dump()))


async def open_requested(
    http: Request, state: ServerState, token: str | None, request: OnlineMatchRequest
) -> Json:
    request = request._replace(local=state.settings.local)
    opening = await state.runtime.offload(partial(online_match, request, state.edits.__getitem__))
    has_people = len(request.bots) < len(opening.match.game.seats)
    if has_people and not (request.bots and opening.match.game.defines("on_forfeit")):
        return await _host(state, opening)
    client = None if state.is_operator(token) else rate_limit_key(http.scope)
    async with state.bot_matches.place(opening.match.id, client, has_people=has_people):
        return await _host(state, opening)


@router.post(
    "/api/saves",
    status_code=201,
    response_model=Invites,
    dependencies=[Depends(check_may_open)],
    openapi_extra=_A_FILE,
)
async def load_save(state: State, request: Request) -> Json:
    """Opens a match from the save that is the body."""
    body = await read_body(request, state.limits.save_bytes, state.limits)
    return await _host(state, await state.runtime.offload(partial(_opening_of_save, state, body)))


def _opening_of_save(state: ServerState, body: bytes) -> Opening:
    save = read_save(io.BytesIO(body))
    check_size(len(canonical([save.edits, save.position])), state.limits.save_bytes)
    if not GAMES[save.game].defines("exceeded_save_limit"):
        # A host could otherwise rig the starting position, and the terms would not show it.
        raise BadInput(f"A {save.game} match can't begin from a save.")
    if save.edits not in ([], state.edits[save.game]) and not state.settings.local:
        raise Refusal("edited_data", "That save was played with edited data, which this server doesn't use.")
    opening = online_save(save, local=state.settings.local)
    if not state.settings.local and (too_much := GAMES[save.game].exceeded_save_limit(opening.match.state)):
        raise Refusal("outsize_save", f"That save has {too_much} on a server.")
    return opening


@router.get("/api/matches/{id}", response_model=Terms, response_model_exclude_unset=True)
async def read_terms(state: State, match: Match) -> Json:
    """The signed dice commitment, the options and who may watch: what to read before joining."""
    fixed = {
        each.seat: each.player for each in await state.runtime.call(credentials, match.id) if each.player
    }

    def describe(current: LiveMatch) -> Json:
        live, terms = current.match, views.terms(current.match)
        assert live.opened.hosting
        seats = {}
        for seat, seating in live.seating.items():
            joined = live.joined.get(seat)
            player = joined.private if joined else fixed.get(seat)
            seats[seat] = {
                "name": player and player.name,
                "joined": not seating.vacant,
                "bot": joined and joined.bot,
                "name_fixed": seat in live.opened.hosting.names,
            }
        signature = state.key.signature(terms_text(terms))
        if terms["watchers"] and (delay := delay_of(live)):
            terms["watcher_delay"] = delay
        return terms | {"signature": signature, "seats": seats, "result": views.result(live)}

    return await match.service.read(describe) | {"protocol": PROTOCOL}


@router.post("/api/matches/{id}/invite", response_model=InvitedSeat)
async def check_invite(match: Match, sent: Invite) -> Json:
    """The seat that an invite is for, if it is still unused. Asking doesn't use it."""
    return {"seat": await joining.seat_of_invite(match.service, sent.invite)}


@router.post("/api/matches/{id}/join", response_model=Seated)
async def join(state: State, match: Match, sent: Join) -> Json:
    """Takes a seat. An invite works once."""
    if sent.name is not None:
        checked_name(state, sent.name)
    seat, token = await joining.join(match.service, state.key, **sent.model_dump())
    state.start_bots(match)
    return {"seat": seat, "token": token}


@router.get("/api/matches/{id}/names", response_model=dict[str, Player])
async def read_names(match: Match) -> Json:
    """Each joined seat's name, with the salt that gives the `name_digest` in a receipt."""
    joined = await match.service.read(lambda live: dict(live.match.joined))
    return {seat: join.private.model_dump() for seat, join in joined.items() if join.private}


async def _host(state: ServerState, opening: Opening) -> Json:
    with state.matches.using(opening.match.id) as match:
        invites = await opening.create(match.service)
        state.start_bots(match)
    state.metrics.opened.inc()
    log.info("opened", match=match.id, game=opening.match.opened.game)
    return {"match": match.id, "invites": invites}
