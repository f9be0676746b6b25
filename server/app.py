"""The FastAPI application."""

import mimetypes

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from tactics.domain.models import complaint
from tactics.home import release
from tactics.server.errors import Problem
from tactics.server.gate import Gate
from tactics.server.hall import Hall
from tactics.server.routes import campaign, house, lobby, operator, seats
from tactics.server.routes.shared import ERRORS

_OF_HTTP = {
    404: ("not_found", "There is no such route. /openapi.json lists them."),
    405: ("wrong_method", "This route doesn't take that method. /openapi.json lists those that it does."),
}


def create_app(hall: Hall) -> FastAPI:
    # The pages of documentation that FastAPI offers load their scripts from elsewhere.
    app = FastAPI(title="tactics", version=release(), docs_url=None, redoc_url=None, redirect_slashes=False)
    app.state.hall = hall
    for routes in (house, lobby, seats, operator, campaign):
        app.include_router(routes.router, responses=ERRORS)
    mimetypes.add_type("text/javascript", ".js")  # Windows may say otherwise, and a module would not load
    app.mount("/page", StaticFiles(directory=house.PAGE, follow_symlink=True))
    app.add_exception_handler(RequestValidationError, _malformed)
    app.add_exception_handler(HTTPException, _unrouted)
    app.add_middleware(Gate, hall=hall)
    app.add_middleware(
        CORSMiddleware,
        allow_origins=hall.settings.origins,
        allow_methods=["GET", "POST"],
        allow_headers=["Authorization"],
        expose_headers=["Tactics-Ms", "Tactics-Protocol", "Retry-After"],
    )
    return app


async def _malformed(request: Request, error: Exception) -> Response:
    assert isinstance(error, RequestValidationError)
    return Problem(400, "bad_input", complaint(error.errors(), skip=1)).response()


async def _unrouted(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    code, message = _OF_HTTP.get(error.status_code, ("bad_input", str(error.detail)))
    response = Problem(error.status_code, code, message).response()
    response.headers.update(error.headers or {})
    return response
