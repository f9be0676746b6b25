"""Reading a request's body or a socket's message, once and within the limits."""

import asyncio
import re
from collections.abc import Callable, Coroutine
from contextlib import ExitStack, suppress
from itertools import accumulate
from typing import Any

import orjson
from fastapi import Request, Response
from fastapi.routing import APIRoute
from starlette.requests import ClientDisconnect

from tactics.application.logs.strict_json import parse_strict
from tactics.domain.canonical_json import Json
from tactics.domain.errors import Refusal
from tactics.projections.replay_report import BadLog
from tactics.server.paths import is_action
from tactics.server.runtime.work_sharing import PAYER
from tactics.server.settings import Limits

_NOT_BRACKETS = re.compile(rb'"(?:[^"\\]|\\.)*+"?|[^"\[\]{}]+', re.DOTALL)


class StrictJsonRoute(APIRoute):
    """Gives FastAPI a body that is read already, since it would hide why one was refused."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def read_and_handle(request: Request) -> Response:
            state = request.app.state.server
            body = await read_body(request, state.limits.body_bytes, state.limits)
            with ExitStack() as stack:
                if is_action(request.scope):
                    waiting = state.runtime.arrivals.waiting(request.path_params["id"], PAYER.get().client)
                    request.state.arrival = stack.enter_context(waiting)
                    await state.runtime.work.take_turn()
                if not request.headers.get("content-type", "").lower().startswith("application/json"):
                    raise Refusal("not_json", "Send a JSON object, with Content-Type: application/json.")
                return await handle(_ReadRequest(request, body, read_object(body, state.limits)))

        return read_and_handle if self.body_field else handle


class _ReadRequest(Request):
    def __init__(self, request: Request, body: bytes, value: Json) -> None:
        super().__init__(request.scope, request.receive)
        self._read = body, value

    async def body(self) -> bytes:
        return self._read[0]

    async def json(self) -> Json:
        return self._read[1]


async def read_body(request: Request, most: int, limits: Limits) -> bytes:
    check_size(int(request.headers.get("content-length", 0)), most)
    body = bytearray()
    try:
        async with asyncio.timeout(limits.slow_seconds):
            with suppress(ClientDisconnect):  # what came is refused as it stands, and nobody hears
                async for chunk in request.stream():
                    body += chunk
                    check_size(len(body), most)
    except TimeoutError:
        raise Refusal("too_slow", f"The body took over {limits.slow_seconds} seconds to arrive.") from None
    return bytes(body)


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise Refusal("too_large", f"That is past the limit of {limit:,} bytes.")


def read_object(text: bytes, limits: Limits) -> Json:
    """By the rules of a log's line, since it may become part of one."""
    if text.count(b"[") + text.count(b"{") > limits.nesting and _is_deeper(text, limits.nesting):
        raise Refusal("too_deep", f"That is nested past the limit of {limits.nesting} levels.")
    try:
        if not isinstance(value := parse_strict(text), dict):
            raise Refusal("bad_json", "Expected a JSON object.")
    except orjson.JSONDecodeError as error:
        raise Refusal("bad_json", f"That is not valid JSON: {error.msg}.") from None
    except BadLog as fault:
        raise Refusal("bad_json", fault.reason) from None
    return value


def _is_deeper(text: bytes, depth: int) -> bool:
    steps = (1 if bracket in b"[{" else -1 for bracket in _NOT_BRACKETS.sub(b"", text))
    return max(accumulate(steps), default=0) > depth
