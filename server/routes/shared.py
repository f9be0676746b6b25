"""What the routes share: their dependencies, and their kinds of response."""

from collections.abc import AsyncIterator, Iterable
from typing import Annotated, Any

import orjson
from fastapi import Depends, Path, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from tactics.domain.canonical import Json
from tactics.domain.errors import Refusal
from tactics.server.bodies import Error
from tactics.server.hall import Hall
from tactics.server.quotas import client_of
from tactics.server.table import Table
from tactics.server.visits import Visit, identify, is_operator

ERRORS: dict[int | str, Json] = {
    "4XX": {"model": Error, "description": "A refusal, which changed nothing"},
    "5XX": {"model": Error, "description": "A failure on the server's side"},
}


class JsonLines(Response):
    media_type = "application/x-ndjson"

    def render(self, content: Iterable[bytes | Json]) -> bytes:
        return b"".join((line if isinstance(line, bytes) else orjson.dumps(line)) + b"\n" for line in content)


def plain_json(value: Any) -> Response:
    """For what is made of JSON's own types already, and too large to be checked again."""
    return Response(orjson.dumps(value), media_type="application/json")


async def _hall(request: Request) -> Hall:
    hall: Hall = request.app.state.hall
    return hall


async def _token(
    given: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))],
) -> str | None:
    return given.credentials if given else None


TheHall = Annotated[Hall, Depends(_hall)]
Token = Annotated[str | None, Depends(_token)]


async def _table(hall: TheHall, match: Annotated[str, Path(alias="id")]) -> AsyncIterator[Table]:
    with hall.table(match) as table:
        yield table


TheTable = Annotated[Table, Depends(_table)]


async def _visit(hall: TheHall, table: TheTable, token: Token) -> Visit:
    return Visit(hall, table, await identify(hall, table, token))


TheVisit = Annotated[Visit, Depends(_visit)]


async def check_operator(hall: TheHall, token: Token) -> None:
    if not is_operator(hall, token):
        raise Refusal("operator_only" if token else "no_token", "That needs the operator's token.")


async def check_may_open(request: Request, hall: TheHall, token: Token) -> None:
    if is_operator(hall, token):
        return
    if not hall.settings.public:
        raise Refusal("operator_only", "On this server only the operator opens matches.")
    hall.quotas.take_match(client_of(request.scope))


def checked_name(hall: Hall, name: str) -> str:
    if not name.strip():
        raise Refusal("name_needed", "Give a name to play under.")
    if len(name) > hall.limits.name_length:
        raise Refusal("name_too_long", f"A name is at most {hall.limits.name_length} characters long.")
    return name
