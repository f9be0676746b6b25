"""A seat's routes. The watcher reads through the same ones."""

import asyncio
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response, WebSocket

from tactics.application.protocol.fields import Action, Answer
from tactics.application.protocol.requests import Act, Ask
from tactics.domain.canonical_json import LARGEST
from tactics.projections.saves import make_save
from tactics.server.rate_limits import rate_limit_key
from tactics.server.request_bodies import StrictJsonRoute
from tactics.server.routes.dependencies import Access, JsonLines, json_lines, plain_json, streamed_lines
from tactics.server.schemas import Accepted, Save, View
from tactics.server.websocket.endpoint import serve_socket

router = APIRouter(prefix="/api/matches/{id}", tags=["seats"], route_class=StrictJsonRoute)


@router.get("/view", response_model=View)
async def read_view(access: Access) -> Response:
    """What this seat may know now."""
    return plain_json(await access.view())


@router.get("/actions", response_model=list[Action])
async def list_actions(access: Access) -> Response:
    """What this seat may do now: first an action that moves play on, and `concede` last."""
    return Response(await access.actions(), media_type="application/json")


@router.post("/actions", response_model=Accepted)
async def act(request: Request, access: Access, sent: Act) -> Response:
    """Plays an action, and answers once it is committed. An accepted `request` gets the same again."""
    return plain_json(await access.act(sent, request.state.arrival))


@router.post("/ask", response_model=Answer)
async def ask(access: Access, sent: Ask) -> Response:
    """Answers a question from what this seat may know."""
    return plain_json(await access.ask(sent.question))


@router.get("/log", **json_lines("SeatLine"))
async def read_log(
    request: Request,
    access: Access,
    after: Annotated[int, Query(ge=-1, le=LARGEST)] = -1,
    wait: Annotated[int, Query(ge=0, le=30, description="Seconds to wait if there is no new line.")] = 0,
) -> Response:
    """This seat's log, with its last line signed. The header `Tactics-Ms` gives the match's time."""
    await access.begin_reading()
    feed, reader = access.feed, access.identity
    feed.check_cursor(reader, after)
    if wait and after == feed.heads[reader.audience] and not (feed.over or access.state.draining):
        held_open = access.state.rate_limits.socket(rate_limit_key(request.scope))
        news = asyncio.Event()
        with held_open, feed.reading(reader, news.set), suppress(TimeoutError):
            await asyncio.wait_for(news.wait(), wait)
    return JsonLines(await feed.whole(reader, after), headers={"Tactics-Ms": str(feed.ms(reader))})


@router.get("/refusals", **json_lines("RefusalNote"))
async def list_refusals(access: Access) -> Response:
    """The referee's signed notes of this seat's refused actions, oldest first."""
    return JsonLines(await access.refusals())


@router.get("/full-log", **json_lines("LogLine"))
async def read_full_log(access: Access) -> Response:
    """The signed full log, once the match is over. The operator can have it sooner, which is recorded."""
    return await streamed_lines(access.state, await access.full_log(while_running=access.identity.operator))


@router.get("/replay", include_in_schema=False)
async def replay(access: Access) -> Response:
    """What the page's replay viewer shows. It is no part of the protocol, and changes with the page."""
    return Response(await access.replay(), media_type="application/json")


@router.get("/save", response_model=Save)
async def save(access: Access) -> Response:
    """The match's save. In a game with secrets, that is the seat's view."""
    seat = access.own_seat()
    return plain_json(await access.read(lambda live: make_save(live.match, seat)))


@router.get("/report", **json_lines("ReportCover", "SeatLine", "LogLine"))
async def report(access: Access, names: bool = True) -> Response:
    """An attachment for a bug report, which is safe to share now."""
    return JsonLines(await access.report(names=names))


@router.websocket("/live")
async def live(socket: WebSocket) -> None:
    await serve_socket(socket, socket.app.state.server, socket.path_params["id"])
