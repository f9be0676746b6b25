"""A seat's routes. The watcher reads through the same ones."""

import asyncio
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response, WebSocket

from tactics import attempts
from tactics.domain.canonical import LARGEST, Json
from tactics.domain.errors import Refusal
from tactics.hosting.hosted import Hosted
from tactics.projections import views
from tactics.projections.lines import View
from tactics.projections.verdicts import BadLog
from tactics.reports import bug_report
from tactics.saves import make_save
from tactics.server.bodies import Accepted, Act, Ask
from tactics.server.live import check_cursor, serve_socket
from tactics.server.quotas import client_of
from tactics.server.routes.shared import JsonLines, TheVisit, plain_json
from tactics.server.visits import Visit
from tactics.store import Store
from tactics.unfolded import Unfolded

router = APIRouter(prefix="/api/matches/{id}", tags=["seats"])


@router.get("/view", response_model=View)
async def read_view(visit: TheVisit) -> Response:
    """What this seat may know now."""
    return plain_json(await visit.view())


@router.get("/actions", response_model=list[Json])
async def list_actions(visit: TheVisit) -> Response:
    """What this seat may do now: first an action that moves play on, and `concede` last."""
    return plain_json(await visit.actions())


@router.post("/actions", response_model=Accepted)
async def act(visit: TheVisit, sent: Act) -> Response:
    """Plays an action, and answers once it is committed. An accepted `request` gets the same again."""
    return plain_json(await visit.act(sent))


@router.post("/ask", response_model=Json)
async def ask(visit: TheVisit, sent: Ask) -> Response:
    """Answers a question from what this seat may know."""
    return plain_json(await visit.ask(sent.question))


@router.get("/log", response_class=JsonLines)
async def read_log(
    request: Request,
    visit: TheVisit,
    after: Annotated[int, Query(ge=-1, le=LARGEST)] = -1,
    wait: Annotated[int, Query(ge=0, le=30, description="Seconds to wait if there is no new line")] = 0,
) -> Response:
    """This seat's log, with its last line signed. The header `Tactics-Ms` gives the match's time."""
    await visit.begin_reading()
    feed = visit.table.feed
    check_cursor(after, feed.heads[visit.seat])
    if wait and after == feed.heads[visit.seat] and not (feed.over or visit.hall.draining):
        held_open = visit.hall.quotas.socket(client_of(request.scope))
        with held_open, feed.reading(visit.seat) as bell, suppress(TimeoutError):
            await asyncio.wait_for(bell.wait(), wait)
    return JsonLines(await feed.whole(visit.holder, after), headers={"Tactics-Ms": str(visit.table.ms)})


@router.get("/full-log", response_class=JsonLines)
async def read_full_log(visit: TheVisit) -> Response:
    """The signed full log, once the match is over. The operator can have it sooner, which is recorded."""
    return JsonLines(await _full_log(visit, while_running=visit.holder.operator))


@router.get("/save", response_model=Json)
async def save(visit: TheVisit) -> Response:
    """A climb's save. In a game with secrets, the seat's view."""
    seat = visit.own_seat()
    await visit.begin_reading()
    return plain_json(await visit.table.read(lambda hosted: make_save(hosted.live, seat)))


@router.get("/report", response_class=JsonLines)
async def report(visit: TheVisit, names: bool = True) -> Response:
    """An attachment for a bug report, which is safe to share now."""
    seat, hall, table = visit.own_seat(), visit.hall, visit.table
    stored = Unfolded(hall.desk.store, table.id)  # a match that no longer refolds needs reporting most
    opened, result = await hall.desk.call(lambda _: (stored.opened, stored.result))
    if result or (opened.hosting and opened.hosting.local and hall.settings.local):
        lines = await _full_log(visit, while_running=True)
    else:
        with suppress(BadLog):
            await visit.begin_reading()
        *lines, last = await hall.desk.call(lambda _: stored.seat_log(seat))
        lines.append(hall.key.sign(last, seat_log=True))
    await hall.keep_attempts()
    return JsonLines(
        bug_report(seat, lines, await hall.desk.call(attempts.recall, table.id, seat), names=names)
    )


@router.websocket("/live")
async def live(socket: WebSocket) -> None:
    await serve_socket(socket, socket.app.state.hall, socket.path_params["id"])


async def _full_log(visit: Visit, *, while_running: bool) -> list[Json]:
    table = visit.table

    def extent(hosted: Hosted) -> tuple[int, Json | None]:
        table.feed.check(visit.holder)
        return hosted.live.version + 1, views.result(hosted.live)

    def export(hosted: Hosted) -> tuple[int, Json | None]:
        hosted.look("exported", "through the server")
        return extent(hosted)

    def check_may_read(result: Json | None) -> None:
        if not (result or while_running):
            raise Refusal(
                "still_running", "The full log holds every secret, so it waits for the match's end."
            )

    def unfolded(store: Store) -> list[Json]:
        stored = Unfolded(store, table.id)
        check_may_read(stored.result)
        stored.look("exported", "through the server")
        return stored.full_log()

    try:
        events, result = await table.read(extent)
    except BadLog:
        *lines, seal = await visit.hall.desk.call(unfolded)
    else:
        check_may_read(result)
        *lines, seal = await table.full_log(*((events, result) if result else await table.run(export)))
    return [*lines, visit.hall.key.sign(seal, seat_log=False)]
