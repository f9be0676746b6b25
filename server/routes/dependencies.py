"""What the routes share: their dependencies, and their kinds of response."""

from collections.abc import AsyncIterator, Iterable, Iterator
from itertools import islice
from typing import Annotated, Any

import orjson
from fastapi import Depends, Path, Request, Response
from fastapi.responses import StreamingResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from tactics.application.protocol.fields import placeholder
from tactics.domain.canonical_json import Json
from tactics.domain.errors import Refusal
from tactics.server.app_state import ServerState
from tactics.server.cache.match_cache import CachedMatch
from tactics.server.rate_limits import rate_limit_key
from tactics.server.seat_access import SeatAccess

_SLICE = 100
_ERROR = {"application/json": {"schema": placeholder("Error")}}
ERRORS: dict[int | str, Json] = {
    "4XX": {"content": _ERROR, "description": "A refusal, which changed nothing"},
    "5XX": {"content": _ERROR, "description": "A failure on the server's side"},
}


class JsonLines(Response):
    media_type = "application/x-ndjson"

    def render(self, content: Iterable[bytes | Json]) -> bytes:
        return b"".join((line if isinstance(line, bytes) else orjson.dumps(line)) + b"\n" for line in content)


async def streamed_lines(state: ServerState, lines: Iterator[Json]) -> Response:
    """Takes the lines off the loop, a slice at a time, and no faster than the client reads them."""

    def next_slice(_: object) -> bytes:
        return b"".join(orjson.dumps(line) + b"\n" for line in islice(lines, _SLICE))

    async def slices(text: bytes) -> AsyncIterator[bytes]:
        while text:
            yield text
            text = await state.runtime.call_slow(next_slice)

    first = await state.runtime.call_slow(next_slice)  # while a failure can still get its status
    return StreamingResponse(slices(first), media_type=JsonLines.media_type)


def json_lines(*names: str) -> dict[str, Any]:
    """The arguments that describe a route which returns `JsonLines`, each of one of these schemas."""
    line = {"anyOf": [placeholder(name) for name in names]}
    reply = {
        "description": "JSON Lines. The schema is of one line.",
        "content": {JsonLines.media_type: {"schema": line}},
    }
    return {"response_class": Response, "responses": {200: reply}}


def plain_json(value: Any) -> Response:
    """For what is made of JSON's own types already, and too large to be checked again."""
    return Response(orjson.dumps(value), media_type="application/json")


async def _state(request: Request) -> ServerState:
    state: ServerState = request.app.state.server
    return state


async def _token(
    given: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))],
) -> str | None:
    return given.credentials if given else None


State = Annotated[ServerState, Depends(_state)]
Token = Annotated[str | None, Depends(_token)]


async def _match(state: State, match_id: Annotated[str, Path(alias="id")]) -> AsyncIterator[CachedMatch]:
    with state.matches.using(match_id) as match:
        yield match


Match = Annotated[CachedMatch, Depends(_match)]


async def _access(state: State, match: Match, token: Token) -> SeatAccess:
    return await SeatAccess.authenticate(state, match, token)


Access = Annotated[SeatAccess, Depends(_access)]


async def check_operator(state: State, token: Token) -> None:
    if not state.is_operator(token):
        raise Refusal("operator_only" if token else "no_token", "That needs the operator's token.")


async def check_may_open(request: Request, state: State, token: Token) -> None:
    if state.is_operator(token):
        return
    if not state.settings.public:
        raise Refusal("operator_only", "On this server only the operator opens matches.")
    await state.rate_limits.take_match(rate_limit_key(request.scope))


def checked_name(state: ServerState, name: str) -> str:
    if not name.strip():
        raise Refusal("name_needed", "Give a name to play under.")
    if len(name) > state.limits.name_length:
        raise Refusal("name_too_long", f"A name is at most {state.limits.name_length} characters long.")
    return name
