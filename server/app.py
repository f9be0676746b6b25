"""The FastAPI application."""

import mimetypes
from collections.abc import Iterator
from functools import cache

import orjson
from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from fastapi.staticfiles import StaticFiles
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException

from tactics.application.content.registry import GAMES
from tactics.application.installation.home import release
from tactics.domain.base_model import validation_message
from tactics.domain.canonical_json import Json
from tactics.server.app_state import ServerState
from tactics.server.errors import Problem, log
from tactics.server.middleware import RequestMiddleware
from tactics.server.routes import create_and_join, info, operator, receipts, rematch, seasons, seats
from tactics.server.websocket.endpoint import refuse_unknown_socket
from tactics.web import MEDIA_TYPES, WEB_ROOT

_ROUTING_ERRORS = {
    404: ("not_found", "There is no such route. /openapi.json lists them."),
    405: ("wrong_method", "This route doesn't take that method. /openapi.json lists those that it does."),
}


def create_app(state: ServerState) -> FastAPI:
    # FastAPI's own pages load scripts from another site, and it would build its document on the event loop.
    app = FastAPI(title="tactics", version=release(), openapi_url=None, redirect_slashes=False)
    app.state.server = state
    routers = [
        info.router,
        create_and_join.router,
        seats.router,
        receipts.router,
        rematch.router,
        operator.router,
        seasons.router,
        *_game_routers(),
    ]
    for router in routers:
        app.include_router(router)
    document = cache(lambda: orjson.dumps(_document(routers)))

    @app.get("/openapi.json", include_in_schema=False)
    async def openapi() -> Response:
        return Response(await state.runtime.offload(document), media_type="application/json")

    app.add_api_websocket_route("/{path:path}", refuse_unknown_socket)
    for suffix, kind in MEDIA_TYPES.items():
        mimetypes.add_type(kind, suffix)  # Windows' registry may say otherwise, and a browser would refuse it
    app.mount("/page", StaticFiles(directory=WEB_ROOT, follow_symlink=True))
    app.add_exception_handler(RequestValidationError, _on_invalid_request)
    app.add_exception_handler(HTTPException, _on_http_error)
    app.add_middleware(RequestMiddleware, state=state)
    app.add_middleware(
        _Cors,
        allow_origins=state.settings.origins,
        allow_methods=["GET", "POST"],
        allow_headers=["Authorization"],
        expose_headers=["Tactics-Ms", "Tactics-Protocol", "Retry-After"],
    )
    return app


def _game_routers() -> Iterator[APIRouter]:
    for name, game in GAMES.working().items():
        try:
            if router := game.routes():
                yield router
        except Exception as error:
            log.warning("routes_not_served", cause=str(GAMES.broken(name, error)))


def _document(routers: list[APIRouter]) -> Json:
    from tactics.server.openapi import openapi_document  # it loads every model, which start-up need not

    return openapi_document(routers)


class _Cors(CORSMiddleware):
    def preflight_response(self, request_headers: Headers) -> Response:
        response = super().preflight_response(request_headers)
        if response.status_code == 200:
            return response
        advice = "The operator can allow a site with `tactics serve --cors`."
        return Problem(403, "bad_origin", f"{bytes(response.body).decode()}. {advice}").response()


async def _on_invalid_request(request: Request, error: Exception) -> Response:
    assert isinstance(error, RequestValidationError)
    return _error_response(request, Problem(400, "bad_input", validation_message(error.errors(), skip=1)))


async def _on_http_error(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    code, message = _ROUTING_ERRORS.get(error.status_code, ("bad_input", str(error.detail)))
    response = _error_response(request, Problem(error.status_code, code, message))
    response.headers.update(error.headers or {})
    return response


def _error_response(request: Request, problem: Problem) -> Response:
    state: ServerState = request.app.state.server
    return state.count_error(problem).response()
