"""Routes about the server itself: the page, health, metrics, keys and games."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Response
from fastapi.responses import FileResponse, PlainTextResponse

from tactics.application.content.registry import GAMES
from tactics.application.content.scenarios import bundled_scenarios
from tactics.application.content.web_files import game_files
from tactics.application.installation.home import release
from tactics.domain.canonical_json import Json
from tactics.domain.errors import Refusal
from tactics.server.catalog import Catalog, ChosenOptions, Seats, catalog, seats_with
from tactics.server.request_bodies import StrictJsonRoute
from tactics.server.routes.dependencies import State, Token
from tactics.server.schemas import Health, Keys
from tactics.server.settings import PROTOCOL
from tactics.web import MEDIA_TYPES, WEB_ROOT

router = APIRouter(tags=["server"], route_class=StrictJsonRoute)


@router.get("/", include_in_schema=False)
async def page() -> Response:
    return FileResponse(WEB_ROOT / "index.html")


@router.get("/replay", include_in_schema=False)
async def replay_page() -> Response:
    return FileResponse(WEB_ROOT / "replay.html")


@router.get("/page/plugins/{game}/{path:path}", include_in_schema=False)
def plugin_file(game: str, path: str) -> Response:
    """The path is only looked up among the game's files, so it can lead nowhere else."""
    files = game_files(game) if GAMES.works(game) else {}
    if not (file := files.get(f"plugins/{game}/{path}")):
        raise HTTPException(404)
    return FileResponse(file, media_type=MEDIA_TYPES[file.suffix])


@router.get("/healthz", response_model=Health)
async def health() -> Json:
    """Says that the process is serving."""
    return {"ok": True, "protocol": PROTOCOL}


@router.get("/readyz", response_model=Health)
async def readiness(state: State) -> Json:
    """Says that play is possible: the database has taken a write within two seconds. Otherwise 503."""
    if not state.runtime.heartbeat.is_fresh:
        raise Refusal("not_ready", "The server can't write to its database, so no action can be played.")
    return {"ok": True, "protocol": PROTOCOL}


@router.get("/metrics", response_class=PlainTextResponse)
async def metrics(
    state: State, token: Token, worker: Annotated[int, Query(description="Of `serve --workers`, from 0.")] = 0
) -> Response:
    """One process's figures for Prometheus. Those that follow play need the operator's token."""
    if worker != state.shard.worker:
        code = "not_ready" if 0 <= worker < state.shard.workers else "not_found"
        raise Refusal(code, f"Worker {worker} can't be reached. This server has {state.shard.workers}.")
    text = state.metrics.text(operator=state.is_operator(token))
    return PlainTextResponse(text, media_type="text/plain; version=0.0.4")


@router.get("/api/keys", response_model=Keys, response_model_exclude_unset=True)
async def keys(state: State) -> Json:
    """The referee's public key, every one that it has had, and each one's signature on the next."""
    listed = {"current": state.key.public, "keys": state.keys}
    return listed | {"handovers": state.handovers} if state.handovers else listed


@router.get("/api/games", response_model=Catalog)
async def games(state: State) -> Json:
    """What can be played here, with each game's default options."""
    return catalog(state.edits, with_causes=state.settings.local) | {
        "practice": list(bundled_scenarios()),
        "public": state.settings.public,
        "name_length": state.limits.name_length,
        "release": release(),
    }


@router.post("/api/games/{game}/seats", response_model=Seats)
async def seats(state: State, game: str, chosen: ChosenOptions) -> Json:
    """The seats that a match with these options would have. It opens nothing."""
    return {"seats": seats_with(game, chosen.options, state.edits)}
