"""Routes about the server itself: the page, health, metrics, keys and games."""

from contextlib import suppress

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse, PlainTextResponse

from tactics.application.content.registry import GAMES
from tactics.application.content.scenarios import bundled_scenarios
from tactics.application.content.tables import build_game, tables
from tactics.application.installation.home import release
from tactics.domain.canonical_json import Json
from tactics.domain.errors import BadInput
from tactics.server.routes.dependencies import State, Token
from tactics.server.schemas import Health, Keys
from tactics.server.settings import PROTOCOL
from tactics.web import WEB_ROOT

router = APIRouter(tags=["server"])


@router.get("/", include_in_schema=False)
async def page() -> Response:
    return FileResponse(WEB_ROOT / "index.html")


@router.get("/healthz", response_model=Health)
async def health() -> Json:
    """Says that the process is serving."""
    return {"ok": True, "protocol": PROTOCOL}


@router.get("/metrics", response_class=PlainTextResponse)
async def metrics(state: State, token: Token) -> Response:
    """Figures for Prometheus. Those that follow play need the operator's token."""
    text = state.metrics.text(operator=state.is_operator(token))
    return PlainTextResponse(text, media_type="text/plain; version=0.0.4")


@router.get("/api/keys", response_model=Keys, response_model_exclude_unset=True)
async def keys(state: State) -> Json:
    """The referee's public key, every one that it has had, and each one's signature on the next."""
    listed = {"current": state.key.public, "keys": state.keys}
    return listed | {"handovers": state.handovers} if state.handovers else listed


@router.get("/api/games")
async def games(state: State) -> Json:
    """What can be played here, with each game's default options."""
    offered = {}
    for game in GAMES.working():
        with suppress(BadInput):
            rules = build_game(game, tables(game, state.edits[game]), {})
            offered[game] = {
                "seats": list(rules.seats),
                "options": rules.options_json | {"clock": rules.default_clock() or "off"},
            }
    return {
        "games": offered,
        "practice": list(bundled_scenarios()),
        "public": state.settings.public,
        "name_length": state.limits.name_length,
        "release": release(),
    }
