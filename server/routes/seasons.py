"""A season's standings and pairings, as a page and as JSON. Anybody who knows its name may read them."""

from typing import Annotated

from fastapi import APIRouter, Path, Response
from fastapi.responses import HTMLResponse

from tactics.application.protocol.seasons import SeasonSummary
from tactics.application.seasons.page import server_page
from tactics.application.seasons.stored import is_held, updated
from tactics.application.storage.store import Store
from tactics.domain.canonical_json import Json
from tactics.domain.errors import Refusal
from tactics.domain.seasons.events import season_id
from tactics.projections.seasons.standings import summary
from tactics.server.routes.dependencies import State

router = APIRouter(tags=["seasons"])

_HELD = (
    "This season is on hold, because the server may have lost its latest results. They may be missing here."
)

Name = Annotated[str, Path(description="The season's name, in any letter case.")]


@router.get("/api/seasons/{name:path}", response_model=SeasonSummary, response_model_exclude_unset=True)
async def season(state: State, name: Name) -> Json:
    """A season's standings, pairings, results and rulings."""
    return await state.runtime.call_slow(lambda store: _summary(store, name))


@router.get("/seasons/{name:path}", include_in_schema=False)
async def season_page(state: State, name: Name) -> Response:
    return HTMLResponse(await state.runtime.call_slow(lambda store: server_page(_summary(store, name))))


def _summary(store: Store, name: str) -> Json:
    if not (found := updated(store, season_id(name))):
        raise Refusal("not_found", "There is no such season.")
    return summary(found) | ({"held": _HELD} if is_held(store, found.id) else {})
